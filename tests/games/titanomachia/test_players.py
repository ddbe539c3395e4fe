import pytest

from gm_bot.engine.simulation import Simulation
from gm_bot.games.titanomachia import Titanomachia
from gm_bot.games.titanomachia.rules.board import GRID
from tests.games.titanomachia.positions import battle, new_game, pile_on, set_stack, titan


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
    assert (titan(table, "ann").core == "e8") == achieves


def test_cpu_pays_for_the_first_turn_only_when_a_blow_can_land():
    bids = []
    for ann, bob in (("b1", "i10"), ("e4", "e6")):
        table = new_game()
        table.state.round = 2
        titan(table, "ann").core, titan(table, "bob").core = ann, bob
        bids.append(int(table.choice_of("cpu", "ann").split()[1]))
    assert bids[0] == 0 < bids[1]


def test_a_computer_that_takes_over_an_overspent_draft_mends_it():
    table = new_game(custom=True)
    table.send("ann", "build core striders aegis elite; terrain " + " ".join(f"tower {file}2" for file in "abcdef"))
    for _ in range(3):
        table.send("ann", table.choice_of("cpu", "ann"))
    assert table.state.ready == [0]


@pytest.mark.parametrize(("rival", "share"), [("random", 0.9), ("obvious", 0.6)])
def test_cpu_beats_weaker_players(rival, share):
    simulation = Simulation(Titanomachia(), ["cpu", rival], {})
    report = simulation.report([simulation.play(seed) for seed in range(100_000, 100_010)])
    assert report["errors"] == 0
    assert report["by_player"][0]["rate"] >= share


def test_cpu_hunts_the_enemy_when_an_objective_could_not_win():
    table = battle(ann="h7", bob="b1")
    table.state.field.achieved[1] = ("f3", "b4")
    titan(table, "bob").ap = 0
    play_turn(table, "cpu", "ann")
    assert GRID.distance(titan(table, "ann").core, "b1") == GRID.distance("h7", "b1") - 4
