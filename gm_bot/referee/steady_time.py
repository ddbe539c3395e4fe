"""Time for clocks. It reads like the system's, but runs on the monotonic clock, which nobody can set."""

import time

_SMALLEST_STEP = 2.0  # seconds


class SteadyTime:
    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> float:
        return time.monotonic() + self._offset

    def follow_system_clock(self) -> float:
        """Jump to the system's time if that has been set, and say by how much. Every stored moment must follow."""
        step = time.time() - self.now()
        if abs(step) < _SMALLEST_STEP:
            return 0.0
        self._offset += step
        return step
