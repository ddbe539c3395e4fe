import pytest

from gm_bot.games.titanomachia.rules.damage import pile_after, wounds_from
from tests.games.titanomachia.positions import pile, written

NONE, LIGHT, HEAVY, OVERKILL = range(4)


def after(text, *attacks, area=0, exposed=False):
    markers = pile(text)
    for attack in attacks:
        markers = pile_after(markers, attack, area, exposed)
    return written(markers)


@pytest.mark.parametrize(("armour", "attacks"), [(3, (2, 3, 5, 6, 8, 9)), (2, (1, 2, 3, 4, 5, 6))])
def test_the_damage_level_is_the_multiple_of_armour_reached(armour, attacks):
    assert [wounds_from(attack, armour) for attack in attacks] == [NONE, LIGHT, LIGHT, HEAVY, HEAVY, OVERKILL]


def test_two_light_hits_do_not_destroy():
    assert after("cannon slug", 3, 3) == "cannon(2) slug"


@pytest.mark.parametrize("attacks", [(3, 3, 3), (6, 3), (3, 6), (6, 6)])
def test_three_wounds_destroy_however_they_add_up(attacks):
    assert after("cannon slug", *attacks) == "slug"


def test_a_kill_by_accumulation_carries_nothing():
    assert after("cannon(2) slug", 8) == "slug"


def test_an_overkill_carries_on_even_from_a_wounded_marker():
    assert after("cannon(2) slug optics", 9) == ""


def test_carry_over_is_the_attack_less_the_armour_destroyed():
    assert after("shield2 striders mesh eager", 6) == "striders(2) mesh eager"


def test_carry_over_may_overkill_in_turn():
    assert after("shield2 striders mesh eager", 9) == "eager(1)"


def test_superficial_hits_never_add_up():
    assert after("shield3 cannon slug", *[2] * 10) == "shield3 cannon slug"


def test_area_strikes_the_second_marker_even_if_the_first_holds():
    assert after("cannon slug optics", 2, area=1) == "cannon slug(2) optics"


def test_a_marker_struck_by_area_carries_its_overkill_down():
    assert after("lance plasma optics", 4, area=1) == "lance(2)"


def test_a_marker_struck_by_area_takes_no_carry_over_as_well():
    assert after("mesh eager", 4, area=1) == "eager(1)"


def test_carry_over_runs_into_terrain_and_objectives():
    assert after("optics woods obj2", 6) == "obj2(2)"


def test_an_exposed_objective_takes_the_full_attack_once():
    assert after("optics obj3", 6) == "obj3(1)"
    assert after("optics obj3", 6, exposed=True) == "obj3(2)"
