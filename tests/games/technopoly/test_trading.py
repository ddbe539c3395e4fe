from tests.games.technopoly.lab import Lab, cards


def market():
    return Lab(3).define("Gold", ann=5).define("Oil", by="bob", bob=5).deal(ann="slow inert", bob="flawed fixed")


def test_an_offer_is_secret_stops_nothing_and_needs_accepting():
    lab = market()
    said = lab.send("bob", "trade cy give 2 oil")
    assert (said.public, said.private["ann"], lab.view("ann").offers, lab.view().offers) == ("", "", [], [])
    assert 'Say "accept bob" or "reject bob"' in said.private["cy"]
    assert (lab.awaited(), lab.has("cy", "oil")) == ([("ann", "take a turn")], 0)
    assert lab.send("cy", "accept").public == "Trade: bob gives cy 2 Oil."


def test_a_new_offer_replaces_the_one_between_that_pair():
    lab = market()
    lab.send("ann", "trade bob give gold get 5 oil")
    assert "4 Oil" in lab.send("ann", "trade bob give gold get 4 oil").private["bob"]
    lab.send("bob", "trade ann give oil get gold")
    assert "No such offer" in lab.refusal("bob", "accept")
    lab.send("ann", "accept")
    assert lab.has("ann", "gold", "oil") == (4, 1)


def test_several_offers_need_a_nick_and_can_be_rejected_withdrawn_or_left_to_lapse():
    lab = market()
    lab.send("ann", "trade cy give gold; trade bob give gold")
    lab.send("bob", "trade cy give oil")
    assert '"accept ann" or "accept bob"' in lab.refusal("cy", "accept")
    assert "cy turns down" in lab.send("cy", "reject bob").private["bob"]
    assert "withdraws" in lab.send("ann", "cancel bob").private["bob"]
    said = lab.timeout("cy")
    assert "lapses" in said.private["ann"]
    assert (said.public, lab.state.offers.open) == ("", [])


def test_acceptance_rechecks_both_sides():
    lab = market()
    lab.send("ann", "trade bob give 5 gold get oil; trade cy give 5 gold")
    lab.send("cy", "accept")
    assert "ann can part with 0 Gold" in lab.refusal("bob", "accept")
    assert lab.has("bob", "oil") == 5


def test_one_robot_must_stay_even_if_others_are_coming():
    assert "one Robot must stay" in market().refusal("bob", "trade ann give 2 robots get 5 robots")


def test_any_holder_may_pass_rights_on_even_to_a_fixed_type():
    lab = market().define("Tower", "fixed")
    lab.send("ann", "trade bob give share tower")
    lab.send("bob", "accept; trade cy give surrender tower")
    lab.send("cy", "accept")
    assert lab.rights("tower") == ["ann", "cy"]


def test_a_unique_surplus_is_trimmed_after_a_trade():
    lab = market().define("Crown", "unique", ann=1, bob=1)
    lab.send("ann", "trade bob give crown")
    lab.send("bob", "accept")
    assert lab.has("bob", "crown") == 1


def test_a_trade_in_mid_invention_can_empty_a_hand_and_so_close_the_window():
    lab = market()
    lab.send("ann", "invent slow; trade bob get card flawed, card fixed")
    lab.send("bob", "accept")
    assert (lab.hand("ann"), lab.awaited()[0][0]) == (cards("fixed flawed inert"), "ann")


def test_an_accepted_trade_waits_out_a_hand_off():
    lab = market().define("Rig", "copier unpredictable", ann=1)
    lab.send("ann", "trade bob give 5 gold; activate rig via cy")
    assert lab.send("bob", "accept").public == ""
    lab.send("cy", "choose gold")
    assert (lab.has("ann", "gold"), lab.has("bob", "gold")) == (1, 5)


def test_only_the_receiver_learns_a_claimed_or_hidden_card_and_only_after_the_swap():
    lab = market()
    offer = lab.send("ann", "trade bob give card slow as plentiful get card").private["bob"]
    assert "claimed to be Plentiful (unverified)" in offer
    assert "Slow" not in offer + lab.view("bob").model_dump_json()
    assert '"accept ann with fixed"' in lab.refusal("bob", "accept")
    said = lab.send("bob", "accept with flawed")
    assert said.public == "Trade: ann gives bob a card claimed to be Plentiful (unverified) for a hidden card."
    assert "receive Slow" in said.private["bob"]
    assert "receive Flawed" in said.private["ann"]


def test_a_shown_card_is_verified():
    assert "do not hold Plentiful" in market().refusal("ann", "trade bob give card plentiful")


def test_asking_for_a_card_does_not_probe_the_hand():
    holder, other = market(), market().deal(bob="noisy unique")
    told = [lab.send("ann", "trade bob get card flawed").private["ann"] for lab in (holder, other)]
    assert told[0] == told[1]
    assert "do not hold Flawed" in other.refusal("bob", "accept")


def test_an_offer_of_a_card_lapses_whichever_card_leaves_the_hand():
    heard = []
    for hidden in ("slow", "inert"):
        lab = market()
        lab.send("ann", f"trade cy give card {hidden} hidden")
        heard.append(lab.send("ann", "invent slow").private["cy"])
    assert heard == ["ann's offer to cy lapses: ann's hand changed."] * 2


def test_an_offer_warns_of_a_poisoned_gift():
    said = market().define("Loot", "illegal", ann=1).send("ann", "trade bob give loot")
    assert "1 Loot (Illegal)" in said.private["bob"]


def test_a_note_takes_the_rest_of_the_line_as_plain_text():
    lab = market()
    assert '"{0} %s; done"' in lab.send("ann", "trade bob give gold note {0} %s; done").private["bob"]
    assert "at most 200" in lab.refusal("ann", "trade bob give gold note " + "x" * 201)
