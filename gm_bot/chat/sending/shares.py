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
        self._queue: list[tuple[float, int, str, ChatTable]] = []
        self._queued: set[ChatTable] = set()
        self._paid_until: dict[str, float] = {}  # by sponsor, the latest to send last
        self._order = itertools.count()

    def add(self, table: ChatTable) -> None:
        if table not in self._queued:
            self._queued.add(table)
            sponsor = _sponsor(table)
            heapq.heappush(self._queue, (self._due(sponsor), next(self._order), sponsor, table))

    def drain(self) -> Iterator[ChatTable]:
        while self._queue:
            due, _, sponsor, table = heapq.heappop(self._queue)
            self._queued.remove(table)
            if self._paid_until.get(sponsor, 0) > due:  # another of its sponsor's tables has sent since
                self.add(table)
            else:
                yield table

    def charge(self, table: ChatTable, seconds_per_line: float) -> None:
        now, sponsor, players = time.monotonic(), _sponsor(table), 0
        for seat in table.record.seats:
            players += seat.spoke and not seat.computer
        paid_until = max(now, self._paid_until.pop(sponsor, 0)) + _FREE_SHARE * seconds_per_line / (players or 1)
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
    record, movers = table.record, 0
    for seat in record.seats if record.phase in ("playing", "finished") else ():
        movers += seat.moves > 0 and not seat.computer
    return str(record.id) if movers > 1 or not record.sponsor else record.sponsor
