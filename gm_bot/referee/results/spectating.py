"""A game as a spectator may know it. Nothing here changes with a move that the channel does not hear of."""

from dataclasses import dataclass, replace
from typing import Any

from gm_bot.api import Panel, Result
from gm_bot.engine.match import Match, seed_hash
from gm_bot.referee.play import clocks
from gm_bot.referee.play.awaited import cause_of_stop
from gm_bot.referee.results.audit import fingerprint
from gm_bot.referee.results.view_changes import apply_changes
from gm_bot.referee.storage import STEPS_PER_WHOLE_VIEW, Archive, StoredEntry
from gm_bot.referee.table import Table

_LOG_LINES = 60


@dataclass(frozen=True)
class PublicSeat:
    name: str
    computer: bool
    away: bool
    left: bool
    guest: bool
    holiday: str  # until when


@dataclass(frozen=True)
class Awaited:
    seat: int
    decision: str
    deadline: float | None  # None without a limit, before the prompt has arrived, and while paused


@dataclass(frozen=True)
class LogLine:
    at: float
    text: str
    names: list[str]  # of the seats at that time
    is_private: bool = False
    heard_by: int | None = None  # in a replay, the seat that alone heard it


@dataclass(frozen=True)
class Scene:
    """The board at one moment, and what led to it."""

    view: dict[str, Any] | None
    status: list[str]
    panels: list[Panel]
    log: list[LogLine]  # the newest first
    names: list[str]
    standings: list[str]  # each seat's score, in the game's words


@dataclass(frozen=True)
class PublicGame:
    id: int
    slug: str
    game: str
    title: str
    channel: str
    state: str  # playing, paused, finished or aborted
    why_paused: str
    variant: str
    options: dict[str, str]
    chosen_options: dict[str, str]
    pace: str
    practice_of: int | None
    turn: str
    players: list[PublicSeat]
    awaited: list[Awaited]
    result: Result | None
    ended_at: float | None
    seed_hash: str
    seed: str | None
    fingerprint: str | None


def public_game(table: Table) -> PublicGame:
    record = table.record
    is_paused = not (record.is_over or table.is_running)
    return PublicGame(
        id=record.id,
        slug=record.slug,
        game=record.game,
        title=record.title,
        channel=record.channel,
        state="paused" if is_paused else record.phase,
        why_paused=cause_of_stop(table) or "The game cannot be loaded." if is_paused else "",
        variant=record.variant,
        options=record.options,
        chosen_options=record.chosen_options,
        pace=record.pace,
        practice_of=record.practice_of,
        turn="" if record.is_over else record.turn,
        players=[
            PublicSeat(seat.name, seat.computer, seat.away, seat.left, seat.guest, seat.holiday * record.is_live)
            for seat in record.seats
        ],
        awaited=[
            Awaited(prompt.seat, prompt.decision, clocks.deadline_to_decide(table, key))
            for key, prompt in table.prompts.items()
            if not prompt.hidden
        ],
        result=record.outcome,
        ended_at=record.ended_at,
        seed_hash=seed_hash(bytes.fromhex(record.seed)),
        seed=record.seed if record.is_over else None,
        fingerprint=fingerprint(record) if record.is_over else None,
    )


def current_scene(storage: Archive, table: Table, seat: int | None = None) -> Scene:
    """With a seat, it holds that seat's secrets."""
    entries = storage.latest_heard(table.record.id, seat, _LOG_LINES)
    view = table.loaded_match.view(seat) if table.loaded_match else None
    return _scene(table, view, entries, seat, table.record.entries)


def opening_step(storage: Archive, table: Table) -> int:
    """The first step that has a position. The ones before it only name the players."""
    return next((each.step or 1 for each in storage.steps(table.record.id, 1, 5) if each.entry.view), 1)


def past_scene(storage: Archive, table: Table, step: int) -> Scene:
    """The scene after that step. A view that a later release of the game cannot read leaves only the log."""
    restated = step - step % STEPS_PER_WHOLE_VIEW
    entries = storage.steps(table.record.id, min(restated, step - _LOG_LINES), step)
    fields: dict[str, Any] = {}
    try:
        for each in entries:
            if (each.step or 0) >= restated:
                fields |= each.entry.view
                apply_changes(fields, each.entry.changes)
        view = table.installed_rules.view_type.model_validate(fields) if table.installed_rules else None
    except (ValueError, LookupError, TypeError):
        view = None
    return _scene(table, view, entries, None, entries[-1].number if entries else 0)


def with_secrets(storage: Archive, table: Table, scene: Scene, step: int, match: Match | None) -> Scene:
    """A step of a game that is over, with what was private. `match` is its position, if that could be worked out."""
    record, log = table.record, []
    assert record.is_over
    last = record.entries if step >= table.steps else max(each.number for each in storage.steps(record.id, step, step))
    for each in reversed(storage.latest_entries(record.id, last, _LOG_LINES)):
        heard: dict[int | None, list[str]] = {None: []}
        for audience, text in [] if each.entry.is_overruled else each.entry.lines:
            heard.setdefault(audience, []).append(text)
        at, names = each.entry.at, record.names_at(each.number)
        log += [LogLine(at, " ".join(texts), names, to is not None, to) for to, texts in heard.items() if texts]
    if match is None:
        return replace(scene, log=log)
    views = [match.view(seat) for seat in range(len(record.seats))]
    return replace(scene, log=log, panels=list(table.rules.draw_openly(match.view(None), views)))


def _scene(table: Table, view: Any, entries: list[StoredEntry], seat: int | None, moment: int) -> Scene:
    record = table.record
    log = [
        LogLine(each.entry.at, text, record.names_at(each.number), not each.entry.heard_by(None))
        for each in reversed(entries)
        if (text := each.entry.heard_by(seat))
    ][:_LOG_LINES]
    names = record.names_at(moment)
    if view is None:
        return Scene(None, [], [], log, names, [""] * len(names))
    rules = table.rules
    standings = [rules.standing(view, each) for each in range(len(names))]
    return Scene(view.model_dump(mode="json"), rules.status(view), list(rules.draw(view)), log, names, standings)
