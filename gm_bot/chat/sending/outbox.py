"""The lines that wait to be sent, and which of them clocks are waiting for."""

from bisect import insort
from collections.abc import Callable, Hashable, Iterable, Set
from enum import IntEnum
from operator import attrgetter

from gm_bot.chat.chat_table import ChatTable
from gm_bot.chat.network import Channel, Person
from gm_bot.chat.sending.line import Audience, Line
from gm_bot.chat.sending.shares import Shares

_MOST_WAITING_PER_SEAT = 8
_MOST_WAITING_PER_CHANNEL = 200
_MOST_PROVOKED = 2  # lines that one rival's secret moves may have waiting for a seat, besides its prompts
_MOST_LINES_PER_ASKER = 30
_MOST_ASKERS = 100
_ID = attrgetter("id")


class Rank(IntEnum):
    """Whose answers go first."""

    PLAYER = 0
    SPECTATOR = 1
    STRANGER = 2


class Outbox:
    def __init__(self, forget_stored: Callable[[int], None]) -> None:
        self._forget_stored = forget_stored
        self.urgent: dict[ChatTable, list[Line]] = {}
        self.shares = Shares()
        self.answers: dict[Rank, dict[Hashable, list[Line]]] = {rank: {} for rank in Rank}  # askers in turn order
        self._holding: dict[ChatTable, set[Line]] = {}  # waiting, or sent and not yet acknowledged
        self.last_id = 0

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def add(self, line: Line) -> None:
        """Queue a receipt, a prompt or an announcement."""
        assert line.table is not None
        lane = self.urgent.setdefault(line.table, [])
        insort(lane, line, key=_ID)
        self._hold(line)
        if line.provoked_by is not None or len(lane) > _MOST_WAITING_PER_SEAT:  # `history` has what is dropped
            limit = _MOST_WAITING_PER_CHANNEL if line.to is None or line.target else _MOST_WAITING_PER_SEAT
            spare = [each for each in lane if each.to == line.to and not each.holds and each.rest is None]
            provoked = [each for each in spare if each.provoked_by == line.provoked_by is not None]
            self._drop(line.table, {*spare[:-limit], *provoked[:-_MOST_PROVOKED]})
        self.wake(line.table)

    def note(
        self,
        table: ChatTable,
        to: Audience,
        text: str,
        holds: Set[str] = frozenset(),
        asks: str = "",
        is_receipt: bool = False,
    ) -> None:
        """Queue an urgent line that is not worth storing, unless it cannot go now or the same one is waiting."""
        line = Line(self.new_id(), to, text, table, holds=holds, is_receipt=is_receipt)
        line.numbered = table.table.has_neighbours
        if asks:
            line.asks, line.is_question, line.holds = asks, True, {asks, *holds}
        if line.target and not any((each.to, each.text) == (to, text) for each in self.urgent.get(table, ())):
            self.add(line)

    def answer(
        self,
        asker: Hashable,
        to: int | Person | Channel,
        texts: list[str],
        *,
        topic: str,
        table: ChatTable | None = None,
        rank: Rank = Rank.PLAYER,
        holds: Set[str] = frozenset(),
    ) -> None:
        """Queue lines that can wait: help, a board, the answer to a query."""
        askers = self.answers[rank]
        if asker not in askers and len(askers) >= _MOST_ASKERS and rank is not Rank.PLAYER:
            return
        numbered, waiting = table is not None and table.table.has_neighbours, askers.get(asker, [])
        new = [Line(self.new_id(), to, text, table, holds=holds, numbered=numbered, topic=topic) for text in texts]
        kept = [line for line in waiting if (line.topic, line.to, line.table) != (topic, to, table)]
        askers[asker] = [*kept, *new][-_MOST_LINES_PER_ASKER:]
        for line in new:
            self._hold(line)
        for line in {*waiting, *new}.difference(askers[asker]):
            self.finish(line)

    def hurry(self, asker: Hashable, line: Line) -> None:
        """Queue a line that is about no table among the players' answers."""
        self.answers[Rank.PLAYER].setdefault(asker, []).append(line)

    def put_back(self, line: Line) -> None:
        """Queue a table's line again, in its old place."""
        assert line.table is not None
        lanes = self.answers[Rank.PLAYER]
        if any(line in lane for lane in [self.urgent.get(line.table, []), *lanes.values()]):
            return  # only a part of it had gone
        if line.topic:
            insort(lanes.setdefault((line.table, line.to), []), line, key=_ID)
        else:
            self.add(line)

    def wake(self, table: ChatTable) -> None:
        """Look at the table's lines again: someone may have become reachable."""
        if table in self.urgent:
            self.shares.add(table)

    def finish(self, line: Line, was_delivered: bool = False) -> None:
        """It has been delivered, or never will be."""
        if line.stored:
            self._forget_stored(line.id)
        if line.when_finished:
            line.when_finished(was_delivered)
        if line.table and line in (holding := self._holding.get(line.table, set())):
            holding.remove(line)
            if not holding:
                del self._holding[line.table]

    def forget(self, table: ChatTable, doomed: Callable[[Line], bool]) -> None:
        if lines := list(filter(doomed, self.urgent.get(table, ()))):
            self._drop(table, lines)

    def forget_answers(self, table: ChatTable) -> None:
        for lane in (lane for askers in self.answers.values() for lane in askers.values()):
            for line in [line for line in lane if line.table is table]:
                lane.remove(line)
                self.finish(line)

    def holds_up(self, table: ChatTable, key: str) -> bool:
        """Whether that clock is waiting for a line that can be delivered."""
        return table in self._holding and any(line.target for line in self._holding[table] if key in line.holds)

    def has_shown(self, table: ChatTable, key: str) -> bool:
        """Whether that prompt or question could have been read by now."""
        questions = [line for line in self._holding.get(table, ()) if key in line.holds and line.is_question]
        return not questions or any(line.readable for line in questions)

    def has_prompt_for(self, table: ChatTable, seat: int) -> bool:
        return any(line.to == seat and line.is_question and line.prompt for line in self.urgent.get(table, ()))

    def backlog(self, table: ChatTable, to: Audience) -> int:
        return sum(line.to == to for line in self.urgent.get(table, ()))

    def left_behind_by(self, sponsor: str) -> int:
        """How many lines are on their way from that person's closed tables."""
        closed = (table for table in self.urgent if table.record.sponsor == sponsor and not table.record.is_live)
        return sum(line.target is not None for table in closed for line in self.urgent[table])

    def _hold(self, line: Line) -> None:
        if line.holds and line.table:
            self._holding.setdefault(line.table, set()).add(line)

    def _drop(self, table: ChatTable, lines: Iterable[Line]) -> None:
        for line in lines:
            self.urgent[table].remove(line)
            self.finish(line)
        if not self.urgent[table]:
            del self.urgent[table]
