"""Shares the server's allowance of lines among those who cause them, by the virtual clock algorithm."""

import heapq
import itertools
import time
from collections.abc import Iterator

from gm_bot.chat.chat_table import ChatTable

_FREE_SHARE = 4  # each player may use one line in this many without falling behind the others
_MOST_DEBT = 60  # in lines' time
_TOLERATED_DEBT = 20
_FORGET_SECONDS = 300


class Shares:
    """Tables that may have something to send. The one whose sponsor has had least goes first."""

    def __init__(self) -> None:
        self._queue: list[tuple[float, int, ChatTable]] = []
        self._queued: set[ChatTable] = set()
        self._paid_until: dict[str, float] = {}  # by sponsor, the latest to send last
        self._order = itertools.count()

    def add(self, table: ChatTable) -> None:
        if table not in self._queued:
            self._queued.add(table)
            heapq.heappush(self._queue, (self._due(_sponsor(table)), next(self._order), table))

    def drain(self) -> Iterator[ChatTable]:
        while self._queue:
            due, _, table = heapq.heappop(self._queue)
            self._queued.remove(table)
            if self._paid_until.get(_sponsor(table), 0) > due:  # another of its sponsor's tables has sent since
                self.add(table)
            else:
                yield table

    def charge(self, table: ChatTable, seconds_per_line: float) -> None:
        now, players = time.monotonic(), max(1, sum([seat.spoke and not seat.computer for seat in table.record.seats]))
        sponsor = _sponsor(table)
        paid_until = self._due(sponsor) + _FREE_SHARE * seconds_per_line / players
        self._paid_until.pop(sponsor, None)
        self._paid_until[sponsor] = min(paid_until, now + _MOST_DEBT * seconds_per_line)
        while self._paid_until[oldest := next(iter(self._paid_until))] < now - _FORGET_SECONDS:
            del self._paid_until[oldest]

    def must_leave_the_burst(self, table: ChatTable, seconds_per_line: float) -> bool:
        """Whether it has had so much more than its share that it gets only the lines that others can spare."""
        has_company = len(self._paid_until) > 1
        return has_company and self._due(_sponsor(table)) > time.monotonic() + _TOLERATED_DEBT * seconds_per_line

    def paid_until(self, table: ChatTable) -> float:
        """Later, the more lines it has had of late."""
        return self._paid_until.get(_sponsor(table), 0)

    def _due(self, sponsor: str) -> float:
        return max(time.monotonic(), self._paid_until.get(sponsor, 0))


def _sponsor(table: ChatTable) -> str:
    """A game among people is their own; anything else is a call on whoever opened it."""
    record = table.record
    is_shared = (
        record.phase in ("playing", "finished")
        and sum([seat.moves > 0 and not seat.computer for seat in record.seats]) > 1
    )
    return str(record.id) if is_shared or not record.sponsor else record.sponsor
