import pytest

from gm_bot.games.cities.rules.board import BIT, GRID
from tests.games.cities.positions import awaited, position, sites


def test_a_first_road_shares_an_edge_with_a_city():
    table = position("b3", "h8", gold=9)
    assert "c4 is not linked" in table.refusal("ann", "build road c4")
    assert "ann builds road c3 (has 6)." in table.send("ann", "build road c3").public


def test_a_city_goes_along_a_linked_road_and_another_city_cuts_the_road():
    table = position("a3", "f2", roads="a1 b1 c1 e1 h1 a2 c2 d2 e2 g2 h2 c3 h3", gold=10)
    assert sites(table.state.board, "city", 0) == ("d1", "d3", "c4")
    assert "i2 is not linked" in table.refusal("ann", "build city i2")


def test_a_road_may_not_touch_a_rivals_city():
    table = position("a3", "j10", "c2", gold=3)
    corner = [square for square in GRID.squares[:30] if square[0] <= "d"]
    ann, bob, cy = ({s for s in corner if BIT[s] & table.state.board.room("road", seat)} for seat in range(3))
    assert bob == {"a1"}
    assert ann == {"a1", "a2"}
    assert cy == {"a1", "b1", "c1", "d1", "d2", "c3", "d3"}
    assert "b3 touches cy's city on c2" in table.refusal("ann", "build road b3")


def test_a_road_needs_both_room_and_a_link():
    board = position("a3", "j10", "c2").state.board
    assert sites(board, "road", 0) == ("a2", "a4")
    assert sites(board, "road", 2) == ("c1", "d2", "c3")


def test_a_city_may_not_touch_even_your_own():
    assert "c4 touches your city on b3" in position("b3", "h8", roads="c3", gold=10).refusal("ann", "build city c4")


@pytest.mark.parametrize(("square", "cause"), [("c3", "already a road"), ("b3", "already your city")])
def test_only_empty_squares_are_built_on(square, cause):
    assert cause in position("b3", "h8", roads="c3", gold=10).refusal("ann", f"build road {square}")


@pytest.mark.parametrize(
    "line",
    [
        "build road c3 d3; build city e3",
        "build road c3 d3 city e3",
        "build a road at c3; build me another street on d3, then a town in e3",
        "Build roads on C3, d3 and a city at e3.",
        "build road c3 d3 and build city e3",
    ],
)
def test_each_piece_counts_at_once_for_the_next(line):
    table = position("b3", "h8", gold=20)
    table.send("ann", line)
    assert (table.state.roads, table.state.cities["e3"], table.state.gold[0]) == (["c3", "d3"], 0, 4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("build road c3 e3", "e3 is not linked"), ("build road c3 city d3", "That costs 13 gold and you have 12")],
)
def test_one_command_builds_all_or_nothing_and_its_refusal_shows_one_that_works(line, cause):
    table = position("b3", "h8", gold=12)
    refusal = table.refusal("ann", line)
    assert cause in refusal and "Nothing was built" in refusal
    assert (table.state.roads, table.state.gold[0]) == ([], 12)
    assert "ann builds" in table.send("ann", refusal.split('"')[1]).public


def test_a_new_city_may_use_and_touch_roads_that_anybody_laid():
    table = position("a1", "e1", roads="b1 c1 d1 c2", gold=13)
    table.send("ann", "build city c3")
    assert table.state.cities["c3"] == 0


def test_building_ends_when_nothing_legal_is_affordable():
    table = position("b3", "h8", gold=(5, 3))
    table.rig("roll", 5, 5)
    table.send("ann", "build road c3")
    assert awaited(table) == [(1, "build")]


def test_each_build_restarts_the_clock_and_a_time_out_ends_the_turn():
    table = position("b3", "h8", gold=9)
    [before] = table.prompts()
    table.send("ann", "build road c3")
    [after] = table.prompts()
    assert before.seconds == after.seconds == 60 and before.key != after.key
    assert "ann keeps 6 gold." in table.timeout("ann").public
    assert table.state.mover == 1


def test_income_and_trading_go_on_when_the_board_is_full():
    roads = " ".join(square for square in GRID.squares if square not in ("a1", "j10"))
    table = position("a1", "j10", roads=roads, gold=20, phase="pick", dice=(2, 2))
    table.rig("roll", 3, 3)
    table.send("ann", "pick b2")
    assert table.state.gold == [28, 28]
    assert awaited(table) == [(0, "trade"), (1, "trade")]


def test_a_move_at_the_wrong_moment_says_what_is_awaited():
    table = position("b3", "a1", phase="pick", gold=9)
    assert "Waiting for ann to pick." in table.refusal("bob", "pick b3")
    for line in ("build road c3", "done", "place c2", "trade bob keep 2", "accept"):
        assert '"pick b3"' in table.refusal("ann", line)


@pytest.mark.parametrize(
    ("details", "advice"),
    [
        ({"gold": 3}, 'Try "done" or "build road c3" (3 gold, toward a city on d3).'),
        ({"gold": 13}, 'Try "build road c3 city d3" (13 gold; pays on 9 rolls in 25, averaging 1.08 gold a roll)'),
        ({"gold": 4, "roads": "c3"}, 'A city on d3 would take 10. Try "done"'),
        ({"gold": 90}, 'save toward 100. Try "done"'),
        ({"gold": 100}, 'counted at the end of this round. Try "done"'),
        ({"gold": 30, "rounds": 1}, 'counted at the end of this round. Try "done"'),
    ],
)
def test_the_build_prompt_suggests_something_sensible(details, advice):
    assert advice in position("b3", "h8", **details).prompt("ann")
