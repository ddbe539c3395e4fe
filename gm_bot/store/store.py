"""The host's `Storage`, on SQLAlchemy."""

import json
import logging
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, cast

from pydantic import ValidationError
from sqlalchemy import (
    Connection,
    Delete,
    Insert,
    Row,
    Update,
    bindparam,
    delete,
    func,
    insert,
    select,
    true,
    union,
    update,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from gm_bot.engine.match import Snapshot
from gm_bot.host.records import Entry, Standing, TableRecord
from gm_bot.host.storage import Batch, Recovered, StorageError, StoredLine, StoredTable
from gm_bot.store.schema import channels, games, heartbeat, journal, outbox, standings

log = logging.getLogger(__name__)
_PAGE = 200
_LARGEST_ID = 2**63 - 1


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


class Store:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._driver = cast(sqlite3.Connection, connection.connection.driver_connection)

    def save(self, batch: Batch) -> None:
        entries = [
            {"game_id": game, "number": number, "entry": entry.model_dump_json()}
            for game, number, entry in batch.entries
        ]
        lines = [{"id": line.id, "game_id": line.table, "seat": line.seat, "text": line.text} for line in batch.lines]
        delivered = [{"line_id": line_id} for line_id in batch.delivered]
        with self._transaction() as db:
            for table_id in batch.replaced:
                db.execute(_UPDATE_GAME, {"game_id": table_id, "current": False})
            for record in batch.opened:
                db.execute(
                    insert(games), {"id": record.id, "current": True, "listed": False, "saved_at": 0, "record": ""}
                )
            for table in batch.tables:
                self._driver.execute(_SAVE_GAME if table.snapshot else _SAVE_RECORD, _game_row(table, batch.now))
                if table.record.is_over:
                    db.execute(_UPDATE_GAME, {"game_id": table.record.id, "listed": not table.record.secret})
            for statement, rows in ((_ADD_ENTRY, entries), (_DROP_LINE, delivered), (_ADD_LINE, lines)):
                if rows:
                    self._driver.executemany(statement, rows)
            for standing in batch.standings:
                db.execute(
                    insert(standings).prefix_with("OR REPLACE"), standing.model_dump() | {"rating": standing.rating}
                )
            if batch.online is not None:
                db.execute(
                    insert(heartbeat).prefix_with("OR REPLACE"), {"id": 1, "at": batch.now, "online": batch.online}
                )

    def recover(self) -> Recovered:
        wanted = union(select(games.c.id).where(games.c.current == true()), select(outbox.c.game_id))
        with self._transaction() as db:
            rows = db.execute(select(games).where(games.c.id.in_(wanted)).order_by(games.c.id)).all()
            return Recovered(
                tables=[table for row in rows if (table := _stored_table(row))],
                lines=[StoredLine(*row) for row in db.execute(select(outbox).order_by(outbox.c.id))],
                last_table_id=db.scalar(select(func.max(games.c.id))) or 0,
                last_alive=max([db.scalar(select(heartbeat.c.at)) or 0, *(row.saved_at for row in rows)]),
                channels={row.name: row.key for row in db.execute(select(channels))},
            )

    def last_heartbeat(self) -> tuple[float, bool]:
        """When the bot last wrote one, and whether it was on the network then."""
        with self._transaction() as db:
            row = db.execute(select(heartbeat)).first()
        return (row.at, row.online) if row else (0.0, False)

    def remember_channel(self, name: str, key: str | None) -> None:
        with self._transaction() as db:
            db.execute(insert(channels).prefix_with("OR REPLACE"), {"name": name, "key": key})

    def forget_channel(self, name: str) -> None:
        with self._transaction() as db:
            db.execute(delete(channels).where(channels.c.name == name))

    def table(self, table_id: int) -> StoredTable | None:
        if not 0 < table_id <= _LARGEST_ID:
            return None
        with self._transaction() as db:
            row = db.execute(select(games).where(games.c.id == table_id)).first()
        return _stored_table(row) if row else None

    def journal(self, table_id: int, newest_first: bool = False) -> Iterator[Entry]:
        """Reads a page at a time, so that no transaction stays open while the caller works."""
        number = journal.c.number
        query = select(number, journal.c.entry).where(journal.c.game_id == table_id)
        query = page = query.order_by(number.desc() if newest_first else number).limit(_PAGE)
        while True:
            with self._transaction() as db:
                rows = db.execute(page).all()
            yield from (Entry.model_validate_json(row.entry) for row in rows)
            if len(rows) < _PAGE:
                return
            page = query.where(number < rows[-1].number if newest_first else number > rows[-1].number)

    def finished_in_public(self, limit: int, before: int | None = None) -> list[TableRecord]:
        query = select(games).where(games.c.listed == true(), games.c.id < (before or _LARGEST_ID))
        with self._transaction() as db:
            rows = db.execute(query.order_by(games.c.id.desc()).limit(limit)).all()
        return [table.record for row in rows if (table := _stored_table(row))]

    def standings_of(self, circle: str, players: Sequence[str]) -> list[Standing]:
        query = select(standings).where(standings.c.circle == circle, standings.c.player.in_(players))
        with self._transaction() as db:
            return [Standing.model_validate(dict(row)) for row in db.execute(query).mappings()]

    def leaders(self, circle: str, game: str, limit: int) -> list[Standing]:
        query = select(standings).where(standings.c.circle == circle, standings.c.game == game, standings.c.rated > 0)
        with self._transaction() as db:
            rows = db.execute(query.order_by(standings.c.rating.desc()).limit(limit)).mappings()
            return [Standing.model_validate(dict(row)) for row in rows]

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._connection.begin():
                yield self._connection
        except (DBAPIError, sqlite3.Error) as error:
            # After a failed commit SQLAlchemy leaves the transaction open, and the next would save the refused move.
            with suppress(sqlite3.Error):
                self._driver.rollback()
            raise StorageError(str(error.orig if isinstance(error, DBAPIError) else error)) from None


def _game_row(table: StoredTable, now: float) -> dict[str, object]:
    record, snapshot = table.record, table.snapshot
    row: dict[str, object] = {"game_id": record.id, "saved_at": now, "record": record.model_dump_json()}
    if snapshot:
        row |= {"state_version": snapshot.version, "state": snapshot.state, "dice": json.dumps(snapshot.counters)}
    return row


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
