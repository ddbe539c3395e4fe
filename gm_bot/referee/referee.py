"""The referee, put together: its tables, their keeper, the members, and what the passing of time brings about."""

from collections.abc import Callable
from random import Random

from gm_bot.api import Refusal
from gm_bot.engine.registry import Registry
from gm_bot.people.bans import BANS_FACT, Bans
from gm_bot.people.members import Fold
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.play import clocks, holidays, timeouts, undo
from gm_bot.referee.play.computers import Computers
from gm_bot.referee.steady_time import SteadyTime
from gm_bot.referee.storage import Recovered, Storage, StorageError
from gm_bot.referee.table import Table
from gm_bot.referee.tables import Tables
from gm_bot.referee.tournaments.book import Book
from gm_bot.referee.tournaments.director import Director
from gm_bot.referee.venue import Venue


class Referee:
    venue: Venue  # set by the router, which knows the channels

    def __init__(self, storage: Storage, registry: Registry, recovered: Recovered, fold: Fold = str.lower) -> None:
        self._time = SteadyTime()
        self.storage = storage
        self._was_writable = True
        self.tables = Tables(registry, self._time, fold)
        self.keeper = TableKeeper(self.tables, storage, recovered, fold)
        self.members = self.keeper.writer.members
        self.bans = Bans(storage.fact(BANS_FACT), fold, lambda bans: storage.set_fact(BANS_FACT, bans))
        self.computers = Computers(self.keeper, Random())  # their luck is apart from the games' dice
        self.tournaments = Book(storage, self.keeper.writer, fold)
        self.director = Director(self, registry, self.tournaments)
        for stored in recovered.tables:
            table = self.tables.load(stored)
            clocks.stop_after_restart(table, recovered.last_heartbeat)
            self.tables.add(table)
            if table.record.is_live:  # before a new heartbeat makes the downtime look like playing time
                self.keeper.writer.unsaved.add(table)
                undo.keep_within_reach(table, storage)
        self.tables.last_id = recovered.last_table_id

    def tick(self) -> None:
        """Run the clocks. Call it a few times a second."""
        keeper = self.keeper
        if step := self._time.follow_system_clock():
            self._shift(step)
        if keeper.writer.writable != self._was_writable:
            self._was_writable = keeper.writer.writable
            for table in self.tables:
                keeper.refresh(table)
        for table in self.tables if keeper.writer.writable else ():
            if holidays.applies_to(table):
                self._guarded(table, self.follow_holidays)
            if table.record.is_live:
                self._guarded(table, lambda table: timeouts.watch_the_time(keeper, table))
                undo.keep_within_reach(table, self.storage)
            if table.is_running and table.prompt_for_the_host():
                keeper.with_work[table] = None
        if keeper.writer.writable:
            self.director.tick()

    def follow_holidays(self, table: Table) -> None:
        holidays.follow(self.keeper, table, self.venue)

    def give_back(self, seconds: float) -> None:
        """The whole process stood still for that long."""
        self._shift(seconds, at_least_a_fair_time=True)

    def work(self) -> bool:
        """Let one table's computers move, and say whether it is worth calling again at once."""
        keeper = self.keeper
        self.computers.collect()
        if keeper.with_work:
            table = next(iter(keeper.with_work))
            del keeper.with_work[table]
            is_due = keeper.writer.writable and table.is_running and table.prompt_for_the_host()
            if is_due and not any(front_end.is_behind(table) for front_end in keeper.front_ends):
                self._guarded(table, self.computers.move)
        return bool(keeper.with_work)

    def _shift(self, seconds: float, at_least_a_fair_time: bool = False) -> None:
        self.keeper.writer.hasten()  # a crash must not find the clocks moved and the heartbeat not
        for table in self.tables:
            if table.record.is_live:
                clocks.shift(table, seconds, at_least_a_fair_time)
                self.keeper.touch(table)

    def _guarded(self, table: Table, step: Callable[[Table], None]) -> None:
        try:
            step(table)
        except (StorageError, Refusal):
            pass  # already logged; the table is as it was, and the next tick tries again unless it is paused
        except Exception as error:
            self.keeper.pause_for(table, error)
