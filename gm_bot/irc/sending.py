"""One connection's outgoing lines, in the order and at the pace that the server will bear."""

import itertools
from collections import deque
from collections.abc import Callable, Iterator

from gm_bot.chat.network import Listener, Parcel
from gm_bot.irc.families import Family, Pace, SlotLimit
from gm_bot.irc.features import Features
from gm_bot.irc.pacing import Bucket, Sent, Unacknowledged
from gm_bot.irc.refusals import Refusals
from gm_bot.irc.splitting import safe
from gm_bot.irc.targets import Targets

_HELD_BACK_SECONDS = 15
_BYTES_PER_BATCHED_LINE = 512  # what Ergo charges one line's time for, in a multiline message
_LEAST_ROW_BYTES = 60


class Sending:
    def __init__(
        self, pace: Pace, features: Features, listener: Listener, voiced_with: Callable[[str], str | None], now: float
    ) -> None:
        """`voiced_with` gives a channel in which the bot has voice and that target is, or which it is."""
        self._features = features
        self._listener = listener
        self._voiced_with = voiced_with
        self._control: deque[tuple[str, int, Callable[[], None] | None]] = deque()
        self._batches = itertools.count(1)
        self._probe_since: float | None = None
        self.pong: str | None = None
        self.echoes = False
        self.after_waiting_input: Callable[[Callable[[], None]], None] = lambda step: step()
        self.bucket = Bucket(pace, now)
        self.unacknowledged = Unacknowledged(pace)
        self.targets = Targets(now)
        self.refusals = Refusals(self.unacknowledged, self.targets, features.fold)

    def suit(self, family: Family, pace: Pace) -> None:
        self.bucket.pace = pace
        self.unacknowledged.keep_to(pace)
        self.refusals.family = family
        if family.targets:
            self.targets.keep_to(family.targets)

    def send(self, line: str, cost: int = 1, then: Callable[[], None] | None = None) -> None:
        """Queue a protocol line. `then` is called once the server has dealt with it."""
        self._control.append((line, cost, then))

    def may_address(self, target: str, can_wait: bool, now: float) -> bool:
        is_exempt = self._is_exempt(target)
        return self.targets.allows(self._features.fold(target), can_wait, is_exempt, now)

    def has_read_until(self, moment: float) -> bool:
        """If not, a PING goes ahead of all else to find out."""
        if self.unacknowledged.read_until >= moment - 1e-6:
            return True
        if not self.unacknowledged.has_ping_since(moment - 1e-6):
            self._probe_since = moment
        return False

    def outgoing(self, now: float, online: bool, may_speak: bool) -> Iterator[str]:
        bucket = self.bucket
        if self.pong:  # out of turn, since a late one can cost the link
            bucket.wait(now)
            if not bucket.is_overdrawn:
                line, self.pong = self.pong, None
                bucket.spend(1)
                yield line
        while bucket.wait(now) == 0 and (lines := self._next(now, may_speak) if online else self._next_early()):
            yield from lines
        if self.unacknowledged.age(now) >= _HELD_BACK_SECONDS:
            news = (
                f"The server is holding lines back, or has gone silent: none was acknowledged in {_HELD_BACK_SECONDS} s"
            )
            self.refusals.warn("slow", now, news)

    def _next_early(self) -> list[str]:
        self.bucket.spend(bool(self._control))
        return [self._control.popleft()[0]] if self._control else []

    def _next(self, now: float, may_speak: bool) -> list[str]:
        sent, bucket = self.unacknowledged, self.bucket
        if self._probe_since is not None or sent.needs_ping():
            self._probe_since = None
            return [self._ping(now)]
        if not sent.is_full:
            if self._control:
                line, cost, then = self._control.popleft()
                bucket.spend(cost)
                sent.add(Sent(now, len(line.encode()) + 2, then=then))
                return [line]
            if may_speak and (parcel := self._listener.next_parcel(bucket.can_spare and sent.can_spare)):
                return self._lines_of(parcel, now)
        return [self._ping(now)] if bucket.can_spare and sent.is_left_hanging(now) else []

    def _ping(self, now: float, then: Callable[[], None] | None = None) -> str:
        self.bucket.spend(1)
        return self.unacknowledged.ping(now, then)

    def _lines_of(self, parcel: Parcel, now: float) -> list[str]:
        target, is_exempt = self._features.fold(parcel.target), self._is_exempt(parcel.target)
        lines = self._messages(parcel, is_exempt)
        is_echoed = self.echoes and not lines[0].startswith("CPRIVMSG")  # ircu echoes only a PRIVMSG
        # A PING ahead of a line is answered before anyone can read that line, and after all that was sent blind.
        is_marked = parcel.must_be_timed and not is_echoed
        marker = [self._ping(now, parcel.readable)] if is_marked else []
        if not (is_marked or is_echoed):
            self.after_waiting_input(parcel.readable)
        size = len("".join(lines).encode()) + 2 * len(lines)
        self.bucket.spend(self.bucket.pace.cost(size) if len(lines) == 1 else _cost_of_batch(parcel.rows))
        is_new_target = not is_exempt and self.targets.is_new(target, now)
        self.unacknowledged.add(Sent(now, size, parcel, target, is_new_target, is_echoed))
        if not is_exempt:
            self.targets.wrote_to(target, now)
        return marker + lines

    def _messages(self, parcel: Parcel, is_exempt: bool) -> list[str]:
        target, rows = parcel.target, list(map(safe, parcel.rows))
        if len(rows) > 1:
            batch = f"b{next(self._batches)}"
            tagged = [f"@batch={batch} PRIVMSG {target} :{row}" for row in rows]
            return [f"BATCH +{batch} draft/multiline {target}", *tagged, f"BATCH -{batch}"]
        if is_exempt and "CPRIVMSG" in self._features and not self._features.is_channel_name(target):
            return [f"CPRIVMSG {target} {self._voiced_with(target)} :{rows[0]}"]
        return [f"PRIVMSG {target} :{rows[0]}"]

    def _is_exempt(self, target: str) -> bool:
        limit = self.targets.limit
        if limit is None:
            return False
        is_channel = self._features.is_channel_name(target)
        if isinstance(limit, SlotLimit):
            return is_channel
        if is_channel and not limit.counts_channels:
            return True
        return (limit.lifted_by_rank or "CPRIVMSG" in self._features) and self._voiced_with(target) is not None


def _cost_of_batch(rows: list[str]) -> int:
    return 1 + max(len("".join(rows).encode()), _LEAST_ROW_BYTES * len(rows)) // _BYTES_PER_BATCHED_LINE
