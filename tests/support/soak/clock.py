"""Makes the bot's time run fast, so that real deadlines pass in a short run, and lets its system clock be set."""

import mmap
import selectors
import struct
import time

from gm_bot.irc.sign_ons import SignOns

SPEED = 20  # of the bot's seconds to a real one
_OFFSET = struct.Struct("d")


class FastClock:
    def __init__(self, folder, sabotage=None):
        self._path, self._sabotage, self._offset = folder / "clock", sabotage, 0
        self._began = time.monotonic(), time.time()
        self._path.write_bytes(_OFFSET.pack(0))

    def step(self, seconds):
        """Set the system clock, and leave the monotonic one alone."""
        self._offset += seconds
        with self._path.open("r+b") as file:
            file.write(_OFFSET.pack(self._offset))

    def install(self):
        """Call it in the bot's process."""
        true_monotonic, (began, date) = time.monotonic, self._began
        with self._path.open("rb") as file:
            offset = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

        def elapsed():
            return SPEED * (true_monotonic() - began)

        class Selector(selectors.DefaultSelector):
            def select(self, timeout=None):
                return super().select(timeout and timeout / SPEED)

        def report(sign_ons, person, stamp, _clock_error):
            """The server's clock is not fast, so by it each connection would seem to have begun during a kill."""
            true_report(sign_ons, person, stamp and date + SPEED * (stamp - date), _OFFSET.unpack(offset)[0])

        true_report, SignOns._report = SignOns._report, report
        time.monotonic = lambda: began + elapsed()
        time.time = lambda: date + elapsed() + _OFFSET.unpack(offset)[0]
        selectors.DefaultSelector = Selector
        if self._sabotage:
            self._sabotage()
