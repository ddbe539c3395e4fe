"""Whom the server will let the bot write to now. Names are folded."""

from gm_bot.irc.families import SlotLimit, TargetLimit

_WARY_SECONDS = 600
_USUAL_LIMIT = TargetLimit(10, 60, 10)  # for a server that refuses though its family is not known to
_KEPT_FOR_PLAYERS = 0.3  # of the new targets that may be had at once
_LAG_SECONDS = 3  # The server counts in whole seconds, and from when it reads a line.


class Targets:
    def __init__(self, now: float) -> None:
        self._opened_at = now
        self._allowance: _Allowance | _Slots | None = None
        self._paused_until: dict[str, float] = {}

    @property
    def limit(self) -> TargetLimit | SlotLimit | None:
        return self._allowance.limit if self._allowance else None

    def keep_to(self, limit: TargetLimit | SlotLimit) -> None:
        if limit != self.limit:
            self._allowance = _Slots(limit, self._opened_at) if isinstance(limit, SlotLimit) else _Allowance(limit)

    def allows(self, target: str, can_wait: bool, is_exempt: bool, now: float) -> bool:
        if self._paused_until.get(target, 0) > now:
            return False
        return self._allowance is None or is_exempt or self._allowance.allows(target, can_wait, now)

    def is_new(self, target: str, now: float) -> bool:
        return self._allowance is None or self._allowance.is_new(target, now)

    def wrote_to(self, target: str, now: float) -> None:
        if self._allowance:
            self._allowance.wrote_to(target, now)

    def heard_from(self, sender: str) -> None:
        if isinstance(self._allowance, _Allowance):
            self._allowance.heard_from(sender)

    def refused(self, targets: set[str], wait: float | None, now: float) -> None:
        """No new target is to be had for `wait` seconds."""
        self._allowance = self._allowance or _Allowance(_USUAL_LIMIT)
        self._allowance.refused(targets, wait, now)

    def pause(self, target: str, until: float, now: float) -> None:
        self._paused_until = {name: at for name, at in self._paused_until.items() if at > now} | {target: until}


class _Allowance:
    """It tries until it is refused, and then keeps to the limit."""

    def __init__(self, limit: TargetLimit) -> None:
        self.limit = limit
        self._known: dict[str, None] = {}  # the least recently used first
        self._repliable: dict[str, None] = {}
        self._spent_until = 0.0  # new targets have used up the allowance to this moment
        self._wary_until = 0.0

    def allows(self, target: str, can_wait: bool, now: float) -> bool:
        if not self.is_new(target, now):
            return True
        free = self.limit.at_once - max(0, self._spent_until - now) / self.limit.seconds_per_new
        if can_wait:
            return free >= 1 + _KEPT_FOR_PLAYERS * self.limit.at_once
        return free >= 1 or now >= self._wary_until

    def is_new(self, target: str, _now: float) -> bool:
        return target not in self._known and target not in self._repliable

    def wrote_to(self, target: str, now: float) -> None:
        if self.is_new(target, now):
            self._spent_until = max(self._spent_until, now) + self.limit.seconds_per_new
        self._repliable.pop(target, None)
        _use(self._known, target, self.limit.remembered)

    def heard_from(self, sender: str) -> None:
        if self.limit.reply_slots and sender not in self._known:
            _use(self._repliable, sender, self.limit.reply_slots)

    def refused(self, targets: set[str], wait: float | None, now: float) -> None:
        for target in targets:
            self._known.pop(target, None)
            self._repliable.pop(target, None)
        wait = self.limit.seconds_per_new if wait is None else wait + 1
        self._spent_until = now + wait + (self.limit.at_once - 1) * self.limit.seconds_per_new
        self._wary_until = now + wait + _WARY_SECONDS


class _Slots:
    """It keeps a copy of the server's table, and heeds it once the server has shown that the bot is not exempt."""

    def __init__(self, limit: SlotLimit, opened_at: float) -> None:
        self.limit = limit
        self._opened_at = opened_at
        self._slots = [("", 0.0)] * limit.later  # each one's target, and when it will be free
        self._waiting: dict[str, tuple[float, float]] = {}  # when each was first and last turned away, in order
        self._is_enforced = False
        self._closed_until = 0.0

    def allows(self, target: str, can_wait: bool, now: float) -> bool:
        if not (self._is_enforced or can_wait):
            return True
        self._waiting = {
            name: times for name, times in self._waiting.items() if now - times[1] < 2 * self.limit.seconds
        }
        free = 0 if now < self._closed_until else sum(free_at <= now for _, free_at in self._open(now))
        if not self.is_new(target, now):
            return not self._must_yield(target, free, now)
        if can_wait:
            return free > len(self._waiting) + _KEPT_FOR_PLAYERS * self.limit.at_first
        # A slot that comes free goes to whoever has waited longest.
        self._waiting[target] = (self._waiting.get(target, (now, now))[0], now)
        queue = [name for name, (_, asked_at) in self._waiting.items() if now - asked_at < _LAG_SECONDS]
        return target in queue[:free]

    def is_new(self, target: str, now: float) -> bool:
        return not any(name == target and free_at - _LAG_SECONDS > now for name, free_at in self._slots)

    def wrote_to(self, target: str, now: float) -> None:
        self._waiting.pop(target, None)
        # The server takes the first that will do, so a target may come to hold two.
        for index, (name, free_at) in enumerate(self._open(now)):
            if name == target or free_at <= now:
                self._slots[index] = (target, now + self.limit.seconds + _LAG_SECONDS)
                return

    def refused(self, targets: set[str], _wait: float | None, now: float) -> None:
        """The wait that the server names is until every slot is free, which is far more than is needed."""
        self._slots = [("" if name in targets else name, free_at) for name, free_at in self._slots]
        self._is_enforced, self._closed_until = True, now + 2 * _LAG_SECONDS

    def _open(self, now: float) -> list[tuple[str, float]]:
        is_settled = now - self._opened_at > self.limit.later_after_seconds + _LAG_SECONDS
        return self._slots[: self.limit.later if is_settled else self.limit.at_first]

    def _must_yield(self, target: str, free: int, now: float) -> bool:
        """Busy holders would keep their slots for ever, so some go without lines when others have waited too long."""
        overdue = sum(
            now - since > self.limit.seconds and now - last < _LAG_SECONDS for since, last in self._waiting.values()
        )
        held = sorted((free_at, name) for name, free_at in self._open(now) if free_at > now)
        return any(name == target for _, name in held[: max(0, overdue - free)])


def _use(recent: dict[str, None], name: str, most: int) -> None:
    recent.pop(name, None)
    recent[name] = None
    if len(recent) > most:
        del recent[next(iter(recent))]
