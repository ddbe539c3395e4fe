"""The referee's `Storage`, on SQLAlchemy."""

import json
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from operator import attrgetter
from typing import Any, cast

from pydantic import ValidationError
from pydantic_core import to_json
from sqlalchemy import (
    ColumnElement,
    Connection,
    Delete,
    Insert,
    Row,
    Select,
    Update,
    and_,
    bindparam,
    delete,
    false,
    func,
    insert,
    select,
    true,
    tuple_,
    union,
    update,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from gm_bot.engine.match import Snapshot
from gm_bot.people.member import Member
from gm_bot.referee.records import Entry, Standing, TableRecord
from gm_bot.referee.storage import (
    Asked,
    Batch,
    DamagedGame,
    Recovered,
    Skill,
    StorageError,
    StoredEntry,
    StoredLine,
    StoredTable,
)
from gm_bot.referee.talk import Remark
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.store import tournaments
from gm_bot.store.overall import Overall
from gm_bot.store.schema import (
    answers,
    channels,
    facts,
    games,
    heartbeat,
    journal,
    members,
    outbox,
    participants,
    standings,
    talk,
)
from gm_bot.store.talk import read as read_remark

log = logging.getLogger(__name__)
LAST_GAME = "last game"  # a fact, once games have been pruned
_PAGE = 200
_MOST_TURNS = 2000
_ANSWERS_A_MEMBER, _ANSWER_SECONDS = 200, 7 * 24 * 3600
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_CONSTRAINT)
_LARGEST_ID = 2**63 - 1
_IS_OVER = attrgetter("record.is_over")


def _compiled(statement: Insert | Update | Delete, *columns: str) -> str:
    dialect = sqlite.dialect(paramstyle="named")
    return str(statement.compile(dialect=dialect, column_keys=list(columns) or None))


# These run for every move, so they are compiled once and go straight to the driver.
_UPDATE_GAME = update(games).where(games.c.id == bindparam("game_id"))
_SAVE_RECORD = _compiled(_UPDATE_GAME, "saved_at", "record")
_SAVE_GAME = _compiled(_UPDATE_GAME, "saved_at", "record", "state_version", "state", "dice")
_ADD_ENTRY = _compiled(insert(journal))
_ADD_LINE = _compiled(insert(outbox))
_DROP_LINE = _compiled(delete(outbox).where(outbox.c.id == bindparam("line_id")))
_SAVE_MEMBER = _compiled(insert(members).prefix_with("OR REPLACE"))
_SAVE_ANSWER = _compiled(insert(answers).prefix_with("OR REPLACE"))
_DROP_OLD_ANSWERS = f"DELETE FROM answers WHERE at < :at - {_ANSWER_SECONDS}"
_DROP_SURPLUS_ANSWERS = f"""DELETE FROM answers WHERE rowid IN
    (SELECT rowid FROM answers WHERE member = :member ORDER BY rowid DESC LIMIT -1 OFFSET {_ANSWERS_A_MEMBER})"""
_SAVE_TALK = _compiled(insert(talk).prefix_with("OR REPLACE"))
_CORRECT_RATING = "UPDATE participants SET mu = ?, sigma = ?, rated = ?, rating = ? WHERE player = ? AND game_id = ?"
_DROP_TALK = "DELETE FROM talk WHERE game_id = :game_id AND number = :number"
_TALK = "SELECT remark FROM talk WHERE game_id = ? ORDER BY number"
_COUNT_STEPS = "SELECT max(step) FROM journal WHERE game_id = ? AND step IS NOT NULL"
_ENTRIES = select(journal.c.game_id, journal.c.number, journal.c.step, journal.c.entry)
_STANDINGS = select(*(column.label(column.key) for column in standings.c))


