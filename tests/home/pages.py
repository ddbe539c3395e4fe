"""A `World` with its pages served on loopback, and the phones that use them."""

import asyncio
import json
import re
from functools import partial
from random import Random

from aiohttp import DummyCookieJar
from aiohttp.test_utils import TestClient, TestServer

from gm_bot.api._text import fill_names
from gm_bot.engine.players import player_named
from gm_bot.notices.webpush import WebPush
from gm_bot.web.server import WebServer
from tests.home.push_service import PushService
from tests.support.frozen import real_monotonic


def token_in(text):
    return re.findall(r"/login#(\w+)", text)[-1]


class _Loop(asyncio.SelectorEventLoop):
    """Its own timers run while the bot's clock is frozen."""

    def time(self):
        return real_monotonic()


class Pages:
    def __init__(self, make_world, web=None, notify=None, **settings):
        self._runner, self.push_service, self._client = asyncio.Runner(loop_factory=_Loop), PushService(), None
        self.run = self._runner.run
        self.run(self.push_service.server.start_server())
        notify = {"push_services": [self.push_service.address], **(notify or {})}
        self.world = make_world(web={"enabled": True, **(web or {})}, sections={"notify": notify}, **settings)
        self._serve()

    def restart(self, after=0):
        self._stop()
        self.world.restart(after)
        self._serve()

    def close(self):
        self._stop()
        self.run(self.push_service.server.close())
        self._runner.close()

    def fetch(self, path, body=None, **headers):
        """The response, with its body read as `.content_text`."""

        async def request():
            response = await self._client.request("GET" if body is None else "POST", path, json=body, headers=headers)
            response.content_text = await response.text()
            self.world.settle()
            return response

        return self.run(request())

    def call(self, path, body=None, key=None, **headers):
        response = self.fetch(path, body, **headers, **({"Authorization": f"Bearer {key}"} if key else {}))
        return response.status, json.loads(response.content_text)

    def sign_in(self, text, **more):
        """By the last link in the text."""
        status, answer = self.call("/api/login", {"token": token_in(text), **more})
        assert status == 200, answer
        return Phone(self, **answer)

    def invited(self, inviter, name):
        return self.sign_in(inviter.send(f"invite {name} web"))

    def stream(self, path, key):
        """Returns a function that gives the events that have come since it was last called."""
        response = self.run(self._open(path, key))

        async def news():
            self.server.tick()
            await asyncio.sleep(0)
            feeds = [feed for each in self._feeds for by_viewer in each._feeds.values() for feed in by_viewer.values()]
            await asyncio.gather(*(feed._refresh for feed in feeds if feed._refresh))
            await self._client.get("/healthz")  # by when what was written before it has arrived
            return response.content.read_nowait().decode().replace(": still here\n\n", "")

        return lambda: self.run(news())

    def inside(self, action):
        """For what may start a task, as a change does while a stream is open."""

        async def act():
            return action()

        return self.run(act())

    def deliver(self):
        """Let each pushed notice arrive, or be given up."""

        async def wait():
            await asyncio.sleep(0)
            await asyncio.gather(*self._web_push._pending)

        self.run(wait())

    async def _open(self, path, key):
        return await self._client.get(path, headers={"Authorization": f"Bearer {key}"})

    def _serve(self):
        bot = self.world.bot
        self.server = WebServer(bot.site)
        self._feeds = [self.server._seat_feeds, self.server._home.feeds]
        self._web_push = WebPush(lambda: bot.settings, bot.site.push_keys, bot.notices.unsubscribe)
        bot.notices.push_to_browser = partial(self._runner.get_loop().call_soon, self._web_push.push)
        bot.also_ticking.append(self.server.front_end.tick)

        async def start():
            server = TestServer(self.server.application, host="127.0.0.1")
            self._client = TestClient(server, cookie_jar=DummyCookieJar())
            await self._client.start_server()

        self.run(start())

    def _stop(self):
        self._web_push.close()
        self.run(self._client.close())


class Phone:
    def __init__(self, pages, name, key, code):
        self.pages, self.name, self.key, self.code = pages, name, key, code

    def call(self, path, body=None):
        return self.pages.call(path, body, self.key)

    def send(self, text, **more):
        return "\n".join(self.call("/api/me/commands", {"text": text, **more})[1]["lines"])

    @property
    def is_signed_in(self):
        return self.call("/api/me")[0] == 200

    @property
    def games(self):
        return {each["id"]: each for each in self.call("/api/me")[1]["games"]}

    @property
    def home(self):
        """The HTML that the home page is sent."""
        self.pages.world.clock.tick(1)
        return self.pages.stream("/home/events", self.key)()

    def subscribe(self, device=None):
        subscription = self.pages.push_service.subscription(device or self.name, self.call("/home/push")[1]["key"])
        assert self.call("/home/push", subscription)[0] == 200


def advised(table, seat):
    """What the computer would do in that seat."""
    text = player_named(table.rules, "cpu")(table.match.view(seat), table.prompts_of(seat)[0], Random(0))
    return fill_names(text, table.record.name_of)


def play_out(table, players, before_each=lambda _seat: None):
    """`players` are phones and people on IRC, by name."""
    while table.prompts:
        seat = next(iter(table.prompts.values())).seat
        if before_each(seat) == "stop":
            return
        player, entries = players[table.record.name_of(seat)], table.record.entries
        for _ in range(2):  # a move may want confirming
            answer = table.record.entries == entries and player.send(f"game {table.record.id} {advised(table, seat)}")
        assert table.record.entries > entries, answer
