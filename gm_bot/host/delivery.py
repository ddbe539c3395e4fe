"""What follows for a table when one of its lines is sent, delivered or refused."""

import logging
import time

from gm_bot.api import call
from gm_bot.host.network import Person, Undelivered
from gm_bot.host.outbox import Line
from gm_bot.host.table import Table
from gm_bot.host.tables import Tables

log = logging.getLogger(__name__)
_PROBE_SECONDS = 30


class Delivery:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def line_sent(self, table: Table) -> None:
        if self._tables.start_clocks(table):
            self._tables.touch(table)

    def line_delivered(self, line: Line) -> None:
        table = line.table
        if table and line.to is None and table.silenced:
            log.info("The bot can speak in %s again", table.record.channel)
            table.silenced = table.probing = False
            self._tell_players(table, f"I can speak in {table.record.channel} again, so the game goes on.")
            self._tables.touch(table)

    def line_refused(self, line: Line, person: Person | None, why: Undelivered) -> None:
        table = line.table
        if table is None:
            return
        if line.to is None and line.stored:
            self._silence(table)
        elif isinstance(line.to, int) and person is not None and table.people.get(line.to) is person:
            self._lose(table, line.to, why)

    def sits_elsewhere(self, person: Person, table: Table) -> bool:
        others = (other for other in self._tables.around(person) if other is not table)
        return any(other.playing_seat_of(person) is not None for other in others)

    def _silence(self, table: Table) -> None:
        if not table.silenced:
            channel = table.record.channel
            log.warning("The bot cannot speak in %s. Give it voice, or lift the ban or mode that stops it", channel)
            self._tell_players(table, f"I cannot speak in {channel}, so the game is paused until an operator lets me.")
        table.silenced, table.probing, table.probe_at = True, False, time.time() + _PROBE_SECONDS
        self._tables.touch(table)

    def _lose(self, table: Table, seat: int, why: Undelivered) -> None:
        if why is Undelivered.NO_SUCH_NICK:
            del table.people[seat]
        else:
            table.deaf.add(seat)
        if seat not in table.hinted and table.record.is_live:
            table.hinted.add(seat)
            hint = "my private messages do not reach you. Allow them, then send me one, such as"
            self._tables.outbox.note(table, None, f'{call(seat)}: {hint} "status".')
        self._tables.touch(table)

    def _tell_players(self, table: Table, text: str) -> None:
        for seat, person in table.people.items():
            if table.playing_seat_of(person) is not None:
                self._tables.outbox.note(table, seat, text)
