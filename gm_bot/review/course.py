"""The course of a finished game, from its journal. What was taken back is left out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from gm_bot.engine.match import Action, AnyRules, Match, Snapshot
from gm_bot.engine.options import read_options
from gm_bot.engine.trail import AGAINST_COMPUTERS, Trail
from gm_bot.referee.records import Entry, TableRecord
from gm_bot.referee.results.view_changes import apply_changes

_FIGURE = re.compile(r"(-?)\D?(\d[\d,]*)")


@dataclass(eq=False)
class Moment:
    """The opening or an action, and the position after it."""

    entry: int
    step: int  # the latest of the game's page
    turn: str
    action: Action | None
    is_by_a_person: bool
    scores: list[int | None]
    standings: list[str]
    # The rest needs the rules to replay it.
    before: Snapshot | None = None
    after: Snapshot | None = None
    is_random: bool = False  # it rolled dice
    reveals: bool = False
    chances: list[float] = field(default_factory=list)
    luck: list[float] = field(default_factory=list)


def moments_in(record: TableRecord, journal: Sequence[Entry], rules: AnyRules) -> list[Moment]:
    """From the stored views alone, so it holds whatever has become of the rules since."""
    moments: list[Moment] = []
    fields: dict[str, Any] = {}
    step, turn = 0, ""
    # A seat counts only its people's moves, and a computer that took it over made all the rest.
    left = [seat.moves if seat.is_computer_playing else len(journal) for seat in record.seats]
    handed_over = {each.seat for each in record.handovers}
    for number, entry in enumerate(journal):
        action, is_opening = entry.action, not moments and bool(entry.view)
        if not (moments or is_opening):
            continue
        step, turn = step + entry.is_public, entry.turn or turn
        fields |= entry.view
        apply_changes(fields, entry.changes)
        if action or is_opening:
            is_by_a_person = False
            if action and action.seat is not None:
                left[action.seat] -= action.kind in ("move", "undo")
                had_a_person = not record.seats[action.seat].computer or action.seat in handed_over
                is_by_a_person = had_a_person and left[action.seat] >= 0
            moments.append(Moment(number, step, turn, action, is_by_a_person, *_scores(rules, fields, len(left))))
    return moments


def replay(record: TableRecord, moments: Sequence[Moment], rules: AnyRules, on_each: Callable[[], None]) -> bool:
    """Give each moment its position. Returns whether today's rules reach the result that was recorded."""
    match = Match(rules, bytes.fromhex(record.seed))
    match.trail = Trail()
    try:
        match.begin(len(record.seats), read_options(rules.options_type, record.options))
        for moment in moments:
            before = match.snapshot
            if moment.action:
                moment.reveals = bool(match.perform(moment.action).reveals)
            if moment.action and moment.action.kind not in ("undo", "position"):
                moment.before, moment.is_random = before, before.counters != match.snapshot.counters
            moment.after, moment.turn = match.snapshot, match.turn
            on_each()
    except TimeoutError:
        raise
    except Exception:  # a rule has been corrected since
        return False
    return match.result == record.result


def as_it_stood(moments: Sequence[Moment]) -> list[Moment]:
    """An undo stays, as the position from which play went on, and the moves that it took back go."""
    kept: list[Moment] = []
    for moment in moments:
        if (undo := moment.action) and undo.kind == "undo":
            own = [at for at, each in enumerate(kept) if each.action and _is_move_of(each.action, undo.seat)]
            place = own[-1] if own else len(kept)
            kept[place:] = [] if undo.name == AGAINST_COMPUTERS else kept[place + 1 :]
        kept.append(moment)
    return kept


def _is_move_of(action: Action, seat: int | None) -> bool:
    return action.kind == "move" and action.seat == seat


def _scores(rules: AnyRules, fields: dict[str, Any], seats: int) -> tuple[list[int | None], list[str]]:
    """The view's `scores` if it has them, or else the figure in each seat's `standing`."""
    try:
        view = rules.view_type.model_validate(fields)
        standings = [rules.standing(view, seat) for seat in range(seats)]
    except Exception:  # an older release wrote the view
        standings = [""] * seats
    listed = fields.get("scores")
    by_seat = dict(enumerate(listed)) if isinstance(listed, list) else listed if isinstance(listed, dict) else {}
    scores: list[int | None] = []
    for seat, standing in enumerate(standings):
        score, figure = by_seat.get(seat, by_seat.get(str(seat))), _FIGURE.search(standing)
        if not isinstance(score, int):
            score = int(figure[1] + figure[2].replace(",", "")) if figure else None
        scores.append(score)
        standings[seat] = standing or ("" if score is None else f"{score:,}")
    return scores, standings
