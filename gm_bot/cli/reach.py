"""The part of `gm-bot check` that says which addresses players are given, and tries them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from urllib.parse import urlsplit
from uuid import uuid4

from gm_bot.config import Irc, Settings, Web
from gm_bot.config.addresses import is_this_machine
from gm_bot.problem import Problem
from gm_bot.referee.storage import StorageError
from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store
from gm_bot.web.site import MARK

_PATIENCE_SECONDS = 10
_UNDER_COMPOSE = "Under Compose, set LAN_ADDRESS and link .env to gm.env, as docs/operating.md shows."


async def faults_of_reach(settings: Settings, is_running: bool) -> list[str]:
    """Prints what is well or only worth a note, and returns what is not."""
    faults = [await _try_irc(settings.irc)]
    if settings.web.enabled:
        faults.append(await _try_pages(settings, is_running))
        _describe_links(settings.web)
    else:
        print("ok    The pages are off, so players are given no links.")
    return [fault for fault in faults if fault]


async def _try_irc(irc: Irc) -> str | None:
    if (server := irc.for_players) is None:
        print(
            "note  Players are not told where to connect, since irc.host may be for the bot alone. "
            'Set irc.public_url, as in "ircs://irc.example.org:6697".'
        )
    elif is_this_machine(server.host):
        print(f"note  Players are told to connect to {server}, which works only on this machine. {_UNDER_COMPOSE}")
    elif server == (irc.host, irc.port, irc.tls):
        print(f"ok    Players are told to connect to {server}, as the bot does.")
    else:
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                _, writer = await asyncio.open_connection(server.host, server.port, ssl=server.tls)
        except OSError as error:
            cure = f"Check irc.public_url. {_UNDER_COMPOSE}"
            return f"Players are told to connect to {server}, which does not answer ({_cause(error)}). {cure}"
        writer.transport.abort()
        print(f"ok    Players are told to connect to {server}, which answers.")
    return None


async def _try_pages(settings: Settings, is_running: bool) -> str | None:
    import aiohttp  # large, and often not wanted

    links = f"Links begin with {settings.web.address}"
    mark = _mark_of_the_running_bot(settings) if is_running else uuid4().hex
    if not mark:
        print(f"note  {links}, but the bot must be restarted before they can be tried.")
        return None
    async with nullcontext() if is_running else _standing_in(settings.web, mark):
        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_PATIENCE_SECONDS)) as session,
                session.get(f"{settings.web.address}/seat") as response,
            ):
                found = response.headers.get(MARK) if response.ok else None
                trouble = f"what answers there, with status {response.status}, is not this bot's page"
        except (aiohttp.ClientError, TimeoutError) as error:
            found, trouble = None, f"it does not answer ({_cause(error)})"
    if found == mark:
        print(f"ok    {links}, which answers, and leads to this very bot.")
    elif found:
        return f"{links}, but those are another bot's pages. Give each bot its own web.port and web.public_url."
    elif is_running:
        return f"{links}, but {trouble}. Check web.public_url and web.host, and any proxy or firewall."
    else:
        # "docker compose run" publishes no port, so this proves nothing yet.
        print(f"note  {links}, but {trouble}. Check again while the bot runs.")
    return None


def _describe_links(web: Web) -> None:
    if is_this_machine(urlsplit(web.address or "").hostname or ""):
        print(f"note  Those links open only on this machine. For others, set web.public_url. {_UNDER_COMPOSE}")
    if web.gives_secret_links:
        print(f"ok    A seat's link is {web.address_for_secrets}/seat#TOKEN.")


def _mark_of_the_running_bot(settings: Settings) -> str | None:
    with suppress(Problem, StorageError), open_for_reading(settings.database.path) as connection:
        return Store(connection).fact(MARK)
    return None


@asynccontextmanager
async def _standing_in(settings: Web, mark: str) -> AsyncIterator[None]:
    """Answers on the bot's port, so that the way to it can be tried before the bot runs."""
    from aiohttp import web

    from gm_bot.web.server import listening_socket

    async def answer(request: web.BaseRequest) -> web.Response:
        return web.Response(headers={MARK: mark}, status=200 if request.path == "/seat" else 404)

    with listening_socket(settings) as listener:
        print(f"ok    Web port {settings.port} is free.")
        runner = web.ServerRunner(web.Server(answer), shutdown_timeout=0.2)
        await runner.setup()
        await web.SockSite(runner, listener).start()
        try:
            yield
        finally:
            await runner.cleanup()


def _cause(error: Exception) -> str:
    return str(error) or f"nothing came in {_PATIENCE_SECONDS} s"
