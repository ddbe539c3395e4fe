"""A saved bid, beside an echo that saves nothing."""

import os
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.caller import Caller, median_ms, resident_mb
from benchmarks.peers import running_peers
from tests.support.bot import Bot
from tests.support.programs import GM_BOT, wait_until
from tests.support.servers import Ngircd

_ROUNDS = 20
_CALLS = 100


def measure(folder: Path) -> Iterator[tuple[str, object]]:
    with (
        Ngircd(folder) as server,
        running_peers(folder, server.port) as peers,
        Bot(folder, server.port, program=GM_BOT) as bot,
    ):
        caller = Caller(server.port, "caller")
        wait_until(lambda: "sopel limnoria" in caller.call("ISON sopel limnoria", " 303 "), "the peers", pause=0.5)
        bot.restart()  # as on every start but the first, with no migration to load
        time.sleep(2)
        memory = {name: resident_mb(pid) for name, pid in (peers | {"gm-bot": bot.process.pid}).items()}
        caller.sit_down("#table")
        times: dict[str, list[float]] = {name: [] for name in ("gm-bot", *peers, "disk")}
        for first in range(0, _ROUNDS * _CALLS, _CALLS):  # in turns, so that a noisy spell falls on all alike
            times["gm-bot"] += [caller.time(*caller.next_bid()) for _ in range(_CALLS)]
            for nick in peers:
                times[nick] += [
                    caller.time(f"PRIVMSG {nick} :!echo n{n}n", f"n{n}n") for n in range(first, first + _CALLS)
                ]
            times["disk"] += _syncs(folder / "data" / "probe")
    medians = {name: median_ms(each) for name, each in times.items()}
    for name in memory:
        p99 = 1000 * statistics.quantiles(times[name], n=100)[-1]
        yield f"{name}: median and 99th percentile, idle memory", f"{medians[name]} ms, {p99:.2f} ms, {memory[name]} MB"
    yield "round trip, times Sopel's (at most 1.25)", round(medians["gm-bot"] / medians["sopel"], 2)
    yield "idle memory, times Sopel's (at most 2)", round(memory["gm-bot"] / memory["sopel"], 2)
    yield (
        "the disk's share: writing and syncing as many pages",
        f"{medians['disk']} ms, {medians['disk'] / medians['gm-bot']:.0%}",
    )


def _syncs(file: Path) -> list[float]:
    """What a move asks of the disk: a few pages of the write-ahead log, overwritten in place, and one sync."""
    pages, times = bytes(4 * 4120), []
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT)
    for index in range(_CALLS):
        began = time.perf_counter()
        os.pwrite(descriptor, pages, index * len(pages))
        os.fdatasync(descriptor)
        times.append(time.perf_counter() - began)
    os.close(descriptor)
    return times
