"""Scoring and resigning."""

from tests.games.simcapitalism.positions import awaited, close_phase, firm, give, table_of, target_phase


def test_prestige_comes_from_contracts_factories_and_cash():
    table = table_of(3, rounds=1)
    give(table, "ann", cash=4, factories=3, art=2, science=1)
    give(table, "bob", cash=4, factories=9, government=1)
    give(table, "cy", cash=30, factories=9, science=2)
    assert "Game over. cy wins with 11: science 4, most factories 5, most cash 2. | ann 9:" in close_phase(table).public
    assert (table.result.scores, table.result.winners) == ([9, 6, 11], [2])


def test_if_all_are_level_all_get_both_bonus_and_penalty_and_share_the_win():
    table = table_of(3, rounds=1)
    assert close_phase(table).public.count("shares the win with 4") == 3
    assert (table.result.scores, table.result.winners) == ([4, 4, 4], [0, 1, 2])


def test_the_last_purchases_count_and_cash_is_counted_after_paying():
    table = table_of(rounds=1)
    give(table, "ann", cash=25)
    table.send("ann", "buy 1")
    assert "Cash left: ann 15, bob 20." in close_phase(table).public
    assert table.result.scores == [5 - 1, -2 + 2]


def test_score_leaves_out_the_cash_bonuses_until_the_end():
    table = table_of(rounds=1)
    give(table, "ann", cash=99, factories=2, art=1)
    standings, rules = table.ask(None, "score")
    assert standings.endswith("ann 10: art 5, most factories 5. | bob -2: fewest factories -2.")
    assert "most cash +2" in rules
    close_phase(table)
    assert "ann wins with 12" in table.ask(None, "score")[0]
    assert "ann: 99 cash" in table.ask(None, "status")[1]


def test_spectators_get_a_public_record_of_each_round():
    table = table_of(offer={"art": 1})
    table.send("ann", "bid art 12")
    table.send("bob", "bid art 10; buy 1")
    close_phase(table)
    [record] = table.view().history
    assert (record.offer, record.sales) == ({"art": 1}, [(0, "art", 12)])
    assert (record.factories, record.bands, record.prestige) == ([1, 2], [0, 0], [3, 5])


def test_resigning_drops_open_orders_and_takes_a_player_out_of_the_scoring():
    table = table_of(3, rounds=1)
    give(table, "ann", cash=90, factories=9)
    table.send("ann", "bid art 20; buy 1")
    table.send("bob", "bid art 10")
    table.resign("ann")
    assert awaited(table) == ["bob", "cy"]
    assert "resigned" in table.refusal("ann", "buy 1")
    assert "bob wins art for 10" in close_phase(table).public
    assert table.result.scores == [None, 7, 5]


def test_the_phase_ends_when_the_only_awaited_player_resigns():
    table = table_of(3)
    table.send("ann", "done")
    table.send("bob", "done")
    assert "Round 2/10" in table.resign("cy").public
    assert sum(table.view().offer.values()) == 1


def test_resigning_drops_taxes_and_shrinks_the_offer_only_from_the_next_round():
    table = target_phase(4, ann=1, bob=1)
    table.send("ann", "target cy")
    table.resign("ann")
    assert "still playing" in table.refusal("bob", "target ann")
    table.send("bob", "target none")
    assert firm(table, "cy").taxes_borne == 0
    assert sum(table.view().offer.values()) == 3
    close_phase(table)
    close_phase(table)
    assert sum(table.view().offer.values()) == 2


def test_a_tax_on_a_player_who_resigns_lapses_and_falls_on_nobody_else():
    table = target_phase(4, ann=2, bob=1)
    table.send("ann", "target cy dee")
    assert table.resign("cy").private["ann"] == "Your tax on cy lapses."
    close_phase(table)
    assert firm(table, "dee").taxes_borne == 1


def test_the_last_player_left_wins_by_forfeit():
    table = table_of()
    assert table.resign("ann").public == "Game over. bob wins by forfeit."
    assert (table.result.winners, table.result.ending) == ([1], "forfeit")
