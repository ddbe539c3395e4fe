"""Whether open pages slow the game that they show."""

import re
import selectors
import socket
import time
from contextlib import ExitStack
from multiprocessing import Event, Process, Value
from pathlib import Path
from typing import Any

from benchmarks.caller import Caller
from benchmarks.figures import Figures, ratio, spread_ms
from tests.support.bot import Bot
from tests.support.programs import free_port
from tests.support.servers import Ngircd

_PAGES = 200
_MOVES = 100


def measure(folder: Path) -> Figures:
    port, events = free_port(), Value("i", 0)
    times: dict[int, list[float]] = {0: [], _PAGES: []}
    with Ngircd(folder) as server, Bot(folder, server.port, web__enabled=True, web__port=port):
        ann, bob = Caller(server.port, "ann"), Caller(server.port, "bob")
        for caller in (ann, bob):
            caller.call("JOIN #table", " 366 ")
        for pages in [0, _PAGES] * 4:
            game = re.findall(r"/games/(\d+)", ann.call("PRIVMSG gm :start bob rounds=12", "Watch at"))[-1]
            opened, stop = Event(), Event()
            audience = Process(target=_watch, args=(port, game, pages, opened, stop, events))
            audience.start()
            opened.wait(60)
            times[pages] += _play(ann, bob)
            stop.set()
            audience.join()
            bob.call("PRIVMSG gm :resign confirm", "Game over")
    for pages, each in times.items():
        yield f"{pages} pages", spread_ms(each)
    yield "updates that the pages received", events.value
    yield "times that with no page", ratio(times[_PAGES], times[0])


def _play(ann: Caller, bob: Caller) -> list[float]:
    """Twenty moves a second, and a new round, which redraws every page, twice a second."""
    times = []
    for move in range(_MOVES):
        times.append(ann.time(f"PRIVMSG gm :buy {move % 2}", f"you buy {move % 2 or 'no'}"))
        if move % 10 == 9:
            ann.call("PRIVMSG gm :buy 0; done", "you buy no")
            bob.call("PRIVMSG gm :done", f"Round {move // 10 + 2}/12")
        time.sleep(0.05)
    return times


def _watch(port: int, game: str, pages: int, opened: Any, stop: Any, events: Any) -> None:
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for _ in range(pages):
            page = stack.enter_context(socket.create_connection(("127.0.0.1", port), 30))
            page.sendall(f"GET /games/{game}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            if b" 200 " not in page.recv(20):
                raise ConnectionError("a page was turned away")
            selector.register(page, selectors.EVENT_READ, page)
        opened.set()
        while not stop.is_set():
            for key, _ in selector.select(0.1):
                events.value += key.data.recv(1 << 20).count(b"\n\n")
