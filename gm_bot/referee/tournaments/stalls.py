"""Keeps one table that has stopped from holding up its whole tournament."""

import time
from contextlib import suppress
from weakref import WeakKeyDictionary

from gm_bot.api import Refusal
from gm_bot.referee import phases
from gm_bot.referee.keeper import TableKeeper
from gm_bot.referee.play import asking, timeouts
from gm_bot.referee.results import endings
from gm_bot.referee.table import Table

_DAY = 24 * 3600
_PAUSE_SECONDS = {"vote": 15 * 60, "away": 5 * 60}  # an admin's pause, or a fault's, waits for an admin
_SLOW_PAUSE_SECONDS = 2 * _DAY


class Stalls:
    def __init__(self, keeper: TableKeeper) -> None:
        self._keeper = keeper
        self._paused_at: WeakKeyDictionary[Table, float] = WeakKeyDictionary()

    def watch(self, table: Table) -> None:
        with suppress(Refusal):  # a fault in the rules, which has paused the game
            if table.record.paused in _PAUSE_SECONDS and not table.obstacle:
                self._watch_the_pause(table)
            else:
                self._paused_at.pop(table, None)
                self._watch_the_idle(table)

    def _watch_the_pause(self, table: Table) -> None:
        record = table.record
        patience = _SLOW_PAUSE_SECONDS if record.pace in ("daily", "off") else _PAUSE_SECONDS[str(record.paused)]
        if time.monotonic() < self._paused_at.setdefault(table, time.monotonic()) + patience:
            return
        with self._keeper.change(table) as change:
            if record.paused == "away":
                endings.abort(change, "everyone is away and its tournament must go on")
            else:
                phases.advance(record, "resume")
                record.active_at = table.now()
                change.announce("The game goes on, since its tournament is waiting.")
                asking.ask_again(change)
        del self._paused_at[table]

    def _watch_the_idle(self, table: Table) -> None:
        """With no clock, a day in which nobody moves counts as a time-out."""
        is_idle = table.record.pace == "off" and table.now() >= table.record.active_at + _DAY
        if is_idle and table.is_running and not table.holiday_stops(None):
            with self._keeper.change(table) as change:
                change.record.active_at = table.now()
                timeouts.time_out(change, list(table.prompts))
