"""The rules of the designer's outline that only variant=original plays."""

import pytest

from gm_bot.engine.simulation import Simulation
from gm_bot.games.titanomachia import Titanomachia
from tests.games.titanomachia.positions import (
    battle,
    close_round,
    new_game,
    open_round,
    pile,
    pile_on,
    set_stack,
    titan,
)


def original(**position):
    return battle(variant="original", **position)


def targets(table):
    return [target.square for target in titan(table, "ann").targets]


def test_players_buy_a_mission_before_the_game():
    assert [prompt.decision for prompt in new_game(variant="original").prompts()] == ["buy", "buy"]


def test_a_titan_is_composed_freely_of_stacks_of_systems():
    table = original(buys="build left green legs; build core slug optics cannon; build right")
    assert [pile_on(table, square) for square in ("d1", "e1", "f1")] == ["green legs", "slug optics cannon", ""]
    assert "fires cannon slug at e4 (Attack 4)" in table.send("ann", "move e2; scan e4; fire core e4").public
    assert "built with no shield generator" in table.refusal("ann", "shield")


def test_a_titan_has_one_crew_and_a_stack_one_system_of_each_kind():
    table = new_game(variant="original")
    assert "one system of each kind" in table.refusal("ann", "build left lance mortar slug")
    table.send("ann", "build left green")
    assert "needs one Crew and has 2" in table.refusal("ann", "ready")


def test_agility_and_speed_belong_to_each_propulsion_system():
    table = original(buys="build right treads")
    table.send("ann", "move e3; move e6")
    assert "your Speed is 2" in table.refusal("ann", "move b6")
    table.send("ann", "move c6")
    assert "none is left" in table.refusal("ann", "move b6")


def test_sight_is_traced_from_the_sensor_that_was_activated():
    table = original(buys="build right radar", terrain={"d3": "woods"})
    assert "d6 (Gain 1" in table.send("ann", "scan d6 from left").public
    assert "d6 (Gain 2)" in table.send("ann", "scan d6").public


def test_damage_to_a_sensor_removes_only_the_targets_that_it_produced():
    table = original(buys="build right radar")
    table.send("ann", "scan a1 from left; scan a2 a3; fire left f1")
    assert targets(table) == ["a1"]


def test_the_player_chooses_which_target_to_take_back():
    table = original()
    table.send("ann", "scan a1; scan a2; scan a3 lift a2")
    assert targets(table) == ["a1", "a3"]
    assert "only targets that its own sensor laid" in table.refusal("ann", "scan a4 lift a2")
    assert "lift=any" in battle().refusal("ann", "scan a1; scan a2 lift a1")


def test_a_generator_replaces_only_the_shields_that_it_allocated():
    table = original(buys="build right screen")
    table.send("ann", "shield core from core; shield left from right; shield right from right")
    assert [pile_on(table, square).count("shield") for square in ("d1", "e1", "f1")] == [0, 3, 2]


def test_shields_go_on_any_titans_stacks():
    table = original()
    table.send("ann", "shield f10; done")
    table.send("bob", "shield core; done")
    assert pile_on(table, "f10") == "shield2 " * 3 + "shield3 " * 3 + "striders mesh eager"
    table.send("ann", "shield")
    assert pile_on(table, "f10") == "shield2 " * 3 + "striders mesh eager"
    assert "the Titan's own stacks" in battle().refusal("ann", "shield f10")


def test_a_weapon_fires_as_often_as_action_points_allow():
    table = original(bob="e5")
    table.send("ann", "fire left e5; fire left e5")
    assert pile_on(table, "e5") == "striders(2) mesh eager"


def test_area_0_affects_only_the_top_marker():
    table = original(ann="d2", bob="d5")
    table.state.field.objectives["c5"] = pile("obj1")[0]
    table.send("ann", "fire left c5")
    assert pile_on(table, "c5") == "cannon(1) shrapnel obj1"


def test_the_round_is_over_when_both_have_spent_nothing_on_two_turns():
    table = original()
    for name, orders in [("ann", "done"), ("bob", "done"), ("ann", "done"), ("bob", "shield; done"), ("ann", "done")]:
        table.send(name, orders)
        assert table.state.round == 1
    assert "Round 1 closes" in table.send("bob", "done").public


def test_losing_the_crew_does_not_end_the_game():
    table = original(bob="e5")
    set_stack(table, "bob", "core", "eager(2)")
    table.send("ann", "fire left e5")
    assert "bob has no Crew and bids 0" in close_round(table).public
    table.send("ann", "bid 0")
    assert (table.result, table.state.went_first, table.state.active) == (None, 1, 0)


def test_there_is_no_last_round():
    table = original()
    table.state.round = 50
    table.send("ann", "shield")
    close_round(table)
    assert (table.result, Titanomachia().turn(table.state)) == (None, "Round 51, bids")


def test_two_rounds_without_an_order_are_a_standstill():
    table = original()
    close_round(table)
    open_round(table)
    assert table.result is None
    assert "nobody is giving orders" in close_round(table).public


def test_two_wrecks_come_to_a_standstill_at_once():
    table = original(south="atlas", bob="e2")
    for name in ("ann", "bob"):
        set_stack(table, name, "core", "eager(2)")
    table.send("ann", "scan e1 e2; fire left e2 e1")
    assert table.result.ending == "standstill"


@pytest.mark.parametrize("rival", ["cpu", "obvious"])
def test_computer_players_finish_a_game_with_no_last_round(rival):
    simulation = Simulation(Titanomachia(), ["cpu", rival], {"variant": "original"})
    assert simulation.report([simulation.play(seed) for seed in range(1)])["errors"] == 0
