"""Tables of six and a hostile spectator, at default settings, on a server that you run on loopback.

`python -m benchmarks.network PORT [op] [--tables N] [--rounds N]` prints its figures as JSON. It fails if a game does
not finish, the bot is dropped, an order or a turn is lost, or a private line goes astray.
"""

import argparse
import itertools
import json
import re
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store
from tests.support.bot import Bot
from tests.support.client import Client

_SEATS = 6
_LONGEST_SECONDS = 270  # for each round of each table
_FAULTS = ("times dropped", "time-outs", "private lines astray")
_PESTERING = ("start; leave; start; leave; start; leave", "help; rules cities; games", "history 20; tables", "xyzzy")


def play(client: Any, rng: Random, counts: Counter[str], stop: threading.Event) -> None:
    """Answers each prompt in 2 to 8 seconds, and again only if warned that nothing has come."""
    read = 0
    while not stop.wait(0.2):
        news, read = " ".join(client.private[read:]), len(client.private)
        is_asked = re.search(r"Round \d+/\d+[ (a-z)]*: cash", news)
        if is_asked or "left to" in news:
            counts["orders" if is_asked else "orders sent again after a warning"] += 1
            stop.wait(rng.uniform(2, 8))
            client.say(client.bot, "buy 0; done")


def pester(client: Any, channel: str, stop: threading.Event) -> None:
    for number, text in enumerate(itertools.cycle(_PESTERING)):
        if stop.wait(2):
            return
        client.say(*((channel, f"!{text}") if number % 3 else (client.bot, text)))


def codes_of(client: Any) -> set[str]:
    return set(re.findall(r"rejoin \w{10}", " ".join(client.private)))


def astray(players: list[Any], spectator: Any) -> int:
    """Each person has one code of their own, and only players are told their cash."""
    codes = [codes_of(each) for each in [*players, spectator]]
    shared = sum(map(len, codes)) - len(set().union(*codes))
    overheard = re.findall(r": cash \d", " ".join(spectator.private + spectator.public))
    published = re.findall(r"rejoin \w{10}", " ".join(spectator.public))
    return sum(len(own) > 1 for own in codes) + shared + len(overheard) + len(published)


def measure(folder: Path, port: int, is_op: bool, tables: int, rounds: int) -> dict[str, object]:
    tag = "o" if is_op else "u"
    channel, stop, counts = f"#club{tag}", threading.Event(), Counter[str]()
    bot = Bot(folder, port, [channel], paced=True, irc__nick=f"gm{tag}")
    try:
        if is_op:
            bot.start()
        clients = []
        for number in range(tables * _SEATS + 1):
            clients.append(Client(port, f"{tag}p{number}", bot=f"gm{tag}").join(channel))
            time.sleep(1)  # Bahamut turns away those who join faster.
        *players, spectator = clients
        if not is_op:
            bot.start()
        for number, client in enumerate(players):
            threading.Thread(target=play, args=(client, Random(number), counts, stop), daemon=True).start()
        began = time.monotonic()
        for first in range(0, len(players), _SEATS):
            starter, *others = players[first : first + _SEATS]
            starter.say(channel, f"!start rounds={rounds} " + " ".join(each.nick for each in others))
            time.sleep(3)
        threading.Thread(target=pester, args=(spectator, channel, stop), daemon=True).start()
        while bot.log.count("is finished") < tables and time.monotonic() - began < _LONGEST_SECONDS * tables * rounds:
            time.sleep(2)
        with open_for_reading(bot.database) as connection:
            entries = [entry for game in range(1, tables + 1) for entry in Store(connection).journal(game)]
        actions = [entry.action for entry in entries if entry.action]
        return {
            "server": re.findall(r"^\S+ 004 \S+ \S+ (\S+)", spectator.everything(), re.MULTILINE)[0],
            "minutes": round((time.monotonic() - began) / 60, 1),
            "games finished": bot.log.count("is finished"),
            "times dropped": bot.log.count("Trying again"),
            "time-outs": sum(action.kind == "timeout" for action in actions),
            **counts,
            "orders saved": sum(action.name == "Done" for action in actions),
            "players given a code": sum(bool(codes_of(each)) for each in players),
            "private lines astray": astray(players, spectator),
            "log": sorted({line.split(" ", 2)[2] for line in bot.log.splitlines() if re.search("WARN|ERROR", line)}),
        }
    finally:
        stop.set()
        bot.kill()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("port", type=int)
    parser.add_argument("rank", nargs="?", choices=["op"], help="the bot joins first, and so is the channel's operator")
    parser.add_argument("--tables", type=int, default=2, choices=range(1, 4))
    parser.add_argument("--rounds", type=int, default=10, choices=range(1, 13))
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        figures = measure(Path(scratch), asked.port, asked.rank == "op", asked.tables, asked.rounds)
    print(json.dumps(figures))
    players = asked.tables * _SEATS
    wanted = {"games finished": asked.tables, "orders saved": players * asked.rounds, "players given a code": players}
    return any(figures[name] != value for name, value in (wanted | dict.fromkeys(_FAULTS, 0)).items())


if __name__ == "__main__":
    sys.exit(main())
