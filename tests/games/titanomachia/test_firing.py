import pytest

from gm_bot.games.titanomachia.state.battlefield import Blast, Target
from tests.games.titanomachia.positions import battle, close_round, open_round, pile, pile_on, refit, set_stack, titan


def lingering(table):
    return [blast.square for blast in table.state.field.blasts]


def test_firing_costs_two_ap_and_each_weapon_fires_once_a_round():
    table = battle()
    table.send("ann", "fire left d2")
    assert titan(table, "ann").ap == 3
    assert "already fired" in table.refusal("ann", "fire left d2")
    table.send("ann", "scan a1; scan a2")
    assert "takes 2 AP and you have 1" in table.refusal("ann", "fire right f3")
    close_round(table)
    open_round(table)
    assert "fires lance plasma" in table.send("ann", "fire left d2").public


def test_range_counts_orthogonally_from_the_weapons_own_square():
    table = battle(bob="g5")
    refusal = table.refusal("ann", "fire left f5")
    assert "on d1 has Range 5, and f5 is 6 away" in refusal
    assert "(Attack 1)" in table.send("ann", "fire right g5").public


def test_a_shot_out_of_range_is_offered_one_in_range():
    assert 'You can send "fire right f5"' in battle(bob="f5").refusal("ann", "fire left f5")


def test_a_weapon_needs_itself_and_the_munition_in_its_own_stack():
    table = battle()
    set_stack(table, "ann", "left", "lance optics")
    set_stack(table, "ann", "right", "shrapnel")
    table.send("ann", "shield")
    assert "munition is destroyed" in table.refusal("ann", "fire left d2")
    assert "right lance is destroyed" in table.refusal("ann", "fire right d2")
    assert "no such weapon" in table.refusal("ann", "fire cannon d2")


def test_of_two_weapons_alike_the_first_that_can_make_the_shot_fires():
    table = battle()
    assert "lance plasma" in table.send("ann", "fire lance e3").public
    assert "lance shrapnel" in table.send("ann", "fire lance e4").public
    assert "lance shrapnel" in battle().send("ann", "fire lance j2").public


@pytest.mark.parametrize(
    "order",
    ["fire r e4", "fire shrapnel at e4", "Fire lance shrapnel at E4.", "shoot e4 with right", "fire right lance at e4"],
)
def test_a_weapon_may_be_named_as_people_name_it(order):
    assert "lance shrapnel at e4" in battle().send("ann", order).public


def test_an_unnamed_weapon_is_never_guessed():
    table = battle()
    assert '(shrapnel)? You can send "fire left e3" or "fire right e3"' in table.refusal("ann", "fire e3")
    assert "lance plasma" in table.send("ann", "fire a2").public


def test_the_last_square_takes_the_remaining_blasts():
    table = battle(south="rhea")
    assert "only 3 blasts" in table.refusal("ann", "fire gatling d2 d2 d2 d2")
    table.send("ann", "fire gatling d2 d3")
    assert lingering(table) == ["d2", "d3", "d3"]


def test_each_blast_meets_the_pile_as_it_then_stands():
    table = battle(south="rhea", terrain={"d2": "woods"})
    assert "woods d2 destroyed" in table.send("ann", "fire gatling d2").public
    assert lingering(table) == ["d2"]


def test_a_volley_harms_its_own_titan_and_completes_without_its_weapon():
    table = battle(south="rhea")
    set_stack(table, "ann", "left", "gatling(2) slug optics")
    table.send("ann", "fire gatling d1 d1 d2")
    assert (pile_on(table, "d1"), lingering(table)) == ("slug(2) optics", ["d2"])
    assert table.view().scores == [0, 5]


def test_splash_uses_each_squares_own_target_strikes_two_deep_and_lingers():
    table = battle(bob="f6")
    table.send("ann", "scan f6; fire right f6")
    assert [pile_on(table, square) for square in ("g6", "f6", "e6")] == [
        "gatling slug(1) optics",
        "striders(1) mesh(2) eager",
        "cannon shrapnel(1)",
    ]
    assert table.state.field.blasts == [Blast("f7", 0, 1, 1), Blast("f5", 0, 1, 1)]


