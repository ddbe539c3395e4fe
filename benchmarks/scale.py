"""A large club, beside one with ten times its members and stored games, and then ten times its live tables too."""

import http.client
import selectors
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from benchmarks.caller import Caller
from benchmarks.figures import Figures, median_ms, ratio, resident_mb
from benchmarks.stored_club import CHANNEL, key_of, name_of, store_club
from tests.support.bot import Bot
from tests.support.programs import GM_BOT, free_port
from tests.support.servers import Ngircd

_MEMBERS, _GAMES, _TABLES = 500, 10_000, 50
_TIMES = 10
_MOVES = 2000
_SAMPLES = 60  # of each other thing
_SECONDS = 10
_REST = 4  # times as long as a page took, since the bot rests after each


class _Club:
    """A running bot, and the things that are timed on it. Each takes the number of its sample, and gives seconds."""

    def __init__(self, stack: ExitStack, folder: Path, times: int) -> None:
        folder.mkdir()
        self._stack, self._server, self._web_port = stack, stack.enter_context(Ngircd(folder)), free_port()
        self.games = _GAMES * times
        store_club(folder, self._server, _MEMBERS * times, self.games)
        settings = {"web__enabled": True, "web__port": self._web_port, "irc__admins": "one!*@*"}
        self.bot = Bot(folder, self._server.port, program=GM_BOT, **settings)
        stack.callback(self.bot.kill)
        self.callers: list[Caller] = []
        self.open_tables(_TABLES)
        self._one, self._two = self._caller("one"), self._caller("two")
        for caller in (self._one, self._two):
            caller.call(f"JOIN {CHANNEL}", " 366 ")

    def open_tables(self, total: int) -> None:
        self.bot.channels = [CHANNEL, *(f"#t{number}" for number in range(total))]
        self.bot.settings["irc__channels"] = ",".join(self.bot.channels)
        self.bot.restart()
        for number in range(len(self.callers), total):
            self.callers.append(self._caller(f"p{number}"))
            self.callers[-1].sit_down(f"#t{number}")

    def move(self, sample: int) -> float:
        caller = self.callers[sample % len(self.callers)]
        return caller.time(*caller.next_bid())

    def ask(self, command: str, expected: str) -> float:
        return self._one.time(f"PRIVMSG gm :{command}", expected)

    def get(self, path: str, sample: int, expected: str) -> float:
        """As a different member each time. A stream is timed to its first event."""
        with closing(http.client.HTTPConnection("127.0.0.1", self._web_port, timeout=60)) as connection:
            began, body = time.perf_counter(), b""
            connection.request("GET", path, headers={"Authorization": f"Bearer {key_of(sample)}"})
            with connection.getresponse() as response:
                while expected.encode() not in body:
                    if not (more := response.read1()) or response.status != 200:
                        raise ValueError(f'{path} gave status {response.status}, and no "{expected}"')
                    body += more
            seconds = time.perf_counter() - began
        time.sleep(_REST * seconds)
        return seconds

    def short_game(self) -> tuple[float, float]:
        """The seconds to start a rated game, and to end it."""
        start = self.ask("start two rounds=1", "Round 1/1")
        self.ask("buy 1; done", "you buy")
        self._two.call("PRIVMSG gm :buy 0", "you buy")
        end = self._two.time("PRIVMSG gm :done", "Ratings:")
        self._one.call("PRIVMSG gm :stats", " won ")  # which reads past the rest of this game's lines
        return start, end

    def _caller(self, nick: str) -> Caller:
        return self._stack.enter_context(closing(Caller(self._server.port, nick)))


_TIMED: dict[str, Callable[[_Club, int], float]] = {
    "GET /api/me": lambda club, n: club.get("/api/me", n, '"games"'),
    "a member's home page": lambda club, n: club.get("/home/events", n, name_of(n)),
    "whom a member could invite": lambda club, n: club.get(f"/home/friends?channel=%23{CHANNEL[1:]}", n, "member"),
    "the front page": lambda club, n: club.get("/", n, "</html>"),
    "the standings": lambda club, n: club.get("/standings/simcapitalism", n, name_of(0)[:-1]),
    "a player's page": lambda club, n: club.get(f"/players/{name_of(n)}", n, "</html>"),
    "top": lambda club, _: club.ask("top simcapitalism", "Best at"),
    "top all": lambda club, _: club.ask("top all", "Best over"),
    "stats": lambda club, n: club.ask(f"stats {name_of(n)}", "won 4 of 8"),
}


def measure(folder: Path) -> Figures:
    with ExitStack() as stack:
        clubs = large, larger = _Club(stack, folder / "large", 1), _Club(stack, folder / "larger", _TIMES)
        yield "members", f"{_MEMBERS:,}, and {_MEMBERS * _TIMES:,}"
        yield "stored games", f"{large.games:,}, and {larger.games:,}"
        yield "database", ", and ".join(f"{club.bot.database.stat().st_size / 1e6:.0f} MB" for club in clubs)
        yield f"a move, at {_TABLES} tables", _compared(*_moves(clubs))
        for name, timed in _TIMED.items():  # in turns, so that a noisy spell falls on both alike
            yield name, _compared(*zip(*([timed(club, n) for club in clubs] for n in range(_SAMPLES)), strict=True))
        games = [[club.short_game() for club in clubs] for _ in range(_SAMPLES)]
        for part, name in enumerate(("a game's start", "a game's end")):
            yield name, _compared([each[0][part] for each in games], [each[1][part] for each in games])
        yield "peak memory", ", and ".join(f"{resident_mb(club.bot.process.pid, 'VmHWM')} MB" for club in clubs)
        voids = [club.ask(f"admin void {club.games}", "void") for club in clubs]
        yield "voiding a recent game", ", and ".join(f"{each:.2f} s" for each in voids)
        starts = [max(_start_up(club.bot, club.callers[-1]) for _ in range(3)) for club in clubs]
        yield "from starting to a saved bid, worst of three", ", and ".join(f"{each} s" for each in starts)
        larger.open_tables(_TABLES * _TIMES)
        yield f"a move, with {_TABLES * _TIMES} tables in the larger club", _compared(*_moves(clubs))
        yield "  moves a second, with all of them moving", _throughput(larger.callers)
        yield "  peak memory", f"{resident_mb(larger.bot.process.pid, 'VmHWM')} MB"
        worst = max(_start_up(larger.bot, larger.callers[-1]) for _ in range(3))
        yield "  from starting to a saved bid, worst of three", f"{worst} s"


def _moves(clubs: Sequence[_Club]) -> list[list[float]]:
    times: list[list[float]] = [[] for _ in clubs]
    for first in range(0, _MOVES, 100):
        for club, each in zip(clubs, times, strict=True):
            each += map(club.move, range(first, first + 100))
    return times


def _compared(usual: Sequence[float], larger: Sequence[float]) -> str:
    return f"{median_ms(usual):.2f} ms, and {median_ms(larger):.2f} ms: {ratio(larger, usual)} times"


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
