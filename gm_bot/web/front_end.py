"""Browsers as the referee sees them."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from gm_bot.referee.change import Change
from gm_bot.referee.events import Event
from gm_bot.referee.front_end import Contact
from gm_bot.referee.reception import Reception
from gm_bot.referee.table import Table
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.web.feeds import Feeds

FRONT_PAGE = 0
_PRESENT_SECONDS = 25  # a page in view reports every 10
_SHOW_SECONDS = 12  # a page that has not shown a prompt by then is taken to be cut off


@dataclass
class Receipt:
    """The origin of a change that came by HTTP. It collects what was said."""

    told: list[tuple[Table, list[Event], str]] = field(default_factory=list)
    before_saving: Callable[[Change], None] | None = None

    @staticmethod
    def of(change: Change) -> tuple[Table, list[Event], str]:
        return change.table, change.events, change.afterword


@dataclass
class _Visitor:
    token_hash: str
    heard_at: float = 0
    in_view_at: float | None = None
    shown: set[int] = field(default_factory=set)  # serials of prompts
    unshown_since: dict[int, float] = field(default_factory=dict)


class WebFrontEnd:
    def __init__(self, reception: Reception, public_feeds: Feeds, seat_feeds: Feeds) -> None:
        self._reception = reception
        self._public_feeds = public_feeds
        self._seat_feeds = seat_feeds
        self._visitors: dict[Table, dict[int, _Visitor]] = {}
        self._heard: dict[Table, dict[int, int]] = {}  # by seat: the last entry that had private words for it
        reception.tournaments.listeners.append(self._follow)

    def visit(self, table: Table, seat: int, token_hash: str, shown: set[int], in_view: bool | None = None) -> None:
        """A seat's page or program has been heard from, and has those prompts."""
        if table.record.phase != "playing":
            return
        now, visitors = time.monotonic(), self._visitors.setdefault(table, {})
        before = (seat in visitors, self.is_showing(table, seat))
        visitor = visitors.setdefault(seat, _Visitor(token_hash))
        is_news = not shown <= visitor.shown
        visitor.token_hash, visitor.heard_at, visitor.shown = token_hash, now, shown or visitor.shown
        if in_view is not None:
            visitor.in_view_at = now if in_view else None
        if is_news or before != (True, self.is_showing(table, seat)):
            self._reception.refresh(table)

    def last_heard(self, table: Table, seat: int) -> int:
        return self._heard.get(table, {}).get(seat, 0)

    def tick(self) -> None:
        self._public_feeds.check(FRONT_PAGE)  # by the clock and not at each move, since it looks at every table
        now = time.monotonic()
        for table, visitors in list(self._visitors.items()):
            for seat, visitor in list(visitors.items()):
                is_stuck = any(
                    now - at > _SHOW_SECONDS
                    for serial, at in visitor.unshown_since.items()
                    if serial not in visitor.shown
                )
                member = self._reception.members.with_key(visitor.token_hash)
                is_theirs = member is not None and table.seat_of(member) == seat
                is_void = not is_theirs and visitor.token_hash not in table.record.seats[seat].token_hashes
                if is_stuck or is_void or now - visitor.heard_at > _PRESENT_SECONDS or not table.record.is_live:
                    del visitors[seat]
                    self._reception.refresh(table)
                elif visitor.in_view_at is not None and now - visitor.in_view_at > _PRESENT_SECONDS:
                    visitor.in_view_at = None
                    self._reception.refresh(table)
            if not visitors:
                del self._visitors[table]

    def prepare(self, change: Change) -> None:
        def saved() -> None:
            for stored in change.entries:
                for seat in {audience for audience, _ in stored.entry.lines if audience is not None}:
                    self._heard.setdefault(change.table, {})[seat] = stored.number
            if not change.record.is_live:
                self._heard.pop(change.table, None)
            if isinstance(change.origin, Receipt):
                change.origin.told.append(Receipt.of(change))

        if isinstance(change.origin, Receipt) and change.origin.before_saving:
            change.origin.before_saving(change)
        change.on_saved.append(saved)

    def refreshed(self, table: Table) -> None:
        for seat, visitor in self._visitors.get(table, {}).items():
            serials = {clock.serial for clock in table.record.clocks.values() if clock.seat == seat} - visitor.shown
            awaited = serials if visitor.in_view_at is not None else set()
            visitor.unshown_since = {each: visitor.unshown_since.get(each, time.monotonic()) for each in awaited}
        self._public_feeds.check(table.record.id)
        self._seat_feeds.check(table.record.id)

    def _follow(self, tournament: Tournament) -> None:
        """The page of a game that has ended offers its player's next one."""
        for number in tournament.games:
            self._seat_feeds.check(number)

    def obstacle(self, table: Table) -> str | None:
        return None if self._visitors.get(table) else "The game is paused, since no player has its page open."

    def contact(self, table: Table, key: str, seat: int | None) -> Contact:
        visitor = None if seat is None else self._visitors.get(table, {}).get(seat)
        if visitor is None:
            return Contact.ABSENT
        if not key or table.record.clocks[key].serial in visitor.shown:
            return Contact.ARRIVED
        return Contact.ABSENT if visitor.in_view_at is None else Contact.DELAYED

    def is_attended(self, table: Table, seat: int) -> bool:
        return self.is_showing(table, seat)

    def is_showing(self, table: Table, seat: int) -> bool:
        visitor = self._visitors.get(table, {}).get(seat)
        return visitor is not None and visitor.in_view_at is not None

    def has_heard_all(self, table: Table, overdue: float) -> bool:
        return True  # a request that has arrived is handled at once

    def is_behind(self, table: Table) -> bool:
        return False
