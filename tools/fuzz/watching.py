"""What counts as a finding, whichever way the input came."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_MOST_SECONDS = 2  # of processor for one input, with the fuzzer's own tracing
_LINE_BYTES = 512


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


@contextmanager
def watching(world: Any) -> Iterator[None]:
    """Raises AssertionError if the block logs a fault, is slow, or has the bot send a line that IRC cannot carry."""
    log, errors, began = logging.getLogger("gm_bot"), _Errors(), time.process_time()
    for kept in (world.sent, world.said, *(user.private for user in world.users)):
        kept.clear()
    log.addHandler(errors)
    try:
        yield
    finally:
        log.removeHandler(errors)
    assert not errors.messages, errors.messages[0]
    assert time.process_time() - began < _MOST_SECONDS, "an input took too long"
    for line in world.sent:
        line = line.partition(" ")[2] if line.startswith("@") else line
        command = line.partition(" ")[0]
        assert not set(line) & set("\r\n\0"), f"a {command} holds CR, LF or NUL"
        assert len(line.encode()) + 2 <= _LINE_BYTES, f"a {command} is too long"
