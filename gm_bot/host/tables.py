"""Every table, and the one way to change one: save first, and only then say anything."""

import logging
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gm_bot.api import Refusal
from gm_bot.config import Irc
from gm_bot.engine.match import Match, Snapshot
from gm_bot.engine.registry import Registry
from gm_bot.host import clocks, endings
from gm_bot.host.change import Change, GameFault
from gm_bot.host.network import Channel, Network, Person
from gm_bot.host.outbox import Line, Outbox, Postmaster
from gm_bot.host.records import TableRecord
from gm_bot.host.storage import Batch, Recovered, Storage, StorageError, StoredLine, StoredTable
from gm_bot.host.table import Table
from gm_bot.problem import where_raised

log = logging.getLogger(__name__)
_HEARTBEAT_SECONDS = 10
_FLUSH_SECONDS = 1
_REMEMBERED = 50  # replaced tables, in case their last announcements must be sent again


class Tables:
    def __init__(
        self,
        network: Network,
        storage: Storage,
        registry: Registry,
        settings: Irc,
        postmaster: Callable[["Tables"], Postmaster],
    ) -> None:
        self._network = network
        self._storage = storage
        self._registry = registry
        self.outbox = Outbox(network, settings, postmaster(self))
        self._current: dict[str, Table] = {}  # by folded channel name: the live table, or else the last one
        self._replaced: deque[Table] = deque(maxlen=_REMEMBERED)
        self._unsaved: set[Table] = set()  # changed in ways that can wait for the next flush
        self._heartbeat = (0.0, False)
        self._flushed_at = 0.0
        self.last_id = 0
        self.writable = True
        self.with_work: dict[Table, None] = {}  # where a computer or a default may have to move
        self.watchers: list[Callable[[Table], None]] = []
        self.counts: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._current.values()))

    def at(self, channel_name: str) -> Table | None:
        return self._current.get(self._network.fold(channel_name))

    def in_channel(self, channel: Channel) -> list[Table]:
        """The channel's table, after any that it replaced which still have something to say."""
        replaced = [table for table in self._replaced if self._network.fold(table.record.channel) == channel.key]
        return replaced + ([self._current[channel.key]] if channel.key in self._current else [])

    def around(self, person: Person) -> list[Table]:
        """The tables of the channels that the person is in."""
        return [table for key in person.channels if (table := self._current.get(key))]

    def restore(self, recovered: Recovered) -> None:
        self.last_id = recovered.last_table_id
        tables = {stored.record.id: self.revive(stored) for stored in recovered.tables}
        for table in tables.values():
            table.record.stopped_at = table.record.stopped_at or recovered.last_alive
        self._index(list(tables.values()))
        for line in recovered.lines:
            self.outbox.last_id = max(self.outbox.last_id, line.id)
            if line.table in tables:
                self.outbox.add(Line(line.id, line.seat, line.text, tables[line.table], stored=True))
        started_by = (clock.line for table in tables.values() for clock in table.record.clocks.values())
        self.outbox.last_id = max(self.outbox.last_id, max(started_by, default=0))
        for table in self._replaced:
            self.outbox.forget(table, lambda line: line.to is not None)
        # Their stopped clocks must be stored before a new heartbeat makes the downtime look like playing time.
        self._unsaved = {table for table in tables.values() if table.record.is_live}

    def revive(self, stored: StoredTable) -> Table:
        record = stored.record
        table = Table(record, self._registry.find(record.game))
        if record.phase not in ("open", "lapsed"):
            try:
                self._load(table, stored.snapshot)
            except Exception as error:
                cause = where_raised(error) if table.installed_rules else "that game is not installed"
                log.error("Game %d (%s) cannot be loaded: %s", record.id, record.game, cause)
        return table

    def refold(self) -> None:
        """File the tables under the names that this server takes to be the same."""
        self._index(sorted(self._current.values(), key=lambda table: table.record.id))

    @contextmanager
    def change(self, table: Table) -> Iterator[Change]:
        """Change a table. If the block raises, or saving fails, the table is as it was and nothing is said."""
        record, people, match = table.record.model_dump_json(), dict(table.people), table.loaded_match
        phase, snapshot, view = table.record.phase, match and match.snapshot, table.public_view
        change = Change(table)
        try:
            yield change
            endings.conclude(change, self._storage, self._network.fold)
            if table.loaded_match:
                change.ask_anew()
            lines = self._save(change)
        except Exception as error:
            table.record, table.people, table.loaded_match = TableRecord.model_validate_json(record), people, match
            table.public_view = view
            if match and snapshot and match.snapshot is not snapshot:
                match.load(snapshot)
            if isinstance(error, GameFault):
                raise self._refusal_for(table, error) from None
            raise
        if table.record.phase != phase and table.record.phase != "lapsed":
            news = "has begun" if table.record.phase == "playing" else f"is {table.record.phase}"
            self.counts["games ended"] += table.record.is_over
            log.info("Game %d (%s in %s) %s", table.record.id, table.record.game, table.record.channel, news)
        self._say(change, lines)

    def touch(self, table: Table) -> None:
        """Take in a change that a crash may lose: a clock that started, a nick, the bot leaving the channel."""
        self._unsaved.add(table)
        self._refresh(table)

    def pause_for(self, table: Table, fault: BaseException) -> None:
        record = table.record
        log.error("Game %d (%s) failed: %s", record.id, record.game, where_raised(fault))
        self.counts["faults"] += 1
        if record.phase == "playing":
            record.paused = "fault"
            self.touch(table)
            self.outbox.note(
                table, None, f'Game {record.id} is paused by a fault. Nothing is lost; "resume" tries again.'
            )

    def start_clocks(self, table: Table) -> bool:
        """Start each clock whose prompt has gone out, or cannot."""
        started = False
        if table.is_running:
            for clock in table.record.clocks.values():
                if (
                    clock.deadline is None
                    and clock.seconds is not None
                    and not self.outbox.is_on_its_way(table, clock.line)
                ):
                    clock.deadline = time.time() + clock.seconds
                    started = True
        return started

    def flush(self, at_once: bool = False) -> None:
        """Store what could wait, with the heartbeat that tells how long the bot was down after a crash."""
        now, online = time.time(), self._network.online
        beat_due = abs(now - self._heartbeat[0]) >= _HEARTBEAT_SECONDS or online != self._heartbeat[1]
        pending = self._unsaved or self.outbox.finished or not self.writable
        if not (at_once or (abs(now - self._flushed_at) >= _FLUSH_SECONDS and (beat_due or pending))):
            return
        self._flushed_at = now
        tables = [StoredTable(table.record, None) for table in self._unsaved]
        try:
            self._write(Batch(now, tables=tables, delivered=self.outbox.finished, online=online))
        except StorageError:
            return
        self._unsaved, self.outbox.finished, self._heartbeat = set(), [], (now, online)

    def _index(self, tables: list[Table]) -> None:
        self._current = {}
        for table in tables:
            self._install(table)

    def _install(self, table: Table) -> None:
        key = self._network.fold(table.record.channel)
        if former := self._current.get(key):
            self._replaced.append(former)
            self.outbox.forget_answers(former)
            self.outbox.forget(former, lambda line: isinstance(line.to, int) and not former.reach(line.to))
        self._current[key] = table

    def _load(self, table: Table, snapshot: Snapshot | None) -> None:
        if snapshot is None:
            raise ValueError("no snapshot")
        match = Match(table.rules, bytes.fromhex(table.record.seed)).load(snapshot)
        if snapshot.version == table.rules.state_version:  # otherwise the next entry restates the whole view
            table.public_view = match.view(None).model_dump(mode="json")
        table.loaded_match = match

    def _save(self, change: Change) -> list[Line]:
        table, record = change.table, change.record
        lines = [
            Line(self.outbox.new_id(), to, text, table, stored=not isinstance(to, Person))
            for to, text in change.packed().items()
        ]
        for key, audience in change.asked.items():
            record.clocks[key].line = next((line.id for line in lines if line.to == audience), 0)
        clocks.stop_or_run(table)
        batch = Batch(time.time(), standings=change.standings)
        batch.lines = [
            StoredLine(line.id, record.id, line.to, line.text) for line in lines if isinstance(line.to, int | None)
        ]
        batch.entries = [(record.id, record.entries + index, entry) for index, entry in enumerate(change.entries)]
        record.entries += len(change.entries)
        batch.tables = [StoredTable(record, table.loaded_match.snapshot if table.loaded_match else None)]
        is_new = record.id > self.last_id
        if is_new:
            batch.opened = [record]
            batch.replaced = [former.record.id] if (former := self.at(record.channel)) else []
        self._write(batch)
        self._unsaved.discard(table)
        if is_new:
            self.last_id = record.id
            self._install(table)
        return lines

    def _write(self, batch: Batch) -> None:
        try:
            self._storage.save(batch)
        except StorageError as error:
            if self.writable:
                log.error("Moves are refused until the database can be written again: %s", error)
            self.writable = False
            self.counts["failed saves"] += 1
            raise
        if not self.writable:
            log.info("The database can be written again")
        self.writable = True

    def _say(self, change: Change, lines: list[Line]) -> None:
        table = change.table
        for line in lines:
            self.outbox.add(line)
        for seat in dict.fromkeys(message.seat for message in change.messages if message.block):
            board = [message.text for message in change.messages if message.block and message.seat == seat]
            if seat is not None:
                self.outbox.answer(table.people.get(seat), seat, board, table, "board")
        self._refresh(table)

    def _refresh(self, table: Table) -> None:
        clocks.stop_or_run(table)
        if self.start_clocks(table):
            self._unsaved.add(table)
        self.outbox.wake(table)
        if table.is_running and table.prompt_for_the_host():
            self.with_work[table] = None
        for watcher in self.watchers:
            watcher(table)

    def _refusal_for(self, table: Table, fault: GameFault) -> Refusal:
        self.pause_for(table, fault.__cause__ or fault)
        if table.record.phase != "playing":
            return Refusal(
                f"{table.record.title} failed to start. The fault is in the operator's log; try another game."
            )
        return Refusal('That hit a fault in the rules and was not counted. "resume" goes on from just before it.')
