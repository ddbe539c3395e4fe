"""What the host needs of a database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from gm_bot.engine.match import Snapshot
from gm_bot.host.records import Entry, Standing, TableRecord


class StorageError(Exception):
    """The database could not be read or written. Nothing was saved."""


@dataclass(frozen=True, slots=True)
class StoredLine:
    id: int
    table: int
    seat: int | None
    text: str


@dataclass(frozen=True, slots=True)
class StoredTable:
    record: TableRecord
    snapshot: Snapshot | None  # None before the game begins, or if it is unreadable


@dataclass(slots=True)
class Batch:
    """One transaction."""

    now: float
    opened: list[TableRecord] = field(default_factory=list)  # each becomes the current table of its channel
    replaced: list[int] = field(default_factory=list)
    tables: list[StoredTable] = field(default_factory=list)
    entries: list[tuple[int, int, Entry]] = field(default_factory=list)  # table, number, entry
    lines: list[StoredLine] = field(default_factory=list)
    delivered: list[int] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    online: bool | None = None  # set to record a heartbeat


@dataclass(frozen=True, slots=True)
class Recovered:
    tables: list[StoredTable]  # each channel's current one, and any with lines to deliver; oldest first
    lines: list[StoredLine]
    last_table_id: int
    last_alive: float
    channels: dict[str, str | None]  # those that an admin added, with their keys


class Storage(Protocol):
    def recover(self) -> Recovered: ...
    def save(self, batch: Batch) -> None: ...
    def remember_channel(self, name: str, key: str | None) -> None: ...
    def forget_channel(self, name: str) -> None: ...
    def table(self, table_id: int) -> StoredTable | None: ...
    def journal(self, table_id: int, newest_first: bool = False) -> Iterator[Entry]: ...
    def finished_in_public(self, limit: int, before: int | None = None) -> list[TableRecord]: ...
    def standings_of(self, circle: str, players: Sequence[str]) -> list[Standing]: ...
    def leaders(self, circle: str, game: str, limit: int) -> list[Standing]: ...
