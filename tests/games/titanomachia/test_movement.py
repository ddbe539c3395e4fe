import pytest

from gm_bot.games.titanomachia.state.battlefield import Blast
from tests.games.titanomachia.positions import battle, close_round, open_round, pile_on, set_stack, titan


def test_titans_start_on_their_home_ranks_facing_each_other():
    table = battle()
    assert titan(table, "ann").squares == {"left": "d1", "core": "e1", "right": "f1"}
    assert titan(table, "bob").squares == {"left": "g10", "core": "f10", "right": "e10"}
    assert (titan(table, "ann").ap, titan(table, "bob").ap) == (5, 6)


def test_equal_routes_are_chosen_alphabetically():
    assert "(en, 2 Speed)" in battle(south="atlas").ask("ann", "preview move f2")[0]


def test_a_step_costs_the_highest_difficulty_that_it_newly_covers():
    table = battle(south="atlas", terrain={"d2": "ruins", "f2": "marsh"})
    assert "(nn, 3 Speed)" in table.ask("ann", "preview move e3")[0]


def test_a_route_dearer_than_speed_is_refused_with_the_nearest_move():
    table = battle(terrain={"d2": "ruins", "f2": "marsh"})
    refusal = table.refusal("ann", "move e3")
    assert "costs 3 over rough terrain, and your Speed is 2" in refusal
    assert '"move e2"' in refusal


def test_the_cheapest_route_goes_round_terrain():
    assert "(enn, 3 Speed)" in battle(south="atlas", terrain={"d2": "ruins"}).ask("ann", "preview move f3")[0]


def test_a_sideways_step_covers_only_one_new_square():
    table = battle(terrain={"f1": "tower", "g1": "marsh"})
    assert "(e, 2 Speed)" in table.ask("ann", "preview move e")[0]
    table.send("ann", "move e")
    assert pile_on(table, "f1") == "legs aegis green tower"


def test_titans_may_not_overlap():
    table = battle(ann="e4", bob="g5")
    assert "overlap the Titan on f5" in table.refusal("ann", "move e5")
    assert "Step 1, n from e4, would overlap" in table.refusal("ann", "move nn")


def test_an_emptied_stack_still_blocks():
    table = battle(ann="e4", bob="g5")
    set_stack(table, "bob", "right", "")
    assert "overlap" in table.refusal("ann", "move e5")


def test_no_stack_may_leave_the_board():
    table = battle(ann="b1")
    assert "files b to i" in table.refusal("ann", "move a1")
    assert "would leave the board" in table.refusal("ann", "move w")
    assert "would leave the board" in table.refusal("ann", "move s")


def test_a_move_needs_at_least_one_step():
    assert "already on e1" in battle().refusal("ann", "move e1")


@pytest.mark.parametrize("steps", ["sse", "s s e", "south, south and east"])
def test_steps_are_followed_exactly_and_point_the_same_way_for_both(steps):
    table = battle(first="bob")
    assert "(sse, 3 Speed)" in table.ask("bob", f"preview move {steps}")[0]
    table.send("bob", f"move {steps}")
    assert titan(table, "bob").core == "g8"


def test_steps_dearer_than_speed_are_refused():
    assert "cost 3, and your Speed is 2" in battle().refusal("ann", "move nnn")


def test_agility_limits_the_moves_in_a_round_and_leftover_speed_is_lost():
    table = battle()
    table.send("ann", "move n; move n")
    assert "2 moves a round" in table.refusal("ann", "move n")
    close_round(table)
    open_round(table)
    table.send("ann", "move n")
    assert titan(table, "ann").core == "e4"


def test_wounded_propulsion_works_in_full_and_destroyed_not_at_all():
    table = battle()
    set_stack(table, "ann", "core", "legs(2) aegis green")
    table.send("ann", "move e3")
    set_stack(table, "ann", "core", "aegis green")
    assert "propulsion is destroyed" in table.refusal("ann", "move e4")


def test_of_equal_routes_the_one_with_fewest_lingering_blasts_is_taken():
    table = battle(south="atlas")
    table.state.field.blasts = [Blast("g1", 1, 4, 0)]
    assert "(ne, 2 Speed)" in table.ask("ann", "preview move f2")[0]


def test_a_lingering_blast_goes_off_under_a_passing_titan():
    table = battle(south="atlas")
    table.state.field.blasts = [Blast("e2", 1, 4, 0)]
    table.send("ann", "move e3")
    assert pile_on(table, "e3") == "treads(2) aegis eager"
    assert table.state.field.blasts == []


def test_a_lingering_blast_keeps_its_area_but_neither_splashes_nor_exposes_an_objective():
    table = battle(ann="e7", bob="h10")
    table.state.field.blasts = [Blast("e8", 1, 3, 1)]
    table.send("ann", "move e8")
    assert [pile_on(table, square) for square in ("d8", "e8")] == ["lance plasma optics", "legs(1) green obj3"]


def test_lingering_blasts_go_off_oldest_first():
    table = battle()
    table.state.field.blasts = [Blast("e2", 1, 4, 0), Blast("e2", 1, 2, 0), Blast("e2", 1, 1, 0)]
    table.send("ann", "move e2")
    assert pile_on(table, "e2") == "aegis(1) green"


def test_a_move_stops_where_the_propulsion_is_destroyed():
    table = battle()
    table.state.field.blasts = [Blast("e2", 1, 6, 0)]
    assert "The move stops on e2." in table.send("ann", "move e3").public
    assert pile_on(table, "e2") == "green(1)"
