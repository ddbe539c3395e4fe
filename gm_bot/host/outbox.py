"""Lines that wait to be sent, and whose turn it is. A private line finds its nick only as it leaves."""

import re
from bisect import insort
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Protocol
from weakref import WeakSet

from gm_bot.api._text import fill_names, unstyled
from gm_bot.config import Irc
from gm_bot.engine.reserved import RESERVED_WORDS
from gm_bot.host.network import Channel, Network, Person, Undelivered
from gm_bot.host.table import Table

_MOST_WAITING_PER_SEAT = 8
_MOST_WAITING_PER_CHANNEL = 200
_MOST_LINES_PER_ASKER = 30
_MOST_ASKERS = 100
_URGENT_RUN = 7  # urgent lines in a row, after which one answer may go so that none waits for ever
# Read in a channel, a command will be typed there, where it needs its "!".
_QUOTED_COMMAND = re.compile(f'"(?=(?:{"|".join(sorted(RESERVED_WORDS - {"rejoin"}))})[ "])')
_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(eq=False, slots=True)
class Line:
    id: int
    to: int | Person | Channel | None  # a seat of `table`, a person, a channel, or None for the table's channel
    text: str
    table: Table | None = None  # whose seats the text names
    stored: bool = False  # in the database until it has been delivered
    topic: str = ""  # an answer replaces a waiting one on the same topic
    rest: str | None = None  # what is still to go, once a part has gone
    attempt: int = 0
    tried: bool = False


class Postmaster(Protocol):
    """What the outbox reports to."""

    def line_sent(self, table: Table) -> None: ...
    def line_delivered(self, line: Line) -> None: ...
    def line_refused(self, line: Line, person: Person | None, why: Undelivered) -> None: ...
    def sits_elsewhere(self, person: Person, table: Table) -> bool: ...


@dataclass(slots=True)
class _Parcel:
    target: str
    text: str
    delivered: Callable[[], None]
    failed: Callable[[Undelivered], None]


