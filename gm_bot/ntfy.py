"""Internal: pushes notices to the operator's ntfy server, in the background and within bounds."""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)
_WAITS = (0, 5, 60, 600)  # seconds before each try
_TIMEOUT_SECONDS = 10
_MOST_PENDING = 500
_AT_ONCE = 4


class Ntfy:
    def __init__(self, address: Callable[[], str]) -> None:
        self._address = address
        self._pending: set[asyncio.Task[None]] = set()
        self._turns = asyncio.Semaphore(_AT_ONCE)

    def push(self, topic: str, text: str) -> None:
        if self._address() and len(self._pending) < _MOST_PENDING:
            task = asyncio.create_task(self._deliver(f"{self._address().rstrip('/')}/{topic}", text))
            self._pending.add(task)
            task.add_done_callback(self._pending.discard)

    def close(self) -> None:
        for task in self._pending:
            task.cancel()

    async def _deliver(self, url: str, text: str) -> None:
        import aiohttp  # large, and often not wanted

        for wait in _WAITS:
            await asyncio.sleep(wait)
            try:
                async with (
                    self._turns,
                    aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_TIMEOUT_SECONDS)) as session,
                    session.post(
                        url, data=text.encode(), headers={"Title": "gm-bot"}, allow_redirects=False
                    ) as response,
                ):
                    if response.status < 300:
                        return
                    trouble = f"it answered {response.status}"
                    if response.status < 500 and response.status != 429:
                        break
            except (aiohttp.ClientError, TimeoutError) as error:
                trouble = type(error).__name__  # its message would hold the private topic
        log.warning("A notice did not reach the ntfy server: %s. Check notify.ntfy_url", trouble)
