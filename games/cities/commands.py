"""What players type. Each `sample` is drawn so that random play is even over the legal moves."""

from math import comb
from random import Random
from typing import Annotated, Self

from gm_bot.api import (
    After,
    Argument,
    Choice,
    Doubt,
    Either,
    Group,
    Many,
    Move,
    Number,
    Player,
    Query,
    Refusal,
    Square,
    Words,
)
from gm_bot.games.cities.rules import income, setup
from gm_bot.games.cities.rules.board import GRID, Piece
from gm_bot.games.cities.rules.numbers import FACES, TRADE_GOLD
from gm_bot.games.cities.rules.routes import Route, may_put_off, own_offers, routes_to_offer
from gm_bot.games.cities.rules.sites import affordable_sites
from gm_bot.games.cities.view import View

_SQUARE = Square(GRID)
_PIECE = Choice(
    "road|city",
    dict.fromkeys(("road", "street", "path", "track"), "road")
    | dict.fromkeys(("city", "cities", "town", "village", "settlement"), "city"),
)
_MOST_FEE = 999


class _Share(Argument):
    """What the proposer keeps. `-2` and `pay 2` both mean that a fee leaves them 2 poorer."""

    label = "N"
    _KEPT, _PAID = Number(label, 0, TRADE_GOLD), Number(label, 1, _MOST_FEE)

    def read(self, words: Words) -> int | None:
        if words.accept("pay", "paying"):
            paid = self._PAID.read(words)
        elif words.peek().startswith("-"):
            paid = self._PAID.read(Words(words.take()[1:]))
        else:
            return self._KEPT.read(words)
        return paid and -paid

    def sample(self, seats: int, rng: Random) -> str:
        return self._KEPT.sample(seats, rng)

    def doubt(self, word: str, words: Words) -> Doubt | None:
        return self._KEPT.doubt(word, words)


class _Via(After):
    def __init__(self) -> None:
        super().__init__("via", Group(Player(), Number("FEE", 0, _MOST_FEE)))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if word != "via":
            return None
        return Doubt('After "via", give a player and their fee, such as "via cy 1".')


class _OpenMove(Move):
    undoable = True  # nothing in Cities is secret


class Place(_OpenMove):
    """Found your free first city on one of the squares that your set-up roll allows."""

    word = "place"
    synonyms = ("found", "settle", "put", "plant", "establish", "drop", "claim")
    examples = ("place b3",)
    fillers = ("city", "town", "my", "first", "free", "in", "it", "square")
    square: Annotated[str, _SQUARE]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        return f"place {rng.choice(setup.first_city_sites(view))}" if view.phase == "place" else None


class Pick(_OpenMove):
    """Choose which way round to read your dice, by naming a square that you want activated."""

    word = "pick"
    aliases = ("choose",)
    synonyms = ("activate", "take", "select", "use", "hit", "collect", "go with", "go for")
    examples = ("pick b3",)
    fillers = ("square",)
    square: Annotated[str, _SQUARE]

    @classmethod
    def parse(cls, words: Words) -> Self:
        if not words:
            raise Refusal('Name a square that your roll can activate, as in "pick b3". "status" repeats your choices.')
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return income.pick_command(rng.choice(income.assignments(view.dice)))


class PickDice(_OpenMove):
    """Choose which way round to read your dice, by giving the column die and then the row die."""

    word = "pick"
    aliases = ("choose",)
    synonyms = Pick.synonyms
    examples = ("pick 2 3",)
    column: Annotated[int, Number("COLUMN", 1, FACES)]
    row: Annotated[int, Number("ROW", 1, FACES)]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return "pick {} {}".format(*rng.choice(income.assignments(view.dice)))


class Build(_OpenMove):
    """Build roads (3 gold each) or cities (10 each) after your income, in the order given and all or nothing."""

    word = "build"
    synonyms = ("buy", "lay", "make", "construct", "add", "put", "place", "found", "pave", "extend", "expand", "create")
    examples = ("build road c3", "build city d3", "build road c3 c4 city c5")
    fillers = ("a", "an", "the", "one", "some", "another", "new", "my", "me", "in", "down", "square", "then")
    piece: Annotated[Piece, _PIECE]
    squares: Annotated[tuple[str, ...], Many(_SQUARE)]
    then: Annotated[tuple[tuple[Piece, tuple[str, ...]], ...], Many(Group(_PIECE, Many(_SQUARE)))] = ()

    @property
    def pieces(self) -> list[tuple[Piece, str]]:
        return [(piece, square) for piece, squares in ((self.piece, self.squares), *self.then) for square in squares]

    @classmethod
    def usage(cls) -> str:
        return "build road|city SQUARE ..."

    @classmethod
    def parse(cls, words: Words) -> Self:
        # Fillers go first, since a list of pieces would stop at one, or take "a road" for one that follows the first.
        typed = [word for word in iter(words.take, "") if word.lower() not in cls.fillers]
        words = Words(" ".join(typed))
        if (square := words.peek()) in GRID and not words.peek(1):
            raise Refusal(f'Say what to build: "build road {square}" or "build city {square}".')
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        builds = _single_builds(view)
        return rng.choice(builds) if builds else None


