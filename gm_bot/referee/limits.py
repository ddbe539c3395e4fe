"""Counts how often each sender does something."""

import time
from collections import deque
from collections.abc import Hashable

_MOST_SENDERS = 10_000


class RateLimit:
    """At most `count` events in any `seconds`, for each sender."""

    def __init__(self, count: int, seconds: float) -> None:
        self._count = count
        self._seconds = seconds
        self._events: dict[Hashable, deque[float]] = {}  # the sender heard from longest ago first

    def has_room(self, sender: Hashable, count: int | None = None) -> bool:
        events, cutoff = self._events.get(sender, deque()), time.monotonic() - self._seconds
        while events and events[0] <= cutoff:
            events.popleft()
        return len(events) < (self._count if count is None else count)

    def allow(self, sender: Hashable, count: int | None = None) -> bool:
        """Count one event if there is room for it. A `count` is for a limit that the settings can change."""
        if not self.has_room(sender, count):
            return False
        events = self._events[sender] = self._events.pop(sender, deque())
        events.append(time.monotonic())
        if len(self._events) > _MOST_SENDERS:
            del self._events[next(iter(self._events))]
        return True