class Outbox:
    """Tables take turns with their urgent lines; askers take turns with the room that is left."""

    def __init__(self, network: Network, settings: Irc, postmaster: Postmaster) -> None:
        self._network = network
        self._settings = settings
        self._postmaster = postmaster
        self._urgent: dict[Table, list[Line]] = {}
        self._ready: dict[Table, None] = {}  # tables that may have something to send, in turn order
        self._answers: dict[Hashable, list[Line]] = {}  # by asker, in turn order
        self._plain_channels: WeakSet[Channel] = WeakSet()  # which have refused bold or colour
        self._urgent_run = 0
        self.last_id = 0
        self.finished: list[int] = []  # stored lines that the database can forget

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def add(self, line: Line) -> None:
        """Queue a receipt, a prompt or an announcement."""
        assert line.table is not None
        lane = self._urgent.setdefault(line.table, [])
        insort(lane, line, key=lambda each: each.id)
        limit = _MOST_WAITING_PER_CHANNEL if line.to is None or self._target(line) else _MOST_WAITING_PER_SEAT
        if len(lane) > limit:
            self._drop(line.table, [each for each in lane if each.to == line.to][:-limit])  # `history` has them
        self.wake(line.table)

    def note(self, table: Table, to: int | Person | None, text: str) -> None:
        """Queue an urgent line that is not worth storing, unless it cannot go now or the same one is waiting."""
        line = Line(self.new_id(), to, text, table)
        if self._target(line) and not any((each.to, each.text) == (to, text) for each in self._urgent.get(table, ())):
            self.add(line)

    def answer(
        self, asker: Hashable, to: int | Person | Channel, texts: list[str], table: Table | None, topic: str
    ) -> None:
        """Queue lines that can wait: help, a board, the answer to a query."""
        if asker not in self._answers and len(self._answers) >= _MOST_ASKERS and not isinstance(to, int):
            return
        lane = self._answers.setdefault(asker, [])
        lane[:] = [line for line in lane if (line.topic, line.to) != (topic, to)]
        lane += [Line(self.new_id(), to, text, table, topic=topic) for text in texts]
        del lane[:-_MOST_LINES_PER_ASKER]

    def wake(self, table: Table) -> None:
        """Look at the table's lines again: someone may have become reachable."""
        if table in self._urgent:
            self._ready[table] = None

    def forget(self, table: Table, doomed: Callable[[Line], bool]) -> None:
        self._drop(table, [line for line in self._urgent.get(table, ()) if doomed(line)])

    def forget_answers(self, table: Table) -> None:
        for lane in self._answers.values():
            lane[:] = [line for line in lane if line.table is not table]

    def waiting(self, table: Table, line_id: int) -> Line | None:
        return next((line for line in self._urgent.get(table, ()) if line.id == line_id), None)

    def is_on_its_way(self, table: Table, line_id: int) -> bool:
        """Whether the line is only waiting for its turn."""
        line = self.waiting(table, line_id)
        return line is not None and self._target(line) is not None

    def backlog(self, table: Table, to: int | None) -> int:
        return sum(line.to == to for line in self._urgent.get(table, ()))

    def take(self, can_spare: bool) -> _Parcel | None:
        if self._urgent_run >= _URGENT_RUN and (parcel := self._take_answer()):
            return parcel
        if parcel := self._take_urgent():
            self._urgent_run = self._urgent_run + 1 if self._answers else 0
            return parcel
        return self._take_answer() if can_spare else None

    def _take_urgent(self) -> _Parcel | None:
        while self._ready:
            table = next(iter(self._ready))
            del self._ready[table]
            self.forget(table, lambda line: not line.stored and self._target(line) is None)
            lane = self._urgent.get(table, [])
            for line in lane:
                if target := self._target(line):
                    followers = [later for later in lane if later.id > line.id and later.to == line.to]
                    parcel = self._parcel(lane, line, target, followers)
                    if lane:
                        self._ready[table] = None
                    else:
                        del self._urgent[table]
                    self._postmaster.line_sent(table)
                    return parcel
        return None

    def _take_answer(self) -> _Parcel | None:
        while self._answers:
            asker = next(iter(self._answers))
            lane = [line for line in self._answers.pop(asker) if self._target(line)]
            if lane and (target := self._target(lane[0])):
                parcel = self._parcel(lane, lane[0], target, [])
                if lane:
                    self._answers[asker] = lane
                self._urgent_run = 0
                return parcel
        return None

    def _parcel(self, lane: list[Line], line: Line, target: Person | Channel, followers: list[Line]) -> _Parcel:
        """Cut one line's worth from `line`, and add those of its followers that fit whole."""
        name = target.nick if isinstance(target, Person) else target.name
        text, line.rest = self._network.cut(name, line.rest or self._labelled(line, target))
        carried = [line]
        for follower in [] if line.rest else followers:
            joined, over = self._network.cut(name, f"{text} {self._spelt(follower, target)}")
            if over:
                break
            text, follower.rest = joined, ""
            carried.append(follower)
        attempts = [(each, each.attempt, not each.rest) for each in carried]
        for each, _, whole in attempts:
            each.tried = True
            if whole:
                lane.remove(each)

        def delivered() -> None:
            for each, attempt, whole in attempts:
                if whole and each.stored and attempt == each.attempt:
                    self.finished.append(each.id)
                    self._postmaster.line_delivered(each)

        def failed(why: Undelivered) -> None:
            for each, attempt, _ in attempts:
                if attempt == each.attempt:
                    self._retry(each)
            person = target if isinstance(target, Person) else None
            renamed = person is not None and person.nick != name
            if why is Undelivered.REFUSED and isinstance(target, Channel) and text != unstyled(text):
                self._plain_channels.add(target)
            elif why is not Undelivered.LINK_LOST and not renamed:
                self._postmaster.line_refused(line, person, why)

        return _Parcel(name, text, delivered, failed)

    def _retry(self, line: Line) -> None:
        line.attempt += 1
        if line.stored and line.table:
            line.rest = None
            if line not in self._urgent.get(line.table, ()):
                self.add(line)

    def _drop(self, table: Table, lines: list[Line]) -> None:
        for line in lines:
            self._urgent[table].remove(line)
            if line.stored:
                self.finished.append(line.id)
        if lines and not self._urgent[table]:
            del self._urgent[table]

    def _target(self, line: Line) -> Person | Channel | None:
        if isinstance(line.to, Person):
            return None if line.to.gone else line.to
        if isinstance(line.to, Channel):
            return line.to if line.to.ready else None
        assert line.table is not None
        if line.to is None:
            return line.table.channel if line.table.can_speak or line.table.probing else None
        return line.table.reach(line.to)

    def _labelled(self, line: Line, target: Person | Channel) -> str:
        text = self._spelt(line, target)
        is_urgent_for_seat = isinstance(line.to, int) and not line.topic
        if line.table and is_urgent_for_seat and isinstance(target, Person):
            several = self._postmaster.sits_elsewhere(target, line.table)
            return f"[{line.table.record.channel}] {text}" if several else text
        return text

    def _spelt(self, line: Line, target: Person | Channel) -> str:
        text = line.text if self._settings.styling and target not in self._plain_channels else unstyled(line.text)
        if isinstance(target, Channel):
            text = _QUOTED_COMMAND.sub('"!', text)
            if line.table and line.table.installed_rules:
                forms = [form for form in line.table.rules.commands if not getattr(form, "secret", False)]
                words = "|".join(re.escape(word) for form in forms for word in (form.word, *form.aliases))
                text = re.sub(f'"(?=(?:{words})[ "])', '"!', text)
        if line.table is None:
            return text
        record = line.table.record

        def quiet_name(seat: int) -> str:
            name = record.name_of(seat)
            return name if seat >= len(record.seats) or record.seats[seat].computer else self.quiet(name)

        return fill_names(text, record.name_of, quiet_name if isinstance(target, Channel) else None)

    def quiet(self, name: str) -> str:
        """A nick that looks the same but does not make its owner's client beep."""
        return f"{name[0]}{_ZERO_WIDTH_SPACE}{name[1:]}" if self._settings.quiet_names and name[1:] else name
