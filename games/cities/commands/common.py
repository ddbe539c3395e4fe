"""What the moves share: their arguments, and the warning that one may end the game."""

from collections.abc import Callable, Mapping
from random import Random

from gm_bot.api import Choice, Move, Play, Square, copied
from gm_bot.games.cities.rules import outlook, trading
from gm_bot.games.cities.rules.board import GRID
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import names

SQUARE = Square(GRID)
PIECE = Choice(
    "road|city",
    dict.fromkeys(("road", "street", "path", "track"), "road")
    | dict.fromkeys(("city", "cities", "town", "village", "settlement"), "city"),
)


class OpenMove(Move):
    undoable = True  # nothing in Cities is secret


def warning(end: outlook.End | None) -> str:
    if end is None:
        return ""
    if end.is_certain:
        return f"That ends the game, won by {names(end.leaders)}."
    return f"That may end the game, with {names(end.leaders)} ahead."


def trading_warning(state: State, paid: Mapping[int, int], step: Callable[[State, Play], None]) -> str:
    """Try a trading move on a copy, if the gold that it pays would win."""
    if not (end := outlook.after_round(state, outlook.gold_after(state, paid))):
        return ""
    after = copied(state)
    step(after, Play.scratch(Random(0)))
    return warning(end) if trading.is_over(after) else ""
