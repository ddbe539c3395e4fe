"""Internal: puts the referee, the database and the front ends together, and runs them."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress

from gm_bot.api import Refusal
from gm_bot.chat.listener import ChatListener
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.irc.link import Link
from gm_bot.problem import Problem
from gm_bot.referee.referee import Referee
from gm_bot.referee.storage import StorageError
from gm_bot.store.database import open_for_bot
from gm_bot.store.store import Store
from gm_bot.thinkers import Thinkers
from gm_bot.web.site import Site

log = logging.getLogger(__name__)
_TICK_SECONDS = 0.25
_STALL_SECONDS = 2  # a tick this late means that the process stood still
_GOODBYE_SECONDS = 4
_GOODBYE = "I am stopping for now. Games are saved, and go on when I am back."


def installed_games(settings: Settings) -> Registry:
    registry = Registry.installed()
    try:
        registry.get(settings.games.default)
    except Refusal as refusal:
        raise Problem(f"The setting games.default is wrong. {refusal}") from None
    return registry


class Bot:
    """The parts, with nothing running yet."""

    def __init__(self, settings: Settings, store: Store, registry: Registry) -> None:
        caution = f"caution {settings.irc.host}"
        self.settings = settings
        self.store = store
        self.registry = registry
        self.link = Link(settings.irc, int(store.fact(caution) or 0))
        recovered = store.recover()
        self.referee = Referee(store, registry, recovered, self.link.fold)
        self.chat = ChatListener(settings, self.link, self.referee, store, registry, recovered)
        self.also_ticking: list[Callable[[], None]] = [self.chat.tick]

        def remember(level: int) -> None:
            with suppress(StorageError):
                store.set_fact(caution, str(level))

        self.link.on_caution = remember

    def site(self) -> Site:
        return Site(self.settings, self.referee, self.store, self.registry, self.link, self.chat.waiting_announcements)

    def tick(self) -> None:
        self.referee.tick()
        for tick in self.also_ticking:
            tick()
        self.referee.keeper.writer.flush(self.link.is_reachable)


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
        registry = installed_games(settings)
        store = Store(stack.enter_context(open_for_bot(settings.database.path)))
        try:
            bot = Bot(settings, store, registry)
        except StorageError as error:
            raise Problem(f"Cannot read the database {settings.database.path}: {error}. Restore a backup.") from None
        live = sum(table.record.is_live for table in bot.referee.tables)
        log.info("Database %s opened; live tables: %d", settings.database.path, live)
        if settings.web.enabled:
            from gm_bot.web.server import WebServer  # large, and often not wanted

            server = WebServer(bot.site())
            bot.also_ticking.append(server.front_end.tick)
            await stack.enter_async_context(server.serving())
        thinkers = stack.enter_context(closing(Thinkers()))
        bot.referee.computers.think_elsewhere = thinkers.submit
        gc.freeze()  # a full collection of all that is loaded by now would stall the loop for tens of milliseconds
        tasks = [asyncio.create_task(job) for job in (bot.link.run(bot.chat), _keep_time(bot, thinkers))]
        try:
            yield tasks
        finally:
            log.info("Stopping")
            tasks[1].cancel()
            bot.chat.say_goodbye(_GOODBYE)
            await bot.link.quit(_GOODBYE, _GOODBYE_SECONDS)
            tasks[0].cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            bot.referee.keeper.writer.flush(online=False, at_once=True)


async def _keep_time(bot: Bot, thinkers: Thinkers) -> None:
    """Runs the clocks, and the computer players in slices short enough for the link to stay quick."""
    loop, has_work = asyncio.get_running_loop(), asyncio.Event()
    thinkers.on_done = lambda: loop.is_closed() or loop.call_soon_threadsafe(has_work.set)
    bot.referee.keeper.on_change = has_work.set  # a computer may have to move, or a browser's move be announced
    next_tick = loop.time()
    while True:
        if (late := loop.time() - next_tick) >= 0:
            if late >= _STALL_SECONDS:
                log.warning("The bot stood still for %.0f s; its clocks get that time back", late)
                bot.referee.give_back(late)
            next_tick = loop.time() + _TICK_SECONDS
            bot.tick()
        has_work.clear()
        more = bot.referee.work()
        bot.link.pump()
        if more:
            await asyncio.sleep(0)
        else:
            alarm = loop.call_at(next_tick, has_work.set)
            await has_work.wait()
            alarm.cancel()
