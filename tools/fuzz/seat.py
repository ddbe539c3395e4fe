"""A request to any of the web server's routes, over loopback.

Its first four bytes choose the game, the seat, the route and the proof. Three lines follow: what fills the path's
blank, the query, and the body. A body that does not begin as JSON is sent as a command.
"""

import asyncio
import json
import re
import selectors
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from aiohttp import ClientTimeout, DummyCookieJar
from aiohttp.test_utils import TestClient, TestServer
from yarl import URL

from gm_bot.irc.message import decode
from gm_bot.web.door import PAGE_HEADER
from gm_bot.web.server import WebServer
from tools.fuzz import games, routes
from tools.fuzz.proofs import Proofs
from tools.fuzz.watching import watching

_TOKEN, _KEY, _COOKIE, _MADE_UP = _PROOFS = range(4)
_STAND_IN = re.compile(rb"\$(game|ended|prompt|link|invitation|code|browser)")
_AFTER_A_CHANGE = ("/api/seat", "/api/me")


class Target:
    def __init__(self, folder: Path, clock: Any) -> None:
        self._rooms = [games.Room(folder, clock, place) for place in range(len(games.GAMES))]
        self._clock = clock
        self._loop = asyncio.SelectorEventLoop(_Selector(clock.tick))
        self._clients = [self._loop.run_until_complete(_served(room)) for room in self._rooms]
        self._proofs = [Proofs(room) for room in self._rooms]
        self._routes = routes.routes_of(self._clients[0].app)
        self.unreached = set(map(str, self._routes))  # until one has answered with a 200
        self.latest = ""

    def seeds(self) -> Iterator[bytes]:
        for number, route in enumerate(self._routes):
            for at, sample in enumerate(route.samples()):
                proof = (_KEY, _COOKIE)[at % 2]
                places = range(len(self._rooms)) if sample.startswith("$ended\nreview") else [number + at]
                yield from (bytes([place, 0, number, proof]) + sample.encode("latin-1") for place in places)
        for path, proof in (("/api/seat/commands", _TOKEN), ("/api/me/commands", _KEY)):
            number = self._routes.index(routes.Route("POST", path))
            yield from (bytes([place, 0, number, proof]) + f"\n\n{text}".encode() for place, text in games.examples())
            yield bytes([0, 0, number, _MADE_UP]) + b"$gamex" + b"0" * 32 + b"\n\nstatus"

    def words(self) -> set[str]:
        return games.words() | routes.words() | {"\\ud800", "\\u0000", "\\n", "null", "[]", "{}", "NaN", "%ff", "&"}

    def run(self, data: bytes) -> None:
        place, choice, number, proof = data[:4].ljust(4, b"\0")
        place, route = place % len(self._rooms), self._routes[number % len(self._routes)]
        with watching(self._rooms[place].world):
            self._clock.tick(0.1)
            self._loop.run_until_complete(self._ask(place, choice, route, proof % len(_PROOFS), data[4:]))

    async def _ask(self, place: int, choice: int, route: routes.Route, proof: int, rest: bytes) -> None:
        """All of it runs in the loop, since a change to a table may wake a stream."""
        room, proofs, client = self._rooms[place], self._proofs[place], self._clients[place]
        room.go_on()
        seat = room.seat(choice)
        rest = _STAND_IN.sub(lambda found: getattr(proofs, found[1].decode())(seat).encode(), rest)
        name, query, body = [*rest.split(b"\n", 2), b"", b""][:3]
        body = room.with_legal_moves(body, seat)
        if not body.startswith((b"{", b"[")):
            body = json.dumps({"text": decode(body), "prompt": proofs.prompt(seat) or None}).encode()
        address, headers = route.address(name, query), _headers(proofs, seat, proof, name)
        self.latest = f"{room.table.record.game}, {room.table.match.turn}: {route.method} {address} {body!r}"
        if await _status(client, route, address, headers, body if route.method != "GET" else None) == 200:
            self.unreached.discard(str(route))
            for path in _AFTER_A_CHANGE if route.method != "GET" else ():
                if path == "/api/seat" or proof != _TOKEN:
                    address = URL(path).with_query(game=room.table.record.id)
                    await _status(client, routes.Route("GET", path), address, headers, None)
        room.world.bot.tick()
        room.world.settle()


class _Selector(selectors.DefaultSelector):
    """The clock is frozen, so it is moved on whenever the loop has nothing to do but wait for a timer."""

    def __init__(self, tick: Callable[[float], object]) -> None:
        super().__init__()
        self._tick = tick

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        events = super().select(timeout and 0.001)
        if timeout and not events:
            self._tick(min(timeout + 0.001, 0.05))
        return events


def _headers(proofs: Proofs, seat: int, proof: int, made_up: bytes) -> dict[str, str]:
    if proof == _COOKIE:
        return {PAGE_HEADER: "1", "Cookie": proofs.cookie(seat)}
    if proof == _MADE_UP:
        return {"Authorization": f"Bearer {''.join(filter(str.isprintable, decode(made_up)))}"}
    return {"Authorization": f"Bearer {proofs.token(seat) if proof == _TOKEN else proofs.key(seat)}"}


async def _served(room: games.Room) -> TestClient[Any, Any]:
    server = TestServer(WebServer(room.world.bot.site).application, host="127.0.0.1")
    client = TestClient(server, cookie_jar=DummyCookieJar(), timeout=ClientTimeout())
    await client.start_server()
    return client


async def _status(
    client: TestClient[Any, Any], route: routes.Route, address: URL, headers: dict[str, str], body: bytes | None
) -> int:
    url = client.make_url("/").join(address)
    async with client.session.request(route.method, url, data=body, headers=headers, allow_redirects=False) as response:
        assert response.status < 500, f"{route} gave {response.status}"
        if response.content_type == "text/event-stream":
            for _ in range(2):  # the first may only say that the server is there
                if not (await response.content.readuntil(b"\n\n")).startswith(b":"):
                    break
        elif response.content_type == "application/json":
            assert isinstance(await response.json(), dict), f"{route} gave JSON that is no object"
        else:
            await response.read()
        return response.status
