"""The commands that only ask."""

from typing import Annotated

from gm_bot.api import Query
from gm_bot.games.cities.commands.common import PIECE
from gm_bot.games.cities.rules.numbers import Piece


class ListSites(Query):
    """List the squares where you may build, with the odds and the expected income of each."""

    word = "build"
    synonyms = ("sites", "odds", "chances")
    examples = ("build", "build city")
    personal = True
    piece: Annotated[Piece | None, PIECE] = None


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
    """The bot rolls for you, so this does nothing."""

    word = "roll"
    synonyms = ("throw", "reroll")
    examples = ("roll",)
    fillers = ("dice", "again")
