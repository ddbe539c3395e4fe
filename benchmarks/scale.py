"""Many live tables, and many stored games."""

import selectors
import sqlite3
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from benchmarks.caller import Caller
from benchmarks.figures import Figures, at_least, at_most, median_ms, ratio, resident_mb
from tests.support.bot import Bot
from tests.support.party import Party
from tests.support.programs import GM_BOT
from tests.support.servers import Ngircd

_STORED = 100_000
_SECONDS = 10


def measure(folder: Path) -> Figures:
    sizes = {
        "50 tables": (50, 0),
        "500 tables": (500, 0),
        "50 tables, 100,000 stored": (50, _STORED),
        "500 tables, 100,000 stored": (500, _STORED),
    }
    with ExitStack() as stack:
        clubs = {name: _club(stack, folder / str(index), *size) for index, (name, size) in enumerate(sizes.items())}
        times: dict[str, list[float]] = {name: [] for name in clubs}
        for first in range(0, 2000, 100):  # in turns, so that a noisy spell falls on all alike
            for name, (_, callers) in clubs.items():
                movers = [callers[index % len(callers)] for index in range(first, first + 100)]
                times[name] += [caller.time(*caller.next_bid()) for caller in movers]
        for name, each in times.items():
            yield f"{name}: median move", f"{median_ms(each)} ms"
            if name != "50 tables":
                yield "  times that of 50 tables", at_most(ratio(each, times["50 tables"]), 1.2)
        bot, callers = clubs["500 tables"]
        yield "500 tables all moving: moves a second", at_least(_throughput(callers), 500)
        yield "500 tables: peak memory", at_most(resident_mb(bot.process.pid, "VmHWM"), 150, " MB")
        bot, callers = clubs["500 tables, 100,000 stored"]
        yield "database with 100,000 games", f"{bot.database.stat().st_size / 1e9:.1f} GB"
        worst = max(_start_up(bot, callers[-1]) for _ in range(3))
        yield "with both: from starting to a saved bid, worst of three", at_most(worst, 3, " s")


def _club(stack: ExitStack, folder: Path, tables: int, stored: int) -> tuple[Any, list[Caller]]:
    folder.mkdir()
    server = stack.enter_context(Ngircd(folder))
    if stored:
        _store_finished_games(folder, server, stored)
    bot = stack.enter_context(Bot(folder, server.port, [f"#t{number}" for number in range(tables)], program=GM_BOT))
    callers = [Caller(server.port, f"p{number}") for number in range(tables)]
    for number, caller in enumerate(callers):
        stack.callback(caller.close)
        caller.sit_down(f"#t{number}")
    return bot, callers


def _store_finished_games(folder: Path, server: Any, count: int) -> None:
    """Copies of one real, short game, journal and all."""
    with Bot(folder, server.port, program=GM_BOT) as bot:
        party = Party(server, bot)
        party.enter("ann", "bob")[0].exchange("start bob rounds=2")
        party.play()
    with closing(sqlite3.connect(bot.database)) as database, database:
        copies = f"WITH RECURSIVE copy(id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM copy WHERE id < {count})"
        database.execute(
            f"{copies} INSERT INTO games SELECT copy.id, 0, 1, saved_at, json_set(record, '$.id', copy.id),"
            " state_version, state, dice, ended_at + copy.id, game, "
            "channel FROM copy CROSS JOIN games WHERE games.id = 1"
        )
        database.execute(
            f"{copies} INSERT INTO journal SELECT id, number, entry, heard_by, step, turn"
            " FROM copy CROSS JOIN journal WHERE game_id = 1"
        )


def _throughput(callers: list[Caller]) -> int:
    with selectors.DefaultSelector() as selector:
        awaited, moves, began = {}, 0, time.perf_counter()
        for caller in callers:
            line, awaited[caller] = caller.next_bid()
            selector.register(caller.socket, selectors.EVENT_READ, caller)
            caller.send(line)
        while awaited:
            events = selector.select(30)
            if not events:
                raise TimeoutError("a bid was never answered")
            for key, _ in events:
                if key.data.poll(awaited.get(key.data, "\0")):
                    moves += 1
                    del awaited[key.data]
                    if time.perf_counter() - began < _SECONDS:
                        line, awaited[key.data] = key.data.next_bid()
                        key.data.send(line)
    return round(moves / (time.perf_counter() - began))


def _start_up(bot: Any, caller: Caller) -> float:
    time.sleep(3)  # so that no earlier receipt is still to be repeated
    bot.kill()
    time.sleep(0.5)
    began = time.perf_counter()
    bot.start(wait=False)
    while not caller.call("ISON gm", " 303 ").rstrip().endswith("gm") and time.perf_counter() - began < 60:
        time.sleep(0.02)
    caller.call(*caller.next_bid())
    return round(time.perf_counter() - began, 2)
