"""The computer players."""

import pytest

from gm_bot.engine.simulation import Simulation
from gm_bot.games.simcapitalism import SimCapitalism
from tests.games.simcapitalism.positions import give, table_of, target_phase


def cpu_win_rate(rivals, games, **options):
    simulation = Simulation(SimCapitalism(), ["cpu", *rivals], options)
    report = simulation.report([simulation.play(seed) for seed in range(200_000, 200_000 + games)])
    assert report["failures"] == []
    return report["by_player"][0]["rate"]


@pytest.mark.parametrize(
    ("rivals", "games", "least"), [(["random"], 10, 0.9), (["obvious"], 10, 0.6), (["obvious"] * 5, 4, 0.5)]
)
def test_cpu_beats_the_simple_players(rivals, games, least):
    assert cpu_win_rate(rivals, games) >= least


@pytest.mark.parametrize("options", [{"rounds": "1"}, {"rounds": "3", "minbid": "100,100,1"}])
def test_cpu_copes_with_extreme_options(options):
    assert cpu_win_rate(["random"], 4, **options) >= 0.5


def test_obvious_buys_for_five_rounds_and_then_bids_everything_on_the_best_contract():
    table = table_of()
    give(table, "ann", cash=57)
    table.state.round = 5
    assert table.choice_of("obvious", "ann") == "buy 5"
    table.state.round = 6
    assert table.choice_of("obvious", "ann") == "bid art 57"


def test_cpu_taxes_its_strongest_rival():
    table = target_phase(ann=1)
    give(table, "cy", factories=5, art=1)
    assert table.choice_of("cpu", "ann") == "target cy"


def test_cpu_does_not_overpay_against_a_rival_who_cannot_bid():
    table = table_of(offer={"art": 1})
    table.state.round = 8
    give(table, "ann", cash=100, factories=20)
    give(table, "bob", cash=5)
    assert table.choice_of("cpu", "ann") == "bid art 31"


@pytest.mark.parametrize("rounds", [1, 10])
@pytest.mark.parametrize("given", ["buy 2", "buy 1", "bid art 15"])
def test_cpu_can_finish_the_orders_that_a_person_began(given, rounds):
    table = table_of(rounds=rounds)
    table.send("ann", given)
    table.send("ann", table.choice_of("cpu", "ann"))
    assert not table.prompts("ann")
