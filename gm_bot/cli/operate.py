"""`gm-bot run`: the bot's log, and how a signal stops it."""

import asyncio
import faulthandler
import logging
import signal
from collections.abc import Callable

from gm_bot.bot import run_until
from gm_bot.config import Settings

_LONGEST_STOP_SECONDS = 9  # Docker waits 10


def run(read_settings: Callable[[], Settings]) -> None:
    settings = read_settings()
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # until there is a bot to reload
    # Only our own level can be lowered: libraries' debugging output would hold bids and passwords.
    logging.basicConfig(
        level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S"
    )
    logging.getLogger("gm_bot").setLevel(settings.log.level.upper())

    async def until_signalled() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()

        def on_signal(_number: int, _frame: object) -> None:
            """Not one of the loop's own handlers, since the loop may be what hangs."""
            _handle_stop_signals(signal.SIG_IGN)
            # If the stop hangs, this prints where and exits. As in any crash, every move is already saved.
            faulthandler.dump_traceback_later(_LONGEST_STOP_SECONDS, exit=True, file=2)
            if not loop.is_closed():
                loop.call_soon_threadsafe(stop.set)

        _handle_stop_signals(on_signal)
        await run_until(settings, stop, read_settings)

    asyncio.run(until_signalled())


def _handle_stop_signals(handler: Callable[[int, object], None] | signal.Handlers) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, handler)