class Trade(_OpenMove):
    """Offer to share a trade's 3 gold: you keep N, each intermediary gets their fee and your partner gets the rest.

    Name the partner or their city. Cities that you leave out are chosen for you. With fees=any, "pay N" in place of
    "keep N" puts N of your own gold toward the fees.
    """

    word = "trade"
    aliases = ("offer",)
    synonyms = ("deal", "propose", "split", "share", "swap", "barter", "bargain", "exchange", "counter")
    examples = ("trade bob keep 2", "trade f1 keep 1 from a3 via cy 1")
    fillers = ("keep", "keeping", "i", "gold")
    partner: Annotated[str | int, Either(_SQUARE, Player())]
    keep: Annotated[int, _Share()]
    source: Annotated[str | None, After("from", _SQUARE)] = None
    via: Annotated[tuple[tuple[int, int], ...], Many(_Via())] = ()

    @classmethod
    def usage(cls) -> str:
        return "trade NICK|SQUARE keep N [from SQUARE] [via NICK FEE ...]"

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        if not (routes := _routes(view)):
            return None
        [route] = rng.choices(routes, [_ways_to_share(route) for route in routes])
        # Dividers dropped at random among the coins make every split equally likely.
        dividers = sorted(rng.sample(range(TRADE_GOLD + len(route.via) + 1), len(route.via) + 1))
        keep, *fees = (end - start - 1 for start, end in zip([-1, *dividers], dividers, strict=False))
        if view.fees == "any" and fees and (paid := rng.randint(0, min(view.gold[view.cities[route.source]], 3))):
            keep, fees[0] = keep - paid, fees[0] + paid
        return route.command(keep, dict(zip(route.via, fees, strict=True)))


class _Answer(_OpenMove):
    fillers = ("offer", "trade", "it", "deal", "that", "this", "all", "number", "my")
    number: Annotated[int | None, Number("NUMBER", 1)] = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        offers = [] if view.viewer is None else view.offers.awaiting(view.viewer)
        return f"{cls.word} {rng.choice(offers).number}" if offers else None


class Accept(_Answer):
    """Agree to an offer, as its partner or an intermediary. Give its number if several await you."""

    word = "accept"
    aliases = ("yes",)
    synonyms = ("agree", "deal", "take", "allow", "approve", "consent")
    examples = ("accept", "accept 4")


class Reject(_Answer):
    """Turn an offer down, which closes it for everyone. Give its number if several await you."""

    word = "reject"
    aliases = ("no", "decline")
    synonyms = ("refuse", "deny", "veto", "block", "no deal", "turn down")
    examples = ("reject", "reject 4")


class Withdraw(_Answer):
    """Take back an open offer, in a game with withdraw=yes. Give its number if you have several."""

    word = "withdraw"
    synonyms = ("retract", "cancel", "revoke", "rescind")
    examples = ("withdraw", "withdraw 4")

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        offers = own_offers(view, view.viewer) if view.may_withdraw and view.viewer is not None else []
        return f"withdraw {rng.choice(offers).number}" if offers else None


class Later(_OpenMove):
    """Let the others make their offers first. You are asked again when they have finished."""

    word = "later"
    synonyms = ("defer", "postpone", "after you", "you first")
    examples = ("later",)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        return "later" if view.viewer is not None and may_put_off(view, view.viewer) and rng.random() < 0.2 else None


class Done(_OpenMove):
    """Finish building, or make no more offers this round. You can still answer other players' offers."""

    word = "done"
    aliases = ("pass", "skip", "end")
    synonyms = ("save", "bank", "hoard", "hold", "keep", "keep saving", "build nothing", "no trade", "no trades")
    examples = ("done",)
    fillers = ("building", "trading", "turn", "my", "gold", "money", "up", "it")

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        # Random play tries this command as often as all builds or offers together, so most tries must come to nothing.
        others = len(_single_builds(view)) + sum(map(_ways_to_share, _routes(view)))
        return "done" if rng.random() * others < 1 else None


class ListSites(Query):
    """List the squares where you may build, with the odds and the expected income of each."""

    word = "build"
    synonyms = ("sites", "odds", "chances")
    examples = ("build", "build city")
    personal = True
    piece: Annotated[Piece | None, _PIECE] = None


class ListTrades(Query):
    """List the open offers, and the pairs of cities that you could trade between, with any intermediaries."""

    word = "trade"
    aliases = ("trades", "offers")
    synonyms = ("routes", "partners", "deals")
    examples = ("trade",)
    personal = True


class ShowBoard(Query):
    """Show the board: . is an empty square, # a road, and a digit the city of the player with that number."""

    word = "board"
    aliases = ("map",)
    synonyms = ("grid", "look")
    examples = ("board",)


class Roll(Query):
    """The bot rolls for you, so this only repeats what you are being asked."""

    word = "roll"
    synonyms = ("throw", "reroll")
    examples = ("roll",)
    fillers = ("dice", "again")


_MOVES = (Place, Pick, PickDice, Build, Trade, Accept, Reject, Withdraw, Later, Done)
COMMANDS = (*_MOVES, ListSites, ListTrades, ShowBoard, Roll)


def _single_builds(view: View) -> list[str]:
    sites = affordable_sites(view) if view.phase == "build" else {}
    return [f"build {piece} {square}" for piece, squares in sites.items() for square in squares]


def _routes(view: View) -> list[Route]:
    return [] if view.viewer is None else routes_to_offer(view, view.viewer)


def _ways_to_share(route: Route) -> int:
    return comb(TRADE_GOLD + len(route.via) + 1, TRADE_GOLD)
