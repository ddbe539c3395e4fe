"""The tables at hand: the live ones, and each channel's latest finished ones, for `history` and `rematch`."""

import logging
from collections.abc import Iterator
from itertools import chain
from operator import attrgetter

from gm_bot.engine.match import Match
from gm_bot.engine.registry import Registry
from gm_bot.people.member import Member
from gm_bot.people.members import Fold
from gm_bot.problem import where_raised
from gm_bot.referee.records import LIVE, TableRecord
from gm_bot.referee.steady_time import SteadyTime
from gm_bot.referee.storage import StoredTable
from gm_bot.referee.table import Table

log = logging.getLogger(__name__)
_MOST_FINISHED_PER_CHANNEL = 4
HOLDERS = attrgetter("member", "stand_in")  # of a seat


class Tables:
    def __init__(self, registry: Registry, time: SteadyTime, fold: Fold) -> None:
        self._registry = registry
        self._time = time
        self._fold = fold
        self._by_id: dict[int, Table] = {}
        self._by_channel: dict[str, list[Table]] = {}  # by folded name, oldest first
        self._by_member: dict[str, dict[Table, None]] = {}
        self.last_id = 0

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._by_id.values()))

    def numbered(self, table_id: int) -> Table | None:
        return self._by_id.get(table_id)

    def in_channel(self, name: str) -> list[Table]:
        return self.under(self._fold(name))

    def under(self, folded_name: str) -> list[Table]:
        return self._by_channel.get(folded_name, [])

    def live_in(self, name: str) -> list[Table]:
        return [table for table in self.in_channel(name) if table.record.is_live]

    def of(self, member: Member) -> list[Table]:
        """Those at which the member has a seat, ended ones too."""
        found = list(self._by_member.get(member.id, ()))
        for other in member.resembles:
            found += [each for each in self._by_member.get(other, ()) if not (each.has_secrets or each in found)]
        return found

    def played_by(self, member: Member) -> list[Table]:
        """The live ones, at seats that they have not left."""
        if member.resembles:
            return [table for table in self.of(member) if table.playing_seat_of(member) is not None]
        # Every line asks this several times, so the usual case is spelt out.
        found, own = [], member.id
        for table in self._by_member.get(own, ()):
            record = table.record
            for seat in record.seats if record.phase in LIVE else ():
                if own in (seat.member, seat.stand_in) and not seat.left:
                    found.append(table)
                    break
        return found

    def note_members(self, table: Table) -> None:
        """Call it when a seat has changed hands."""
        self._unfile(table)
        table.members = list(map(HOLDERS, table.record.seats))
        for member in filter(None, chain(*table.members)):
            self._by_member.setdefault(member, {})[table] = None

    def build(self, record: TableRecord) -> Table:
        """A table that is not yet among the others."""
        table = Table(record, self._registry.find(record.game), self._time, self._fold)
        table.has_neighbours = bool(self.live_in(record.channel))
        return table

    def load(self, stored: StoredTable) -> Table:
        record, snapshot = stored.record, stored.snapshot
        table = self.build(record)
        table.steps, table.talk = stored.steps, list(stored.talk)
        if record.has_begun:
            try:
                if snapshot is None:
                    raise ValueError("no snapshot")
                match = Match(table.rules, bytes.fromhex(record.seed)).load(snapshot)
                if snapshot.version == table.rules.state_version:  # otherwise the next entry restates the whole view
                    table.public_view = match.view(None).model_dump(mode="json")
                table.loaded_match = match
            except Exception as error:
                cause = where_raised(error) if table.installed_rules else "that game is not installed"
                log.error("Game %d (%s) cannot be loaded: %s", record.id, record.game, cause)
        return table

    def superseded_by(self, new: Table) -> list[Table]:
        """The ended tables that nobody is likely to ask about once this one is open."""
        ended = [table for table in self.in_channel(new.record.channel) if not table.record.is_live]
        kept = [
            table
            for table in ended
            if table.record.is_over
            and all(seat.computer or new.seat_named(seat.name) is None for seat in table.record.seats)
        ][-_MOST_FINISHED_PER_CHANNEL:]
        return [table for table in ended if table not in kept]

    def add(self, table: Table) -> None:
        self._by_id[table.record.id] = table
        self._by_channel.setdefault(self._fold(table.record.channel), []).append(table)
        self.last_id = max(self.last_id, table.record.id)
        self.count_neighbours(table)
        self.note_members(table)

    def remove(self, table: Table) -> None:
        self._unfile(table)
        del self._by_id[table.record.id]
        self.in_channel(table.record.channel).remove(table)

    def count_neighbours(self, changed: Table) -> None:
        live = self.live_in(changed.record.channel)
        for table in self.in_channel(changed.record.channel):
            table.has_neighbours = any(other is not table for other in live)

    def refold(self) -> None:
        """File the tables afresh, after the way in which names are compared has changed."""
        self._by_channel = {}
        for table in self:
            self.add(table)

    def _unfile(self, table: Table) -> None:
        for member in set(filter(None, chain(*table.members))):
            del self._by_member[member][table]
            if not self._by_member[member]:
                del self._by_member[member]
