"""Internal: worker processes in which computer players think, so that no table waits for another's."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress

from gm_bot.referee.play.computers import Thought

log = logging.getLogger(__name__)
_MOST_WORKERS = 4


class Thinkers:
    """The workers start when the first thought needs them."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self.on_done: Callable[[], object] = lambda: None  # called from another thread

    def submit(self, thought: Thought) -> Future[str]:
        try:
            future = self._started().submit(thought.run)
        except BrokenExecutor:
            log.warning("A worker process has died, so the computers' workers are started afresh")
            self.close()
            future = self._started().submit(thought.run)
        future.add_done_callback(lambda _future: self.on_done())
        return future

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            workers = max(1, min(_MOST_WORKERS, (os.cpu_count() or 1) - 1))
            # Spawned, not forked, so that a worker has no copy of any game's secrets.
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _become_a_worker)
        return self._pool


def _become_a_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):  # not every system has it
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()


def _end_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
