"""Says whom a table is waiting for."""

from collections import defaultdict

from gm_bot.api import call, listed
from gm_bot.host import clocks
from gm_bot.host.table import Table


def why_stopped(table: Table) -> str | None:
    record = table.record
    if table.channel is None:
        return f"The game is paused while I am not in {record.channel}."
    if table.silenced:
        return f"The game is paused while I cannot speak in {record.channel}."
    return 'The game is paused; any player can "resume".' if record.paused else None


def waiting_for(table: Table) -> str:
    """Who is awaited, as anyone may know it."""
    seats: defaultdict[str, list[int]] = defaultdict(list)
    times: defaultdict[str, list[float]] = defaultdict(list)
    for key, prompt in table.prompts.items():
        if not prompt.hidden:
            seats[prompt.decision].append(prompt.seat)
            if (left := _time_left(table, key)) is not None:
                times[prompt.decision].append(left)
    parts = [
        f"{listed(map(call, dict.fromkeys(awaited)))} to {decision}{_in_brackets(min(times[decision], default=None))}"
        for decision, awaited in seats.items()
    ]
    return f"Waiting for {', and '.join(parts)}." if parts else ""


def questions_for(table: Table, seat: int, timed: bool = True) -> str:
    """The seat's own prompts, put again."""
    return " ".join(
        table.match.ask(prompt).text + (_in_brackets(_time_left(table, key)) if timed or prompt.hidden else "")
        for key, prompt in table.prompts.items()
        if prompt.seat == seat
    )


def _time_left(table: Table, key: str) -> float | None:
    clock = table.record.clocks.get(key)
    return clocks.time_to_decide(table, clock) if clock else None


def _in_brackets(seconds: float | None) -> str:
    return "" if seconds is None else f" ({clocks.spell_duration(seconds)} left)"
