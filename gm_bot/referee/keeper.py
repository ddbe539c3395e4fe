"""The one way to change a table: save first, and only then say anything."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter

from gm_bot.api import Refusal
from gm_bot.people.members import Fold
from gm_bot.problem import where_raised
from gm_bot.referee import phases
from gm_bot.referee.change import Change, GameFault
from gm_bot.referee.front_end import Contact, FrontEnd
from gm_bot.referee.play import asking, clocks, undo
from gm_bot.referee.records import TableRecord
from gm_bot.referee.results import endings
from gm_bot.referee.storage import Batch, DamagedGame, Recovered, Storage, StoredTable
from gm_bot.referee.table import Table
from gm_bot.referee.tables import HOLDERS, Tables
from gm_bot.referee.writer import Writer

log = logging.getLogger(__name__)
_PROMPT = attrgetter("prompt")


class TableKeeper:
    def __init__(self, tables: Tables, storage: Storage, recovered: Recovered, fold: Fold) -> None:
        self._tables = tables
        self._storage = storage
        self.front_ends: list[FrontEnd] = []
        self.listeners: list[Callable[[Change], None]] = []  # each hears a change just before it is saved
        self.counts: Counter[str] = Counter()
        self.writer = Writer(storage, self.counts, recovered, fold)
        self.with_work: dict[Table, None] = {}  # where a computer or a default may have to move
        self.on_change: Callable[[], None] = lambda: None

    @contextmanager
    def change(self, table: Table, origin: object = None) -> Iterator[Change]:
        """If the block raises, or saving fails, the table is as it was and nothing is said."""
        before = (table.record.phase, table.record.paused)
        change = Change(table, origin)
        change.on_failure.append(_restorer(table))
        try:
            yield change
            endings.conclude(change, self._storage)
            asking.ask_anew(change)
            self._save(change)
        except Exception as error:
            for restore in reversed(change.on_failure):
                restore()
            if isinstance(error, GameFault | DamagedGame):
                raise self._refusal_for(table, error) from None
            raise
        if (table.record.phase, table.record.paused) != before:
            self._tables.count_neighbours(table)
            self._log_stage(table.record, before[0])
        if table.members != list(map(HOLDERS, change.record.seats)):
            self._tables.note_members(table)
        undo.forget_settled_moves(table)
        for follow_up in change.on_saved:
            follow_up()
        self.refresh(table, is_contact_unchanged=change.mover is not None and not any(map(_PROMPT, change.events)))

    def touch(self, table: Table, lost: float = 0) -> None:
        """Take in a change that a crash may lose, such as a nick. For `lost`, see `refresh`."""
        self.writer.unsaved.add(table)
        self.refresh(table, lost)

    def refresh(self, table: Table, lost: float = 0, is_contact_unchanged: bool = False) -> None:
        """Ask the front ends how things stand. A clock that now stops should have stopped `lost` seconds ago.

        After a move that asks nothing anew, they need not be asked about the seats whose clocks are running.
        """
        obstacle = self._obstacle(table)
        if table.obstacle and not obstacle:
            table.record.active_at = table.now()  # nobody could move, so it was not idle
        table.obstacle = obstacle
        is_running = table.is_running
        may_run = is_running and self.writer.writable
        for key, clock in table.record.clocks.items():
            if is_contact_unchanged and may_run and clock.seat is not None and clock.deadline is not None:
                continue
            is_fair = may_run and clock.seconds is not None and self._is_fair_to_run(table, key, clock.seat)
            if clocks.stop_or_run(table, clock, is_fair, lost):
                self.writer.unsaved.add(table)
        if is_running and table.prompt_for_the_host():
            self.with_work[table] = None
        for front_end in self.front_ends:
            front_end.refreshed(table)
        self.on_change()

    def is_shown(self, table: Table, seat: int) -> bool:
        """Whether some front end knows that player to be following the game."""
        return any(front_end.is_showing(table, seat) for front_end in self.front_ends)

    def is_attended(self, table: Table, seat: int) -> bool:
        return any(front_end.is_attended(table, seat) for front_end in self.front_ends)

    def is_delayed(self, table: Table, seat: int) -> bool:
        """Whether the player may be here, for all that the bot can tell just now."""
        return any(front_end.contact(table, "", seat) is Contact.DELAYED for front_end in self.front_ends)

    def is_in_reach(self, table: Table, seat: int) -> bool:
        """Whether the player is here or, if not, whether that may be the bot's doing."""
        return any(
            front_end.is_attended(table, seat) or front_end.contact(table, "", seat) is not Contact.ABSENT
            for front_end in self.front_ends
        )

    def pause_for(self, table: Table, fault: BaseException) -> None:
        record = table.record
        log.error("Game %d (%s) failed: %s", record.id, record.game, where_raised(fault))
        self.counts["faults"] += 1
        if record.phase == "playing":
            phases.advance(record, "pause", "fault")
            self.touch(table)

    def _obstacle(self, table: Table) -> str | None:
        """The first front end's, if every one has some."""
        first = None
        for front_end in self.front_ends:
            if not (obstacle := front_end.obstacle(table)):
                return None
            first = first or obstacle
        return first

    def _is_fair_to_run(self, table: Table, key: str, seat: int | None) -> bool:
        if seat is not None and table.record.seats[seat].is_computer_playing:
            return False  # it may have to wait for a worker
        if table.record.pace == "daily" and table.holiday_stops(seat):
            return False
        contacts = [front_end.contact(table, key, seat) for front_end in self.front_ends]
        if seat is None:  # the table's timer binds everyone, so it waits for the last of them
            return Contact.DELAYED not in contacts
        return Contact.ARRIVED in contacts or Contact.DELAYED not in contacts

    def _save(self, change: Change) -> None:
        table, record = change.table, change.record
        batch, change.is_new = Batch(time.time(), standings=change.standings), record.id > self._tables.last_id
        if change.is_new:
            change.retired = self._tables.superseded_by(table)
            batch.opened, batch.retired = [record], [each.record.id for each in change.retired]
        for hear in self.listeners:
            hear(change)
        for front_end in self.front_ends:
            front_end.prepare(change)
        batch.entries, batch.lines, batch.answers = change.entries, change.lines, change.answers
        batch.talk, batch.dropped_talk, batch.tournaments = change.talk, change.dropped_talk, change.tournaments
        for member, changes in change.members.values():
            batch.members.append(member.model_copy(update=changes))
        batch.tables = [StoredTable(record, table.loaded_match.snapshot if table.loaded_match else None)]
        self.writer.write(batch)
        self.writer.unsaved.discard(table)
        for member, changes in change.members.values():
            self.writer.members.apply(member, changes)
        if change.is_new:
            for each in change.retired:
                self._tables.remove(each)
            self._tables.add(table)

    def _log_stage(self, record: TableRecord, former_phase: str) -> None:
        self.counts["games ended"] += record.is_over
        if record.phase == "playing":
            news = f"is paused ({record.paused})" if record.paused else "goes on"
            news = "has begun" if former_phase == "open" else news
        else:
            news = f"is {record.phase}"
        if record.has_begun:
            log.info("Game %d (%s in %s) %s", record.id, record.game, record.channel, news)

    def _refusal_for(self, table: Table, fault: Exception) -> Refusal:
        self.pause_for(table, fault.__cause__ or fault)
        if isinstance(fault, DamagedGame):
            return Refusal("That was not counted: this game's stored record is damaged. The operator's log has it.")
        if table.record.phase != "playing":
            return Refusal(
                f"{table.record.title} failed to start. The fault is in the operator's log; try another game."
            )
        return Refusal("That hit a fault in the rules and was not counted, so the game is paused.", cures=["resume"])


def _restorer(table: Table) -> Callable[[], None]:
    # A dump is the quickest whole copy of a record. The last saved one would lack what may wait for a flush.
    record, match, view, steps = table.record.model_dump_json(), table.loaded_match, table.public_view, table.steps
    snapshot, trail = match and match.snapshot, match.trail.copy() if match and match.trail else None

    def restore() -> None:
        table.record, table.loaded_match = TableRecord.model_validate_json(record), match
        table.public_view, table.steps = view, steps
        if match and snapshot and match.snapshot is not snapshot:
            match.load(snapshot).trail = trail

    return restore
