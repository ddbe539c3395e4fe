import pytest

from gm_bot.games.cities import Cities
from gm_bot.testing import Table
from tests.games.cities.positions import awaited, setting_up


def test_two_to_six_players_are_seated_at_random_and_start_with_nothing():
    assert (Cities.min_players, Cities.max_players, Cities.random_seating) == (2, 6, True)
    table = Table(Cities(), players=6)
    assert table.state.gold == [0] * 6
    assert "1 ann, 2 bob, 3 cy" in table.opening.public


def test_the_first_city_goes_on_a_square_of_either_assignment_and_earns_nothing():
    table = setting_up("", "", mover=0, dice=(2, 3))
    assert "c2 h2 b3 g3 c7 h7 b8 g8" in table.prompt("ann")
    assert "cannot activate d4" in table.refusal("ann", "place d4")
    table.rig("roll", 3, 2)
    table.send("ann", "place h7")
    assert (table.state.cities, table.state.gold) == ({"h7": 0}, [0, 0])
    assert awaited(table) == [(1, "place a city")]


def test_a_double_offers_four_squares_for_the_first_city():
    assert "go on d4 i4 d9 i9 (" in setting_up("", "", mover=0, dice=(4, 4)).prompt("ann")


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
    assert '"place f1"' in refusal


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


@pytest.mark.parametrize("gold", [[0, 1], [0, 1, 1, 1, 2, 2]])
def test_house_rules_give_starting_gold_to_every_seat_but_the_first(gold):
    table = Table(Cities(), players=len(gold), variant="house")
    assert table.state.gold == gold
    assert "Starting gold: bob 1" in table.opening.public


def test_seats_that_the_gold_option_leaves_out_start_with_none():
    assert Table(Cities(), players=3, gold="5").state.gold == [5, 0, 0]
