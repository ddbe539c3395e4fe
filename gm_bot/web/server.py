"""The server: which route is where, and how many may connect."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from gm_bot.config import Web
from gm_bot.problem import Problem
from gm_bot.web import guards, metrics
from gm_bot.web.bodies import LARGEST_BODY
from gm_bot.web.feeds import Feeds
from gm_bot.web.front_end import WebFrontEnd
from gm_bot.web.home.routes import HOME_STATIC, HomeRoutes
from gm_bot.web.home.signing_in import SignInRoutes
from gm_bot.web.routes import PublicRoutes
from gm_bot.web.seat.routes import SeatRoutes
from gm_bot.web.site import MARK, Site
from gm_bot.web.tournaments import TournamentRoutes

log = logging.getLogger(__name__)
_IDLE_SECONDS = 15
_SPARE_CONNECTIONS = 100  # beyond the live pages, for everything else
_PROXIES_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


class WebServer:
    def __init__(self, site: Site) -> None:
        self._site = site
        time_share = guards.TimeShare()
        # Players' pages take their turns apart, so that they never wait behind spectators'.
        public_feeds, self._seat_feeds = Feeds(time_share), Feeds(guards.TimeShare())
        self.front_end = WebFrontEnd(site.reception, public_feeds, self._seat_feeds)
        self.metrics = metrics.registry_for(site, lambda: public_feeds.readers + self._players_reading)
        public, seat = PublicRoutes(site, time_share, public_feeds), SeatRoutes(site, self.front_end, self._seat_feeds)
        home = self._home = HomeRoutes(site, self.front_end, seat.commands)
        signing_in, tournaments = SignInRoutes(site), TournamentRoutes(site, time_share, public_feeds)
        self.application = web.Application(middlewares=[guards.explain_errors], client_max_size=LARGEST_BODY)
        self.application.on_response_prepare.extend([guards.add_headers, self._add_mark])
        self.application.add_routes(
            [
                web.get("/", public.index),
                web.get("/events", public.index_events, allow_head=False),
                web.get("/games/{id}", public.game),
                web.get("/games/{id}/events", public.events, allow_head=False),
                web.get("/games/{id}/record", public.record),
                web.get("/rules/{game}", public.rules),
                web.get("/standings/{game}", public.standings),
                web.get("/players/{name:[^/]+}", public.player),
                web.get("/api/games/{id}", public.game_json),
                web.get("/tournaments/{name}", tournaments.page),
                web.get("/tournaments/{name}/events", tournaments.events, allow_head=False),
                web.get("/tournaments/{name}/calendar.ics", tournaments.calendar),
                web.get("/api/tournaments/{name}", tournaments.json),
                web.get("/seat", seat.page),
                web.get("/seat/events", seat.events, allow_head=False),
                web.post("/seat/claim", seat.claim),
                web.post("/seat/preview", seat.preview),
                web.post("/seat/presence", seat.presence),
                web.get("/api/seat", seat.state),
                web.post("/api/seat/commands", seat.command),
                web.get("/login", signing_in.page),
                web.post("/login/look", signing_in.look),
                web.post("/api/login", signing_in.sign_in),
                web.get("/api/me", home.me),
                web.post("/api/me/commands", home.command),
                web.get("/home", home.page),
                web.get("/home/events", home.events, allow_head=False),
                web.get("/home/friends", home.friends),
                web.post("/home/qr", home.qr_code),
                web.post("/home/sign-out", home.sign_out),
                web.get("/home/push", home.push_key),
                web.post("/home/push", home.subscribe),
                web.get("/worker.js", home.worker),
                web.static("/home/static", HOME_STATIC),
                web.get("/healthz", self._health),
                web.get("/metrics", self._metrics),
                web.static("/static", Path(__file__).parent / "static"),
            ]
        )
        site.reception.front_ends.append(self.front_end)

    def tick(self) -> None:
        self.front_end.tick()
        self._home.tick()

    @property
    def _players_reading(self) -> int:
        return self._seat_feeds.readers + self._home.feeds.readers

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        settings = self._site.settings.web
        logging.getLogger("aiohttp.server").disabled = True  # it would log a traceback for each malformed request
        with listening_socket(settings) as listener:
            runner = web.AppRunner(
                self.application,
                access_log=None,
                handler_cancellation=True,
                shutdown_timeout=0.2,
                keepalive_timeout=_IDLE_SECONDS,
            )
            await runner.setup()
            assert runner.server is not None
            handlers = runner.server

            def gate() -> guards.ConnectionGate:
                players = 2 * self._players_reading  # a stream, and a connection for moves
                return guards.ConnectionGate(
                    handlers, self._site.settings.web.max_viewers + players + _SPARE_CONNECTIONS
                )

            server = await asyncio.get_running_loop().create_server(gate, sock=listener)
            log.info("Web pages at %s", settings.address)
            try:
                yield
            finally:
                server.close()
                await runner.cleanup()

    async def _add_mark(self, _request: web.Request, response: web.StreamResponse) -> None:
        response.headers[MARK] = self._site.mark

    async def _health(self, _request: web.Request) -> web.Response:
        if not self._site.chat.is_reachable:
            trouble = "is in none of its channels" if self._site.chat.online else "is off IRC"
            return web.Response(text=f"The bot {trouble}.\n", status=503)
        if not self._site.reception.is_writable:
            return web.Response(text="The bot cannot write its database.\n", status=503)
        return web.Response(text="ok\n")

    async def _metrics(self, request: web.Request) -> web.Response:
        if any(header in request.headers for header in _PROXIES_HEADERS):
            raise web.HTTPForbidden(text="The metrics are not served through a proxy. Ask the bot's own port.\n")
        return web.Response(body=generate_latest(self.metrics), headers={"Content-Type": CONTENT_TYPE_LATEST})


def listening_socket(settings: Web) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        place = f"{settings.host} port {settings.port}"
        raise Problem(f"Cannot serve the web pages on {place}: {error.strerror}. Set web.host and web.port.") from None
