"""Reads the bot's database beside it, cheaply enough to be asked all the time."""

from contextlib import AbstractContextManager
from functools import cached_property

from gm_bot.engine.match import Match, Snapshot
from gm_bot.engine.registry import Registry
from gm_bot.people.member import Member
from gm_bot.referee.records import TableRecord
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.store.database import driver_for

REGISTRY = Registry.installed()
_LIVE = """
    SELECT record, state_version, state FROM games
    WHERE current = 1 AND json_extract(record, '$.phase') IN ('open', 'playing')
    AND json_extract(record, '$.game') = ? AND json_extract(record, '$.channel') = ?
    ORDER BY id
"""
_TOURNAMENT = "SELECT tournament FROM tournaments WHERE id = coalesce(?, (SELECT max(id) FROM tournaments))"


class SavedGame:
    def __init__(self, row):
        self.row, self.record = row, TableRecord.model_validate_json(row[0])

    @cached_property
    def match(self):
        _, version, state = self.row
        return Match(REGISTRY.get(self.record.game), bytes.fromhex(self.record.seed)).load(Snapshot(version, state, {}))


class SavedGames(AbstractContextManager):
    def __init__(self, database):
        self._database, self._last = database, {}
        self._connection, self._inode = driver_for(database, "ro"), database.stat().st_ino

    def __exit__(self, *_error):
        self._connection.close()

    def code_hashes(self, seat):
        """Of its member, as of the last look at the live games."""
        return self.member(seat).code_hashes[::-1]

    def link_hashes(self, seat):
        return [link.token_hash for link in self.member(seat).links]

    def member(self, seat):
        row = self._connection.execute("SELECT member FROM members WHERE id = ?", [seat.member]).fetchone()
        return Member.model_validate_json(row[0]) if row else Member.new("nobody")

    def tournament(self, number=None):
        """With no number, the latest, if there has been one."""
        row = self._connection.execute(_TOURNAMENT, [number]).fetchone()
        return row and Tournament.model_validate_json(row[0])

    def live(self, plan):
        if (inode := self._database.stat().st_ino) != self._inode:  # after a restore
            self._connection.close()
            self._connection, self._inode = driver_for(self._database, "ro"), inode
        rows = self._connection.execute(_LIVE, [plan.game, plan.channel]).fetchall()
        self._last = {row: self._last.get(row) or SavedGame(row) for row in rows}
        return list(self._last.values())
