from dataclasses import replace
from random import Random

import pytest

from gm_bot.api import Refusal, who
from gm_bot.engine.search import Searcher
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.players.designing import is_spoiler
from gm_bot.games.technopoly.state import TechnopolyOptions
from tests.games.technopoly.positions import ArrangedTable, cards


def played(players, seed, **options):
    game = SelfPlay(Technopoly(), players, TechnopolyOptions(**options), seed)
    return game, [(step.action.seat, step.text) for step in game.steps()]


@pytest.mark.parametrize("rival", ["obvious", "random", "easy"])
def test_the_cpu_wins_from_either_seat(rival):
    for seed in range(100000, 100002):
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
        "give 5000 coal, loot", "give 99 orb", "give 1 tar", "give share weed, 9 coal", "give 999 fluff get 1 coal",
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


@pytest.mark.parametrize(("number", "price"), [(10, 60), (11, 30), (11, 1), (14, 20)])
def test_the_cpu_gives_no_fuel_for_robots_that_have_already_worked_for_their_owner(number, price):
    table = market(number).give("bob", coal=100)
    table.send("ann", f"mine all coal; trade bob give 39 robots get {price} coal")
    assert table.choice_of("cpu", "bob") == "reject ann"


@pytest.mark.parametrize("flaw", ["fragile", "unstable"])
def test_the_cpu_builds_no_machine_that_a_rival_can_wreck_at_will(flaw):
    table = house(2).deal(ann="slow fixed inert").define("Mole", f"automatic miner {flaw}")
    assert table.choice_of("cpu", "ann") == "mine all coal"


def test_the_cpu_makes_what_it_can_of_a_unique_or_unpredictable_machine():
    table = house().deal(ann="slow fixed inert").define("Mole", "automatic miner unique")
    table.define("Dice", "automatic miner unpredictable", ann=10)
    table.send("ann", table.choice_of("cpu", "ann"))
    table.send("bob", table.choice_of("cpu", "bob"))
    assert (table.has("ann", "coal"), table.choice_of("cpu", "ann")) == (60, "build 1 mole")
    table.go_round()
    table.define("Loot", "illegal")
    assert "dice" not in table.choice_of("cpu", "ann")


def test_the_cpu_counts_a_rivals_gain_in_a_duel():
    table = house(2).define("Mole", "automatic miner").give("bob", coal=500).define("Oil", by="bob")
    answers = []
    for price in (110, 40):  # the rights are worth about 130 points to it
        table.send("ann", f"trade bob give share mole get {price} coal")
        answers.append(table.choice_of("cpu", "bob"))
    assert answers == ["reject ann", "accept ann"]


def test_the_cpu_sells_neither_a_spoiler_nor_the_fuel_that_a_rival_lacks_for_a_trifle():
    table = house(2).define("Oil", by="bob", bob=10).define("Mole", "automatic miner 1c", fuel="oil").deal(bob="noisy")
    for terms in ("give 20 coal get 10 oil", "give 40 coal get card noisy"):
        table.send("ann", f"trade bob {terms}")
        assert table.choice_of("cpu", "bob") == "reject ann"


def test_the_cpu_does_not_swap_its_ready_robots_for_idle_ones():
    table = market()
    table.send("ann", "done; trade bob give 39 robots get 38 robots")
    assert table.choice_of("cpu", "bob") == "reject ann"


def test_the_cpu_strikes_at_robots_only_where_that_wins_the_race():
    table = ArrangedTable(robots=64).at_round(6)
    assert table.give("bob", robot=64).choice_of("cpu", "ann") == "attack bob robots with 45"
    assert table.give("bob", robot=128).choice_of("cpu", "ann") == "build all robots"
    table = ArrangedTable(3, robots=64).at_round(6).give("cy", robot=64)
    assert table.give("bob", robot=64).choice_of("cpu", "ann") == "build all robots"
    assert table.give("bob", robot=70).choice_of("cpu", "ann") == "attack bob robots with 6"


def test_the_cpu_invents_its_fuel_only_once_doubling_is_over():
    table = ArrangedTable(robots=64)
    assert [table.at_round(number).choice_of("cpu", "ann") for number in (10, 11)] == ["build all robots", "invent"]


