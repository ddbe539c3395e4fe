"""Internal: worker processes in which computers think and games are reviewed, so that no table waits for them."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection

from gm_bot.problem import where_raised
from gm_bot.referee.play.computers import Thought
from gm_bot.review.study import LONGEST_SECONDS, Study

log = logging.getLogger(__name__)
_MOST_WORKERS = 4
_LONGEST_THOUGHT_SECONDS = 30  # far more than any search's budget takes, even on a busy machine


class Thinkers:
    """Each worker starts when a thought needs it, and has a thread that waits for its answers.

    A `ProcessPoolExecutor` can neither kill one worker, nor let the program end while one hangs.
    """

    def __init__(self, most: int = _MOST_WORKERS) -> None:
        self.on_done: Callable[[], object] = lambda: None  # called from another thread
        self._threads = ThreadPoolExecutor(max(1, min(most, (os.cpu_count() or 1) - 1)))
        self._workers: dict[int, _Worker] = {}  # by thread
        self._hiring = threading.Lock()
        self._is_closed = False

    def submit(self, thought: Thought) -> Future[str]:
        """The future fails with `TimeoutError` if the worker hung, and with another error if it died or raised."""
        future = self._threads.submit(self._think, thought)
        future.add_done_callback(lambda _future: self.on_done())
        return future

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        with self._hiring:
            self._is_closed = True
            for worker in self._workers.values():
                worker.process.kill()

    def _think(self, thought: Thought) -> str:
        worker, player = self._own_worker(), f"the {thought.player} player of {thought.game.name}"
        try:
            command, fault = worker.ask(thought, _LONGEST_THOUGHT_SECONDS)
        except (EOFError, OSError):
            with self._hiring:
                self._workers.pop(threading.get_ident()).end()
            if worker.has_hung:
                seconds = _LONGEST_THOUGHT_SECONDS
                log.warning("A worker process hung for %g s on %s, so it is killed and replaced", seconds, player)
                raise TimeoutError from None
            if not self._is_closed:
                log.warning("A worker process has died, so it is replaced")
            raise BrokenExecutor from None
        if fault:
            log.warning("In a worker process, %s failed: %s", player, fault)
            raise RuntimeError(fault)
        return command

    def _own_worker(self) -> "_Worker":
        with self._hiring:
            if self._is_closed:
                raise BrokenExecutor
            if threading.get_ident() not in self._workers:
                self._workers[threading.get_ident()] = _Worker()
            return self._workers[threading.get_ident()]


class Reviewer(Thinkers):
    """One more worker, so that no computer's move queues behind a review. It lasts for only one."""

    def __init__(self) -> None:
        super().__init__(most=1)

    def review(self, study: Study, on_progress: Callable[[float], None]) -> Future[str]:
        return self._threads.submit(self._study, study, on_progress)

    def _study(self, study: Study, on_progress: Callable[[float], None]) -> str:
        worker = self._own_worker()
        try:
            review, fault = worker.ask(study, 2 * LONGEST_SECONDS, on_progress)
        finally:
            with self._hiring:
                self._workers.pop(threading.get_ident()).end()
        if fault:
            log.warning("In a worker process, the review of game %d failed: %s", study.record.id, fault)
            raise RuntimeError(fault)
        return review


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")  # not forked, so that it has no copy of any game's secrets
        self._pipe, its_end = context.Pipe()
        self.process = context.Process(target=_work, args=(its_end,))
        self.has_hung = False
        with its_end:
            self.process.start()

    def ask(
        self, job: Thought | Study, seconds: float, on_progress: Callable[[float], None] = lambda _share: None
    ) -> tuple[str, str]:
        """An answer, or else a fault. Killing the worker at the deadline ends the wait, in sending as in receiving."""
        deadline = threading.Timer(seconds, self._give_up)
        deadline.start()
        try:
            self._pipe.send(job)
            while isinstance(news := self._pipe.recv(), float):
                on_progress(news)
        finally:
            deadline.cancel()
        answer, fault = news
        return answer, fault

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def _give_up(self) -> None:
        self.has_hung = True
        self.process.kill()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(AttributeError, OSError):  # not every system has it
        os.nice(10)
    threading.Thread(target=_end_with_the_bot, daemon=True).start()
    with suppress(EOFError, OSError):  # the bot has gone
        while True:
            pipe.send(_outcome(pipe.recv(), pipe))


def _outcome(job: Thought | Study, pipe: Connection) -> tuple[str, str]:
    try:
        return job.run(pipe.send) if isinstance(job, Study) else job.run(), ""
    except Exception as error:
        return "", where_raised(error)


def _end_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
