"""The seat's routes over loopback, served from a `World`, so that a test can freeze, crash and restart the bot."""

import asyncio

from aiohttp.test_utils import TestClient, TestServer

from gm_bot.referee.seating.tokens import issue_token
from gm_bot.web.server import WebServer


class Seats:
    def __init__(self, world):
        self.world, self._tokens, self._served = world, {}, (None, None)

    def call(self, name, path="/api/seat", body=None, token=None):
        """The status and the JSON, by the link of that player at the latest table."""
        if self._served[0] is not self.world.bot:
            self._served = self.world.bot, WebServer(self.world.bot.site).application
            self._loop = asyncio.new_event_loop()
        headers = {"Authorization": f"Bearer {token or self._token(name)}"}
        answer = self._loop.run_until_complete(self._request(path, body, headers))
        self.world.settle()
        return answer

    def send(self, name, text, **more):
        return self.call(name, "/api/seat/commands", {"text": text, **more})

    def prompt(self, name, decision=""):
        return next(each for each in self.call(name)[1]["prompts"] if each["decision"].startswith(decision))

    async def _request(self, path, body, headers):
        async with (
            TestClient(TestServer(self._served[1], host="127.0.0.1")) as client,
            client.request("GET" if body is None else "POST", path, json=body, headers=headers) as response,
        ):
            return response.status, await response.json()

    def _token(self, name):
        table = self.world.table()
        if (table.record.id, name) not in self._tokens:
            with self.world.referee.keeper.change(table) as change:
                self._tokens[table.record.id, name] = issue_token(change, table.seat_named(name), voids_others=False)
        return self._tokens[table.record.id, name]
