"""Internal: pushes notices to members' browsers, encrypted, in the background and within bounds."""

import asyncio
import json
import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from gm_bot.config import Settings
from gm_bot.notices.push_keys import PushKeys, is_known_service
from gm_bot.people.browsers import DAY, Subscription
from gm_bot.referee.storage import StorageError

log = logging.getLogger(__name__)
_WAITS = (0, 5, 60, 600)  # seconds before each try
_TIMEOUT_SECONDS = 10
_MOST_PENDING = 1000
_AT_ONCE = 4  # for each service, so that one that hangs holds up no other
_GONE = (404, 410)


class WebPush:
    """`on_gone` is told of a subscription that its service has ended."""

    def __init__(
        self, settings: Callable[[], Settings], keys: PushKeys, on_gone: Callable[[Subscription], None]
    ) -> None:
        self._settings = settings
        self._keys = keys
        self._on_gone = on_gone
        self._pending: set[asyncio.Task[None]] = set()
        self._turns: dict[str, asyncio.Semaphore] = {}

    def push(self, to: Subscription, text: str, game: int, is_wanted: Callable[[], bool]) -> None:
        """`is_wanted` is asked before each try, since a browser may be signed out meanwhile."""
        if len(self._pending) >= _MOST_PENDING:
            log.warning("A notice was dropped, since %d others are waiting for a push service", _MOST_PENDING)
            return
        task = asyncio.create_task(self._deliver(to, json.dumps({"text": text, "game": game}).encode(), is_wanted))
        self._pending.add(task)
        task.add_done_callback(self._pending.discard)

    def close(self) -> None:
        for task in self._pending:
            task.cancel()

    async def _deliver(self, to: Subscription, notice: bytes, is_wanted: Callable[[], bool]) -> None:
        host = urlsplit(to.endpoint).hostname or ""
        turns = self._turns.setdefault(".".join(host.split(".")[-2:]), asyncio.Semaphore(_AT_ONCE))
        for wait in _WAITS:
            await asyncio.sleep(wait)
            async with turns:
                if not (is_wanted() and is_known_service(to.endpoint, self._settings().notify)):
                    return
                answer = await self._post(to, notice)
            if isinstance(answer, int) and answer < 500 and answer != 429:
                break
        if answer in _GONE:
            self._on_gone(to)
        elif isinstance(answer, str) or answer >= 300:
            cause = answer if isinstance(answer, str) else f"it answered {answer}"
            log.warning("A notice did not reach the push service at %s: %s", host, cause)

    async def _post(self, to: Subscription, notice: bytes) -> int | str:
        """The status, or else what went wrong. Never the address, which is a secret."""
        import aiohttp  # large, and often not wanted

        await self._keys.load()
        headers = {"TTL": str(DAY), "Urgency": "high", "Content-Encoding": "aes128gcm"}
        try:
            headers |= self._keys.authorization(to.endpoint, self._settings().web.address or "")
            async with (
                aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS)) as session,
                session.post(
                    to.endpoint, data=self._keys.encrypted(to, notice), headers=headers, allow_redirects=False
                ) as response,
            ):
                return response.status
        except TimeoutError:
            return f"it gave no answer in {_TIMEOUT_SECONDS} seconds"
        except (aiohttp.ClientError, ValueError, StorageError) as error:
            return f"the request failed ({type(error).__name__})"
