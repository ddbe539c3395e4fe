from tests.games.technopoly.positions import ArrangedTable, cards


def market():
    return (
        ArrangedTable(3).define("Gold", ann=5).define("Oil", by="bob", bob=5).deal(ann="slow inert", bob="flawed fixed")
    )


def test_an_offer_is_secret_stops_nothing_and_needs_accepting():
    table = market()
    said = table.send("bob", "trade cy give 2 oil")
    assert (said.public, said.private["ann"], table.view("ann").offers, table.view().offers) == ("", "", [], [])
    assert 'Try "accept bob" or "reject bob"' in said.private["cy"]
    assert (table.awaited(), table.has("cy", "oil")) == ([("ann", "take a turn")], 0)
    assert table.send("cy", "accept").public == "Trade: bob gives cy 2 Oil."


def test_a_new_offer_replaces_the_one_between_that_pair():
    table = market()
    table.send("ann", "trade bob give 1 gold get 5 oil")
    assert "4 Oil" in table.send("ann", "trade bob give 1 gold get 4 oil").private["bob"]
    table.send("bob", "trade ann give 1 oil get 1 gold")
    assert "No such offer" in table.refusal("bob", "accept")
    table.send("ann", "accept")
    assert table.has("ann", "gold", "oil") == (4, 1)


def test_several_offers_need_a_nick_and_can_be_rejected_withdrawn_or_left_to_lapse():
    table = market()
    table.send("ann", "trade cy give 1 gold; trade bob give 1 gold")
    table.send("bob", "trade cy give 1 oil")
    assert '"accept ann" or "accept bob"' in table.refusal("cy", "accept")
    assert "cy turns down" in table.send("cy", "reject bob").private["bob"]
    assert "withdraws" in table.send("ann", "cancel bob").private["bob"]
    said = table.timeout("cy")
    assert "lapses" in said.private["ann"]
    assert (said.public, table.state.offers.open) == ("", [])


def test_acceptance_rechecks_both_sides():
    table = market()
    table.send("ann", "trade bob give 5 gold get 1 oil; trade cy give 5 gold")
    table.send("cy", "accept")
    assert "ann can part with 0 Gold" in table.refusal("bob", "accept")
    assert table.has("bob", "oil") == 5


def test_one_robot_must_stay_even_if_others_are_coming():
    assert "one Robot must stay" in market().refusal("bob", "trade ann give 2 robots get 5 robots")


def test_any_holder_may_pass_rights_on_even_to_a_fixed_type():
    table = market().define("Tower", "fixed")
    table.send("ann", "trade bob give share tower")
    table.send("bob", "accept; trade cy give surrender tower")
    table.send("cy", "accept")
    assert table.rights("tower") == ["ann", "cy"]


def test_a_unique_surplus_is_trimmed_after_a_trade():
    table = market().define("Crown", "unique", ann=1, bob=1)
    table.send("ann", "trade bob give 1 crown")
    table.send("bob", "accept")
    assert table.has("bob", "crown") == 1


def test_a_trade_in_mid_invention_can_empty_a_hand_and_so_close_the_window():
    table = market()
    table.send("ann", "invent slow; trade bob get card flawed, card fixed")
    table.send("bob", "accept")
    assert (table.hand("ann"), table.awaited()[0][0]) == (cards("fixed flawed inert"), "ann")


def test_an_accepted_trade_waits_out_a_hand_off():
    table = market().define("Rig", "copier unpredictable", ann=1)
    table.send("ann", "trade bob give 5 gold; activate rig via cy")
    assert table.send("bob", "accept").public == ""
    table.send("cy", "choose gold")
    assert (table.has("ann", "gold"), table.has("bob", "gold")) == (1, 5)


def test_only_the_receiver_learns_a_claimed_or_hidden_card_and_only_after_the_swap():
    table = market()
    offer = table.send("ann", "trade bob give card slow as plentiful get card").private["bob"]
    assert "claimed to be Plentiful (unverified)" in offer
    assert "Slow" not in offer + table.view("bob").model_dump_json()
    assert '"accept ann with fixed"' in table.refusal("bob", "accept")
    said = table.send("bob", "accept with flawed")
    assert said.public == "Trade: ann gives bob a card claimed to be Plentiful (unverified) for a hidden card."
    assert "receive Slow" in said.private["bob"]
    assert "receive Flawed" in said.private["ann"]


def test_a_shown_card_is_verified():
    assert "do not hold Plentiful" in market().refusal("ann", "trade bob give card plentiful")


def test_asking_for_a_card_does_not_probe_the_hand():
    holder, other = market(), market().deal(bob="noisy unique")
    told = [table.send("ann", "trade bob get card flawed").private["ann"] for table in (holder, other)]
    assert told[0] == told[1]
    assert "do not hold Flawed" in other.refusal("bob", "accept")


def test_an_offer_of_a_card_lapses_whichever_card_leaves_the_hand():
    heard = []
    for hidden in ("slow", "inert"):
        table = market()
        table.send("ann", f"trade cy give card {hidden} hidden")
        heard.append(table.send("ann", "invent slow").private["cy"])
    assert heard == ["ann's offer to cy lapses: ann's hand changed."] * 2


def test_an_offer_warns_of_a_poisoned_gift():
    said = market().define("Loot", "illegal", ann=1).send("ann", "trade bob give loot")
    assert "1 Loot (Illegal)" in said.private["bob"]


def test_a_note_takes_the_rest_of_the_line_as_plain_text():
    table = market()
    assert '"{0} %s; done"' in table.send("ann", "trade bob give 1 gold note {0} %s; done").private["bob"]
    assert "at most 200" in table.refusal("ann", "trade bob give 1 gold note " + "x" * 201)
