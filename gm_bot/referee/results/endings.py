"""The ways in which a game stops."""

import time

from gm_bot.api import listed, who
from gm_bot.referee import phases
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.records import TableRecord
from gm_bot.referee.results.audit import fingerprint
from gm_bot.referee.results.ratings import standings_after
from gm_bot.referee.storage import Storage


def conclude(change: Change, storage: Storage) -> None:
    """End or pause the game if this change calls for it."""
    record, match = change.record, change.table.loaded_match
    if record.phase != "playing":
        return
    are_away = [seat.away for seat in record.seats if seat.has_a_say]
    if match and match.result:
        record.result = match.result
        result = record.outcome or match.result
        if resigned := [who(seat) for seat in match.result.winners if seat not in result.winners]:
            change.announce(
                f"Game over: won by {listed(map(who, result.winners)) or 'nobody'}. A computer did well for "
                f"{listed(resigned)}, but whoever resigns comes last."
            )
        standings = standings_after(change.table, result, storage)
        change.standings = list(standings.values())
        handed_over = {handover.seat for handover in record.handovers}
        ratings = listed(
            f"{each.name if seat in handed_over else who(seat)} {each.rating}" for seat, each in standings.items()
        )
        _close(change, "finish", f"Ratings: {ratings}." if record.rated else "")
    elif not are_away:
        abort(change, "no person is left in it")
    elif record.paused not in ("admin", "idle") and all(are_away) != (record.paused == "away"):
        phases.advance(record, "resume" if record.paused == "away" else "pause", "away")
        if record.paused:
            change.announce("Everyone is away, so the game is paused.", how='Any player can "resume".')
        else:
            change.announce("The game goes on.")


def abort(change: Change, why: str) -> None:
    record = change.record
    if record.phase == "open":
        phases.advance(record, "abort")
        change.announce(f"The open table of {record.title} is closed: {why}.", how='"start" opens another.')
    else:
        record.rated = False
        _close(change, "abort", f"Game over: game {record.id} ends with no result, as {why}.")


def _close(change: Change, trigger: phases.Trigger, news: str) -> None:
    record = change.record
    phases.advance(record, trigger)
    record.ended_at, record.votes, record.clocks = time.time(), {}, {}
    next_step = '"standings" shows its tournament.' if record.tournament else '"rematch" plays again.'
    for number, seat in enumerate(record.seats):
        if seat.is_person_playing:
            change.events.append(Event(Kind.ENDED, number, f"{outcome(record)} {next_step}"))
    if news:
        change.announce(news, for_history=trigger == "abort")
    change.announce("", for_history=False, how=f"{next_step} {audit_trail(record)}")


def outcome(record: TableRecord) -> str:
    result = record.outcome
    ending = f"won by {listed(map(who, result.winners)) or 'nobody'}" if result else "with no result"
    return f"Game {record.id} is over, {ending}."


def audit_trail(record: TableRecord) -> str:
    return f"Dice seed {record.seed}, record fingerprint {fingerprint(record)}."
