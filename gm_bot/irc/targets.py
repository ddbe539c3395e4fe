"""Whom the server will let the bot write to now. It tries until it is refused, and then keeps to the limit."""

from gm_bot.irc.families import TargetLimit

_WARY_SECONDS = 600
_USUAL_LIMIT = TargetLimit(10, 60, 10)  # for a server that refuses though its family is not known to
_KEPT_FOR_PLAYERS = 0.3  # of the new targets that may be had at once


class Targets:
    """Names are folded."""

    def __init__(self, now: float) -> None:
        self.limit: TargetLimit | None = None
        self._known: dict[str, None] = {}  # the least recently used first
        self._repliable: dict[str, None] = {}
        self._paused_until: dict[str, float] = {}
        self._spent_until = now  # new targets have used up the allowance to this moment
        self._wary_until = 0.0

    def allows(self, target: str, can_wait: bool, is_exempt: bool, now: float) -> bool:
        if self._paused_until.get(target, 0) > now:
            return False
        limit = self.limit
        if limit is None or is_exempt or not self.is_new(target):
            return True
        free = limit.at_once - max(0, self._spent_until - now) / limit.seconds_per_new
        if can_wait:
            return free >= 1 + _KEPT_FOR_PLAYERS * limit.at_once
        return free >= 1 or now >= self._wary_until

    def is_new(self, target: str) -> bool:
        return target not in self._known and target not in self._repliable

    def wrote_to(self, target: str, now: float) -> None:
        if limit := self.limit:
            if self.is_new(target):
                self._spent_until = max(self._spent_until, now) + limit.seconds_per_new
            self._repliable.pop(target, None)
            _use(self._known, target, limit.remembered)

    def heard_from(self, sender: str) -> None:
        if self.limit and self.limit.reply_slots and sender not in self._known:
            _use(self._repliable, sender, self.limit.reply_slots)

    def refused(self, targets: set[str], wait: float | None, now: float) -> None:
        """No new target is to be had for `wait` seconds."""
        limit = self.limit = self.limit or _USUAL_LIMIT
        for target in targets:
            self._known.pop(target, None)
            self._repliable.pop(target, None)
        wait = limit.seconds_per_new if wait is None else wait + 1
        self._spent_until = now + wait + (limit.at_once - 1) * limit.seconds_per_new
        self._wary_until = now + wait + _WARY_SECONDS

    def pause(self, target: str, until: float, now: float) -> None:
        self._paused_until = {name: at for name, at in self._paused_until.items() if at > now} | {target: until}


def _use(recent: dict[str, None], name: str, most: int) -> None:
    recent.pop(name, None)
    recent[name] = None
    if len(recent) > most:
        del recent[next(iter(recent))]
