"""What a restore changes in a backup, so that it gives back no access and rates no game whose dice may be known."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import DBAPIError

from gm_bot.people.bans import Ban
from gm_bot.people.member import Member
from gm_bot.people.members import loosely
from gm_bot.referee.records import Entry, TableRecord
from gm_bot.referee.results import rerating
from gm_bot.referee.storage import Batch, StoredEntry, StoredLine, StoredTable
from gm_bot.store import access, carrying_members, files, forgetting, tournaments
from gm_bot.store.forgetting import Erasure
from gm_bot.store.schema import games, heartbeat, members, outbox
from gm_bot.store.store import LAST_GAME, Store
from gm_bot.store.tracing import Person


@dataclass
class Changes:
    unrated: list[int] = field(default_factory=list)  # the games in play
    left_behind: list[int] = field(default_factory=list)  # games that only the former database has
    bans_added: int = 0
    bans_back: list[Ban] = field(default_factory=list)  # the backup has them, and the former database had not
    erasures: int = 0
    knows_since: bool = False  # the former database went on from the backup, so it could tell what was revoked
    is_partial: bool = False  # some of the former database could not be read


@dataclass
class _Former:
    """What could be read of the database that is being replaced."""

    records: dict[int, TableRecord] = field(default_factory=dict)
    bans: list[Ban] = field(default_factory=list)
    erasures: list[Erasure] = field(default_factory=list)
    last_game: int = 0
    last_retired: int = 0  # the number that a prune or a restore noted
    members: dict[str, Member] | None = None
    damaged_members: set[str] = field(default_factory=set)
    last_alive: float | None = None


def carry_over(source: Connection | None, db: Connection) -> Changes:
    """From the former database, as far as it can be read, to the draft of the new one."""
    changes, records = Changes(), list(access.records(db, skips_damaged=True))
    former = _read(source, changes) if source else _Former()
    same = {each.id: last for each in records if (last := former.records.get(each.id)) and _is_same(each, last)}
    changes.left_behind = [number for number, each in former.records.items() if each.has_begun and number not in same]
    changes.knows_since = source is not None and _went_on_from(former, same, records, db)
    later = same if changes.knows_since else {}
    if source and changes.knows_since:
        with _as_far_as_readable(changes):
            access.copy_channels(source, db)
        with _as_far_as_readable(changes):
            tournaments.carry_over(db, tournaments.find(source))
    access.set_fact(db, LAST_GAME, str(max(former.last_game, _last_game(db))))  # no number is used twice
    erasures = [*former.erasures, *_unrecorded_erasures(former, same, records)]
    for record in records:
        with _saved_if_changed(db, record):
            _follow_seats(db, record, later.get(record.id))
    carrying_members.end_the_moment(db, _last_alive(db))
    changes.erasures = forgetting.repeat(db, erasures)
    successors = {}
    if changes.knows_since and former.members is not None:
        last_alive = former.last_alive or _last_alive(db)
        successors = carrying_members.follow(db, former.members, former.damaged_members, last_alive)
    bans, everyone = _merge_bans(former, db, changes, successors), access.everyone(db)
    records = list(access.records(db, skips_damaged=True))
    for record in records:
        with _saved_if_changed(db, record):
            _shut_out_the_banned(db, record, bans, everyone)
    db.commit()
    for record in records:
        if (last := later.get(record.id)) and record.rated and not last.rated and record.ended_at == last.ended_at:
            _void(db, record)
    changes.unrated = _unrate_games_in_play(db)
    return changes


@contextmanager
def _saved_if_changed(db: Connection, record: TableRecord) -> Iterator[None]:
    was = record.model_copy(deep=True)
    yield
    if record != was:
        access.save(db, record)


@contextmanager
def _as_far_as_readable(changes: Changes) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, ValueError) as error:
        if isinstance(error, DBAPIError) and not files.is_damage(error.orig):
            raise
        changes.is_partial = True


def _read(source: Connection, changes: Changes) -> _Former:
    former = _Former()
    with _as_far_as_readable(changes):
        former.bans = access.bans(source)
    with _as_far_as_readable(changes):
        former.erasures = forgetting.erasures_in(source)
        former.last_retired = int(access.fact(source, LAST_GAME) or 0)
    with _as_far_as_readable(changes):
        ids, former.members = set(source.scalars(select(members.c.id))), access.everyone(source)
        former.damaged_members = ids - former.members.keys()
        changes.is_partial |= bool(former.damaged_members)
    with _as_far_as_readable(changes):
        former.last_alive = _last_alive(source)
    with _as_far_as_readable(changes):
        former.last_game = _last_game(source)
    with _as_far_as_readable(changes):
        for record in access.records(source, skips_damaged=True):
            former.records[record.id] = record
        changes.is_partial |= len(former.records) != source.scalar(select(func.count()).select_from(games))
    former.last_game = max(former.last_game, former.last_retired, *former.records)
    return former


def _last_game(db: Connection) -> int:
    return max(db.scalar(select(func.max(games.c.id))) or 0, int(access.fact(db, LAST_GAME) or 0))


def _last_alive(db: Connection) -> float:
    return max(db.scalar(select(heartbeat.c.at)) or 0, db.scalar(select(func.max(games.c.saved_at))) or 0)


def _is_same(record: TableRecord, other: TableRecord) -> bool:
    return record.page_key == other.page_key and (record.seed == other.seed or not record.has_begun)


def _went_on_from(former: _Former, same: dict[int, TableRecord], records: list[TableRecord], db: Connection) -> bool:
    """Not so if it was begun afresh after a loss, or is an older copy: what it lacks was then never taken away."""
    lengths = {each.id: each.entries for each in records}
    has_pruned_all = former.last_retired >= max(lengths, default=0) and lengths.keys().isdisjoint(former.records)
    has_more = any(each.entries > lengths[number] for number, each in same.items())  # even if the clock went back
    is_older = former.last_alive is not None and former.last_alive < _last_alive(db)
    return (bool(same) or has_pruned_all) and (has_more or not is_older)


def _merge_bans(former: _Former, db: Connection, changes: Changes, successors: dict[str, str]) -> list[Ban]:
    own = [ban.model_copy(update={"member": successors.get(ban.member, ban.member)}) for ban in access.bans(db)]
    added = [ban for ban in former.bans if ban not in own]
    changes.bans_added = len(added)
    changes.bans_back = [ban for ban in own if ban not in former.bans] if changes.knows_since else []
    if own or added:
        access.set_bans(db, own + added)
    return own + added


def _unrecorded_erasures(former: _Former, same: dict[int, TableRecord], records: list[TableRecord]) -> list[Erasure]:
    """Release 1.1.0 kept no note of whom it forgot, but their alias is where the backup has their name."""
    recorded, people = {each.alias for each in former.erasures}, dict[str, Person]()
    for record in records:
        last = same.get(record.id)
        if last and record.has_begun and len(last.handovers) == len(record.handovers):
            for seat, now in zip(record.seats, last.seats, strict=True):
                if access.is_forgotten(now) and now.name not in {*recorded, seat.name}:
                    person = people.setdefault(now.name, Person())
                    person.names.add(loosely(seat.name))
                    person.ids |= {seat.member, seat.player if seat.player != now.player else ""} - {""}
    return [Erasure.of(person, alias) for alias, person in people.items()]


def _follow_seats(db: Connection, record: TableRecord, later: TableRecord | None) -> None:
    access.void_links(record)
    # If it has begun since, its number belongs to a game that was announced with other dice.
    if later and record.phase == "open" and (later.phase, later.names_at(0)) != ("open", record.names_at(0)):
        access.close(record)
    if later and record.is_live:
        access.copy_holders(db, later, record)


def _shut_out_the_banned(db: Connection, record: TableRecord, bans: list[Ban], everyone: dict[str, Member]) -> None:
    for number, seat in enumerate(record.seats):
        if record.is_live and access.is_banned(bans, record, everyone.get(seat.stand_in)):
            seat.stand_in = ""
        if record.is_live and access.is_banned(bans, record, everyone.get(seat.member)):
            access.shut_out(db, record, number)


def _void(db: Connection, record: TableRecord) -> None:
    """As an admin has done since the backup."""
    if record.result:
        store, batch = Store(db), Batch(record.ended_at or 0)
        rerating.void(store, batch, record, loosely)
        store.save(batch)


def _unrate_games_in_play(db: Connection) -> list[int]:
    """Players have seen what the dice bring next and, if the game has ended since, its seed and all its secrets."""
    playing = [record for record in access.records(db, skips_damaged=True) if record.phase == "playing"]
    batch, line_id = Batch(_last_alive(db)), db.scalar(select(func.max(outbox.c.id))) or 0
    db.rollback()
    for record in playing:
        news = (
            f"Game {record.id} was restored from a backup, so any later moves are undone. It is unrated, since its "
            'dice and secrets may be known. Its old links no longer work; "status" shows where it stands.'
        )
        people = [number for number, seat in enumerate(record.seats) if seat.is_person_playing]
        entry = Entry(at=time.time(), lines=[(number, news) for number in people])  # for pages and `history`
        batch.entries.append(StoredEntry(record.id, record.entries, None, entry))
        record.rated, record.entries, record.votes = False, record.entries + 1, {}
        batch.tables.append(StoredTable(record, None))
        for audience in (None, *(number for number in people if not record.seats[number].guest)):
            line_id += 1
            batch.lines.append(StoredLine(line_id, record.id, audience, news))
    Store(db).save(batch)
    return [record.id for record in playing]
