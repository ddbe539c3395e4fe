"""One command to one table: who sent it, and what they get back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from gm_bot.api import Refusal
from gm_bot.referee.change import Change
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.storage import Storage
from gm_bot.referee.table import Table


class NotSeated(Refusal):
    """The command needs a seat. A front end may know more about why the sender has none."""

    def __init__(self) -> None:
        super().__init__('You are not playing in this game. "status" shows it.')


class SeenByOthers(Refusal):
    """A secret move was typed in the open."""

    def __init__(self) -> None:
        super().__init__("Others could see that, so it was not counted.")


class NotUnderstood(Refusal):
    """The words mean nothing at this table. They may yet mean something to a front end."""


class IllegalMove(Refusal):
    """The rules have refused it."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(f"{cause} {cure}".strip())
        self.cause = cause


class PromptGone(Refusal):
    """The move answers a prompt other than the one now open."""


class Question(Refusal):
    """Nothing was done, but a "yes" from the sender stands for `command`."""

    def __init__(self, text: str, command: str) -> None:
        super().__init__(text)
        self.command = command


MOST_IN_OWN_WORDS = 4  # in one line, since each takes far longer to read than a command does


@dataclass
class Sender:
    seat: int | None  # also if they have left it, or the game is over
    name: str = ""
    is_admin: bool = False
    is_overheard: bool = False  # others can read what they typed
    public_lines: int = 0  # an answer of up to this many lines is given where others can read it
    may_hear_secrets: bool = True
    prompt: str | None = None  # the id of the prompt that they answer, if they say
    could_have_seen: Callable[[str], bool] = lambda _key: True  # if they do not: asked of each open prompt
    turn: str | None = None  # in which their line's first move was made
    in_own_words: int = 0  # how many parts of their line have been
    asked: str | None = None  # the command that the bot's last question to them offered
    origin: object = None  # for `Change.origin`


@dataclass
class Answer:
    """The reply to a query. What a move brings about goes out as events instead."""

    lines: list[str] = field(default_factory=list)
    is_personal: bool = False
    later: str = ""  # what is still to be run of the line
    offers: str | None = None  # a command that a "yes" would now stand for


@dataclass
class Submission:
    table: Table
    sender: Sender
    keeper: TableKeeper
    storage: Storage

    @property
    def viewer(self) -> int | None:
        """Whose view an answer may show if it goes where the question was put."""
        sender = self.sender
        return sender.seat if sender.may_hear_secrets and not sender.public_lines else None

    @property
    def playing_seat(self) -> int:
        if self.sender.seat is None or not self.table.is_playing(self.sender.seat):
            raise NotSeated
        return self.sender.seat

    @contextmanager
    def change(self, taking_part: bool = True) -> Iterator[Change]:
        with self.keeper.change(self.table, self.sender.origin) as change:
            if taking_part and self.table.is_playing(self.sender.seat):
                change.record.seats[self.playing_seat].spoke = True
            yield change
