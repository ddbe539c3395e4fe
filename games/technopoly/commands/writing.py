"""Writes orders back as commands, for prompts, refusals and computer players."""

from collections.abc import Sequence
from functools import lru_cache

from gm_bot.api import who
from gm_bot.games.technopoly.commands.arguments import Aim, Quantity, Task
from gm_bot.games.technopoly.commands.reading import is_plain
from gm_bot.games.technopoly.rules.cards import typed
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


def write_activation(board: Board, task: Task, count: Quantity | None = None) -> str:
    parts = [
        "activate",
        str(count or ""),
        _rewritten(board, task.kind),
        f"as {typed(task.ability)}" if task.ability else "",
        write_aim(board, task.aim) if task.aim else "",
    ]
    return " ".join(filter(None, parts))


def write_aim(board: Board, aim: Aim) -> str:
    if aim.task:
        return f"to {_write_task(board, aim.task)}"
    if aim.sign:
        return "on +" if aim.sign > 0 else "on -"
    return f"on {write_target(board, aim)}" + (f" into {_rewritten(board, aim.into)}" if aim.into else "")


def write_target(board: Board, aim: Aim) -> str:
    return " ".join(filter(None, ["" if aim.owner is None else who(aim.owner), _rewritten(board, aim.kind)]))


def _write_task(board: Board, task: Task) -> str:
    if task.verb == "activate":
        return write_activation(board, task)
    if task.verb == "attack" and task.aim:
        return f"attack {write_target(board, task.aim)}"
    if task.verb == "create":
        return f"make {_rewritten(board, task.kind)}"
    return f"invent {typed(task.opening.card)}" if task.opening else "invent"


def _rewritten(board: Board, phrase: str) -> str:
    fitting = kinds_meant(board, phrase) if phrase else []
    return write_kind(fitting[0]) if len(fitting) == 1 else phrase
