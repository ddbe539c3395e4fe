"""Internal: puts the host, the database, the link and the web pages together, and runs them."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from gm_bot.api import Refusal
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.host.host import Host
from gm_bot.host.storage import StorageError
from gm_bot.irc.link import Link
from gm_bot.problem import Problem
from gm_bot.store.database import open_for_bot
from gm_bot.store.store import Store

log = logging.getLogger(__name__)
_TICK_SECONDS = 0.25
_GOODBYE_SECONDS = 4
_GOODBYE = "I am stopping for now. Games are saved, and go on when I am back."


def installed_games(settings: Settings) -> Registry:
    registry = Registry.installed()
    try:
        registry.get(settings.games.default)
    except Refusal as refusal:
        raise Problem(f"The setting games.default is wrong. {refusal}") from None
    return registry


async def run_until(settings: Settings, stop: asyncio.Event) -> None:
    async with running(settings) as tasks:
        stopped = asyncio.create_task(stop.wait())
        done, _ = await asyncio.wait([stopped, *tasks], return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[list[asyncio.Task[None]]]:
    """The bot, for the length of the block. Its tasks end only if they fail."""
    async with AsyncExitStack() as stack:
        registry, link = installed_games(settings), Link(settings.irc)
        store = Store(stack.enter_context(open_for_bot(settings.database.path)))
        try:
            host = Host(settings, link, store, registry)
        except StorageError as error:
            raise Problem(f"Cannot read the database {settings.database.path}: {error}. Restore a backup.") from None
        live = sum(table.record.is_live for table in host.club.tables)
        log.info("Database %s opened; live tables: %d", settings.database.path, live)
        if settings.web.enabled:
            from gm_bot.web.server import serving  # large, and often not wanted

            await stack.enter_async_context(serving(host.club, lambda: link.connections))
        gc.freeze()  # a full collection of all that is loaded by now would stall the loop for tens of milliseconds
        tasks = [asyncio.create_task(job) for job in (link.run(host), _keep_time(host, link))]
        try:
            yield tasks
        finally:
            log.info("Stopping")
            tasks[1].cancel()
            for table in host.club.tables:
                if table.is_running:
                    host.club.outbox.note(table, None, _GOODBYE)
            await link.quit(_GOODBYE, _GOODBYE_SECONDS)
            tasks[0].cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            host.club.tables.flush(at_once=True)


async def _keep_time(host: Host, link: Link) -> None:
    """Runs the clocks, and the computer players in slices short enough for the link to stay quick."""
    loop, has_work = asyncio.get_running_loop(), asyncio.Event()
    link.after_input = lambda: has_work.set() if host.club.tables.with_work else None
    next_tick = 0.0
    while True:
        if loop.time() >= next_tick:
            next_tick = loop.time() + _TICK_SECONDS
            host.tick()
        has_work.clear()
        more = host.work()
        link.pump()
        if more:
            await asyncio.sleep(0)
        else:
            alarm = loop.call_at(next_tick, has_work.set)
            await has_work.wait()
            alarm.cancel()