def test_splash_falls_east_north_south_west_even_beyond_range_but_not_off_the_board():
    table = battle()
    table.send("ann", "fire right h4")
    assert lingering(table) == ["h4", "h5", "h3", "g4"]  # i4 holds an objective
    table = battle()
    table.send("ann", "fire right j1")
    assert lingering(table) == ["j1", "j2", "i1"]


@pytest.mark.parametrize(("core", "objective"), [("d2", "obj3(1)"), ("d3", "obj3")])
def test_a_covered_objective_is_hit_only_by_a_shot_from_more_than_two_squares(core, objective):
    table = battle(ann=core, bob="d5", north="atlas")
    refit(table, "ann", "left", "lance slug optics")
    set_stack(table, "bob", "right", "shield3 cannon slug")
    table.state.field.objectives["c5"] = pile("obj3")[0]
    table.send("ann", "scan c5; fire left c5")
    assert pile_on(table, "c5") == f"shield3(1) cannon slug {objective}"


@pytest.mark.parametrize(("aim", "objective"), [("f4", "obj1(1)"), ("f3", "obj1")])
def test_the_square_aimed_at_decides_whether_a_splash_hits_a_covered_objective(aim, objective):
    table = battle(bob="g" + aim[1])
    table.state.field.objectives = {"g" + aim[1]: pile("obj1")[0]}
    table.send("ann", f"fire right {aim}")
    assert pile_on(table, "g" + aim[1]).endswith(f"eager {objective}")


def test_terrain_shelters_an_objective_that_no_titan_covers():
    table = battle(terrain={"f3": "tower"})
    table.send("ann", "fire left f3")
    assert pile_on(table, "f3") == "tower(1) obj3"


def test_a_blast_lingers_with_the_attack_it_had_until_the_other_player_has_played_a_turn():
    table = battle()
    titan(table, "ann").targets = (Target("d4", 2),)
    table.send("ann", "fire left d4; scan a1; scan a2; done")
    assert table.state.field.blasts == [Blast("d4", 0, 6, 0)]
    table.timeout("bob")
    assert lingering(table) == []


def test_a_skipped_turn_leaves_blasts_lingering_into_the_next_round():
    table = battle()
    titan(table, "bob").ap = 0
    table.send("ann", "fire left d4")
    close_round(table)
    open_round(table)
    table.send("ann", "done")
    assert lingering(table) == ["d4"]
    table.send("bob", "done")
    assert lingering(table) == []


def test_a_blast_lingers_on_an_emptied_stack_and_goes_off_when_the_core_steps_there():
    table = battle(bob="e5")
    set_stack(table, "bob", "right", "")
    table.send("ann", "fire left d5; done")
    table.send("bob", "move w")
    assert pile_on(table, "d5") == "striders(1) mesh eager"


def test_a_volley_is_reported_once_for_each_marker_without_superficial_hits():
    table = battle(south="rhea", bob="d3")
    set_stack(table, "bob", "core", "shield2(2) shield2 striders mesh eager")
    said = table.send("ann", "fire gatling d3").public
    assert said == "ann fires gatling slug at d3 (Attack 2): bob's core shield destroyed, shield wounded 2/3."


def test_a_volley_into_a_crowd_fits_in_three_lines():
    crowd = {f"{file}{rank}": "woods" for file in "bcdefg" for rank in (3, 4, 5, 6)}
    table = battle(terrain=crowd, titans=2)
    for name, number, core in (("ann", 1, "e4"), ("ann", 2, "d3"), ("bob", 1, "d5"), ("bob", 2, "d6")):
        titan(table, name, number).core = core
    refit(table, "ann", "left", "gatling shrapnel radar")
    said = table.send("ann", "scan c5 e5 d3; fire left c5 e5 d3").public
    assert said.count(";") > 8
    assert len(said.encode()) <= 3 * 400
