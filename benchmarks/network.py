"""Two tables of six and a hostile spectator, at default settings, on a server that you run on loopback.

`python -m benchmarks.network PORT [op]`; with "op" the bot is first in the channel, and so its operator.
"""

import itertools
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

_LONGEST_SECONDS = 5400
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


def measure(folder: Path, port: int, is_op: bool) -> dict[str, object]:
    tag = "o" if is_op else "u"
    channel, stop, counts = f"#club{tag}", threading.Event(), Counter[str]()
    bot = Bot(folder, port, [channel], paced=True, irc__nick=f"gm{tag}")
    try:
        if is_op:
            bot.start()
        clients = [Client(port, f"{tag}p{number}", bot=f"gm{tag}", wait=False) for number in range(13)]
        for client in clients:
            client.signed_on().join(channel)
            time.sleep(1)  # Bahamut turns away those who join faster.
        *players, spectator = clients
        if not is_op:
            bot.start()
        for number, client in enumerate(players):
            threading.Thread(target=play, args=(client, Random(number), counts, stop), daemon=True).start()
        began = time.monotonic()
        for first in (0, 6):
            players[first].say(channel, "!start " + " ".join(each.nick for each in players[first + 1 : first + 6]))
            time.sleep(3)
        threading.Thread(target=pester, args=(spectator, channel, stop), daemon=True).start()
        while bot.log.count("is finished") < 2 and time.monotonic() - began < _LONGEST_SECONDS:
            time.sleep(2)
        with open_for_reading(bot.database) as connection:
            actions = [entry.action for game in (1, 2) for entry in Store(connection).journal(game) if entry.action]
        codes = [re.findall(r"rejoin \w{10}", " ".join(each.private)) for each in players]
        return {
            "minutes": round((time.monotonic() - began) / 60, 1),
            "games finished": bot.log.count("is finished"),
            "times dropped": bot.log.count("Trying again"),
            "time-outs": sum(action.kind == "timeout" for action in actions),
            **counts,
            "orders saved": sum(action.name == "Done" for action in actions),
            "private lines astray": sum(len(set(own)) > 1 for own in codes)
            + len(re.findall(r": cash \d|rejoin \w{10}", " ".join(spectator.private + spectator.public))),
            "log": sorted({line.split(" ", 2)[2] for line in bot.log.splitlines() if re.search("WARN|ERROR", line)}),
        }
    finally:
        stop.set()
        bot.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(measure(Path(scratch), int(sys.argv[1]), sys.argv[2:] == ["op"]))
