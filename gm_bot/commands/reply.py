"""What the sender of a line gets back. Each front end words it for its own medium."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gm_bot.api import Refusal
from gm_bot.people.question import Question
from gm_bot.referee.table import Table

Trouble = Literal["refused", "not understood", "overheard", "stale", "unsaved"]


@dataclass(slots=True)
class Reply:
    """An answer, or why nothing was done. What a move brings about goes out as the referee's events instead."""

    lines: Sequence[str] = ()
    for_page: Sequence[str] | None = None  # in place of `lines`, if those say what to type
    trouble: Trouble | None = None
    cause: str = ""
    question: Question | None = None  # which is now the sender's open one
    detail: str = ""  # what agreeing to it would do
    cures: Sequence[str] = ()  # commands that would work
    table: Table | None = None  # which its commands are for, and whose seats its text names
    is_personal: bool = True  # so it is not given where others can read it
    subject: str = ""  # a newer reply on the same subject makes this one stale
    is_secret: bool = False  # it holds a link, a code or the like, so it must never be stored
    link: str = ""  # which ends its last line


class Asking(Refusal):
    """Nothing was done, but the sender is asked something."""

    def __init__(self, cause: str, question: Question, detail: str = "", cures: Sequence[str] = ()) -> None:
        super().__init__(cause, cures=cures)
        self.question = question
        self.detail = detail


class NotSeated(Refusal):
    """The command needs a seat. The router says why the sender has none."""

    def __init__(self) -> None:
        super().__init__("You are not playing in this game.")


class NotUnderstood(Refusal):
    """The words are not this command after all. They may yet be read as the sender's own."""


class SeenByOthers(Refusal):
    """A secret move was typed in the open."""

    def __init__(self) -> None:
        super().__init__("Others could see that, so it was not counted.")


def suggestion(command: str, cause: str = "", detail: str = "", others: Sequence[str] = ()) -> Asking:
    return Asking(cause, Question(topic="suggestion", yes=command), detail, others)


def confirmation(command: str, consequence: str) -> Asking:
    """A `yes`, or the same command, runs it with `Request.is_confirmed`."""
    return Asking(consequence, Question(topic="confirmation", yes=command))
