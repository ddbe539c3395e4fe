"""Says whom a table is waiting for."""

from collections import defaultdict

from gm_bot.api import Refusal, call, listed, who
from gm_bot.referee.play import clocks
from gm_bot.referee.records import Pause
from gm_bot.referee.table import Table

_PAUSED: dict[Pause | None, str] = {
    "vote": "The game is paused.",
    "away": "The game is paused, since everyone is away.",
    "fault": "The game is paused by a fault. Nothing is lost.",
    "idle": "The game was idle, and is set aside.",
    "admin": "The game is paused until an admin resumes it.",
}


def cause_of_stop(table: Table) -> str | None:
    return table.obstacle or _PAUSED.get(table.record.paused)


def may_be_resumed(table: Table) -> bool:
    """By any player."""
    return not table.obstacle and table.record.paused not in (None, "admin")


def why_stopped(table: Table) -> str | None:
    """The cause and its cure, for chat."""
    return f'{cause_of_stop(table)} Any player can "resume".' if may_be_resumed(table) else cause_of_stop(table)


def require_running(table: Table, consequence: str) -> None:
    if cause := cause_of_stop(table):
        raise Refusal(f"{cause} {consequence}", cures=["resume"] * may_be_resumed(table))


def waiting_for(table: Table, timed: bool = True) -> str:
    """Who is awaited, as anyone may know it."""
    seats: defaultdict[str, list[int]] = defaultdict(list)
    times: defaultdict[str, list[float]] = defaultdict(list)
    for key, prompt in table.prompts.items():
        if not prompt.hidden:
            seats[prompt.decision].append(prompt.seat)
            if (
                timed
                and not table.holiday_stops(prompt.seat)
                and (left := clocks.time_to_decide(table, key)) is not None
            ):
                times[prompt.decision].append(left)
    parts = [
        f"{listed(map(call, dict.fromkeys(awaited)))} to {decision}{_in_brackets(min(times[decision], default=None))}"
        for decision, awaited in seats.items()
    ]
    resting = {seat: until for each in seats.values() for seat in each if (until := table.record.seats[seat].holiday)}
    holidays = "".join(f" {who(seat)} is on holiday until {until}." for seat, until in resting.items())
    return f"Waiting for {', and '.join(parts)}.{holidays}" if parts else ""


def questions_for(table: Table, seat: int, timed: bool = True) -> str:
    """The seat's own prompts, put again."""
    return " ".join(
        table.match.ask(prompt).text
        + (_in_brackets(clocks.time_to_decide(table, key)) if timed or prompt.hidden else "")
        for key, prompt in table.prompts.items()
        if prompt.seat == seat
    )


def recap(table: Table, seat: int) -> str:
    record = table.record
    if not record.has_begun:
        return f'The game in {record.channel} has not begun; "status" shows who is at the table.'
    now = why_stopped(table) or questions_for(table, seat) or waiting_for(table)
    return f'{table.match.turn} of game {record.id} in {record.channel}. {now} "history" shows what you missed.'


def _in_brackets(seconds: float | None) -> str:
    return "" if seconds is None else f" ({clocks.spell_duration(seconds)} left)"
