"""Many players in browsers, against one."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.browser import Browser
from benchmarks.caller import Caller
from benchmarks.figures import Figures, processor_seconds, ratio, resident_mb, spread_ms
from tests.support.bot import Bot
from tests.support.programs import GM_BOT, free_port
from tests.support.servers import Ngircd

_PLAYERS = 200
_THINKING_SECONDS = (5, 15)
_SECONDS = 40
_PAUSE_SECONDS = 0.2


def measure(folder: Path) -> Figures:
    with ExitStack() as stack:
        _, [(caller, browser)] = _seated(stack, folder / "one", 1)
        bot, crowd = _seated(stack, folder / "many", _PLAYERS)
        until, used = time.monotonic() + _SECONDS, processor_seconds(bot.process.pid)
        with ThreadPoolExecutor(_PLAYERS + 1) as pool:  # at the same time, so that a noisy spell falls on both alike
            one = pool.submit(_play, caller, browser, until, (_PAUSE_SECONDS, _PAUSE_SECONDS))
            many = [
                each
                for times in pool.map(lambda seat: _play(seat[0], seat[1], until, _THINKING_SECONDS), crowd)
                for each in times
            ]
        busy = (processor_seconds(bot.process.pid) - used) / _SECONDS
        yield f"one player, {len(one.result())} moves", spread_ms(one.result())
        yield f"{_PLAYERS} players, {len(many)} moves", spread_ms(many)
        yield "times that of one", ratio(many, one.result())
        yield "the bot's share of a core, and its memory", f"{busy:.0%}, {resident_mb(bot.process.pid)} MB"


def _seated(stack: ExitStack, folder: Path, players: int) -> tuple[Any, list[tuple[Caller, Browser]]]:
    folder.mkdir()
    server, channels = stack.enter_context(Ngircd(folder)), [f"#t{number}" for number in range(players)]
    bot = Bot(folder, server.port, channels, program=GM_BOT, web__enabled=True, web__port=free_port())
    stack.enter_context(bot)
    seats = []
    for number, channel in enumerate(channels):
        caller = stack.enter_context(closing(Caller(server.port, f"p{number}")))
        caller.sit_down(channel)
        browser = stack.enter_context(closing(Browser(caller.call("PRIVMSG gm :seat", "/seat#"))))
        if not browser.has_page.wait(60):
            raise TimeoutError("a seat's page never came")
        seats.append((caller, browser))
    return bot, seats


def _play(caller: Caller, browser: Browser, until: float, thinking: tuple[float, float]) -> list[float]:
    rng, times = Random(caller.nick), []
    pause = rng.uniform(0, thinking[1])
    while time.monotonic() + pause < until:
        time.sleep(pause)
        times.append(browser.move(caller.next_bid()[0].partition(":")[2]))
        pause = rng.uniform(*thinking)
    return times
