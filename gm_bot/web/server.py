"""The routes, and the server that answers them."""

import asyncio
import hmac
import json
import logging
import re
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from gm_bot.config import Web
from gm_bot.host import audit
from gm_bot.host.club import Club
from gm_bot.host.table import Table
from gm_bot.problem import Problem
from gm_bot.web import guards, metrics, pages
from gm_bot.web.feeds import Feeds

log = logging.getLogger(__name__)
_SLOW_READER_SECONDS = 20
_IDLE_SECONDS = 15
_SPARE_CONNECTIONS = 100  # beyond the live pages, for everything else


class _Routes:
    def __init__(self, club: Club, connections: Callable[[], int]) -> None:
        self._club = club
        self._time_share = guards.TimeShare()
        self._feeds = Feeds(club, self._time_share)
        self._metrics = metrics.registry_for(club, self._feeds, connections)

    async def index(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            return web.Response(text=pages.index(self._club, _number(request, "before")), content_type="text/html")

    async def game(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            page = pages.game_page(self._club, self._table(request), _number(request, "step"))
        if page is None:
            raise web.HTTPNotFound
        return web.Response(text=page, content_type="text/html")

    async def game_json(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            return web.json_response(pages.game_json(self._club, self._table(request)))

    async def record(self, request: web.Request) -> web.Response:
        async with self._time_share.turn():
            record = self._table(request).record
            if not record.is_over:
                raise web.HTTPNotFound
            text = json.dumps(audit.export(record, self._club.storage.journal(record.id)).model_dump(mode="json"))
        return web.json_response(
            text=text, headers={"Content-Disposition": f'attachment; filename="game-{record.id}.json"'}
        )

    async def events(self, request: web.Request) -> web.StreamResponse:
        async with self._time_share.turn():
            table = self._table(request)
        if self._feeds.readers >= self._club.settings.web.max_viewers:
            raise guards.busy("Too many live pages are open.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        with self._feeds.reading(table) as events, suppress(ConnectionError):
            await response.prepare(request)
            try:
                async for event in events:
                    if not _may_show(request, table):  # its channel has turned secret
                        break
                    async with asyncio.timeout(_SLOW_READER_SECONDS):
                        await response.write(event)
            except TimeoutError:
                if request.transport:
                    request.transport.abort()
        return response

    async def health(self, _request: web.Request) -> web.Response:
        if not self._club.network.online:
            return web.Response(text="The bot is off IRC.\n", status=503)
        if not self._club.tables.writable:
            return web.Response(text="The bot cannot write its database.\n", status=503)
        return web.Response(text="ok\n")

    async def metrics(self, _request: web.Request) -> web.Response:
        return web.Response(body=generate_latest(self._metrics), headers={"Content-Type": CONTENT_TYPE_LATEST})

    def _table(self, request: web.Request) -> Table:
        """A secret game without its key looks just like no game at all."""
        slug = re.fullmatch(r"([0-9]{1,18})(?:-[0-9a-f]+)?", request.match_info["id"])
        if slug is None:
            raise web.HTTPNotFound
        tables, game_id = self._club.tables, int(slug[1])
        table = next((each for each in tables if each.record.id == game_id), None)
        if table is None and (stored := self._club.storage.table(game_id)):
            table = tables.revive(stored)
        if table is None or table.record.phase in ("open", "lapsed") or not _may_show(request, table):
            raise web.HTTPNotFound
        return table


def _may_show(request: web.Request, table: Table) -> bool:
    key = request.match_info["id"].partition("-")[2]
    return not table.record.secret or hmac.compare_digest(key, table.record.page_key)


def _number(request: web.Request, name: str) -> int | None:
    if name not in request.query:
        return None
    if not re.fullmatch("[0-9]{1,18}", request.query[name]):
        raise web.HTTPBadRequest(text=f'"{name}" takes a whole number.')
    return int(request.query[name])


def application(club: Club, connections: Callable[[], int]) -> web.Application:
    routes, app = _Routes(club, connections), web.Application(middlewares=[guards.explain_errors])
    app.on_response_prepare.append(guards.add_headers)
    app.add_routes(
        [
            web.get("/", routes.index),
            web.get("/games/{id}", routes.game),
            web.get("/games/{id}/events", routes.events, allow_head=False),
            web.get("/games/{id}/record", routes.record),
            web.get("/api/games/{id}", routes.game_json),
            web.get("/healthz", routes.health),
            web.get("/metrics", routes.metrics),
            web.static("/static", Path(__file__).parent / "static"),
        ]
    )
    return app


def listening_socket(settings: Web) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        place = f"{settings.host} port {settings.port}"
        raise Problem(f"Cannot serve the web pages on {place}: {error.strerror}. Set web.host and web.port.") from None


@asynccontextmanager
async def serving(club: Club, connections: Callable[[], int]) -> AsyncIterator[None]:
    settings = club.settings.web
    logging.getLogger("aiohttp.server").disabled = True  # it would log a traceback for each malformed request
    with listening_socket(settings) as listener:
        runner = web.AppRunner(
            application(club, connections),
            access_log=None,
            handler_cancellation=True,
            shutdown_timeout=0.2,
            keepalive_timeout=_IDLE_SECONDS,
        )
        await runner.setup()
        assert runner.server is not None
        handlers, most = runner.server, settings.max_viewers + _SPARE_CONNECTIONS
        server = await asyncio.get_running_loop().create_server(lambda: guards.Doorman(handlers, most), sock=listener)
        log.info("Web pages at %s", settings.address)
        try:
            yield
        finally:
            server.close()
            await runner.cleanup()
