import pytest

from gm_bot.api import Refusal
from gm_bot.games.cities import Cities
from gm_bot.testing import Table
from tests.games.cities.positions import all_on_one_road, awaited, linked_through_cy, neighbours, position, setting_up


def test_below_100_gold_the_game_goes_on():
    table = neighbours(gold=(99, 98))
    assert table.timeout().public.startswith("Trading time is up. Round 2.")
    assert table.result is None


def test_the_richest_with_100_gold_wins():
    table = neighbours(gold=(100, 99))
    assert "Game over: ann wins with 100 gold. bob has 99." in table.timeout().public
    assert (table.result.winners, table.result.scores) == ([0], [100, 99])


def test_victory_is_checked_only_after_trading():
    table = position("a3", "d2", roads="b2 c2 b3", gold=(100, 99), mover=1)
    table.send("bob", "done")
    table.send("bob", "trade ann keep 3")
    table.send("ann", "accept")
    assert table.result.winners == [1]


def test_a_tie_for_first_brings_another_round_that_anyone_can_win():
    table = linked_through_cy(gold=(104, 104, 101))
    assert "ann and bob are tied on 104 gold" in table.timeout().public
    assert table.result is None
    table.state.gold, table.state.phase = [106, 106, 107], "trade"
    table.timeout()
    assert table.result.winners == [2]


def test_spending_back_below_100_forfeits_the_claim():
    table = position("b3", "h8", gold=(50, 102), mover=1)
    assert "Round 2." in table.send("bob", "build road h7; done").public
    assert table.result is None


@pytest.mark.parametrize(("gold", "winners"), [((7, 8), [1]), ((8, 8), [0, 1]), ((120, 120), [0, 1])])
def test_after_round_50_the_richest_wins_and_a_tie_is_shared(gold, winners):
    table = neighbours(gold=gold, round=50)
    table.timeout()
    assert (table.result.winners, table.result.ending) == (winners, "round cap")


def test_an_option_moves_the_round_cap():
    table = neighbours(gold=(7, 8), round=2, rounds=3)
    assert "Round 3, the last." in table.timeout().public
    while not table.result:
        table.timeout(("ann", "bob")[table.prompts()[0].seat])
    assert table.state.round == 3


def test_a_leavers_cities_and_offers_go_but_roads_stay():
    table = all_on_one_road(gold=(0, 0, 200))
    table.send("ann", "trade cy keep 2; trade bob keep 2")
    assert "Offer 1 lapses. cy leaves i1 i3 empty" in table.resign("cy").public
    assert (sorted(table.state.cities), len(table.state.roads)) == (["a1", "c1", "e1", "g1"], 9)
    assert [offer.number for offer in table.state.offers.open] == [2]
    assert "not in the game" in table.refusal("bob", "trade cy keep 2")
    table.timeout()
    assert table.result is None


def test_trading_ends_when_the_only_intermediary_leaves():
    table = linked_through_cy()
    table.send("ann", "trade bob keep 1 via cy 1")
    assert "Round 2." in table.resign("cy").public


def test_the_turn_passes_on_when_the_mover_leaves():
    table = setting_up("", "", "", mover=0, dice=(2, 3))
    table.resign("ann")
    assert awaited(table) == [(1, "place a city")]


def test_the_mover_is_asked_again_when_a_leaver_changes_the_choices():
    assert '"pick b3" (ann +5)' in position("b3", "j10", "g8", phase="pick").resign("cy").public


def test_the_last_player_left_wins():
    table = neighbours(gold=(90, 2))
    table.resign("ann")
    assert (table.result.winners, table.result.scores, table.result.ending) == ([1], [None, 2], "forfeit")


def test_each_turn_and_each_trading_phase_has_its_own_label():
    states = [position("a1", "c1", mover=mover, round=round).state for mover in (0, 1) for round in (0, 1, 2)]
    states += [neighbours(round=round).state for round in (1, 2)]
    assert len({Cities().turn(state) for state in states}) == 8


@pytest.mark.parametrize("rounds", [-1, 201])
def test_the_round_cap_runs_from_1_to_200(rounds):
    with pytest.raises(Refusal, match="1-200"):
        Table(Cities(), rounds=rounds)
