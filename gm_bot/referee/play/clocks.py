"""The arithmetic of a table's clocks."""

import math

from gm_bot.api import Timer, counted
from gm_bot.config import Pace
from gm_bot.engine.match import is_demanded
from gm_bot.referee.records import Clock
from gm_bot.referee.table import Table

_DAY = 24 * 3600
_WARNING_SECONDS = {"brisk": 15, "normal": 45, "daily": 2 * 3600}
_FAIR_SECONDS = {"brisk": 20, "normal": 30, "daily": 3600}  # the least that a clock has when it runs again


def allowance(pace: Pace, brisk_seconds: int) -> float | None:
    return {"brisk": brisk_seconds, "normal": 3 * brisk_seconds, "daily": _DAY, "off": None}[pace]


def timer_id(timer: Timer) -> str:
    return f"timer|{timer.key}"


def renew(table: Table) -> list[str]:
    """Give each awaited decision a clock and drop the others. Returns the keys of those that are new."""
    record, prompts = table.record, table.prompts
    timer = table.match.timer if prompts else None
    wanted = [*prompts, timer_id(timer)] if timer else list(prompts)
    for key in record.clocks.keys() - wanted:
        end(table, key)
    opens_turn = bool(prompts) and record.turn not in ("", table.match.turn)
    if prompts and record.turn != table.match.turn:
        record.turn, record.turn_spent = table.match.turn, {}
    new = [key for key in wanted if key not in record.clocks]
    for key in new:
        if prompt := prompts.get(key):
            seconds = allowance(record.pace, prompt.seconds)
            if seconds and prompt.turn_seconds:
                cap = prompt.turn_seconds * seconds / prompt.seconds
                seconds = max(0.0, min(seconds, cap - record.turn_spent.get(prompt.seat, 0)))
            seat = record.seats[prompt.seat]
            # A rival may have had to decide something first, so a turn can open later for one seat than for another.
            is_first = is_demanded(prompt) and (opens_turn or seat.asked_in not in ("", record.turn))
            seat.prompts, seat.asked_in = seat.prompts + 1, record.turn if is_demanded(prompt) else seat.asked_in
            record.clocks[key] = Clock(
                seat=prompt.seat,
                seconds=seconds,
                serial=seat.prompts,
                asked_at=table.now(),
                capped=bool(prompt.turn_seconds),
                opens_turn=is_first,
            )
        elif timer:
            record.clocks[key] = Clock(seat=None, seconds=allowance(record.pace, timer.seconds))
    return new


def end(table: Table, key: str) -> None:
    record = table.record
    clock = record.clocks.pop(key)
    if clock.capped and clock.seat is not None and clock.seconds is not None:
        used = clock.seconds - (time_left(table, clock) or 0)
        record.turn_spent[clock.seat] = record.turn_spent.get(clock.seat, 0) + used


def stop_or_run(table: Table, clock: Clock, should_run: bool, lost: float) -> bool:
    """Returns whether that changed the clock. One that stops gets the `lost` seconds back."""
    if clock.seconds is None or should_run == (clock.deadline is not None):
        return False
    if clock.deadline is None:
        clock.deadline, clock.left = table.now() + (time_left(table, clock) or 0), None
    else:
        _stop(table, clock, table.now() - lost)
    return True


def stop_after_restart(table: Table, last_heartbeat: float) -> None:
    record = table.record
    for clock in record.clocks.values():
        _stop(table, clock, record.stopped_at or last_heartbeat)
        clock.last_call = None
    record.stopped_at = None
    if record.phase == "playing":
        record.active_at = table.now()


def shift(table: Table, seconds: float, at_least_a_fair_time: bool) -> None:
    """Move every moment that the table measures from."""
    record = table.record
    record.opened_at, record.active_at = record.opened_at + seconds, record.active_at + seconds
    table.timed_out_at = {}
    for vote in record.votes.values():
        vote.expires += seconds
    for clock in record.clocks.values():
        clock.asked_at, clock.last_call = clock.asked_at + seconds, None
        if clock.deadline is not None:
            clock.deadline += seconds
            if at_least_a_fair_time:
                _stop(table, clock, table.now())


def restart_for(table: Table, seat: int) -> None:
    """Have the seat's open decisions put to it afresh."""
    for key in [key for key, clock in table.record.clocks.items() if clock.seat == seat]:
        end(table, key)


def note_presence(table: Table, seat: int) -> None:
    """The player has said or done something, so no vote takes their decision from them."""
    for clock in table.record.clocks.values():
        if clock.seat == seat and clock.last_call is not None:
            clock.last_call, clock.is_spared = None, True


def due_at(clock: Clock) -> float | None:
    is_running = clock.deadline is not None or clock.seconds is None
    return min(filter(None, [clock.deadline, clock.last_call if is_running else None]), default=None)


def time_left(table: Table, clock: Clock) -> float | None:
    if clock.deadline is not None:
        return max(0.0, clock.deadline - table.now())
    return clock.seconds if clock.left is None else clock.left


def time_to_decide(table: Table, key: str) -> float | None:
    """What a player can count on: the table's own timer may run out first."""
    return min((left for each in _binding(table, key) if (left := time_left(table, each)) is not None), default=None)


def deadline_to_decide(table: Table, key: str) -> float | None:
    """The same as a moment, if a clock is running."""
    return min((each.deadline for each in _binding(table, key) if each.deadline is not None), default=None)


def needs_warning(table: Table, key: str) -> bool:
    clock = table.record.clocks[key]
    if clock.deadline is None or clock.seconds is None or clock.warned:
        return False
    return (time_to_decide(table, key) or 0) <= min(_WARNING_SECONDS[table.record.pace], clock.seconds / 2)


def spell_duration(seconds: float) -> str:
    seconds = math.ceil(round(seconds, 3))
    if seconds < 120:
        return f"{seconds} s"
    if seconds < 2 * 3600:
        return f"{round(seconds / 60)} min"
    return counted(round(seconds / 3600), "hour")


def _binding(table: Table, key: str) -> list[Clock]:
    return [clock for each, clock in table.record.clocks.items() if each == key or clock.seat is None]


def _stop(table: Table, clock: Clock, moment: float) -> None:
    if clock.deadline is not None and clock.seconds is not None:
        left = max(clock.deadline - moment, _FAIR_SECONDS[table.record.pace])
        clock.deadline, clock.left, clock.last_call = None, min(clock.seconds, left), None
