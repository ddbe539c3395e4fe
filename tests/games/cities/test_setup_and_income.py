import pytest

from gm_bot.api import Refusal
from gm_bot.games.cities import Cities
from gm_bot.games.cities.board import GRID
from gm_bot.games.cities.income import activated_by, payout
from gm_bot.testing import Table
from tests.games.cities.positions import awaited, position, setting_up

WINDING_ROADS = "a1 b1 c1 e1 h1 a2 c2 d2 e2 g2 h2 c3 h3"


def test_two_to_six_players_are_seated_at_random_and_start_with_nothing():
    assert (Cities.min_players, Cities.max_players, Cities.random_seating) == (2, 6, True)
    table = Table(Cities(), players=6)
    assert table.state.gold == [0] * 6
    assert "1 ann, 2 bob, 3 cy" in table.opening.public


def test_everything_is_public():
    table = position("b3", "g7", roads="c3", gold=(4, 9))
    assert table.view().model_dump(exclude={"viewer"}) == table.state.model_dump()


def test_the_dice_have_five_sides():
    assert {die for seed in range(40) for die in Table(Cities(), seed=seed).state.dice} == {1, 2, 3, 4, 5}


def test_the_board_does_not_wrap_round():
    table = position("a1", "h8")
    assert payout(table.state.board, (5, 1)) == payout(table.state.board, (1, 5)) == {}


def test_a_roll_activates_four_crossings():
    assert activated_by((2, 3)) == ["b3", "g3", "b8", "g8"]


def test_the_first_city_goes_on_a_square_of_either_assignment_and_earns_nothing():
    table = setting_up("", "", mover=0, dice=(2, 3))
    assert "c2 h2 b3 g3 c7 h7 b8 g8" in table.prompt("ann")
    assert "cannot activate d4" in table.refusal("ann", "place d4")
    table.rig("roll", 3, 2)
    table.send("ann", "place h7")
    assert (table.state.cities, table.state.gold) == ({"h7": 0}, [0, 0])
    assert awaited(table) == [(1, "place a city")]


def test_a_double_offers_four_squares_for_the_first_city():
    assert "one of d4 i4 d9 i9," in setting_up("", "", mover=0, dice=(4, 4)).prompt("ann")


@pytest.mark.parametrize(
    ("others", "dice", "square"),
    [(["b2"], (4, 1), "d1"), (["a3"], (3, 2), "c2"), (["a3", "c2"], (1, 1), "a1"), (["a3", "c2 a1"], (5, 3), "e3")],
)
def test_cities_may_stand_one_square_apart(others, dice, square):
    table = setting_up(*others, "", mover=len(others), dice=dice)
    table.send(("bob", "cy")[len(others) - 1], f"place {square}")
    assert table.state.cities[square] == len(others)


def test_cities_may_not_touch_at_a_corner():
    refusal = setting_up("b2 d3", "d1", "", mover=2, dice=(1, 1)).refusal("cy", "place a1")
    assert "a1 touches ann's city on b2" in refusal
    assert '"!place f6"' in refusal


def test_the_bot_rerolls_when_no_square_is_legal_and_places_when_one_is():
    table = setting_up("b2 g2 b7", "", "", mover=1, dice=(2, 2))
    table.rig("roll", 1, 1, 4, 4)
    assert "cy rolls 1,1, which leaves no room for a city, and rolls again." in table.send("bob", "place g7").public
    assert table.state.dice == (4, 4)

    table = setting_up("b2 g2", "", "", mover=1, dice=(2, 2))
    table.rig("roll", 1, 1)
    assert "cy founds a city on f6." in table.send("bob", "place b7").public


def test_a_late_first_city_goes_on_the_first_legal_square_in_reading_order():
    table = setting_up("c1", "", mover=1, dice=(2, 3))
    assert "bob founds a city on h2." in table.timeout("bob").public


def test_the_pick_prompt_shows_both_outcomes():
    table = position("b3", "a1", phase="pick")
    assert table.prompt("ann") == 'ann rolls 2,3: "!pick b3" (ann +5) or "!pick c2" (ann +3).'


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
    assert '"!pick b3" or "!pick c2"' in position("b3", "a1", phase="pick").refusal("ann", command)


def test_a_double_needs_no_pick():
    table = position("b3", "d4", gold=3)
    table.rig("roll", 4, 4)
    assert "bob rolls 4,4 for d4 i4 d9 i9: bob +5 (has 8)." in table.send("ann", "done").public
    assert awaited(table) == [(1, "build")]


def test_the_bot_takes_the_lower_die_as_column_when_both_picks_pay_alike():
    table = position("c3", "h8", gold=3)
    table.rig("roll", 3, 2)
    assert "bob rolls 3,2 for b3 g3 b8 g8: ann +3 (has 6), bob +3 (has 6)." in table.send("ann", "done").public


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
    assert f"ann rolls 3,2 for {square} " in position(*cities, phase="pick", dice=(3, 2)).timeout("ann").public


@pytest.mark.parametrize("rounds", [0, 201])
def test_the_round_cap_runs_from_1_to_200(rounds):
    with pytest.raises(Refusal, match="1-200"):
        Table(Cities(), rounds=rounds)
