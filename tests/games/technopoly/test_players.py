from random import Random

import pytest

from gm_bot.api import Refusal
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.state import TechnopolyOptions
from tests.games.technopoly.positions import ArrangedTable


def played(players, seed, **options):
    game = SelfPlay(Technopoly(), players, TechnopolyOptions(**options), seed)
    return game, [(step.action.seat, step.text) for step in game.steps()]


@pytest.mark.parametrize("rival", ["obvious", "random"])
def test_the_cpu_wins_from_either_seat(rival):
    for seed in range(100000, 100004):
        players = ["cpu", rival] if seed % 2 else [rival, "cpu"]
        assert played(players, seed)[0].match.result.winners == [players.index("cpu")]


def test_the_obvious_player_invents_doubles_through_round_nine_then_mines():
    board = played(["obvious", "obvious"], 100000)[0].match.state.board
    [fuel] = [kind for kind in board.kinds if kind.inventor == 0]
    assert (fuel.cards, board.count(0, board.robot), board.count(0, fuel)) == ([], 768, 768 * (board.round - 9))


def test_the_cpu_keeps_scoring_when_counters_run_out():
    assert played(["cpu", "obvious"], 100001, counters=20)[0].match.result.scores[0] > 20


def test_the_cpu_spoils_a_promising_design_and_no_other():
    table = ArrangedTable().deal(ann="slow plentiful", bob="flawed fixed")
    table.send("ann", "invent slow")
    assert table.choice_of("cpu", "bob") == "pass"
    table.send("bob", "pass")
    table.send("ann", "play plentiful")
    assert table.choice_of("cpu", "bob") == "play flawed"


def test_the_cpu_turns_an_unpredictable_weapon_on_its_owner():
    table = ArrangedTable().define("Gold", ann=5, bob=5).define("Ray", "destroyer unpredictable", ann=1)
    table.send("ann", "activate ray")
    assert table.choice_of("cpu", "bob") == "choose ann gold"


def test_the_cpu_attacks_only_a_duel_rival_who_is_ahead():
    table = ArrangedTable(robots=64).at_round(6)
    assert table.give("bob", robot=60).choice_of("cpu", "ann") == "build all robots"
    assert table.give("bob", robot=70).choice_of("cpu", "ann") == "attack bob robots with 51"


def test_the_cpu_invents_a_miner_then_builds_and_runs_it():
    table = ArrangedTable(robots=33).at_round(11).define("Coal").deal(ann="miner")
    table.send("ann", table.choice_of("cpu", "ann"))
    table.send("ann", "name Mole")
    assert table.choice_of("cpu", "ann") == "build all mole"
    assert table.give("ann", mole=32).choice_of("cpu", "ann") == "activate all mole as miner on coal"


def test_the_cpu_leaves_a_spoilt_miner_alone():
    table = ArrangedTable().at_round(11).define("Coal").define("Mole", "miner hazardous", ann=5)
    assert table.choice_of("cpu", "ann") == "mine all coal"


def market(number=5):
    table = ArrangedTable(robots=40).at_round(number).give("bob", robot=40).define("Coal", ann=5000, bob=50)
    table.define("Sand", "plentiful", by="bob").define("Loot", "illegal", ann=1).define("Weed", "unstoppable")
    table.define("Orb", "mysterious", ann=99).define("Tar", "pollutant", ann=99).define("Fluff", "worthless", ann=999)
    return table.deal(ann="slow plentiful", bob="flawed fixed")


@pytest.mark.parametrize(
    "terms", ["give 5 coal", "give 3 robots get 1 robot", "give 1000 coal get 1 robot", "give 2 robots get card"]
)
def test_the_cpu_takes_a_good_offer(terms):
    table = market()
    table.send("ann", f"trade bob {terms}")
    assert "Trade:" in table.send("bob", table.choice_of("cpu", "bob")).public


@pytest.mark.parametrize(
    "terms",
    [
        "get 1 coal note I will pay you back double", "give 50 coal get 1 robot", "give 1 robot get 1 robot",
        "give 5000 coal, loot", "give 99 orb", "give tar", "give share weed, 9 coal", "give 999 fluff get coal",
        "give card slow as plentiful get 1 coal", "give 5 robots get share sand", "give 5000 coal get surrender sand",
        "give 9 coal get card flawed", "give 30 robots get card unique", "give share coal get 1 robot",
    ],
)  # fmt: skip
def test_the_cpu_refuses_a_lopsided_or_poisoned_offer(terms):
    table = market()
    table.send("ann", f"trade bob {terms}")
    assert table.choice_of("cpu", "bob") == "reject ann"


@pytest.mark.parametrize("number", [2, 10, 14])
def test_no_run_of_offers_leaves_the_cpu_poorer(number):
    table, rng, accepted = market(number), Random(number), 0
    robot_worth = 2 ** max(0, 11 - number)

    def wealth():
        return table.score("bob") + table.has("bob", "robot") * robot_worth

    for _ in range(120):
        give, get = (f"{rng.choice((1, 2, 5, 30))} {rng.choice(('robots', 'coal', 'fluff'))}" for _ in range(2))
        before = wealth()
        try:
            table.send("ann", f"trade bob give {give} get {get}")
        except Refusal:
            continue
        accepted += bool(table.send("bob", table.choice_of("cpu", "bob")).public)
        assert wealth() >= before
    assert accepted


def test_the_cpu_buys_no_robots_that_may_never_work_and_takes_no_herd_that_eats_its_fuel():
    table = market(19).define("Cow", "1p", fuel="coal", ann=30)
    table.send("ann", "trade bob give 30 cows, 1 coal")
    assert table.choice_of("cpu", "bob") == "reject ann"
    table.send("ann", "cancel; done; trade bob give 39 robots get 1 coal")
    assert table.choice_of("cpu", "bob") == "reject ann"


def test_the_cpu_does_not_swap_its_ready_robots_for_idle_ones():
    table = market()
    table.send("ann", "done; trade bob give 39 robots get 38 robots")
    assert table.choice_of("cpu", "bob") == "reject ann"


def test_the_cpu_bids_for_a_richer_fuel_but_does_not_pester():
    table = ArrangedTable(robots=64).at_round(7).define("Sand", "plentiful", by="bob")
    offers = {table.choice_of("cpu", "ann", seed) for seed in range(10)} - {"build all robots"}
    assert offers == {"trade bob give 12 robots get share sand"}
    table.send("ann", offers.pop())
    table.send("bob", "reject")
    assert {table.at_round(11).choice_of("cpu", "ann", seed).split()[0] for seed in range(10)} == {"invent"}
