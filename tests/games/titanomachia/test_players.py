from dataclasses import replace
from random import Random
from statistics import mean

import pytest

from gm_bot.engine.search import Searcher
from gm_bot.engine.simulation import Simulation
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.players import levels
from gm_bot.games.titanomachia.rules.board import GRID, NORTH, SOUTH, square_for
from tests.games.titanomachia.positions import battle, close_round, new_game, open_round, pile_on, set_stack, titan

RULES = Titanomachia()


def play_turn(table, player, name):
    turn = table.state.round, table.state.turn
    orders = []
    while not table.result and (table.state.round, table.state.turn) == turn:
        orders.append(table.choice_of(player, name))
        table.send(name, orders[-1])
    return orders


def test_obvious_fires_its_most_damaging_shot_splitting_a_volley_if_that_does_more():
    table = battle(south="rhea", ann="f4", bob="e5")
    set_stack(table, "bob", "left", "optics(2)")
    set_stack(table, "bob", "right", "shrapnel(1)")
    set_stack(table, "bob", "core", "eager")
    titan(table, "ann").fired = ("right",)
    table.send("ann", table.choice_of("obvious", "ann"))
    assert (pile_on(table, "d5"), pile_on(table, "f5")) == ("", "")


def test_obvious_otherwise_makes_for_the_nearest_objective_and_stays_on_it():
    assert play_turn(battle(ann="h4", bob="b10"), "obvious", "ann") == ["move i5", "move i7", "done"]


def test_cpu_scans_first_when_that_wins_the_game():
    table = battle(bob="e5")
    set_stack(table, "bob", "core", "eager(1)")
    play_turn(table, "cpu", "ann")
    assert table.result.winners == [0]


def test_cpu_shields_when_it_cannot_get_away():
    table = battle(bob="e5", first="bob")
    set_stack(table, "bob", "core", "mesh eager")
    assert any(order.startswith("shield core") for order in play_turn(table, "cpu", "bob"))


@pytest.mark.parametrize(("left_stack", "achieves"), [("lance plasma optics", True), ("", False)])
def test_cpu_ends_the_game_only_when_it_would_win(left_stack, achieves):
    table = battle(ann="e7", bob="i1")
    table.state.field.achieved[1] = ("f3",)
    titan(table, "bob").ap = 0
    set_stack(table, "bob", "right", "cannon")
    set_stack(table, "ann", "left", left_stack)
    play_turn(table, "cpu", "ann")
    assert (titan(table, "ann").core in table.state.field.objectives_of(0)) == achieves


def bidding(ann, bob, rivals_bids=()):
    table = new_game(shielded=True)
    for amount in rivals_bids:
        table.send("ann", f"bid {amount}")
        table.send("bob", f"bid {amount}")
        close_round(table)
    table.state.reserves = [11, 11]
    titan(table, "ann").core, titan(table, "bob").core = ann, bob
    return table


def first_thoughts(table, count):
    view, prompt = table.view("ann"), table.prompts("ann")[0]
    return [next(RULES.candidates(view, prompt, Random(seed))) for seed in range(count)]


def bids(table):
    return [int(command.split()[1]) for command in first_thoughts(table, 30)]


def race(ann, bob):
    table = new_game(south="rhea", shielded=True)
    titan(table, "ann").core, titan(table, "bob").core = ann, bob
    return table


@pytest.mark.parametrize(("ann", "bob"), [("e1", "f10"), ("b3", "i8")])
def test_cpu_keeps_the_reserve_that_breaks_a_tie_while_no_shot_can_score(ann, bob):
    table = race(ann, bob)
    assert {table.choice_of("cpu", "ann", seed) for seed in range(10)} == {"bid 0"}


def test_cpu_mixes_its_bids_when_a_blow_can_score():
    near = bids(bidding("e4", "e6"))
    assert len(set(near)) >= 3 and mean(near) > 2


