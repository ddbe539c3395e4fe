"""The arithmetic of a table's clocks."""

import math
import time

from gm_bot.api import Timer, counted
from gm_bot.config import Pace
from gm_bot.engine.match import is_demanded
from gm_bot.host.records import Clock
from gm_bot.host.table import Table

_DAY = 24 * 3600
_WARNING_SECONDS = {"brisk": 15, "normal": 45, "daily": 2 * 3600}


def allowance(pace: Pace, brisk_seconds: int) -> float | None:
    return {"brisk": brisk_seconds, "normal": 3 * brisk_seconds, "daily": _DAY, "off": None}[pace]


def timer_id(timer: Timer) -> str:
    return f"timer|{timer.key}"


def renew(table: Table) -> list[str]:
    """Give each awaited decision a clock and drop the others. Returns the ids of those that are new."""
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
            record.clocks[key] = Clock(
                seat=prompt.seat,
                seconds=seconds,
                capped=bool(prompt.turn_seconds),
                opens_turn=opens_turn and is_demanded(prompt),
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


def stop_or_run(table: Table) -> None:
    """Stop the clocks of a table that is not running, or let them go on."""
    record = table.record
    if not table.is_running:
        record.stopped_at = record.stopped_at or time.time()
    elif record.stopped_at is not None:
        give_back(table, time.time() - record.stopped_at)
        record.stopped_at = None


def give_back(table: Table, seconds: float) -> None:
    """Nobody could move for that long, so it counts neither against clocks nor as idleness."""
    table.record.active_at = time.time()
    for clock in table.record.clocks.values():
        if clock.deadline is not None:
            clock.deadline += seconds


def restart_for(table: Table, seat: int) -> None:
    """Have the seat's open decisions put to it afresh."""
    for key in [key for key, clock in table.record.clocks.items() if clock.seat == seat]:
        end(table, key)


def time_left(table: Table, clock: Clock) -> float | None:
    return clock.seconds if clock.deadline is None else max(0.0, clock.deadline - table.now)


def time_to_decide(table: Table, clock: Clock) -> float | None:
    """What a player can count on: the table's own timer may run out first."""
    running = [clock, *(other for other in table.record.clocks.values() if other.seat is None)]
    return min((left for each in running if (left := time_left(table, each)) is not None), default=None)


def is_due(clock: Clock, now: float) -> bool:
    return clock.deadline is not None and clock.deadline <= now


def needs_warning(table: Table, clock: Clock) -> bool:
    if clock.deadline is None or clock.seconds is None or clock.warned:
        return False
    return (time_to_decide(table, clock) or 0) <= min(_WARNING_SECONDS[table.record.pace], clock.seconds / 2)


def spell_duration(seconds: float) -> str:
    seconds = math.ceil(seconds)
    if seconds < 120:
        return f"{seconds} s"
    if seconds < 2 * 3600:
        return f"{round(seconds / 60)} min"
    return counted(round(seconds / 3600), "hour")
