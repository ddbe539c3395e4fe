"""Internal: puts the referee, the database and the front ends together, and runs them."""

import asyncio
import gc
import logging
import signal
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial

from gm_bot.api import Refusal, listed
from gm_bot.chat.listener import ChatListener
from gm_bot.chat.replies import Replies
from gm_bot.chat.sending.composing import Origin
from gm_bot.commands.router import Router
from gm_bot.config import Settings
from gm_bot.config.reloading import reloaded
from gm_bot.engine.options import STANDARD
from gm_bot.engine.registry import Registry
from gm_bot.irc.link import Link
from gm_bot.notices.notices import Notices
from gm_bot.notices.ntfy import Ntfy
from gm_bot.notices.push_keys import PushKeys
from gm_bot.notices.webpush import WebPush
from gm_bot.problem import Problem, where_raised
from gm_bot.referee.reception import Reception
from gm_bot.referee.referee import Referee
from gm_bot.referee.seating.defaults import unused_options
from gm_bot.referee.storage import StorageError
from gm_bot.store.backups import back_up_if_due
from gm_bot.store.database import open_for_bot
from gm_bot.store.reviews import ReviewShelf
from gm_bot.store.store import Store
from gm_bot.thinkers import Reviewer, Thinkers
from gm_bot.web.site import MARK, Site

log = logging.getLogger(__name__)
_TICK_SECONDS = 0.25
_STALL_SECONDS = 2  # a tick this late means that the process stood still
_BACKUP_CHECK_SECONDS = 2
_NOTICE_SECONDS = 2
_GOODBYE_SECONDS = 4
_GOODBYE = "I am stopping for now. Games are saved, and go on when I am back."


def installed_games(settings: Settings) -> Registry:
    registry = Registry.installed()
    require_known_games(settings, registry)
    return registry


def require_known_games(settings: Settings, registry: Registry) -> None:
    variants = {STANDARD, *(name for rules in registry for name in rules.variants)}
    for channel in ["", *settings.channels]:
        section, games = f'channels."{channel}"' if channel else "games", settings.games_in(channel)
        for key, name in [*(("games", name) for name in games.games), ("default", games.default)]:
            try:
                registry.get(name)
            except Refusal as refusal:
                raise Problem(f"The setting {section}.{key} is wrong. {refusal}") from None
        if games.games and registry.get(games.default) not in map(registry.get, games.games):
            raise Problem(f"The setting {section}.default is wrong: {games.default} is not among its games.")
        if games.variant not in variants:
            raise Problem(f"The setting {section}.variant is wrong: it is {listed(sorted(variants), 'or')}.")
        try:
            if unused := unused_options(games, [*map(registry.get, games.games)] or list(registry)):
                cure = "It has a key of its own." if unused[0] in type(games).model_fields else "See docs/commands.md."
                raise Refusal(f"{unused[0]} is no option of a game that is played there. {cure}")
        except Refusal as refusal:
            raise Problem(f"The setting {section}.options is wrong. {refusal}") from None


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
        reception, router_for = Reception(self.referee), partial(Router, settings, registry, self.referee)
        self.chat = ChatListener(settings, self.link, reception, router_for, recovered)
        self.club = self.chat.router.club
        self.notices = Notices(self.referee)
        self.notices.leave_memo = self.link.leave_memo
        self.club.invite_from_afar = self.notices.invite
        self.club.reviews.shelf = ReviewShelf(store)
        replies = Replies(self.link, self.chat.tables, reception, self.chat.outbox)
        self.club.reply_later = lambda to, reply: replies.send(to, reply) if isinstance(to, Origin) else None
        self._notices_at = 0.0
        self.site = Site(
            settings, reception, self.chat.router, registry, self.link, self.chat.waiting_announcements, PushKeys(store)
        )
        self.also_ticking: list[Callable[[], None]] = [self.chat.tick, self.club.reviews.tick, self.club.replays.tick]

        def remember(level: int) -> None:
            with suppress(StorageError):
                store.set_fact(caution, str(level))

        self.link.on_caution = remember

    def reload(self, wanted: Settings) -> str:
        """Returns a sentence on what has changed, or raises `Problem` and changes nothing."""
        require_known_games(wanted, self.registry)
        former, (settings, news) = self.settings, reloaded(self.settings, wanted)
        try:
            self._take(settings)
        except Exception:
            self._take(former)
            raise
        log.info("%s", news)
        return news

    def _take(self, settings: Settings) -> None:
        self.settings = self.site.settings = self.club.settings = settings
        self.chat.reconfigure(settings)
        logging.getLogger("gm_bot").setLevel(settings.log.level.upper())

    def tick(self) -> None:
        self.referee.tick()
        for tick in self.also_ticking:
            tick()
        if time.monotonic() >= self._notices_at:
            self._notices_at = time.monotonic() + _NOTICE_SECONDS
            self.notices.tick()
            self.chat.calling.call(self.notices.awaited())
        self.referee.keeper.writer.flush(self.link.is_reachable)


