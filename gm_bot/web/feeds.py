"""Server-sent events. A game only marks its feed; the page is rendered later, once for all its readers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from gm_bot.host.club import Club
from gm_bot.host.table import Table
from gm_bot.problem import where_raised
from gm_bot.web import pages
from gm_bot.web.guards import TimeShare

log = logging.getLogger(__name__)
_GATHER_SECONDS = 0.3
_KEEPALIVE_SECONDS = 25
_STILL_HERE = b": still here\n\n"
_READERS_AT_ONCE = 5  # woken in one turn of the event loop, so that a move never waits behind them all


class Feed:
    def __init__(self, club: Club, table: Table, time_share: TimeShare) -> None:
        self._club = club
        self._time_share = time_share
        self._table = table
        self._event = _STILL_HERE
        self._refresh: asyncio.Task[None] | None = None
        self._is_stale = False
        self.readers: set[asyncio.Event] = set()
        self.mark()

    def mark(self) -> None:
        self._is_stale = True
        if self._refresh is None or self._refresh.done():
            self._refresh = asyncio.create_task(self._publish())

    async def events(self, woken: asyncio.Event) -> AsyncIterator[bytes]:
        """Always the latest: a slow reader skips what it missed, so nothing piles up for it."""
        sent = None
        while True:
            woken.clear()
            latest = self._event
            yield _STILL_HERE if latest is sent else latest
            if latest.startswith(b"event: over"):
                return
            sent = latest
            with suppress(TimeoutError):
                async with asyncio.timeout(_KEEPALIVE_SECONDS):
                    await woken.wait()

    async def _publish(self) -> None:
        while self._is_stale:
            await asyncio.sleep(_GATHER_SECONDS)
            if not self.readers:
                return
            try:
                async with self._time_share.turn(may_refuse=False):
                    self._is_stale = False
                    event = self._rendered()
            except Exception as error:
                log.error("The page of game %d failed: %s", self._table.record.id, where_raised(error))
                return
            if event != self._event:
                self._event = event
                for count, reader in enumerate(list(self.readers), 1):
                    reader.set()
                    if count % _READERS_AT_ONCE == 0:
                        await asyncio.sleep(0)

    def _rendered(self) -> bytes:
        if self._table.record.is_over:
            return b"event: over\ndata: over\n\n"
        lines = pages.live_part(self._club, self._table).splitlines()
        return "".join(f"data: {line}\n" for line in lines).encode() + b"\n"


class Feeds:
    def __init__(self, club: Club, time_share: TimeShare) -> None:
        self._club = club
        self._time_share = time_share
        self._feeds: dict[int, Feed] = {}
        club.tables.watchers.append(self._changed)

    @property
    def readers(self) -> int:
        return sum(len(feed.readers) for feed in self._feeds.values())

    @contextmanager
    def reading(self, table: Table) -> Iterator[AsyncIterator[bytes]]:
        game_id, woken = table.record.id, asyncio.Event()
        feed = self._feeds[game_id] = self._feeds.get(game_id) or Feed(self._club, table, self._time_share)
        feed.readers.add(woken)
        try:
            yield feed.events(woken)
        finally:
            feed.readers.remove(woken)
            if not feed.readers:
                del self._feeds[game_id]

    def _changed(self, table: Table) -> None:
        if feed := self._feeds.get(table.record.id):
            feed.mark()
