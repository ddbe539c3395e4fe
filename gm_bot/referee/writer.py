"""Writes to the database, and knows whether it can."""

import logging
import time
from collections import Counter
from collections.abc import Sequence

from gm_bot.people.member import Member
from gm_bot.people.members import Fold, Members
from gm_bot.referee.storage import Batch, DamagedGame, Recovered, Storage, StorageError, StoredTable
from gm_bot.referee.table import Table
from gm_bot.referee.talk import Remark

log = logging.getLogger(__name__)
_HEARTBEAT_SECONDS = 10
_FLUSH_SECONDS = 1


class Writer:
    def __init__(self, storage: Storage, counts: Counter[str], recovered: Recovered, fold: Fold) -> None:
        self._storage = storage
        self._counts = counts
        self._heartbeat = (-float("inf"), False)
        self._flushed_at = -float("inf")
        self.writable = True
        self.unsaved: set[Table] = set()  # changed in ways that a crash may lose
        self.delivered: list[int] = []  # stored lines that the database can forget
        self.passed_on: dict[tuple[int, int], Remark] = {}  # talk that someone has been given since it was stored
        self.members = Members(recovered.members, recovered.last_alive, fold, self._write_members)

    def write(self, batch: Batch) -> None:
        # After a crash, those stored as connected count as known until the last write, so each must bring them up
        # to date.
        if unsaved := self.members.unsaved:
            batch.members = [*unsaved.values(), *batch.members]
        if self.passed_on:
            batch.talk = [*self.passed_on.values(), *batch.talk]
        try:
            self._storage.save(batch)
        except StorageError as error:
            self._counts["failed saves"] += 1
            if not (isinstance(error, DamagedGame) and batch.online is None):
                if self.writable:
                    log.error("Moves are refused until the database can be written again: %s", error)
                self.writable = False
            raise
        unsaved.clear()
        self.passed_on.clear()
        if not self.writable:
            log.info("The database can be written again")
        self.writable = True

    def hasten(self) -> None:
        """Let the next `flush` go, however recent the last."""
        self._flushed_at = -float("inf")

    def flush(self, online: bool, at_once: bool = False) -> None:
        """Store what could wait, with the heartbeat that tells how long the bot was down after a crash."""
        now = time.monotonic()
        beat_due = now - self._heartbeat[0] >= _HEARTBEAT_SECONDS or online != self._heartbeat[1]
        pending = self.unsaved or self.members.unsaved or self.delivered or self.passed_on or not self.writable
        if not (at_once or (now - self._flushed_at >= _FLUSH_SECONDS and (beat_due or pending))):
            return
        self._flushed_at = now
        tables = [StoredTable(table.record, None) for table in self.unsaved]
        try:
            self.write(Batch(time.time(), tables=tables, delivered=self.delivered, online=online))
        except StorageError:
            return
        self.unsaved, self.delivered, self._heartbeat = set(), [], (now, online)

    def _write_members(self, members: Sequence[Member]) -> None:
        self.write(Batch(time.time(), members=list(members)))
