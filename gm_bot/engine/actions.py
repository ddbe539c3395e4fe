"""What goes into the rules, and the position that comes out, as they are stored."""

from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel

from gm_bot.api import Move, Prompt


class Action(BaseModel):
    """One input to the rules, as the journal keeps it."""

    kind: Literal["move", "timeout", "timer", "leave", "undo", "position"]  # a position opens a practice game
    seat: int | None = None
    name: str = ""  # a move's class, the decision that timed out, or the kind of undo
    key: str = ""  # of the prompt that timed out
    arguments: dict[str, Any] = {}

    @classmethod
    def of_move(cls, seat: int, move: Move) -> Self:
        return cls(kind="move", seat=seat, name=type(move).__name__, arguments=move.model_dump(mode="json"))

    @classmethod
    def of_timeout(cls, prompt: Prompt) -> Self:
        return cls(kind="timeout", seat=prompt.seat, name=prompt.decision, key=prompt.key)


@dataclass(frozen=True, slots=True)
class Snapshot:
    version: int
    state: str
    counters: dict[str, int]
