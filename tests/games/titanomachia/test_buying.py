import pytest

from gm_bot.games.titanomachia.rules.catalogue import MISSIONS, TITANS, build_cost
from gm_bot.games.titanomachia.rules.drafts import objective_price
from tests.games.titanomachia.positions import new_game, open_round, pile_on, titan


@pytest.fixture
def table():
    return new_game(custom=True)


@pytest.mark.parametrize(("seat", "square", "armour", "price"), [(0, "c6", 3, 7), (0, "e9", 1, 2), (1, "d4", 2, 5)])
def test_an_objective_nearer_home_is_dearer(seat, square, armour, price):
    assert objective_price(seat, square, armour) == price


def test_every_ready_made_titan_costs_the_whole_allowance():
    assert {name: build_cost(build) for name, build in TITANS.items()} == {"atlas": 32, "hyperion": 32, "rhea": 32}


def test_what_a_ready_made_mission_leaves_is_the_reserve():
    reserves = {name: new_game(mission=name).state.reserves for name in MISSIONS}
    assert reserves == {"crossroads": [11, 11], "city": [10, 10], "relay": [10, 10]}


def test_by_default_hyperion_meets_rhea_at_the_crossroads_turned_for_north():
    table = new_game()
    assert (titan(table, "ann").name, titan(table, "bob").name) == ("hyperion", "rhea")
    assert table.state.field.objectives_of(1) == ["b4", "f3", "i4"]
    assert (pile_on(table, "c4"), pile_on(table, "h7")) == ("ruins", "ruins")


def test_both_purchases_are_set_out_once_both_are_locked(table):
    table.send("ann", "build left mortar plasma radar; build core treads screen steady; build right")
    table.send("ann", "terrain tower a2 woods f3; objectives 1 e9 2 b6; ready")
    said = table.send("bob", "use hyperion; use city; ready")
    build = "left mortar plasma radar, core treads screen steady, right empty"
    assert f"ann is South: a custom Titan on e1 ({build}), objectives b6 e9." in said.public
    assert table.state.reserves == [65 - 26 - 4 - 8, 10]
    assert (pile_on(table, "d1"), pile_on(table, "f1"), pile_on(table, "i7")) == ("mortar plasma radar", "", "tower")
    open_round(table)
    assert "no such weapon" in table.refusal("ann", "fire right f2")


def test_an_objective_may_end_up_under_enemy_terrain(table):
    table.send("ann", "terrain tower f3; ready")
    table.send("bob", "ready")
    assert pile_on(table, "f3") == "tower obj3"


def test_nothing_of_a_draft_reaches_anyone_else(table):
    before = table.view("bob"), table.view()
    said = table.send("ann", "use atlas; terrain tower a2; objectives 1 e9 2 b6")
    assert (said.public, said.private["bob"]) == ("", "")
    assert (table.view("bob"), table.view()) == before
    assert table.send("ann", "ready").public == "ann is ready."


def test_a_locked_draft_cannot_be_changed(table):
    table.send("ann", "ready")
    assert "locked" in table.refusal("ann", "use atlas")


def test_a_stack_is_put_in_its_one_legal_order(table):
    assert "core legs mesh green" in table.send("ann", "build core green, mesh, legs").private["ann"]


@pytest.mark.parametrize(
    ("name", "order", "cause"),
    [
        ("ann", "build core legs green", "one propulsion, one generator and one crew"),
        ("ann", "build left", "one weapon, one munition and one sensor"),
        ("ann", "build right cannon slug radar", "or nothing"),
        ("ann", "build right cannon lance", "or nothing"),
        ("ann", "build right cannon plasma", "Rate of Fire 1"),
        ("ann", "build left cannon plasma", "one sensor"),
        ("ann", "terrain woods e1", "from a2 to j5"),
        ("bob", "terrain woods e5", "from a6 to j9"),
        ("ann", "terrain woods e4 marsh e4", "different square"),
        ("ann", "terrain " + " ".join(f"woods {file}2" for file in "abcdefg"), "from 1 to 6"),
        ("ann", "objectives 3 e8", "from 2 to 3"),
        ("ann", "objectives 1 b9 1 c9 1 d9 1 e9", "from 2 to 3"),
        ("ann", "objectives 3 a7 3 e8", "from b6 to i9"),
        ("bob", "objectives 3 e1 3 e4", "from b2 to i5"),
        ("ann", "2 use atlas", "no Titan 2"),
    ],
)
def test_an_illegal_part_is_refused_with_one_that_is_legal(table, name, order, cause):
    refusal = table.refusal(name, order)
    assert cause in refusal
    table.send(name, refusal.split('"')[-2])


def test_a_titan_over_its_limit_cannot_be_locked(table):
    assert "8 over its limit of 32" in table.send("ann", "build core legs aegis elite").private["ann"]
    assert "8 over its limit of 32" in table.refusal("ann", "ready")


def test_the_whole_budget_may_be_spent_but_no_more(table):
    table.send("ann", "terrain " + " ".join(f"tower {file}2" for file in "abcdef"))
    assert "2 over your budget of 65" in table.refusal("ann", "ready")
    assert "Reserve of 0" in table.send("ann", "objectives 1 b7 3 e8 3 i7; ready").private["ann"]


def test_a_time_out_keeps_a_legal_draft_and_replaces_an_illegal_one_alike_in_public():
    table = new_game(custom=True, north="atlas")
    table.send("ann", "use rhea")
    table.send("bob", "use hyperion; build core legs aegis elite")
    assert table.timeout("bob").public == "bob is ready."
    table.timeout("ann")
    assert (titan(table, "ann").name, titan(table, "bob").name) == ("rhea", "atlas")
