"""What keeps the web pages from harming the games or their readers."""

import asyncio
import errno
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from gm_bot.problem import where_raised
from gm_bot.referee.storage import StorageError
from gm_bot.web.door import PAGE_HEADER
from gm_bot.web.templating import render

log = logging.getLogger(__name__)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # a secret game's address is its key
    "Cache-Control": "no-cache",
}
_REST_PER_SECOND = 3
_MOST_WAITING = 250


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    if "Authorization" in request.headers or PAGE_HEADER in request.headers or request.method == "POST":
        response.headers["Cache-Control"] = "no-store"
    if request.path.endswith("/events"):
        response.headers["X-Time"] = f"{time.time():.3f}"  # the viewer's own clock may be wrong


@web.middleware
async def explain_errors(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPNotFound:
        *_, parent, last = request.rel_url.raw_path.split("/")
        tidy = last.rstrip(".,)") if last else parent and f"../{parent}"  # without what people and chat clients add
        if tidy and tidy != last:
            raise web.HTTPFound(f"./{tidy}?{request.rel_url.raw_query_string}".rstrip("?")) from None
        if request.path.startswith("/api/"):
            return web.json_response({"error": "There is no such game or tournament."}, status=404)
        root = "/".join([".."] * (request.path.count("/") - 1)) or "."
        return web.Response(text=render("missing.html", root=root), content_type="text/html", status=404)
    except web.HTTPException:
        raise
    except StorageError:
        raise busy("The database cannot be used just now.") from None
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENAMETOOLONG:  # aiohttp has looked for such a file
            raise web.HTTPNotFound from None
        log.error("A web page failed: %s", where_raised(error))
        return web.Response(text="This page failed. The operator's log says where.", status=500)


def busy(why: str) -> web.HTTPServiceUnavailable:
    return web.HTTPServiceUnavailable(text=f"{why} Try again in a moment.", headers={"Retry-After": "5"})


class TimeShare:
    """Pages are built on the games' own event loop, so they take turns, with a rest after each."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._rested_at = 0.0

    @asynccontextmanager
    async def turn(self, may_refuse: bool = True) -> AsyncIterator[None]:
        if may_refuse and self._waiting >= _MOST_WAITING:
            raise busy("Too many pages are being asked for.")
        self._waiting += 1
        try:
            async with self._turn:
                await asyncio.sleep(self._rested_at - time.monotonic())
                began = time.thread_time()
                try:
                    yield
                finally:
                    self._rested_at = time.monotonic() + _REST_PER_SECOND * (time.thread_time() - began)
        finally:
            self._waiting -= 1


class ConnectionGate(asyncio.Protocol):
    """Hands a connection to aiohttp if there is room for it, and turns it away at once if not."""

    def __init__(self, server: web.Server, most: int) -> None:
        self._server = server
        self._most = most

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        if len(self._server.connections) >= self._most:
            transport.write(b"HTTP/1.1 503 Too many connections\r\nRetry-After: 5\r\nContent-Length: 0\r\n\r\n")
            transport.close()
        else:
            handler = self._server()
            transport.set_protocol(handler)
            handler.connection_made(transport)
