"""The ways in which a game stops."""

import time
from collections.abc import Callable

from gm_bot.api import listed, who
from gm_bot.host.audit import fingerprint
from gm_bot.host.change import Change
from gm_bot.host.ratings import standings_after
from gm_bot.host.records import Phase, TableRecord
from gm_bot.host.storage import Storage


def conclude(change: Change, storage: Storage, fold: Callable[[str], str]) -> None:
    """End or pause the game if this change calls for it."""
    record, match = change.record, change.table.loaded_match
    if record.phase != "playing" or match is None:
        return
    people = [seat for seat in record.seats if seat.has_a_say]
    if match.result:
        record.result = match.result
        change.standings = standings_after(record, match.result, storage, fold)
        ratings = listed(f"{who(seat)} {standing.rating}" for seat, standing in enumerate(change.standings))
        _close(change, "finished", f"Ratings: {ratings}." if record.rated else "")
    elif not people:
        abort(change, "no person is left in it")
    elif all(seat.away for seat in people) != (record.paused == "away"):
        record.paused = None if record.paused == "away" else "away"
        paused = 'Everyone is away, so the game is paused. Any player can "resume", or anyone "start" a new one.'
        change.announce(paused if record.paused else "The game goes on.")


def abort(change: Change, why: str) -> None:
    record = change.record
    if record.phase == "open":
        record.phase = "lapsed"
        change.announce(f'The open table of {record.title} is closed: {why}. "start" opens another.')
    else:
        record.rated = False
        _close(change, "aborted", f"Game over: game {record.id} ends with no result, as {why}.")


def _close(change: Change, phase: Phase, news: str) -> None:
    record = change.record
    record.phase, record.ended_at, record.paused, record.motions = phase, time.time(), None, {}
    record.clocks = {}
    for number, seat in enumerate(record.seats):
        seat.code_hash = None
        if seat.is_person_playing and not seat.away:
            change.repeat_in_private(number, outcome(record))
    if news:
        change.announce(news, for_history=phase == "aborted")
    change.announce(f'"rematch" plays again. {audit_trail(record)}', for_history=False)


def outcome(record: TableRecord) -> str:
    ending = f"won by {listed(map(who, record.result.winners)) or 'nobody'}" if record.result else "with no result"
    return f'Game {record.id} is over, {ending}. "rematch" plays again; "start" opens a new table.'


def audit_trail(record: TableRecord) -> str:
    return f"Dice seed {record.seed}, record fingerprint {fingerprint(record)}."
