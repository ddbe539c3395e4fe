"""Server-sent events. A change only marks a feed; its page is rendered later, once for all its readers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from aiohttp import web

from gm_bot.problem import where_raised
from gm_bot.web.guards import TimeShare

log = logging.getLogger(__name__)
OVER = b"event: over\ndata: over\n\n"
_KEEPALIVE_SECONDS = 8
_SLOW_READER_SECONDS = 20
_STILL_HERE = b": still here\n\n"
_READERS_AT_ONCE = 5  # woken in one turn of the event loop, so that a move never waits behind them all


@dataclass(frozen=True)
class Source:
    render: Callable[[], str | None]  # None when there will be no more
    signature: Callable[[], object]  # cheap, and changes only with what its readers may know
    gather_seconds: float


class Feed:
    def __init__(self, source: Source, time_share: TimeShare) -> None:
        self._source = source
        self._time_share = time_share
        self._event = _STILL_HERE
        self._signature: object = self
        self._refresh: asyncio.Task[None] | None = None
        self._is_stale = False
        self.readers: set[asyncio.Event] = set()
        self.check()

    def check(self) -> None:
        """A secret change must not even set a timer going, or the next event's timing would tell of it."""
        signature, self._signature = self._signature, self._source.signature()
        if signature != self._signature:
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
            if latest is OVER:
                return
            sent = latest
            with suppress(TimeoutError):
                async with asyncio.timeout(_KEEPALIVE_SECONDS):
                    await woken.wait()

    async def _publish(self) -> None:
        while self._is_stale:
            await asyncio.sleep(0 if self._event is _STILL_HERE else self._source.gather_seconds)
            if not self.readers:
                return
            try:
                async with self._time_share.turn(may_refuse=False):
                    self._is_stale = False
                    html = self._source.render()
            except Exception as error:
                log.error("A live page failed: %s", where_raised(error))
                return
            event = OVER if html is None else "".join(f"data: {line}\n" for line in html.splitlines()).encode() + b"\n"
            if event != self._event:
                self._event = event
                for count, reader in enumerate(list(self.readers), 1):
                    reader.set()
                    if count % _READERS_AT_ONCE == 0:
                        await asyncio.sleep(0)


class Feeds:
    """By the number of their table, which is 0 for the front page, and then by viewer."""

    def __init__(self, time_share: TimeShare) -> None:
        self._time_share = time_share
        self._feeds: dict[int, dict[Hashable, Feed]] = {}
        self.readers = 0

    def readers_of(self, table_id: int, viewer: Hashable) -> int:
        feed = self._feeds.get(table_id, {}).get(viewer)
        return len(feed.readers) if feed else 0

    def check(self, table_id: int) -> None:
        for feed in self._feeds.get(table_id, {}).values():
            feed.check()

    async def serve(
        self, request: web.Request, table_id: int, viewer: Hashable, source: Source, is_allowed: Callable[[], bool]
    ) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        with self._reading(table_id, viewer, source) as events, suppress(ConnectionError):
            await response.prepare(request)
            try:
                async for event in events:
                    if not is_allowed():
                        break
                    async with asyncio.timeout(_SLOW_READER_SECONDS):
                        await response.write(event)
            except TimeoutError:
                if request.transport:
                    request.transport.abort()
        return response

    @contextmanager
    def _reading(self, table_id: int, viewer: Hashable, source: Source) -> Iterator[AsyncIterator[bytes]]:
        feeds, woken = self._feeds.setdefault(table_id, {}), asyncio.Event()
        feed = feeds[viewer] = feeds.get(viewer) or Feed(source, self._time_share)
        feed.readers.add(woken)
        self.readers += 1
        try:
            yield feed.events(woken)
        finally:
            feed.readers.remove(woken)
            self.readers -= 1
            if not feed.readers:
                del feeds[viewer]
            if not feeds:
                del self._feeds[table_id]
