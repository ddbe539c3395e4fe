"""The commands that only ask."""

from typing import Annotated

from gm_bot.api import Player, Query
from gm_bot.games.startups.commands.common import HIRING_VERBS, STAFF, StartupName


class ListHires(Query):
    """List the hires that you can make, and their costs."""

    word = "hire"
    synonyms = HIRING_VERBS
    examples = ("hire",)
    fillers = STAFF
    personal = True


class ListTakeovers(Query):
    """List the start-ups that you could ask for, and their costs."""

    word = "takeover"
    aliases = ("takeovers",)
    examples = ("takeover",)
    personal = True


class Board(Query):
    """Show each start-up's field, owner, staff and fee, and where the players stand."""

    word = "board"
    aliases = ("map",)
    synonyms = ("properties", "startups", "start-ups", "companies", "owners", "squares", "fields")
    examples = ("board",)


class Info(Query):
    """Show a start-up's prices, and its fee at each level of staff."""

    word = "info"
    synonyms = ("price", "cost", "fee", "fees", "rent", "who owns")
    examples = ("info deloitte", "info 3")
    fillers = ("about", "square")
    square: Annotated[int, StartupName()]


class Holdings(Query):
    """Show a player's cash, worth and start-ups."""

    word = "info"
    examples = ("info bob",)
    fillers = ("about",)
    seat: Annotated[int, Player()]
