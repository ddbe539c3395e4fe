import pytest

from gm_bot.games.cities import Cities
from gm_bot.games.cities.rules.board import GRID
from gm_bot.games.cities.rules.income import activated_by, payout
from gm_bot.testing import Table
from tests.games.cities.positions import awaited, position

WINDING_ROADS = "a1 b1 c1 e1 h1 a2 c2 d2 e2 g2 h2 c3 h3"


def test_the_dice_have_five_sides():
    assert {die for seed in range(40) for die in Table(Cities(), seed=seed).state.dice} == {1, 2, 3, 4, 5}


def test_the_board_does_not_wrap_round():
    table = position("a1", "h8")
    assert payout(table.state.board, (5, 1)) == payout(table.state.board, (1, 5)) == {}


def test_a_roll_activates_four_crossings():
    assert activated_by((2, 3)) == ["b3", "g3", "b8", "g8"]


def test_the_pick_prompt_shows_both_outcomes():
    table = position("b3", "a1", phase="pick")
    assert table.prompt("ann") == 'ann rolls 2,3: which way round? Try "pick b3" (ann +5) or "pick c2" (ann +3).'


@pytest.mark.parametrize(
    ("command", "gold"), [("pick b3", 5), ("pick 2 3", 5), ("!Pick G8.", 5), ("pick c 2", 3), ("pick 3,2", 3)]
)
def test_a_city_pays_five_and_an_empty_square_three(command, gold):
    table = position("b3", "a1", phase="pick")
    table.send("ann", command)
    assert table.state.gold == [gold, 0]


def test_spectators_see_the_squares_that_paid_last():
    table = position("b3", "a1", phase="pick")
    table.send("ann", "pick g8")
    assert table.view().activated == ["b3", "g3", "b8", "g8"]


@pytest.mark.parametrize("command", ["pick d4", "pick 2 2"])
def test_a_pick_must_fit_the_roll(command):
    assert '"pick b3" or "pick c2"' in position("b3", "a1", phase="pick").refusal("ann", command)


def test_a_double_needs_no_pick():
    table = position("b3", "d4", gold=3)
    table.rig("roll", 4, 4)
    assert "bob rolls 4,4, hitting d4: bob +5 (has 8)." in table.send("ann", "done").public
    assert awaited(table) == [(1, "build")]


def test_the_bot_takes_the_lower_die_as_column_when_both_picks_pay_alike():
    table = position("c3", "h8", gold=3)
    table.rig("roll", 3, 2)
    assert "bob rolls 3,2, hitting b3 g8: ann +3 (has 6), bob +3 (has 6)." in table.send("ann", "done").public


@pytest.mark.parametrize(("dice", "gold"), [((1, 1), {0: 1, 1: 4}), ((1, 3), {0: 5, 1: 3}), ((3, 2), {0: 1, 1: 2})])
def test_the_four_squares_pay_independently_whoever_rolled(dice, gold):
    assert payout(position("a3", "f2", roads=WINDING_ROADS).state.board, dice) == gold


def test_a_road_pays_for_each_city_linked_to_it():
    table = position("a3 f2", "c1 d3", roads="a1 b1 e1 a2 c2 e2 c3")
    assert payout(table.state.board, (3, 2)) == {1: 2}


def test_an_activated_road_does_not_block_the_way_to_another():
    table = position("a1", "j10", roads=" ".join(GRID.squares[1:7]))
    assert payout(table.state.board, (2, 1)) == {0: 2}


@pytest.mark.parametrize(
    ("cities", "square"),
    [(("c2", "j10"), "c2"), (("j10", "b3"), "c2"), (("j10", "a4", "d1"), "b3")],
    ids=["pays the roller more", "pays the others less", "has the lower die as column"],
)
def test_a_late_pick_is_the_one_that(cities, square):
    table = position(*cities, phase="pick", dice=(3, 2))
    assert f"I will pick {square} " in Cities().default(table.view("ann"), table.prompts()[0])
    assert f"ann rolls 3,2, hitting {square}" in table.timeout("ann").public
