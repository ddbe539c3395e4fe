"""A game as a spectator may know it. Nothing here changes with a move that the channel does not hear of."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from gm_bot.api import Panel, Result
from gm_bot.engine.match import seed_hash
from gm_bot.host.audit import fingerprint
from gm_bot.host.club import Club
from gm_bot.host.records import Entry
from gm_bot.host.table import Table

_LOG_LINES = 60


@dataclass(frozen=True)
class PublicSeat:
    name: str
    computer: bool
    away: bool
    left: bool


@dataclass(frozen=True)
class Awaited:
    seat: int
    decision: str
    deadline: float | None  # None without a limit, before the prompt has gone out, and while paused


@dataclass(frozen=True)
class Scene:
    """The board at one moment, and what led to it."""

    view: dict[str, Any] | None
    status: list[str]
    panels: list[Panel]
    log: list[tuple[float, str]]  # the newest first


@dataclass(frozen=True)
class PublicGame:
    id: int
    slug: str
    game: str
    title: str
    channel: str
    state: str  # playing, paused, finished or aborted
    options: dict[str, str]
    pace: str
    turn: str
    players: list[PublicSeat]
    awaited: list[Awaited]
    result: Result | None
    seed_hash: str
    seed: str | None
    fingerprint: str | None


def public_game(table: Table) -> PublicGame:
    record = table.record
    awaited = [
        Awaited(
            prompt.seat,
            prompt.decision,
            clock.deadline if table.is_running and (clock := record.clocks.get(key)) else None,
        )
        for key, prompt in table.prompts.items()
        if not prompt.hidden
    ]
    return PublicGame(
        id=record.id,
        slug=record.slug,
        game=record.game,
        title=record.title,
        channel=record.channel,
        state=record.phase if record.is_over or table.is_running else "paused",
        options=record.options,
        pace=record.pace,
        turn="" if record.is_over else record.turn,
        players=[PublicSeat(seat.name, seat.computer, seat.away, seat.left) for seat in record.seats],
        awaited=awaited,
        result=record.result,
        seed_hash=seed_hash(bytes.fromhex(record.seed)),
        seed=record.seed if record.is_over else None,
        fingerprint=fingerprint(record) if record.is_over else None,
    )


def current_scene(club: Club, table: Table) -> Scene:
    entries = club.storage.journal(table.record.id, newest_first=True)
    return _scene(table, table.loaded_match.view(None) if table.loaded_match else None, entries)


def public_steps(club: Club, table: Table) -> list[Entry]:
    """The steps of the journal that a spectator could have noticed, from the opening position on."""
    entries = [entry for entry in club.storage.journal(table.record.id) if entry.view or entry.heard_by(None)]
    opening = next((index for index, entry in enumerate(entries) if entry.view), 0)
    return [_joined(entries[: opening + 1]), *entries[opening + 1 :]] if entries else []


def past_scene(table: Table, steps: list[Entry]) -> Scene:
    """The scene after those steps. A view that a later release of the game cannot read leaves only the log."""
    fields: dict[str, Any] = {}
    for step in steps:
        fields |= step.view
    try:
        view = table.installed_rules.view_type.model_validate(fields) if table.installed_rules else None
    except ValueError:
        view = None
    return _scene(table, view, reversed(steps))


def _joined(entries: list[Entry]) -> Entry:
    return entries[-1].model_copy(update={"lines": [line for entry in entries for line in entry.lines]})


def _scene(table: Table, view: Any, newest_first: Iterable[Entry]) -> Scene:
    heard = ((entry.at, entry.heard_by(None)) for entry in newest_first)
    log = list(islice((line for line in heard if line[1]), _LOG_LINES))
    if view is None:
        return Scene(None, [], [], log)
    return Scene(view.model_dump(mode="json"), table.rules.status(view), list(table.rules.draw(view)), log)
