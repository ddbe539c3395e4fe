"""The computer players."""

from dataclasses import replace
from random import Random

import pytest

from gm_bot.engine.search import Searcher
from gm_bot.engine.simulation import Simulation
from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.games.simcapitalism.players.guesses import Rival
from gm_bot.games.simcapitalism.players.plans import Planner
from gm_bot.games.simcapitalism.players.worth import Outlook
from tests.games.simcapitalism.positions import close_phase, firm, give, table_of, target_phase


def cpu_win_rate(rivals, games, **options):
    simulation = Simulation(SimCapitalism(), ["cpu", *rivals], options)
    report = simulation.report([simulation.play(seed) for seed in range(200_000, 200_000 + games)])
    assert report["failures"] == []
    return report["by_player"][0]["rate"]


@pytest.mark.parametrize(
    ("rivals", "games", "least"),
    [(["random"], 6, 0.8), (["easy"], 6, 0.65), (["obvious"], 6, 0.65), (["obvious"] * 3, 2, 0.5)],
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


def test_cpu_mixes_its_bids():
    table = table_of(offer={"art": 1})
    table.state.round = 8
    for name in ("ann", "bob"):
        give(table, name, cash=90, factories=14)
    assert len({table.choice_of("cpu", "ann", seed) for seed in range(20)}) >= 10


def after_rounds(bobs_line, rounds):
    """Art is on offer and both have 90 cash in every round. Only bob has bid."""
    table = table_of()
    for played in range(rounds + 1):
        table.state.offer = {"art": 1}
        for name in ("ann", "bob"):
            give(table, name, cash=90)
        if played < rounds:
            table.send("bob", bobs_line(table))
            close_phase(table)
    return table


def test_cpu_bids_less_against_a_rival_who_always_bids_the_minimum():
    def mean_bid(table):
        give(table, "bob", factories=14, art=0)
        give(table, "ann", factories=14)
        bids = [table.choice_of("cpu", "ann", seed).split()[-1] for seed in range(40)]
        amounts = [int(bid) for bid in bids if bid != "none"]
        return sum(amounts) / len(amounts)

    steady = after_rounds(lambda table: "bid art min; buy max", rounds=7)
    erratic = after_rounds(lambda table: f"bid art {'max' if table.state.round % 2 else 'min'}; buy max", rounds=7)
    assert Rival(steady.view("ann"), 1).steadiness() > 0.6 > 0.1 > Rival(erratic.view("ann"), 1).steadiness()
    assert mean_bid(steady) < mean_bid(erratic) - 3


def test_cpu_takes_the_lead_in_factories_in_the_last_round_and_keeps_some_cash():
    table = table_of(rounds=1)
    give(table, "ann", cash=100, factories=3)
    give(table, "bob", factories=5)
    table.send("ann", "bid none")
    assert table.choice_of("cpu", "ann") in {f"buy {count}" for count in range(5, 10)}


def test_easy_pays_more_than_normal_for_early_art():
    table = table_of(offer={"art": 1})
    for name in ("ann", "bob"):
        give(table, name, cash=39)

    def paid(level):
        return sum(int(table.choice_of(level, "ann", seed).split()[-1].replace("none", "0")) for seed in range(10))

    assert paid("easy") > 2 * paid("cpu")


def test_the_chances_add_up_and_are_those_that_the_players_go_by():
    table = target_phase(ann=1)
    give(table, "cy", factories=3, art=1)
    state = table.state
    chances = [SimCapitalism().evaluate(state, seat) for seat in range(3)]
    assert sum(chances) == pytest.approx(1) and max(chances) == chances[2]
    outlook = Outlook(state.rounds - state.round + 1, seats=3)
    ann, *rivals = (Planner(table.view("ann"), seat, 20, outlook).with_bid(None, [0])[0].if_lost for seat in range(3))
    assert outlook.chance(ann, rivals) == pytest.approx(chances[0])


def test_the_search_takes_the_cheaper_of_two_bids_that_beat_a_habit():
    class ThreeBids(SimCapitalism):
        def candidates(self, view, prompt, rng):
            return ["bid art 80", "bid none", "bid art 35"]

    table = after_rounds(lambda table: "bid art min; buy max", rounds=7)
    give(table, "ann", factories=firm(table, "bob").factories, art=7)
    searcher = Searcher(ThreeBids(), replace(SimCapitalism.search, steps=40))
    assert searcher.choose(table.view("ann"), table.prompts("ann")[0], Random(0)) == "bid art 35"


@pytest.mark.parametrize("viewer", ["ann", "bob", None])
def test_an_imagined_state_agrees_with_the_view_after_one_of_two_victims_resigns(viewer):
    rules, table = SimCapitalism(), target_phase(variant="original", ann=2)
    table.send("ann", "target bob cy")
    table.resign("cy")
    view = table.view(viewer)
    assert rules.view(rules.imagine(view, Random(0)), view.books and view.books.seat) == view


@pytest.mark.parametrize("rounds", [1, 10])
@pytest.mark.parametrize("given", ["buy 2", "buy 1", "bid art 15"])
def test_cpu_can_finish_the_orders_that_a_person_began(given, rounds):
    table = table_of(rounds=rounds)
    table.send("ann", given)
    table.send("ann", table.choice_of("cpu", "ann"))
    assert not table.prompts("ann")
