"""A line that waits to be sent. A private one finds its nick only as it leaves."""

from collections.abc import Callable, Set
from dataclasses import dataclass

from gm_bot.chat.chat_table import ChatTable
from gm_bot.chat.network import Channel, Person, Undelivered

Audience = int | Person | Channel | None  # a seat of the line's table, a person, a channel, or the table's channel


@dataclass(eq=False, slots=True)
class Line:
    id: int
    to: Audience
    text: str
    table: ChatTable | None = None  # whose seats the text names
    stored: bool = False  # in the database until it has been delivered
    holds: Set[str] = frozenset()  # the keys of clocks that wait for it to arrive
    prompt: str = ""  # the key of a prompt without which it is of no use
    asks: str = ""  # the key of the prompt or question that it puts
    is_question: bool = False  # and a clock or an answer depends on its arrival
    is_receipt: bool = False  # the first that its sender hears of their command
    provoked_by: int | None = None  # a rival whose secret move brought it about
    numbered: bool = False  # another table was live in the channel when it was written
    topic: str = ""  # an answer replaces a waiting one on the same topic
    may_wait_until: float = 0  # if lines are short, since those who must act have been told in private
    rest: str | None = None  # what is still to go, once a part has gone
    only_to: Person | None = None  # it is for whoever played the seat as it was written, and for nobody after
    when_finished: Callable[[bool], None] | None = None  # told whether it was delivered
    attempt: int = 0
    readable: bool = False

    @property
    def target(self) -> Person | Channel | None:
        """Where it may go now."""
        if isinstance(self.to, Person):
            return None if self.to.gone else self.to
        if isinstance(self.to, Channel):
            return self.to if self.to.ready else None
        assert self.table is not None
        if self.to is None:
            return self.table.channel if self.table.can_speak or self.table.probing else None
        person = self.table.reach(self.to)
        return person if self.only_to in (None, person) else None


@dataclass(slots=True)
class Parcel:
    """One message on its way out, as `gm_bot.chat.network.Parcel` describes it."""

    target: str
    rows: list[str]
    is_awaited: bool
    must_be_timed: bool
    readable: Callable[[], None]
    delivered: Callable[[], None]
    failed: Callable[[Undelivered], None]


def name_of(target: Person | Channel) -> str:
    return target.nick if isinstance(target, Person) else target.name
