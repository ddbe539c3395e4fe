"""Writes orders back as commands, for prompts, refusals and computer players."""

from collections.abc import Sequence

from gm_bot.api import Number, Words, who
from gm_bot.games.technopoly.cards import typed
from gm_bot.games.technopoly.names import kinds_meant
from gm_bot.games.technopoly.phrases import Aim, Quantity, Task
from gm_bot.games.technopoly.state import Board, Kind
from gm_bot.games.technopoly.wording import making, plural


def spell_kind(kind: Kind) -> str:
    """Its name, unless the start of that would be read as a count."""
    return plural(kind).lower() if Number().read(Words(kind.name)) is None else kind.tag


def spell_creation(kind: Kind, count: Quantity, using: Sequence[Kind] = ()) -> str:
    name = kind.name.lower() if count == 1 else spell_kind(kind)
    return f"{making(kind)} {count} {name}{spell_using(using)}"


def spell_using(using: Sequence[Kind]) -> str:
    return f" using {', '.join(map(spell_kind, using))}" if using else ""


def spell_activation(board: Board, task: Task, count: Quantity | None = None) -> str:
    parts = [
        "activate",
        str(count or ""),
        _respelt(board, task.kind),
        f"as {typed(task.ability)}" if task.ability else "",
        spell_aim(board, task.aim) if task.aim else "",
    ]
    return " ".join(filter(None, parts))


def spell_aim(board: Board, aim: Aim) -> str:
    if aim.task:
        return f"to {_spell_task(board, aim.task)}"
    if aim.sign:
        return "on +" if aim.sign > 0 else "on -"
    return f"on {spell_target(board, aim)}" + (f" into {_respelt(board, aim.into)}" if aim.into else "")


def spell_target(board: Board, aim: Aim) -> str:
    return " ".join(filter(None, ["" if aim.owner is None else who(aim.owner), _respelt(board, aim.kind)]))


def _spell_task(board: Board, task: Task) -> str:
    if task.verb == "activate":
        return spell_activation(board, task)
    if task.verb == "attack" and task.aim:
        return f"attack {spell_target(board, task.aim)}"
    if task.verb == "create":
        return f"make {_respelt(board, task.kind)}"
    return f"invent {typed(task.opening.card)}" if task.opening else "invent"


def _respelt(board: Board, phrase: str) -> str:
    fitting = kinds_meant(board, phrase) if phrase else []
    return spell_kind(fitting[0]) if len(fitting) == 1 else phrase
