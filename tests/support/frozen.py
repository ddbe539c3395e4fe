"""A clock that moves only when a test moves it.

The bot asks the `time` module for the time, so only that is replaced. freezegun would search every loaded module at
each start, which takes longer than most tests.
"""

import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from unittest.mock import patch

real_monotonic = time.monotonic


class Clock:
    def __init__(self, moment):
        self.move_to(moment)

    def move_to(self, moment):
        """`moment` is a time in UTC, such as "2030-01-01 12:00"."""
        self._now = datetime.fromisoformat(moment).replace(tzinfo=UTC)

    def tick(self, seconds):
        self._now += timedelta(seconds=seconds)

    def time(self):
        return self._now.timestamp()


@contextmanager
def frozen(moment="2030-01-01"):
    clock, strftime = Clock(moment), time.strftime
    with patch.multiple(
        time,
        time=clock.time,
        monotonic=clock.time,
        perf_counter=clock.time,
        strftime=lambda pattern, when=None: strftime(pattern, when or time.gmtime(clock.time())),
    ):
        yield clock
