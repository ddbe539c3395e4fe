from itertools import product

import pytest

from gm_bot.games.cities.rules.income import payout
from gm_bot.games.cities.rules.odds import city_odds, road_gain
from tests.games.cities.positions import position, setting_up, sites

BOARD = position("a3 a5", "f2", "", roads="a1 b1 c1 e1 h1 a2 c2 d2 e2 g2 h2 c3 h3 b5 c5").state.board


def paid_by_every_roll(board, seat):
    return [payout(board, reading).get(seat, 0) for reading in product(range(1, 6), repeat=2)]


@pytest.mark.parametrize("seat", [0, 1])
def test_expected_gold_is_what_the_25_rolls_pay(seat):
    before = sum(paid_by_every_roll(BOARD, seat))
    assert BOARD.yields[seat] == before
    assert sites(BOARD, "road", seat) and sites(BOARD, "city", seat)
    for site in sites(BOARD, "road", seat):
        after = sum(paid_by_every_roll(BOARD.with_road(site), seat))
        assert road_gain(BOARD, site, seat) == after - before


@pytest.mark.parametrize("site", sites(BOARD, "city", 0))
def test_a_sites_odds_count_the_rolls_that_would_pay_it(site):
    paid = paid_by_every_roll(BOARD.with_city(site, 2), 2)
    assert city_odds(BOARD, site) == (sum(paid), sum(map(bool, paid)))


def test_the_first_city_is_chosen_with_the_odds_in_view():
    assert setting_up("", "", mover=0, dice=(1, 1)).prompt("ann") == (
        "ann rolls 1,1: your free city can go on f6 (pays on 9 rolls in 25, averaging 1.16 gold a roll), "
        'f1 a6 (6 in 25, 0.80), a1 (4 in 25, 0.56). Try "place f6".'
    )
