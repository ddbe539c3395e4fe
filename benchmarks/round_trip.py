"""A saved bid, beside an echo that saves nothing."""

import os
import time
from pathlib import Path

from benchmarks.caller import Caller
from benchmarks.figures import Figures, median_ms, processor_seconds, ratio, resident_mb, spread_ms
from benchmarks.peers import running_peers
from tests.support.bot import Bot
from tests.support.programs import GM_BOT, wait_until
from tests.support.servers import Ngircd

_ROUNDS = 20
_CALLS = 100
_PAUSES = {"back to back": 0.0, "4 ms apart": 0.004}


def measure(folder: Path) -> Figures:
    with (
        Ngircd(folder) as server,
        running_peers(folder, server.port) as peers,
        Bot(folder, server.port, program=GM_BOT) as bot,
    ):
        caller = Caller(server.port, "caller")
        wait_until(lambda: "sopel limnoria" in caller.call("ISON sopel limnoria", " 303 "), "the peers", pause=0.5)
        bot.restart()  # as on every start but the first, with no migration to load
        time.sleep(2)
        pids = {"gm-bot": bot.process.pid} | peers
        memory = {name: resident_mb(pid) for name, pid in pids.items()}
        yield "idle memory", ", ".join(f"{name} {each} MB" for name, each in memory.items())
        yield "  times Sopel's", round(memory["gm-bot"] / memory["sopel"], 2)
        caller.sit_down("#table")
        for kind, pause in _PAUSES.items():
            yield from _compared(caller, pids, folder / "data" / "probe", kind, pause)


def _compared(caller: Caller, pids: dict[str, int], probe: Path, kind: str, pause: float) -> Figures:
    times: dict[str, list[float]] = {name: [] for name in pids}
    syncs: list[float] = []
    used = {name: processor_seconds(pid) for name, pid in pids.items()}
    for first in range(0, _ROUNDS * _CALLS, _CALLS):  # in turns, so that a noisy spell falls on all alike
        for name in pids:
            for number in range(first, first + _CALLS):
                echo = f"PRIVMSG {name} :!echo n{number}n", f"n{number}n"
                line, receipt = caller.next_bid() if name == "gm-bot" else echo
                times[name].append(caller.time(line, receipt, after=pause))
        syncs += _syncs(probe, pause)
    for name, each in times.items():
        per_move = (processor_seconds(pids[name]) - used[name]) / len(each)
        yield f"{kind}: {name}", f"{spread_ms(each)}, processor {1000 * per_move:.2f} ms"
    yield "  gm-bot, times Sopel's", ratio(times["gm-bot"], times["sopel"])
    yield "  the disk's time to write and sync as many pages", f"{median_ms(syncs)} ms"


def _syncs(file: Path, pause: float) -> list[float]:
    """What a move asks of the disk: a logged page each for game, journal and outbox, and one sync."""
    pages, times = bytes(3 * 4120), []
    descriptor = os.open(file, os.O_WRONLY | os.O_CREAT)
    for index in range(_CALLS):
        if pause:
            time.sleep(pause)
        began = time.perf_counter()
        os.pwrite(descriptor, pages, index * len(pages))
        os.fdatasync(descriptor)
        times.append(time.perf_counter() - began)
    os.close(descriptor)
    return times
