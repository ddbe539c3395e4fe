"""The published rules where the standard game departs from them, and the options that play them."""

import json

import pytest

from gm_bot.api import Result
from gm_bot.games.startups import Startups
from gm_bot.games.startups.state import State
from tests.games.startups.positions import ANN, BOB, CY, awaited, give, new_table, roll


@pytest.fixture
def table():
    return new_table(3, variant="original")


def test_there_is_no_last_round(table):
    table.state.round = 200
    for name in ("ann", "bob", "cy"):
        roll(table, name, 2, 4)
    assert (table.state.round, table.result) == (201, None)


def test_every_double_earns_a_roll_and_every_third_is_taxed(table):
    taxed = ["tax" in roll(table, "ann", 3, 3).public for _ in range(6)]
    assert taxed == [False, False, True] * 2
    assert "tax" not in roll(table, "ann", 2, 4).public
    assert (table.state.cash[ANN], awaited(table)) == (208_000, (BOB, "roll"))


def test_the_richest_wins_even_if_bankrupt(table):
    give(table, ANN, rapid7=4, liberty=4, migration=4)
    give(table, BOB, pwc=0)
    table.state.cash[ANN] = 100
    assert "ann is bankrupt. Game over: ann wins. Net worth: ann £260,000" in roll(table, "ann", 1, 3).public
    assert table.result == Result(winners=[ANN], scores=[260_000, 168_100, 150_000], ending="bankruptcy")


def test_a_bankrupt_who_is_not_richest_loses(table):
    give(table, BOB, pwc=0)
    table.state.cash[ANN] = 100
    roll(table, "ann", 1, 3)
    assert table.result == Result(winners=[BOB], scores=[0, 168_100, 150_000], ending="bankruptcy")


@pytest.mark.parametrize(("quitter", "winner"), [("ann", BOB), ("cy", ANN)])
def test_quitting_ends_the_game_and_the_richest_of_the_others_wins(table, quitter, winner):
    table.state.cash = [300_000, 200_000, 100_000]
    table.resign(quitter)
    assert table.result.winners == [winner]


def test_a_takeover_may_be_asked_for_on_a_rivals_turn(table):
    give(table, BOB, pwc=0)
    table.send("cy", "takeover pwc")
    assert "waiting for bob" in table.refusal("ann", "roll")
    table.send("bob", "accept")
    assert (table.state.owners[4], table.state.cash) == (CY, [150_000, 171_600, 128_400])
    assert awaited(table) == (ANN, "roll")


@pytest.mark.parametrize("player", ["cpu", "obvious"])
def test_a_mover_with_an_offer_to_buy_answers_a_takeover_first(table, player):
    give(table, ANN, pwc=0)
    roll(table, "ann", 1, 2)
    table.send("bob", "takeover pwc")
    assert "has asked you to sell PWC" in table.refusal("ann", "buy")
    table.send("ann", table.choice_of(player, "ann"))
    assert awaited(table) == (ANN, "buy or pass")


def test_a_takeover_that_leaves_too_little_withdraws_the_offer_to_buy(table):
    give(table, BOB, pwc=0)
    table.state.cash[ANN] = 30_000
    roll(table, "ann", 1, 2)
    table.send("ann", "takeover pwc")
    assert "ann cannot afford Deloitte" in table.send("bob", "accept").public


@pytest.mark.parametrize("buyer", ["ann", "cy"])
def test_any_number_of_takeovers_may_be_asked_for_but_each_only_once_a_turn(table, buyer):
    keys = ("artisan", "deloitte", "pwc", "liberty", "hal")
    give(table, BOB, **dict.fromkeys(keys, 0))
    for key in keys:
        table.send(buyer, f"takeover {key}")
        table.send("bob", "reject")
    assert "already asked" in table.refusal(buyer, "takeover pwc")
    roll(table, "ann", 2, 4)
    assert f"{buyer} asks bob" in table.send(buyer, "takeover pwc").public


def test_each_player_has_their_own_allowance_of_requests():
    table = new_table(3, takeovers="anytime", requests=1)
    give(table, BOB, pwc=0, hal=0)
    for buyer in ("cy", "ann"):
        table.send(buyer, "takeover pwc")
        table.send("bob", "reject")
        assert "only 1 request a turn" in table.refusal(buyer, "takeover hal")


@pytest.mark.parametrize(("variant", "hires"), [("standard", False), ("original", True)])
def test_cpu_risks_bankruptcy_only_where_it_would_still_win(variant, hires):
    table = new_table(variant=variant)
    give(table, ANN, deloitte=4, pwc=4, pearson=4, rapid7=4, liberty=4, migration=4, hal=3, ic=3)
    give(table, BOB, artisan=4, reflex=4)
    table.state.cash, table.state.squares, table.state.phase = [45_000, 20_000], [0, 0], "done"
    table.state.round = 24
    assert table.choice_of("cpu", "ann").startswith("hire") == hires


def test_a_state_stored_without_the_options_plays_the_standard_game():
    state = new_table().state
    stored = {
        name: value
        for name, value in json.loads(state.model_dump_json()).items()
        if State.model_fields[name].is_required()
    }
    assert Startups.state_type.model_validate(stored) == state