def test_the_cpu_invents_a_miner_then_builds_and_runs_it():
    table = ArrangedTable(robots=33).at_round(10).define("Coal").deal(ann="miner")
    table.send("ann", table.choice_of("cpu", "ann"))
    table.send("ann", "name Mole")
    assert table.choice_of("cpu", "ann") == "build all mole"
    assert table.at_round(11).give("ann", mole=33).choice_of("cpu", "ann") == "activate all mole on coal"


def house(players=3):
    table = ArrangedTable(players, variant="house").at_round(4).define("Coal", ann=40)
    for name in ("bob", "cy")[: players - 1]:
        table.give(name, robot=10)
    return table


def offer_of(table):
    return command if (command := table.choice_of("cpu", "ann")).startswith("trade") else None


def test_the_cpu_buys_a_machine_with_the_fuel_that_it_burns():
    table = house().deal(ann="slow fixed inert").define("Oil", by="bob").give("ann", coal=200)
    table.define("Mole", "automatic miner 1c", by="bob", fuel="oil")
    table.send("ann", offer_of(table))
    table.send("bob", table.choice_of("cpu", "bob"))
    assert table.rights("Mole") == table.rights("Oil") == ["ann", "bob"]
    assert table.score("bob") > 20


def test_the_cpu_offers_once_a_round_and_leaves_alone_a_rival_who_keeps_refusing():
    table = house().define("Mole", "automatic miner", by="bob").give("ann", coal=200)
    for number in (4, 5):
        table.send("ann", offer_of(table.at_round(number)))
        table.send("bob", "reject")
        assert not offer_of(table)
    assert not offer_of(table.at_round(6))


@pytest.mark.parametrize(
    "terms", ["give 10 coal get share mole", "give share coal get share mole", "give 9 robots get 1 mole"]
)
def test_the_cpu_does_not_part_with_a_machine_cheaply(terms):
    table = house().define("Mole", "automatic miner", by="bob", bob=10)
    table.send("ann", f"trade bob {terms}")
    assert table.choice_of("cpu", "bob") == "reject ann"


def test_the_cpu_draws_for_a_machine_only_while_there_is_time_to_run_it():
    table = house(2)
    assert [table.at_round(number).choice_of("cpu", "ann") for number in (4, 11)] == ["draw", "mine all coal"]


def test_the_easy_player_sometimes_mines_too_soon_and_never_attacks_a_rival():
    table = ArrangedTable(robots=64).at_round(6).give("bob", robot=64).define("Coal")
    assert {table.choice_of("easy", "ann", seed) for seed in range(20)} == {"build all robots", "mine all coal"}


def test_the_hard_player_finds_a_use_for_a_machine_that_normal_overlooks():
    table = house(2).at_round(12).define("Ray", "automatic miner destroyer", ann=2)
    table.define("Gold", "unstable self-replicating", by="bob", bob=300).give("ann", robot=1)
    table.send("ann", "mine coal")
    rules = Technopoly()
    hard = Searcher(rules, replace(rules.search, steps=60, depth=6))
    assert table.choice_of("cpu", "ann") == "activate all ray as miner on coal"
    assert hard.choose(table.view("ann"), table.prompts("ann")[0], Random(0)).endswith(f"as destroyer on {who(1)} gold")


def test_a_rival_who_let_a_machine_through_is_imagined_with_no_spoiler():
    table = house(2).deal(ann="copier rapid-fire", bob="fixed inert synthetic")
    table.send("ann", "invent copier")
    table.send("bob", "pass")
    hands = [Technopoly().imagine(table.view("ann"), Random(seed)).hands[1] for seed in range(10)]
    assert not any(is_spoiler(table.board, card) for hand in hands for card in hand)
    assert table.choice_of("cpu", "ann") == "play rapid-fire"


def test_an_imagined_rival_holds_the_card_that_they_have_shown():
    table = ArrangedTable().deal(bob="slow flawed fixed")
    table.send("bob", "trade ann give card slow, card flawed hidden")
    hands = [Technopoly().imagine(table.view("ann"), Random(seed)).hands[1] for seed in range(5)]
    assert all(cards("slow")[0] in hand and len(hand) == 3 for hand in hands)
    assert not all(cards("flawed")[0] in hand for hand in hands)
