"""Internal: pushes notices to the operator's ntfy server, in the background and within bounds."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from gm_bot.config import Notify

log = logging.getLogger(__name__)
_WAITS = (0, 5, 60, 600)  # seconds before each try
_REFILL_SECONDS = 6  # A stock server takes 60 requests at once, and then one every five seconds.
_MOST_QUEUED_SECONDS = 3600
_TIMEOUT_SECONDS = 10
_MOST_PENDING = 500
_AT_ONCE = 4


@dataclass(frozen=True)
class _Trouble:
    cause: str  # with its cure, and never with the topic, which is a secret
    may_pass: bool = True


_TOO_FAST = _Trouble("the server limits how fast the bot may send. Give it an account with a higher limit")
_NEEDS_A_LOGIN = _Trouble("the server wants a login that may write to gm-* topics. Set notify.ntfy_token", False)
_BY_CODE = {
    40101: _Trouble("the server refused the access token. Check notify.ntfy_token", False),
    40301: _NEEDS_A_LOGIN,
    42901: _TOO_FAST,
    42904: _Trouble("the server has as many topics as it allows. Raise its global-topic-limit"),
    42908: _Trouble(
        "the bot has used up the server's daily quota of messages. Set notify.ntfy_token to that of an account "
        "with a higher one, or run a server of your own"
    ),
    42909: _Trouble("the server has refused the access token too often. Check notify.ntfy_token", False),
}


class Ntfy:
    def __init__(self, settings: Callable[[], Notify]) -> None:
        self._settings = settings
        self._pending: set[asyncio.Task[None]] = set()
        self._turns = asyncio.Semaphore(_AT_ONCE)

    def push(self, topic: str, text: str) -> None:
        if len(self._pending) >= _MOST_PENDING:
            log.warning("A notice was dropped, since %d others are waiting for the ntfy server", _MOST_PENDING)
        elif self._settings().ntfy_url:
            task = asyncio.create_task(self._deliver(topic, text))
            self._pending.add(task)
            task.add_done_callback(self._pending.discard)

    def close(self) -> None:
        for task in self._pending:
            task.cancel()

    async def _deliver(self, topic: str, text: str) -> None:
        queued_until = time.monotonic() + _MOST_QUEUED_SECONDS
        for wait in _WAITS:
            await asyncio.sleep(wait)
            async with self._turns:
                # It keeps its turn meanwhile, so that the others queue behind it and use up none of their tries.
                while (trouble := await self._post(topic, text)) is _TOO_FAST and time.monotonic() < queued_until:
                    await asyncio.sleep(_REFILL_SECONDS)
            if trouble is None or not trouble.may_pass:
                break
        if trouble:
            log.warning("A notice did not reach the ntfy server: %s", trouble.cause)

    async def _post(self, topic: str, text: str) -> _Trouble | None:
        import aiohttp  # large, and often not wanted

        settings, headers = self._settings(), {"Title": "gm-bot"}
        if not settings.ntfy_url:  # A reload has turned notices off.
            return None
        if settings.ntfy_token:
            headers["Authorization"] = f"Bearer {settings.ntfy_token.get_secret_value()}"
        url = f"{settings.ntfy_url.rstrip('/')}/{topic}"
        try:
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS)) as session,
                session.post(url, data=text.encode(), headers=headers, allow_redirects=False) as response,
            ):
                if response.status < 300:
                    return None
                with suppress(aiohttp.ClientError, ValueError, LookupError, TypeError):  # A proxy may have answered.
                    return _BY_CODE[(await response.json())["code"]]
                return _trouble_with(response.status)
        except aiohttp.ClientSSLError:
            return _Trouble("the TLS handshake failed, or its certificate is not trusted. Check notify.ntfy_url")
        except aiohttp.ClientConnectorError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
            return _Trouble(f"the bot cannot connect ({cause}). Check notify.ntfy_url, and that the server is up")
        except TimeoutError:
            return _Trouble(f"it gave no answer in {_TIMEOUT_SECONDS} seconds")
        except (aiohttp.ClientError, ValueError) as error:  # Its message would hold the topic.
            return _Trouble(f"the request failed ({type(error).__name__})")


def _trouble_with(status: int) -> _Trouble:
    if status in (401, 403):
        return _NEEDS_A_LOGIN
    if status == 429:
        return _Trouble("it answered 429, so the bot has reached one of its limits")
    if status >= 500:
        return _Trouble(f"it answered {status}, a fault on its own side")
    return _Trouble(f"it answered {status}. Check notify.ntfy_url", may_pass=False)
