"""Computers answer at once, so they say `later` and people offer first. Here ann is a person."""

from gm_bot.games.cities import Cities
from tests.games.cities.positions import all_on_one_road, awaited, neighbours, trading_phase


def let_computers_answer(table):
    while table.state.phase == "trade" and (asked := [name for name in ("bob", "cy") if table.prompts(name)]):
        table.send(asked[0], table.choice_of("cpu", asked[0]))


def one_city_each():
    return trading_phase("a1", "c1", "e1", roads="a2 b2 c2 d2 e2")


def test_the_trade_that_a_person_is_prompted_with_still_works_once_the_computers_have_answered():
    table = one_city_each()
    offer = table.prompt("ann").split('"')[1]
    let_computers_answer(table)
    assert awaited(table) == [(0, "trade")] and not table.state.offers.made
    table.send("ann", offer)
    let_computers_answer(table)
    assert table.state.trade_income[0] == [0, 2, 0]


def test_computers_accept_a_prompted_trade_round_after_round():
    table = one_city_each()
    for _ in range(4):
        table.state.phase = "trade"
        let_computers_answer(table)
        table.send("ann", table.prompt("ann").split('"')[1])
        partner = ("ann", "bob", "cy")[table.state.offers.open[0].terms.partner]
        assert table.choice_of("cpu", partner).startswith("accept")
        let_computers_answer(table)
    earned = table.state.trade_income
    assert sum(earned[0]) + earned[1][0] + earned[2][0] == 12 and sum(earned[0]) in (6, 7)


def test_a_computers_offer_to_a_person_does_not_lapse_while_they_read_it():
    table = one_city_each()
    let_computers_answer(table)
    table.send("ann", "done")
    let_computers_answer(table)
    assert [(offer.number, offer.awaited) for offer in table.state.offers.open] == [(1, [0])]
    assert "ann accepts" in table.send("ann", "accept 1").public


def test_running_out_the_clock_does_not_stop_those_who_waited_from_trading():
    table = all_on_one_road(gold=(9, 0, 0))
    let_computers_answer(table)
    timer = Cities().timer(table.state)
    table.timeout()
    assert awaited(table) == [(1, "trade"), (2, "trade")] and Cities().timer(table.state).key != timer.key
    let_computers_answer(table)
    assert table.state.trade_income[1][2] > 0


def test_later_needs_somebody_to_go_first_and_is_said_once_a_round():
    table = all_on_one_road()
    assert table.send("ann", "later").public == ""
    table.send("bob", "later")
    assert "nobody to let go first" in table.refusal("cy", "later")
    table.send("cy", "done")
    assert awaited(table) == [(0, "trade"), (1, "trade")]
    assert "nobody to let go first" in table.refusal("ann", "later")
    assert "Round 2." in table.timeout().public


def test_a_player_who_said_later_is_asked_again_when_the_other_resigns():
    table = all_on_one_road()
    table.send("ann", "later")
    table.send("bob", "later")
    table.resign("cy")
    assert awaited(table) == [(0, "trade"), (1, "trade")]


def test_a_player_who_said_later_still_answers_offers():
    table = neighbours()
    table.send("bob", "later")
    table.send("ann", "trade bob keep 2")
    assert awaited(table) == [(1, "answer an offer")]
