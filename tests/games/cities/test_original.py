"""The published rules that the standard game departs from."""

import json
from random import Random

import pytest

from gm_bot.api import Play
from gm_bot.games.cities import Cities
from gm_bot.games.cities.state import CitiesOptions, State
from tests.games.cities.positions import (
    all_on_one_road,
    awaited,
    linked_through_cy,
    neighbours,
    position,
    trading_phase,
)

ORIGINAL = {"variant": "original"}


@pytest.mark.parametrize("options", [ORIGINAL, {"rounds": 0}])
@pytest.mark.parametrize("gold", [(7, 8), (120, 120)])
def test_rounds_go_on_until_one_player_is_richest_with_100_gold(options, gold):
    table = neighbours(gold=gold, round=200, **options)
    assert "Round 201." in table.timeout().public
    assert table.ask(None, "status")[0].startswith("Round 201. The goal")
    table.state.gold, table.state.phase = [100, 99], "trade"
    table.timeout()
    assert table.result.winners == [0]


def test_an_uncapped_game_in_which_nobody_has_a_choice_still_stops_to_ask():
    table = position("b3", "h8", gold=(2, 2), **ORIGINAL)
    table.rig("roll", *[5] * 200)
    table.send("ann", "done")
    assert (table.state.round, awaited(table)) == (22, [(0, "pick")])
    table.send("ann", table.choices("ann")[0].command)
    assert table.state.round == 43


@pytest.mark.parametrize("options", [ORIGINAL, {"offers": 0}])
def test_players_may_bargain_for_as_long_as_they_like(options):
    table = neighbours(**options)
    for _ in range(12):
        table.send("ann", "trade bob keep 3")
        table.send("bob", "reject")
    assert awaited(table) == [(0, "trade"), (1, "trade")]


@pytest.mark.parametrize("options", [ORIGINAL, {"fees": "any"}])
@pytest.mark.parametrize(("terms", "gold"), [("pay 2", [8, 11, 14]), ("keep -2", [8, 11, 14]), ("keep 2", [12, 7, 14])])
def test_an_intermediary_may_demand_any_fee(options, terms, gold):
    table = linked_through_cy(gold=10, **options)
    table.rig("roll", 3, 4)
    table.send("ann", f"trade bob {terms} via cy 4")
    table.send("bob", "accept")
    table.send("cy", "accept")
    assert table.state.gold == gold


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trade bob pay 3 via cy 4", "cost ann 3 gold, and they have 2"),
        ("trade bob keep 2 via cy 4", "cost bob 3 gold, and they have 2"),
        ("trade cy pay 1", "can only pay a fee"),
    ],
)
def test_own_gold_pays_only_a_fee_and_only_if_it_is_there(line, cause):
    assert cause in linked_through_cy(gold=2, **ORIGINAL).refusal("ann", line)


def test_an_offer_lapses_when_another_fee_takes_the_gold_for_its_own():
    table = trading_phase("a1 a3", "e1", "c1", "e3", roads="b1 d1 a2 e2 d2 d3", gold=3, **ORIGINAL)
    table.send("ann", "trade bob pay 3 from a1 via cy 5; trade dee pay 3 from a3 via cy 5")
    table.send("bob", "accept")
    assert "Offer 2 lapses: the fee cannot be paid." in table.send("cy", "accept 1").public


def test_the_computer_does_not_pay_a_fee_out_of_its_own_gold():
    table = linked_through_cy(gold=10, **ORIGINAL)
    table.send("ann", "trade bob keep 2 via cy 4")
    assert table.choice_of("cpu", "bob") == "reject 1"


@pytest.mark.parametrize("options", [ORIGINAL, {}, {"variant": "house"}])
def test_a_trade_needs_both_players_to_agree_so_an_offer_can_be_withdrawn(options):
    table = all_on_one_road(**options)
    table.send("ann", "trade bob keep 2; trade cy keep 2")
    assert '"withdraw 1" or "withdraw 2"' in table.refusal("ann", "withdraw")
    assert "not an open offer of yours" in table.refusal("bob", "withdraw 1")
    assert "ann withdraws offer 1." in table.send("ann", "withdraw 1").public
    assert "No offer awaits" in table.refusal("bob", "accept")
    assert "withdraw 2" in [move.command for move in table.choices("ann")]


def test_with_the_option_off_an_offer_stands():
    table = neighbours(withdraw=False)
    table.send("ann", "trade bob keep 2")
    assert "withdraw=no" in table.refusal("ann", "withdraw")


def test_a_game_stored_without_the_options_keeps_the_rules_that_it_began_with():
    state = State.model_validate_json(json.dumps({"last_round": 50, "gold": [0, 0], "trade_income": [[0, 0], [0, 0]]}))
    replayed = Cities().setup(2, CitiesOptions(), Play.scratch(Random(0)))
    for each in (state, replayed):
        rules = (each.offer_limit, each.fees, each.may_withdraw, each.link_gold, each.has_forfeits)
        assert rules == (8, "shared", False, 0, False)