async def run_until(settings: Settings, stop: asyncio.Event, read_settings: Callable[[], Settings]) -> None:
    async with running(settings, read_settings) as tasks:
        stopped = asyncio.create_task(stop.wait())
        done, _ = await asyncio.wait([stopped, *tasks], return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()


@asynccontextmanager
async def running(
    settings: Settings, read_settings: Callable[[], Settings] | None = None
) -> AsyncIterator[list[asyncio.Task[None]]]:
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
        for remark in settings.remarks:
            log.warning("%s", remark)
        with suppress(StorageError):
            store.set_fact(MARK, bot.site.mark if settings.web.enabled else None)
        if settings.web.enabled:
            from gm_bot.web.server import WebServer  # large, and often not wanted

            server = WebServer(bot.site)
            bot.also_ticking.append(server.tick)
            await stack.enter_async_context(server.serving())
        thinkers = stack.enter_context(closing(Thinkers()))
        bot.referee.computers.think_elsewhere = thinkers.submit
        bot.club.reviews.work_elsewhere = stack.enter_context(closing(Reviewer())).review
        bot.notices.push = stack.enter_context(closing(Ntfy(lambda: bot.settings.notify))).push
        web_push = WebPush(lambda: bot.settings, bot.site.push_keys, bot.notices.unsubscribe)
        bot.notices.push_to_browser = stack.enter_context(closing(web_push)).push
        if read_settings:
            _allow_reloading(bot, read_settings)
        gc.freeze()  # a full collection of all that is loaded by now would stall the loop for tens of milliseconds
        tasks = [
            asyncio.create_task(job) for job in (bot.link.run(bot.chat), _keep_time(bot, thinkers), _keep_backups(bot))
        ]
        try:
            yield tasks
        finally:
            log.info("Stopping")
            for task in tasks[1:]:
                task.cancel()
            bot.chat.say_goodbye(_GOODBYE)
            await bot.link.quit(_GOODBYE, _GOODBYE_SECONDS)
            tasks[0].cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            bot.referee.keeper.writer.flush(online=False, at_once=True)


def _allow_reloading(bot: Bot, read_settings: Callable[[], Settings]) -> None:
    def reload() -> str:
        """Whatever goes wrong is logged, and raised as a `Problem` for whoever asked."""
        try:
            return bot.reload(read_settings())
        except Problem as problem:
            log.warning("The old settings stay. %s", problem)
            raise
        except Exception as error:
            log.error("The old settings stay. The reload failed: %s", where_raised(error))
            raise Problem(f"The reload failed with {type(error).__name__}, and the log says where.") from None

    def on_hangup() -> None:
        with suppress(Problem):
            reload()

    bot.club.reload_settings = reload
    if hasattr(signal, "SIGHUP"):
        asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, on_hangup)


async def _keep_backups(bot: Bot) -> None:
    failed_under, retry_at = None, 0.0
    while True:
        settings, backup = bot.settings, bot.settings.backup
        if backup.every_hours and (settings is not failed_under or time.monotonic() >= retry_at):
            places = settings.database.path, settings.backup_folder
            try:
                if copy := await asyncio.to_thread(back_up_if_due, *places, backup.every_hours, backup.keep):
                    log.info("Backed up to %s", copy)
            except Exception as error:  # no fault in a backup is worth ending the games for
                cause = error if isinstance(error, Problem) else where_raised(error)
                log.error("The backup failed, and will be tried again in an hour, or after a reload. %s", cause)
                bot.referee.keeper.counts["failed backups"] += 1
                failed_under, retry_at = settings, time.monotonic() + 3600
        await asyncio.sleep(_BACKUP_CHECK_SECONDS)


async def _keep_time(bot: Bot, thinkers: Thinkers) -> None:
    """Runs the clocks, and the computer players in slices short enough for the link to stay quick."""
    loop, has_work = asyncio.get_running_loop(), asyncio.Event()
    thinkers.on_done = lambda: loop.is_closed() or loop.call_soon_threadsafe(has_work.set)

    def on_change() -> None:
        """A computer may have to move, or a browser's move be announced."""
        if bot.referee.keeper.with_work or not bot.link.is_handling_input:
            has_work.set()

    bot.referee.keeper.on_change = on_change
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