class Store:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._driver = cast(sqlite3.Connection, connection.connection.driver_connection)
        self._overall = Overall()

    def save(self, batch: Batch) -> None:
        rare = (batch.opened, batch.retired, batch.merged_members, batch.moved_records, batch.facts, batch.rerated)
        is_routine = batch.online is None and not (any(rare) or batch.tournaments or any(map(_IS_OVER, batch.tables)))
        try:
            if is_routine:  # A move touches only the driver, since SQLAlchemy's transaction would double the cost.
                with self._driver as driver:
                    driver.execute("BEGIN")  # The driver's own BEGIN and COMMIT are parsed anew each time.
                    _write_the_rows(driver, batch)
                    driver.execute("COMMIT")
            else:
                self._overall.note(batch)
                with self._connection.begin():
                    _before_the_rows(self._connection, batch)
                    _write_the_rows(self._driver, batch)
                    _after_the_rows(self._connection, batch)
        except (DBAPIError, sqlite3.Error) as error:
            raise self._failure(error) from None

    def recover(self) -> Recovered:
        last_pruned = int(self.fact(LAST_GAME) or 0)
        wanted = union(select(games.c.id).where(games.c.current == true()), select(outbox.c.game_id))
        with self.transaction() as db:
            rows = db.execute(select(games).where(games.c.id.in_(wanted)).order_by(games.c.id)).all()
            loaded = [(row.current, table) for row in rows if (table := self._completed(_stored_table(row)))]
            beat = db.scalar(select(heartbeat.c.at)) or 0
            return Recovered(
                tables=[table for is_current, table in loaded if is_current],
                retired=[table for is_current, table in loaded if not is_current],
                lines=[StoredLine(*row) for row in db.execute(select(outbox).order_by(outbox.c.id))],
                members=list(filter(None, map(_stored_member, db.scalars(select(members.c.member))))),
                last_table_id=max(last_pruned, db.scalar(select(func.max(games.c.id))) or 0),
                last_alive=max([beat, *(row.saved_at for row in rows)]),
                last_heartbeat=beat,
                channels={row.name: row.key for row in db.execute(select(channels))},
            )

    def last_heartbeat(self) -> tuple[float, bool]:
        """When the bot last wrote one, and whether it was on the network then."""
        with self.transaction() as db:
            row = db.execute(select(heartbeat)).first()
        return (row.at, row.online) if row else (0.0, False)

    def remember_channel(self, name: str, key: str | None) -> None:
        with self.transaction() as db:
            db.execute(insert(channels).prefix_with("OR REPLACE"), {"name": name, "key": key})

    def forget_channel(self, name: str) -> None:
        with self.transaction() as db:
            db.execute(delete(channels).where(channels.c.name == name))

    def fact(self, name: str) -> str | None:
        with self.transaction() as db:
            return cast(str | None, db.scalar(select(facts.c.value).where(facts.c.name == name)))

    def set_fact(self, name: str, value: str | None) -> None:
        with self.transaction() as db:
            db.execute(delete(facts).where(facts.c.name == name))
            if value is not None:
                db.execute(insert(facts), {"name": name, "value": value})

    def table(self, table_id: int) -> StoredTable | None:
        if not 0 < table_id <= _LARGEST_ID:
            return None
        with self.transaction() as db:
            row = db.execute(select(games).where(games.c.id == table_id)).first()
            return self._completed(_stored_table(row)) if row else None

    def journal(self, table_id: int) -> Iterator[Entry]:
        """Reads a page at a time, so that no transaction stays open while the caller works."""
        query, after = _ENTRIES.where(journal.c.game_id == table_id).order_by(journal.c.number).limit(_PAGE), -1
        while page := self._entries(query.where(journal.c.number > after)):
            yield from (each.entry for each in page)
            after = page[-1].number

    def latest_heard(self, table_id: int, seat: int | None, limit: int) -> list[StoredEntry]:
        query = _ENTRIES.where(journal.c.game_id == table_id, journal.c.heard_by.op("&")(_bit(None) | _bit(seat)) > 0)
        if seat is None:  # by the index, which passes over secret moves however many they are
            query = query.where(journal.c.step.is_not(None)).order_by(journal.c.step.desc())
        else:
            query = query.order_by(journal.c.number.desc())
        return self._entries(query.limit(limit))[::-1]

    def latest_entries(self, table_id: int, last: int, limit: int) -> list[StoredEntry]:
        query = _ENTRIES.where(journal.c.game_id == table_id, journal.c.number <= last, journal.c.heard_by != 0)
        return self._entries(query.order_by(journal.c.number.desc()).limit(limit))[::-1]

    def answer(self, asked: Asked) -> str | None:
        with self.transaction() as db:
            return cast(str | None, db.scalar(select(answers.c.answer).filter_by(**asdict(asked))))

    def steps(self, table_id: int, first: int, last: int) -> list[StoredEntry]:
        query = _ENTRIES.where(journal.c.game_id == table_id, journal.c.step.between(first, last))
        return self._entries(query.order_by(journal.c.step))

    def turns(self, table_id: int) -> list[tuple[int, str]]:
        query = select(journal.c.step, journal.c.turn).where(journal.c.game_id == table_id, journal.c.step.is_not(None))
        with self.transaction() as db:
            rows = db.execute(query.where(journal.c.turn.is_not(None)).order_by(journal.c.step).limit(_MOST_TURNS))
            return [(row.step, row.turn) for row in rows]

    def finished(
        self, limit: int, before: int | None = None, *, game: str = "", player: str = "", channel: str = ""
    ) -> list[TableRecord]:
        query = select(games).where(games.c.ended_at.is_not(None))
        if not channel:
            query = query.where(games.c.listed == true())
        for column, wanted in ((games.c.channel, channel.lower()), (games.c.game, game)):
            if wanted:  # An expression has no index, so SQLite goes through a player's games, and not everyone's.
                query = query.where((column.concat("") if player else column) == wanted)
        if player:
            query = query.where(games.c.id.in_(select(participants.c.game_id).where(participants.c.player == player)))
        with self.transaction() as db:
            if before is not None:
                ended = db.scalar(select(games.c.ended_at).where(games.c.id == before, games.c.listed == true()))
                place = tuple_(games.c.ended_at, games.c.id)
                query = query.where(games.c.id < before if ended is None else place < (ended, before))
            rows = db.execute(query.order_by(games.c.ended_at.desc(), games.c.id.desc()).limit(limit)).all()
        return [table.record for row in rows if (table := _stored_table(row))]

    def games_of(self, player: str) -> list[TableRecord]:
        return self._records(games.c.id.in_(select(participants.c.game_id).where(participants.c.player == player)))

    def games_since(self, moment: float, game: str, in_secret: bool) -> list[TableRecord]:
        return self._records(_ended_since(moment, game, in_secret))

    def skills_since(self, moment: float, game: str, in_secret: bool) -> dict[tuple[str, int], Skill]:
        query = select(participants).join(games).where(_ended_since(moment, game, in_secret))
        with self.transaction() as db:
            rows = db.execute(query.where(participants.c.rated.is_not(None)))
            return {(row.player, row.game_id): Skill(row.mu, row.sigma, row.rated) for row in rows}

    def leaders_overall(self, scope: str, limit: int) -> list[Standing]:
        with self.transaction() as db:
            query = self._overall.leaders(db, scope, limit)
        return self._standings(query)

    def ratings_over_time(self, player: str, limit: int) -> list[tuple[str, float, int]]:
        query = select(games.c.game, games.c.ended_at, participants.c.rating).join(participants)
        query = query.where(
            participants.c.player == player, participants.c.rating.is_not(None), games.c.listed == true()
        )
        with self.transaction() as db:
            rows = db.execute(query.order_by(games.c.ended_at.desc()).limit(limit)).all()
        return [(row.game, row.ended_at, row.rating) for row in reversed(rows)]

    def tournaments(self, limit: int | None = None, **wanted: Any) -> list[Tournament]:
        with self.transaction() as db:
            return tournaments.find(db, limit, **wanted)

    def standings_of(self, scope: str, players: Sequence[str]) -> list[Standing]:
        return self._standings(_STANDINGS.where(standings.c.scope == scope, standings.c.player.in_(players)))

    def all_standings_of(self, player: str) -> list[Standing]:
        return self._standings(_STANDINGS.where(standings.c.player == player))

    def leaders(self, scope: str, game: str, limit: int, skip: int = 0) -> list[Standing]:
        query = _STANDINGS.where(standings.c.scope == scope, standings.c.game == game, standings.c.rated > 0)
        return self._standings(query.order_by(standings.c.rating.desc()).limit(limit).offset(skip))

    def _records(self, condition: ColumnElement[bool]) -> list[TableRecord]:
        query = select(games.c.record).where(condition).order_by(games.c.ended_at, games.c.id)
        with self.transaction() as db:
            return [TableRecord.model_validate_json(text) for text in db.scalars(query)]

    def _standings(self, query: Select[Any]) -> list[Standing]:
        with self.transaction() as db:
            return [Standing.model_validate(dict(row)) for row in db.execute(query).mappings()]

    def _entries(self, query: Select[Any]) -> list[StoredEntry]:
        with self.transaction() as db:
            rows = db.execute(query).all()
        try:
            return [
                StoredEntry(row.game_id, row.number, row.step, Entry.model_validate_json(row.entry)) for row in rows
            ]
        except ValidationError:
            raise DamagedGame("an entry of the journal cannot be read") from None

    def _completed(self, table: StoredTable | None) -> StoredTable | None:
        if table is None:
            return None
        with suppress(sqlite3.DatabaseError):  # its first move will pause it
            table = replace(table, steps=self._driver.execute(_COUNT_STEPS, (table.record.id,)).fetchone()[0] or 0)
            remarks = [read_remark(text) for (text,) in self._driver.execute(_TALK, (table.record.id,))]
            table = replace(table, talk=list(filter(None, remarks)))
        return table

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self._connection.begin():
                yield self._connection
        except (DBAPIError, sqlite3.Error) as error:
            raise self._failure(error) from None

    def _failure(self, error: DBAPIError | sqlite3.Error) -> StorageError:
        # After a failed commit the transaction is left open, and the next would save the refused move.
        with suppress(sqlite3.Error):
            self._driver.rollback()
        cause = error.orig if isinstance(error, DBAPIError) else error
        is_damage = getattr(cause, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
        return (DamagedGame if is_damage else StorageError)(str(cause))


def _before_the_rows(db: Connection, batch: Batch) -> None:
    for table_id in batch.retired:
        db.execute(_UPDATE_GAME, {"game_id": table_id, "current": False})
    for record in batch.opened:
        db.execute(insert(games), {"id": record.id, "current": True, "listed": False, "saved_at": 0, "record": ""})
    for old, new in batch.moved_records.items():
        db.execute(
            update(participants).prefix_with("OR REPLACE").where(participants.c.player == old).values(player=new)
        )
        db.execute(delete(standings).where(standings.c.player == old))


def _write_the_rows(driver: sqlite3.Connection, batch: Batch) -> None:
    for table in batch.tables:
        driver.execute(_SAVE_GAME if table.snapshot else _SAVE_RECORD, _game_row(table, batch.now))
    for entry in batch.entries:
        driver.execute(_ADD_ENTRY, _journal_row(entry))
    for line_id in batch.delivered:
        driver.execute(_DROP_LINE, {"line_id": line_id})
    for line in batch.lines:
        driver.execute(_ADD_LINE, {"id": line.id, "game_id": line.table, "seat": line.seat, "text": line.text})
    for member in batch.members:
        driver.execute(_SAVE_MEMBER, {"id": member.id, "member": member.model_dump_json(exclude_defaults=True)})
    for answer in batch.answers:
        row = {**asdict(answer.asked), "game_id": answer.table, "at": answer.at, "answer": answer.text}
        for statement in (_SAVE_ANSWER, _DROP_OLD_ANSWERS, _DROP_SURPLUS_ANSWERS):
            driver.execute(statement, row)
    for remark in batch.talk:
        driver.execute(_SAVE_TALK, _talk_row(remark))
    for remark in batch.dropped_talk:
        driver.execute(_DROP_TALK, _talk_row(remark))


def _after_the_rows(db: Connection, batch: Batch) -> None:
    for table in batch.tables:
        if table.record.is_over:
            _index_ended(db, table.record, batch.standings)
    if rows := [each.model_dump() | {"rating": each.rating} for each in [*batch.standings, *batch.rerated]]:
        db.execute(insert(standings).prefix_with("OR REPLACE"), rows)
    if batch.past_ratings:
        corrected = [(*skill, rating, *key) for key, (skill, rating) in batch.past_ratings.items()]
        db.exec_driver_sql(_CORRECT_RATING, corrected)
    tournaments.save(db, batch.tournaments)
    for member_id in batch.merged_members:
        db.execute(delete(members).where(members.c.id == member_id))
    for name, value in batch.facts.items():
        db.execute(insert(facts).prefix_with("OR REPLACE"), {"name": name, "value": value})
    if batch.online is not None:
        db.execute(insert(heartbeat).prefix_with("OR REPLACE"), {"id": 1, "at": batch.now, "online": batch.online})


def _bit(audience: int | None) -> int:
    return 1 if audience is None else 2 << min(audience, 60)


def _journal_row(stored: StoredEntry) -> dict[str, object]:
    entry, heard_by = stored.entry, 0
    for audience, _ in entry.lines:
        heard_by |= _bit(audience)
    return {
        "game_id": stored.table,
        "number": stored.number,
        "entry": entry.model_dump_json(exclude_defaults=True),
        "heard_by": heard_by,
        "step": stored.step,
        "turn": entry.turn or None,
    }


def _talk_row(remark: Remark) -> dict[str, object]:
    return {"game_id": remark.table, "number": remark.number, "remark": remark.model_dump_json(exclude_defaults=True)}


def _index_ended(db: Connection, record: TableRecord, standings_after: list[Standing]) -> None:
    found_by = {"ended_at": record.ended_at, "game": record.game, "channel": record.channel.lower()}
    db.execute(_UPDATE_GAME, {"game_id": record.id, "listed": not record.secret, **found_by})
    if not record.rated:
        db.execute(update(participants).where(participants.c.game_id == record.id).values(rating=None))
    for each in standings_after:
        own = (standings.c.scope == each.scope, standings.c.player == each.player, standings.c.game == each.game)
        before = db.execute(_STANDINGS.where(*own)).first() or Standing(scope="", game="", player="", name="")
        skill = {"mu": before.mu, "sigma": before.sigma, "rated": before.rated}
        row = {"player": each.player, "game_id": record.id, "rating": each.rating if record.rated else None}
        db.execute(insert(participants).prefix_with("OR REPLACE"), row | skill)


def _ended_since(moment: float, game: str, in_secret: bool) -> ColumnElement[bool]:
    return and_(games.c.listed == (false() if in_secret else true()), games.c.game == game, games.c.ended_at >= moment)


def _game_row(table: StoredTable, now: float) -> dict[str, object]:
    record, snapshot = table.record, table.snapshot
    row: dict[str, object] = {"game_id": record.id, "saved_at": now, "record": record.model_dump_json()}
    if snapshot:
        row |= {"state_version": snapshot.version, "state": snapshot.state, "dice": to_json(snapshot.counters).decode()}
    return row


def _stored_member(text: str) -> Member | None:
    try:
        return Member.model_validate_json(text)
    except ValidationError:
        log.error("A member's row is damaged, so it is left as it is and not loaded")
        return None


def _stored_table(row: Row[Any]) -> StoredTable | None:
    try:
        record = TableRecord.model_validate_json(row.record)
    except ValidationError:
        log.error("The record of game %d is damaged, so that game is left as it is and not loaded", row.id)
        return None
    try:
        return StoredTable(record, Snapshot(row.state_version, row.state, json.loads(row.dice)))
    except (TypeError, ValueError):
        return StoredTable(record, None)
