"""How fast to send. A bucket is the ceiling, since some servers kill without warning; acknowledgements are the
brake, since others are slower than any setting assumes."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from gm_bot.host.network import Parcel, Undelivered

_SMALLEST_WINDOW = 8  # lines: about half of what a stock InspIRCd lets wait
_LONGEST_RUN = 32
_LATE_SECONDS = 10  # a refusal from the target's own server may come after our server's answer to a later line


class Bucket:
    def __init__(self, burst: int, per_second: float, now: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._tokens = float(burst)
        self._at = now

    def wait(self, now: float) -> float:
        """Seconds until a line may go."""
        self._tokens = min(self._burst, self._tokens + (now - self._at) * self._per_second)
        self._at = now
        return max(0.0, (1 - 1e-6 - self._tokens) / self._per_second)

    @property
    def can_spare(self) -> bool:
        """Whether a line could go and still leave most of the burst for a round's prompts."""
        return self._tokens >= min(self._burst, 1 + 0.6 * self._burst) - 1e-6

    def spend(self, lines: int) -> None:
        self._tokens -= lines


@dataclass(eq=False, slots=True)
class _Sent:
    at: float
    parcel: Parcel | None = None
    target: str = ""  # folded
    token: str = ""  # of a PING
    then: Callable[[], None] | None = None


class Unacknowledged:
    """Lines that the server has not yet shown it has read. It reads in order, so an answer covers all before it."""

    def __init__(self, burst: int) -> None:
        self._window = max(_SMALLEST_WINDOW, burst)
        self._run = min(self._window // 2, _LONGEST_RUN)
        self._lines: deque[_Sent] = deque()
        self._presumed: deque[_Sent] = deque(maxlen=self._window)  # settled only by the answer to a later line
        self._pings = 0

    @property
    def is_empty(self) -> bool:
        return not self._lines

    @property
    def is_full(self) -> bool:
        return len(self._lines) >= self._window

    @property
    def can_spare(self) -> bool:
        return len(self._lines) <= self._window // 2

    def ping_age(self, now: float) -> float:
        """How long the oldest PING has gone unanswered."""
        return next((now - line.at for line in self._lines if line.token), 0.0)

    def sent(
        self, now: float, parcel: Parcel | None = None, target: str = "", then: Callable[[], None] | None = None
    ) -> None:
        self._lines.append(_Sent(now, parcel, target, then=then))

    def ping(self, now: float) -> str:
        self._pings += 1
        self._lines.append(_Sent(now, token=f"gm{self._pings}"))
        return f"PING :gm{self._pings}"

    def needs_ping(self, echoes: bool) -> bool:
        """Whether enough lines that will bring no answer of their own have gone in a row."""
        unanswered = 0
        for line in reversed(self._lines):
            if line.token or (echoes and line.parcel):
                break
            unanswered += 1
        return unanswered >= self._run

    def is_left_hanging(self, now: float, echoes: bool) -> bool:
        """Whether the last few lines have waited long enough for company to be worth a PING of their own."""
        if not self._lines or any(line.token for line in self._lines):
            return False
        return now - self._lines[-1].at >= (5 if echoes else 1)

    def ponged(self, token: str, now: float) -> None:
        self._settle(lambda line: line.token == token != "", now)

    def echoed(self, target: str, now: float) -> None:
        if earlier := self._presumed_for(target, now):
            self._presumed.remove(earlier[0])
        else:
            self._settle(lambda line: line.parcel is not None and line.target == target, now)

    def refused(self, target: str, why: Undelivered, now: float) -> None:
        """An error names no line, so every open one to that target may be the one, and must go again."""
        suspects = [line for line in self._lines if line.target == target] or self._presumed_for(target, now)[-1:]
        for line in suspects:
            if line.parcel:
                parcel, line.parcel = line.parcel, None
                parcel.failed(why)

    def abandon(self) -> None:
        while self._lines:
            if parcel := self._lines.popleft().parcel:
                parcel.failed(Undelivered.LINK_LOST)

    def _presumed_for(self, target: str, now: float) -> list[_Sent]:
        return [
            line for line in self._presumed if line.parcel and line.target == target and now - line.at < _LATE_SECONDS
        ]

    def _settle(self, is_answered: Callable[[_Sent], bool], now: float) -> None:
        count = next((index + 1 for index, line in enumerate(self._lines) if is_answered(line)), 0)
        for line in [self._lines.popleft() for _ in range(count)]:
            if line.parcel:
                line.parcel.delivered()
                if not is_answered(line):
                    line.at = now
                    self._presumed.append(line)
            if line.then:
                line.then()
