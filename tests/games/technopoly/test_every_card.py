"""Two properties that hold over the whole deck."""

from itertools import product
from random import Random

import pytest

from gm_bot.api import Refusal
from gm_bot.games.technopoly.rules.cards import ABILITIES, Card, typed
from tests.games.technopoly.positions import ArrangedTable

TRAITS = [typed(card) for card in Card if card not in ABILITIES]
ORDERS = [
    ("copier", "mine {} ore"),
    ("copier", "replicate {} ore"),
    ("copier", "feed {} ore"),
    ("copier", "attack bob ore with {}"),
    ("copier", "activate {} rig on ore"),
    ("copier", "activate {} rig on rig"),
    ("miner", "activate {} rig on ore"),
    ("miner", "activate {} rig on coal once"),
    ("convertor", "activate {} rig on coal into ore"),
    ("attacker", "activate {} rig on bob robots"),
    ("attacker", "activate {} rig on my ore"),
    ("attacker", "activate {} rig on my rig"),
    ("liberator", "activate {} rig on bob coal"),
    ("destroyer", "activate {} rig on bob ore"),
    ("destroyer", "activate {} rig on my coal"),
    ("destroyer", "activate {} rig on my rig"),
    ("manipulator", "activate {} rig to mine coal"),
    ("manipulator", "activate {} rig to activate drill on ore"),
    ("analyser", "activate {} rig on drill"),
    ("monitor", "activate {} rig on bob"),
    ("synthesiser", "activate {} rig"),
    ("researcher", "activate {} rig"),
]
COSTS = ["1a", "2a", "1c", "1p"]
ROUTES = {
    "robots": "mine 1 {}",
    "replicating": "replicate 1 {}",
    "miner": "activate rig as miner on {}",
    "copier": "activate rig as copier on {}",
    "scavenger": "activate rig as scavenger on {}",
    "synthesiser": "activate rig as synthesiser",
    "manipulator": "activate 3 rig as manipulator to mine {}",
}


def workshop(ability, coal="", ore="", rig="", stock=9):
    """Everything burns Coal, which Ersatz can stand in for."""
    table = ArrangedTable(robots=20).give("bob", robot=15)
    table.define("Coal", coal, ann=stock, bob=12).define("Ersatz", "synthetic", fuel="coal", ann=5)
    table.define("Ore", ore, fuel="coal", ann=7, bob=12).define("Drill", "miner", ann=12)
    table.define("Rig", f"{ability} {rig}", fuel="coal", ann=7)
    for kind, seat in product(table.board.kinds, (0, 1)):
        if kind.has(Card.UNIQUE) and table.board.count(seat, kind):
            table.give(("ann", "bob")[seat], **{kind.name: 1})
    return table


def position(table):
    return [(player.stacks, player.scrap) for player in table.board.players], table.board.turn.noisy


def require_as_singles(order, *setting):
    """Says whether there was anything to compare: an order that is refused whole must have no way through."""
    bulk, singles, done = workshop(*setting), workshop(*setting), 0
    try:
        for done in range(1, 6):  # noqa: B007
            singles.send("ann", order.format(1))
    except Refusal:
        done -= 1
    try:
        bulk.send("ann", order.format(5))
    except Refusal:
        assert done < 5, (order, setting)
        return False
    assert position(bulk) == position(singles), (order, setting)
    return True


@pytest.mark.parametrize("trait", TRAITS)
def test_an_order_for_five_comes_to_the_same_as_five_orders_for_one(trait):
    """The card goes on the Fuel, the product and the Machine in turn, among others that the seed picks."""
    rng, compared = Random(trait), 0
    mixers = ["unstable", "unique", "hazardous", "plentiful", "polluting", "selfreplicating", "rapid-fire", *COSTS]
    for place in range(3):
        ability, order = rng.choice(ORDERS)
        cards = [{rng.choice(mixers), rng.choice(["", *COSTS])} for _ in range(3)]
        cards[place].add(trait)
        cards[2] -= {"unpredictable"}
        cards[0] -= {card for card in cards[0] if card[:1].isdigit()}
        setting = [" ".join(sorted(each)) for each in cards]
        compared += require_as_singles(order, ability, *setting, rng.choice((1, 3, 9, 40)))
    compared += require_as_singles("attack bob ore with {}", "copier", "", "" if trait == "invulnerable" else trait)
    assert compared


def making(route, ore, robots=20):
    table = ArrangedTable(robots=robots).define("Coal", ann=9).define("Oil", ann=1)
    table.define("Ore", f"selfreplicating {ore}", fuel="coal", ann=1)
    table.define("Rig", "miner copier scavenger synthesiser manipulator", fuel="ore", ann=9)
    table.board.players[0].scrap = [table.kind("ore").id]
    line = ROUTES[route].format("ore")
    return table, line if "elaborate" in ore else line.replace("3 rig", "rig")


@pytest.mark.parametrize("route", ROUTES)
def test_a_card_binds_whatever_does_the_creating(route):
    def made(ore):
        table, line = making(route, ore)
        table.send("ann", line)
        return table, table.has("ann", "ore") - 1

    plain = made("")[1]
    table, count = made("plentiful polluting 2c")
    assert (count, table.has("ann", "slag"), table.has("ann", "coal")) == (2 * plain, 2 * plain, 9 - 2 * plain)
    assert made("unique")[1] == 0
    table, count = made("elaborate")
    assert (count, table.ready()) == (plain, 17)
    table, line = making(route, "elaborate", robots=2)
    assert "3 Robots" in table.refusal("ann", line)
    table, line = making(route, "flawed")
    assert "Flawed" in table.refusal("ann", line)
    table = made("noisy")[0]
    for other in ("build robot", "activate rig as copier on oil", "activate rig as miner on coal"):
        assert "Noisy" in table.refusal("ann", other)


@pytest.mark.parametrize("operator", ["robot", "waldo"])
def test_a_card_binds_whatever_does_the_activating(operator):
    def run(rig, workers=1):
        table = ArrangedTable().define("Coal", ann=9).define("Ore").define("Waldo", "manipulator", ann=9)
        table.define("Rig", f"miner {rig}", fuel="coal", ann=1)
        table.send("ann", f"activate {workers} waldo to " * (operator == "waldo") + "activate rig on ore")
        return table

    assert run("2a polluting rapidfire").has("ann", "coal", "slag", "ore") == (5, 2, 4)
    assert run("oneshot").has("ann", "rig") == 0
    assert run("hazardous").has("ann", operator) == run("").has("ann", operator) - 1
    assert run("elaborate", 3).ready(operator) == run("").ready(operator) - 2
    assert "Noisy" in run("noisy").refusal("ann", "mine 1 ore")
    table = run("slow")
    table.go_round()
    assert table.ready("rig") == 0


@pytest.mark.parametrize("coal", ["", "unstable", "hazardous"])
def test_an_order_that_a_rival_aims_comes_to_the_same_as_orders_for_one(coal):
    bulk, singles = (workshop("miner", coal, "", "unpredictable 2a") for _ in range(2))
    for table, counts in ((bulk, [3]), (singles, [1, 1, 1])):
        for count in counts:
            table.send("ann", f"activate {count} rig")
            table.send("bob", "choose ore")
    assert position(bulk) == position(singles)
