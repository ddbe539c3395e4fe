"""How fast to send. A bucket is the ceiling, since some servers kill without warning; acknowledgements are the
brake, since others are slower than any setting assumes."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from gm_bot.chat.network import Parcel, Undelivered
from gm_bot.irc.families import Pace

_SMALLEST_WINDOW = 8  # lines: about half of what a stock InspIRCd lets wait
_LONGEST_RUN = 32
_LATE_SECONDS = 10  # a refusal from the target's own server may come after our server's answer to a later line
_NEXT_LINE_BYTES = 512 + 20  # and a PING behind it


class Bucket:
    def __init__(self, pace: Pace, now: float) -> None:
        self.pace = pace
        self._tokens = float(pace.burst)
        self._at = now

    def wait(self, now: float) -> float:
        """Seconds until a line may go."""
        self._tokens = min(self.pace.burst, self._tokens + (now - self._at) * self.pace.lines_per_second)
        self._at = now
        return max(0.0, (1 - 1e-6 - self._tokens) / self.pace.lines_per_second)

    @property
    def can_spare(self) -> bool:
        """Whether a line could go and still leave most of the burst for a round's prompts."""
        return self._tokens >= min(self.pace.burst, 1 + 0.6 * self.pace.burst) - 1e-6

    @property
    def is_overdrawn(self) -> bool:
        return self._tokens < -self.pace.burst

    def spend(self, lines: float) -> None:
        self._tokens -= lines


@dataclass(eq=False, slots=True)
class Sent:
    at: float
    size: int
    parcel: Parcel | None = None
    target: str = ""  # folded
    is_new_target: bool = False
    is_echoed: bool = False  # so it will bring an answer of its own
    token: str = ""  # of a PING
    then: Callable[[], None] | None = None


class Unacknowledged:
    """Lines that the server has not yet shown it has read. It reads in order, so an answer covers all before it."""

    def __init__(self, pace: Pace) -> None:
        self.keep_to(pace)
        self._lines: deque[Sent] = deque()
        self._presumed: deque[Sent] = deque(maxlen=_SMALLEST_WINDOW)  # settled only by the answer to a later line
        self._pings = 0
        self._run = 0  # of the last lines, how many in a row will bring no answer of their own
        self.read_until = 0.0  # all that the server had for us by this moment has been read

    def keep_to(self, pace: Pace) -> None:
        self._window, self._most_bytes = max(_SMALLEST_WINDOW, pace.burst), pace.most_unread_bytes

    @property
    def is_empty(self) -> bool:
        return not self._lines

    @property
    def is_full(self) -> bool:
        most = self._most_bytes
        is_too_long = (
            most is not None and bool(self._lines) and sum(line.size for line in self._lines) > most - _NEXT_LINE_BYTES
        )
        return is_too_long or len(self._lines) >= self._window

    @property
    def can_spare(self) -> bool:
        return len(self._lines) <= self._window // 2

    @property
    def parcels(self) -> list[Sent]:
        return [line for line in self._lines if line.parcel]

    def age(self, now: float) -> float:
        return now - self._lines[0].at if self._lines else 0.0

    def ping_age(self, now: float) -> float:
        """How long the oldest PING has gone unanswered."""
        return next((now - line.at for line in self._lines if line.token), 0.0)

    def has_ping_since(self, moment: float) -> bool:
        return any(line.token and line.at >= moment for line in self._lines)

    def add(self, line: Sent) -> None:
        self._lines.append(line)
        self._run = 0 if line.token or line.is_echoed else self._run + 1

    def ping(self, now: float, then: Callable[[], None] | None = None) -> str:
        self._pings += 1
        line = f"PING :gm{self._pings}"
        self.add(Sent(now, len(line) + 2, token=f"gm{self._pings}", then=then))
        return line

    def needs_ping(self) -> bool:
        """Whether enough lines that will bring no answer of their own have gone in a row."""
        unanswered = min(self._run, len(self._lines))
        return unanswered >= min(self._window // 2, _LONGEST_RUN) or (
            0 < unanswered == len(self._lines) and self.is_full
        )

    def is_left_hanging(self, now: float) -> bool:
        """Whether the last few lines have waited long enough for company to be worth a PING of their own."""
        if not self._lines:
            return False
        last, is_awaited = self._lines[-1], False
        for line in self._lines:
            if line.token:
                return False
            if line.parcel and line.parcel.is_awaited:
                is_awaited = True
        if is_awaited and not last.is_echoed:
            return True
        return now - last.at >= (5 if last.is_echoed else 1) - 1e-6

    def ponged(self, token: str, now: float) -> None:
        self._settle(lambda line: line.token == token != "", now)

    def echoed(self, target: str, now: float) -> None:
        if earlier := self._presumed_for(target, now):
            self._presumed.remove(earlier[0])
        else:
            self._settle(lambda line: line.parcel is not None and line.target == target, now)

    def suspects(self, target: str, now: float) -> list[Sent]:
        """An error names no line, so every open one to that target may be the one, and must go again."""
        return [line for line in self._lines if line.target == target != ""] or self._presumed_for(target, now)[-1:]

    def abandon(self) -> None:
        lines, self._lines = list(self._lines), deque()
        fail(lines, Undelivered.LINK_LOST)

    def _presumed_for(self, target: str, now: float) -> list[Sent]:
        return [
            line for line in self._presumed if line.parcel and line.target == target and now - line.at < _LATE_SECONDS
        ]

    def _settle(self, is_answered: Callable[[Sent], bool], now: float) -> None:
        count = next((index + 1 for index, line in enumerate(self._lines) if is_answered(line)), 0)
        for line in [self._lines.popleft() for _ in range(count)]:
            self.read_until = line.at
            if line.parcel:
                line.parcel.readable()
                line.parcel.delivered()
                if not is_answered(line):
                    line.at = now
                    self._presumed.append(line)
            if line.then:
                line.then()


def fail(lines: list[Sent], why: Undelivered) -> None:
    for line in lines:
        if line.parcel:
            parcel, line.parcel = line.parcel, None
            parcel.failed(why)
