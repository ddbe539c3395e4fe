import pytest

from gm_bot.games.titanomachia.rules.board import intervening
from tests.games.titanomachia.positions import battle, close_round, pile_on, refit, set_stack, titan


@pytest.mark.parametrize(("end", "between"), [("c3", {"b2"}), ("b3", {"a2", "b2"}), ("d2", {"b1", "c2"})])
def test_a_square_intervenes_if_the_line_crosses_its_inside(end, between):
    assert set(intervening("a1", end)) == set(intervening(end, "a1")) == between


def test_terrain_on_the_end_squares_does_not_interfere():
    table = battle(terrain={"d3": "woods", "d1": "tower", "d6": "tower"})
    refit(table, "ann", "left", "lance slug lidar")
    assert "d6 (Gain 2)" in table.send("ann", "scan d6").public
    assert "d6 (Attack 4)" in table.send("ann", "fire left d6").public


def test_interference_never_takes_gain_below_one():
    table = battle(terrain={"d3": "woods", "d4": "tower"})
    assert "d6 (Gain 1: no help, terrain is in the way)" in table.send("ann", "scan d6").public
    assert "d6 (Attack 3)" in table.send("ann", "fire left d6").public


def test_terrain_touched_at_a_corner_does_not_interfere():
    table = battle(ann="b1", terrain={"a2": "tower", "b1": "tower"})
    assert "c3 (Gain 2)" in table.send("ann", "scan c3").public
    assert "c3 (Attack 6)" in table.send("ann", "fire left c3").public


def test_titans_and_objectives_do_not_interfere():
    table = battle(ann="g1", bob="f5")
    table.send("ann", "scan f10")
    assert titan(table, "ann").targets == (("f10", 2),)


def test_a_sensor_owns_twice_its_acuity_in_targets_and_lifts_the_oldest():
    table = battle()
    assert "lifting c5" in table.send("ann", "scan c5; scan d5; scan e5").public
    assert [target.square for target in titan(table, "ann").targets] == ["d5", "e5"]


def test_rescanning_replaces_a_target_and_makes_it_the_newest():
    table = battle()
    table.send("ann", "scan c5; scan d5; scan c5; scan e5")
    assert titan(table, "ann").targets == (("c5", 2), ("e5", 2))


def test_a_scan_marks_up_to_acuity_different_squares():
    table = battle(south="atlas")
    assert "up to 3 different squares" in table.refusal("ann", "scan a1 a2 a3 a4")
    assert "different" in table.refusal("ann", "scan a1 a1")
    table.send("ann", "scan a1 a2 j10")
    assert (len(titan(table, "ann").targets), titan(table, "ann").ap) == (3, 5)


def test_a_target_keeps_its_square_and_gain_through_use_moves_and_rounds():
    table = battle(bob="d6", terrain={"d3": "woods"})
    table.send("ann", "scan d6; fire left d3; move e2; done")
    table.send("bob", "move d7")
    close_round(table)
    assert pile_on(table, "d3") == ""
    assert titan(table, "ann").targets == (("d6", 1),)


def test_any_wound_to_a_sensor_clears_its_targets_but_it_may_scan_again():
    table = battle(bob="d3")
    set_stack(table, "ann", "left", "lance optics")
    table.send("ann", "scan d3; done")
    assert "optics wounded 2/3 (targets lost)" in table.send("bob", "fire cannon d1; done").public
    assert titan(table, "ann").targets == ()
    table.send("ann", "scan d3")
    assert titan(table, "ann").gain_on("d3") == 2


def test_the_enemys_target_gives_no_gain():
    table = battle(bob="d5", first="bob")
    table.send("bob", "scan d5; done")
    assert "Attack 3" in table.send("ann", "fire left d5").public


def test_a_destroyed_sensor_cannot_scan():
    table = battle()
    set_stack(table, "ann", "left", "lance plasma")
    table.send("ann", "shield")
    assert "sensor is destroyed" in table.refusal("ann", "scan e5")
