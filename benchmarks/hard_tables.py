"""Whether computers that think hard slow another table."""

import itertools
import os
import re
import time
from multiprocessing import Event, Process
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.caller import Caller
from benchmarks.figures import Figures, processor_seconds, ratio, resident_mb, spread_ms
from benchmarks.lines import PLAYERS
from benchmarks.watching import SavedGame
from tests.support.bot import Bot
from tests.support.programs import GM_BOT, wait_until
from tests.support.servers import Ngircd

_TABLES = 10
_TURNS = 3
_MOVES = 200
_PAUSE_SECONDS = 0.02


def measure(folder: Path) -> Figures:
    channels = [f"#t{number}" for number in range(_TABLES)]
    with Ngircd(folder) as server, Bot(folder, server.port, ["#table", *channels], program=GM_BOT) as bot:
        caller = Caller(server.port, "caller")
        caller.sit_down("#table")
        usual: list[float] = []
        beside: list[float] = []
        thought = elapsed = 0.0
        for turn in range(_TURNS):  # in turns, so that a noisy spell falls on both alike
            usual += _bids(caller)
            stop = Event()
            people = Process(target=_keep_playing, args=(server.port, bot.database, channels, turn, stop))
            people.start()
            time.sleep(4)  # for the games to open and the workers to start
            began, used = time.monotonic(), sum(map(processor_seconds, _workers(bot)))
            beside += _bids(caller)
            thought += sum(map(processor_seconds, _workers(bot))) - used
            elapsed += time.monotonic() - began
            stop.set()
            people.join()
            if people.exitcode:
                raise RuntimeError("the hard tables were not played")
            time.sleep(3)  # for the last thought to end
        memory = [resident_mb(pid, "VmHWM") for pid in _workers(bot)]
    yield "alone", spread_ms(usual)
    yield "beside ten hard tables", spread_ms(beside)
    yield "times the usual", ratio(beside, usual)
    yield "search workers: the cores that they kept busy", f"{thought / elapsed:.2f}"
    yield "search workers: the peak memory of each", ", ".join(f"{each} MB" for each in memory)


def _keep_playing(port: int, database: Path, channels: list[str], turn: int, stop: Any) -> None:
    """At each table one person, who answers almost at once, plays the hard computers."""
    os.nice(10)
    tables, rng = [], Random(turn)
    for channel, game in zip(channels, itertools.cycle(PLAYERS)):
        person = Caller(port, f"p{turn}{channel[1:]}")
        person.call(f"JOIN {channel}", " 366 ")
        heard = person.call(f"PRIVMSG gm :start {game} bots={PLAYERS[game] - 1} level=hard pace=daily", "Dice hash")
        tables.append((person, SavedGame(database, int(re.findall(r", game (\d+)", heard)[0]))))
    while not stop.wait(0.2):
        for person, saved in tables:
            seat = [seat.name for seat in saved.record().seats].index(person.nick)
            if text := saved.move_for(seat, rng):
                person.send(f"PRIVMSG gm :{text}")
    for person, _ in tables:
        person.send("PRIVMSG gm :abort")
    wait_until(lambda: not any(saved.record().is_live for _, saved in tables), "the games to end", pause=0.2)


def _bids(caller: Caller) -> list[float]:
    return [caller.time(*caller.next_bid(), after=_PAUSE_SECONDS) for _ in range(_MOVES)]


def _workers(bot: Any) -> list[int]:
    tasks = Path(f"/proc/{bot.process.pid}/task").glob("*/children")
    children = [int(pid) for task in tasks for pid in task.read_text().split()]
    return [pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]
