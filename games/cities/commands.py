"""What players type. Each `sample` is drawn so that random play is even over the legal moves."""

from math import comb
from random import Random
from typing import Annotated, Self

from gm_bot.api import After, Choice, Doubt, Either, Group, Many, Move, Number, Player, Query, Refusal, Square, Words
from gm_bot.games.cities.rules import income, setup
from gm_bot.games.cities.rules.board import GRID, Piece
from gm_bot.games.cities.rules.numbers import FACES, TRADE_GOLD
from gm_bot.games.cities.rules.routes import Route, routes_to_offer
from gm_bot.games.cities.rules.sites import affordable_sites
from gm_bot.games.cities.view import View

_SQUARE = Square(GRID)
_PIECE = Choice("road|city", {"road": "road", "city": "city", "cities": "city"})


class _Via(After):
    def __init__(self) -> None:
        super().__init__("via", Group(Player(), Number("FEE", 0, TRADE_GOLD)))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if word != "via":
            return None
        return Doubt(f'After "via", give a player and their fee from 0 to {TRADE_GOLD}, such as "via cy 1".')


class Place(Move):
    """Found your free first city on one of the squares that your set-up roll allows."""

    word = "place"
    examples = ("place b3",)
    fillers = ("city", "my", "first", "in")
    square: Annotated[str, _SQUARE]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        return f"place {rng.choice(setup.first_city_sites(view))}" if view.phase == "place" else None


class Pick(Move):
    """Choose which way round to read your dice, by naming a square that you want activated."""

    word = "pick"
    aliases = ("choose",)
    examples = ("pick b3",)
    square: Annotated[str, _SQUARE]

    @classmethod
    def parse(cls, words: Words) -> Self:
        if not words:
            raise Refusal('Name a square that your roll can activate, as in "pick b3". "status" repeats your choices.')
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return income.pick_command(rng.choice(income.assignments(view.dice)))


class PickDice(Move):
    """Choose which way round to read your dice, by giving the column die and then the row die."""

    word = "pick"
    aliases = ("choose",)
    examples = ("pick 2 3",)
    column: Annotated[int, Number("COLUMN", 1, FACES)]
    row: Annotated[int, Number("ROW", 1, FACES)]

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str:
        return "pick {} {}".format(*rng.choice(income.assignments(view.dice)))


class Build(Move):
    """Build roads (3 gold each) or cities (10 each) after your income, in the order given and all or nothing."""

    word = "build"
    examples = ("build road c3", "build city d3", "build road c3 c4 city c5")
    fillers = ("in", "new", "then")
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
        if (square := words.peek()) in GRID and not words.peek(1):
            raise Refusal(f'Say what to build: "build road {square}" or "build city {square}".')
        return super().parse(words)

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        builds = _single_builds(view)
        return rng.choice(builds) if builds else None


class Trade(Move):
    """Offer to share a trade's 3 gold: you keep N, each intermediary gets their fee and your partner gets the rest.

    Name the partner or their city. Cities that you leave out are chosen for you.
    """

    word = "trade"
    aliases = ("offer",)
    examples = ("trade bob keep 2", "trade f1 keep 1 from a3 via cy 1")
    fillers = ("keep", "keeping", "i", "gold")
    partner: Annotated[str | int, Either(_SQUARE, Player())]
    keep: Annotated[int, Number("N", 0, TRADE_GOLD)]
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
        return route.command(keep, dict(zip(route.via, fees, strict=True)))


class _Answer(Move):
    fillers = ("offer", "trade", "it")
    number: Annotated[int | None, Number("NUMBER", 1)] = None

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        offers = [] if view.viewer is None else view.offers.awaiting(view.viewer)
        return f"{cls.word} {rng.choice(offers).number}" if offers else None


class Accept(_Answer):
    """Agree to an offer, as its partner or an intermediary. Give its number if several await you."""

    word = "accept"
    aliases = ("yes",)
    examples = ("accept", "accept 4")


class Reject(_Answer):
    """Turn an offer down, which closes it for everyone. Give its number if several await you."""

    word = "reject"
    aliases = ("no", "decline")
    examples = ("reject", "reject 4")


class Done(Move):
    """Finish building, or make no more offers this round. You can still answer other players' offers."""

    word = "done"
    aliases = ("pass", "skip", "end")
    examples = ("done",)
    fillers = ("building", "trading", "turn", "my")

    @classmethod
    def sample(cls, view: View, seats: int, rng: Random) -> str | None:
        # Random play tries this command as often as all builds or offers together, so most tries must come to nothing.
        others = len(_single_builds(view)) + sum(map(_ways_to_share, _routes(view)))
        return "done" if rng.random() * others < 1 else None


class ListSites(Query):
    """List the squares where you may build."""

    word = "build"
    examples = ("build", "build city")
    personal = True
    piece: Annotated[Piece | None, _PIECE] = None


class ListTrades(Query):
    """List the open offers, and the pairs of cities that you could trade between, with any intermediaries."""

    word = "trade"
    aliases = ("trades", "offers")
    examples = ("trade",)
    personal = True


class ShowBoard(Query):
    """Show the board: . is an empty square, # a road, and a digit the city of the player with that number."""

    word = "board"
    aliases = ("map",)
    examples = ("board",)


class Roll(Query):
    """The bot rolls for you, so this only repeats what you are being asked."""

    word = "roll"
    examples = ("roll",)
    fillers = ("dice", "again")


COMMANDS = (Place, Pick, PickDice, Build, Trade, Accept, Reject, Done, ListSites, ListTrades, ShowBoard, Roll)


def _single_builds(view: View) -> list[str]:
    sites = affordable_sites(view) if view.phase == "build" else {}
    return [f"build {piece} {square}" for piece, squares in sites.items() for square in squares]


def _routes(view: View) -> list[Route]:
    return [] if view.viewer is None else routes_to_offer(view, view.viewer)


def _ways_to_share(route: Route) -> int:
    return comb(TRADE_GOLD + len(route.via) + 1, TRADE_GOLD)
