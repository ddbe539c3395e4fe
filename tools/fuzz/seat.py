"""A request to the seat API over loopback. Its first three bytes choose the game, the seat, and what the rest is."""

import asyncio
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aiohttp.test_utils import TestClient, TestServer

from gm_bot.irc.message import decode
from gm_bot.referee.play.asking import prompt_id
from gm_bot.referee.seating.tokens import issue_token
from gm_bot.web.server import WebServer
from tools.fuzz import games
from tools.fuzz.watching import watching

_COMMANDS = "/api/seat/commands"
_RAW_BODY_PATHS = (_COMMANDS, "/seat/presence", "/seat/claim", "/seat/preview")
_TEXT, _PROMPT, _TOKEN = 4, 5, 6
_BODIES = (
    '{"text": "done", "prompt": "1-0"}',
    '{"text": "done", "request": "\\ud800"}',
    '{"text": "undo; status", "prompt": 1e999}',
    '{"text": "name \\ud800 \\u0000", "prompt": null}',
    '{"prompts": ["1-0", 2, {}], "in_view": true}',
    '{"token": "1x0123456789abcdef0123456789abcdef"}',
)


class Target:
    def __init__(self, folder: Path, clock: Any) -> None:
        self._rooms = [games.Room(folder, clock, place) for place in range(len(games.GAMES))]
        self._clock = clock
        self._loop = asyncio.new_event_loop()
        self._clients = [self._loop.run_until_complete(_served(room)) for room in self._rooms]
        self._tokens: dict[tuple[Any, int], str] = {}
        self.latest = ""

    def seeds(self) -> Iterator[bytes]:
        yield from (bytes([place, 0, _TEXT]) + text.encode() for place, text in games.examples())
        yield from (bytes([0, 0, kind]) + body.encode() for body in _BODIES for kind in range(len(_RAW_BODY_PATHS)))
        yield from (bytes([0, 0, _PROMPT]) + b"1-0", bytes([0, 0, _TOKEN]) + b"1x" + b"0" * 32)

    def words(self) -> set[str]:
        return games.words() | {"\\ud800", "\\u0000", "\\n", "null", "[]", "{}", '"text":', '"prompt":', "NaN"}

    def run(self, data: bytes) -> None:
        place, choice, kind = data[:3].ljust(3, b"\0")
        room, client = self._rooms[place % len(self._rooms)], self._clients[place % len(self._rooms)]
        with watching(room.world):
            self._clock.tick(0.1)
            room.go_on()
            seat = room.seat(choice)
            rest = room.with_legal_moves(data[3:], seat)
            token, path, body = self._request(room, seat, kind % 8 if kind % 8 <= _TOKEN else _TEXT, rest)
            self.latest = f"{room.table.record.game}, {room.table.match.turn}: {path} {body!r}"
            self._loop.run_until_complete(_check(client, token, path, body))
            room.world.settle()

    def close(self) -> None:
        for client in self._clients:
            self._loop.run_until_complete(client.close())
        self._loop.close()

    def _request(self, room: games.Room, seat: int, kind: int, rest: bytes) -> tuple[str, str, bytes]:
        table = room.table
        if (table, seat) not in self._tokens:
            with room.world.referee.keeper.change(table) as change:
                self._tokens[table, seat] = issue_token(change, seat, voids_others=False)
        token = self._tokens[table, seat]
        if kind < len(_RAW_BODY_PATHS):
            return token, _RAW_BODY_PATHS[kind], rest
        prompt = next((prompt_id(table, key) for key, each in table.prompts.items() if each.seat == seat), None)
        body = {"text": decode(rest), "prompt": prompt}
        if kind == _PROMPT:
            body["text"], body["prompt"] = decode(room.with_legal_moves(games.LEGAL_MOVE + b"\0", seat)), decode(rest)
        elif kind == _TOKEN:
            token = "".join(filter(str.isprintable, decode(rest)))  # what a header can carry
        return token, _COMMANDS, json.dumps(body).encode()


async def _served(room: games.Room) -> TestClient[Any, Any]:
    client = TestClient(TestServer(WebServer(room.world.bot.site).application, host="127.0.0.1"))
    await client.start_server()
    return client


async def _check(client: TestClient[Any, Any], token: str, path: str, body: bytes) -> None:
    headers = {"Authorization": f"Bearer {token}"}
    async with client.post(path, data=body, headers=headers) as response:
        assert response.status < 500, f"{path} gave {response.status}"
        is_changed = response.status == 200 and isinstance(await response.json(), dict)
    if is_changed:
        async with client.get("/api/seat", headers=headers) as response:
            assert response.status < 500, f"/api/seat gave {response.status}"
