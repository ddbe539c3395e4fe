"""Writes orders back as commands, for prompts, refusals and computer players."""

from collections.abc import Sequence
from functools import lru_cache, partial

from gm_bot.games.technopoly.commands.arguments import Aim, Quantity, Task, is_plain
from gm_bot.games.technopoly.rules.naming import kinds_meant
from gm_bot.games.technopoly.state import ROBOT, Board, Kind
from gm_bot.games.technopoly.text.names import creation_verb, plural

_is_plain = lru_cache(maxsize=1024)(is_plain)


def write_kind(kind: Kind) -> str:
    """Its name, or its number if the name would need quotes."""
    return plural(kind).lower() if _is_plain(kind.name) else kind.tag


def write_creation(kind: Kind, count: Quantity, using: Sequence[Kind] = ()) -> str:
    name = "robot" if count == 1 and kind.id == ROBOT else write_kind(kind)
    return f"{creation_verb(kind)} {count} {name}{write_using(using)}"


def write_using(using: Sequence[Kind]) -> str:
    return f" using {', '.join(map(write_kind, using))}" if using else ""


def write_activation(board: Board, task: Task, count: Quantity) -> str:
    return f"activate {count} {task.activation(partial(_rewritten, board))}"


def write_aim(board: Board, aim: Aim) -> str:
    return aim.clause(partial(_rewritten, board))


def write_target(board: Board, aim: Aim) -> str:
    return aim.target(partial(_rewritten, board))


def _rewritten(board: Board, phrase: str) -> str:
    fitting = kinds_meant(board, phrase)
    return write_kind(fitting[0]) if len(fitting) == 1 else phrase