def test_a_rival_cannot_lull_cpu_by_bidding_nothing():
    assert mean(bids(bidding("e4", "e6", [0, 0, 0]))) > 2


def test_cpu_does_not_bare_a_stack_that_would_score_to_save_its_core_from_wounds():
    table = race("b3", "h7")
    open_round(table)
    titan(table, "ann").moves_made = 2
    titan(table, "bob").moves_made = 2
    assert first_thoughts(table, 1) == ["done"]


def test_cpu_varies_its_opening():
    table = new_game(south="rhea", shielded=True)
    open_round(table)
    assert len({table.choice_of("cpu", "ann", seed) for seed in range(8)}) >= 2


@pytest.mark.parametrize(("own", "enemy"), [("e1", "f10"), ("e4", "e7"), ("c5", "g6")])
def test_cpu_plans_alike_from_either_side(own, enemy):
    south = battle(own, enemy, south="rhea", shielded=True)
    north = battle(square_for(NORTH, enemy), square_for(NORTH, own), south="rhea", shielded=True, first="bob")

    def words(table, name, seat):
        orders = (order for plan in levels.ranked_plans(table.view(name), seat, 32) for order in plan.orders)
        return [square_for(seat, word) if word in GRID else word for order in orders for word in order.split()]

    assert words(south, "ann", SOUTH) == words(north, "bob", NORTH)


def searched(table, name):
    searcher = Searcher(RULES, replace(RULES.search, steps=30, depth=6))
    return searcher.choose(table.view(name), table.prompts(name)[0], Random(0))


def test_hard_buys_the_first_turn_when_either_side_could_win_with_it():
    table = bidding("e4", "e6", [0, 0])
    set_stack(table, "ann", "core", "green(2)")
    set_stack(table, "bob", "core", "eager(2)")
    assert int(searched(table, "ann").split()[1]) >= 10


def test_an_imagined_sealed_bid_is_a_guess_and_not_the_real_one():
    table = bidding("b1", "i10")
    table.send("bob", "bid 9")
    assert {RULES.imagine(table.view("ann"), Random(seed)).bids[1] for seed in range(30)} == {0}


def test_the_chances_of_the_two_sides_add_up_and_follow_the_damage():
    table = battle(south="rhea")
    set_stack(table, "bob", "left", "")
    south, north = (RULES.evaluate(table.state, seat) for seat in (SOUTH, NORTH))
    assert south > 0.7 and south + north == pytest.approx(1)


def test_a_computer_that_takes_over_an_overspent_draft_mends_it():
    table = new_game(custom=True)
    table.send("ann", "build core striders aegis elite; terrain " + " ".join(f"tower {file}2" for file in "abcdef"))
    for _ in range(3):
        table.send("ann", table.choice_of("cpu", "ann"))
    assert table.state.ready == [0]


@pytest.mark.parametrize("players", [("cpu", "easy"), ("cpu", "obvious")])
def test_the_stronger_player_wins_most_games(players):
    simulation = Simulation(RULES, players, {})
    report = simulation.report([simulation.play(seed) for seed in range(100_000, 100_003)])
    assert report["errors"] == 0
    assert report["by_player"][0]["rate"] > 0.6


def test_cpu_hunts_the_enemy_when_an_objective_could_not_win():
    table = battle(ann="h7", bob="b1")
    table.state.field.achieved[1] = ("f3", "b4")
    titan(table, "bob").ap = 0
    play_turn(table, "cpu", "ann")
    assert GRID.distance(titan(table, "ann").core, "b1") == GRID.distance("h7", "b1") - 4


def test_in_a_long_game_with_no_last_round_cpu_gives_orders_only_in_answer_to_its_rivals():
    table = battle(rounds=0)
    table.state.round, table.state.last_order_round = 21, 20
    assert play_turn(table, "cpu", "ann") == ["done"]
    table.send("bob", "move f8; done")
    assert play_turn(table, "cpu", "ann") != ["done"]
