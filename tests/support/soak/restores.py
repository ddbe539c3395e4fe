"""Backs the bot up in play, goes back to that backup, and tells the players' record what that may have undone."""

import os
import time
from contextlib import ExitStack

from gm_bot.store.backups import back_up
from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store
from tests.support.forking import Forked
from tests.support.soak.people import RECEIPT

_KILL_CHANCE = 0.5


class Restores:
    def __init__(self, bot, crowd, rng):
        self._bot, self._crowd, self._rng = bot, crowd, rng
        self._copy, self._safe = bot.folder / "copy.sqlite3", set()
        self.restored_games, self.lost_games = set(), set()  # in play in a backup; begun after one
        self.undone = []  # a record and its journal, as they were before a restore: players did hear those lines

    def back_up(self, tables):
        """Every move and remark that has been acknowledged by now must outlast the restore."""
        receipts = {
            each for player in self._crowd.players.values() for each in RECEIPT.findall(" ".join(player.private))
        }
        receipts.add(True)  # by which the seat API acknowledges
        self._safe = {key for key, attempts, at in _attempts(tables) if attempts[at][1] in receipts}
        self._safe |= {said.word for said in _talk(tables) if said.is_acknowledged}
        self._copy.unlink(missing_ok=True)
        back_up(self._bot.database, self._copy)

    def go_back(self, tables):
        """Call it while the bot is dead."""
        with ExitStack() as stack:
            for table in tables:
                stack.enter_context(table.busy)
            with open_for_reading(self._bot.database) as db:
                before = _games(store := Store(db))
                with open_for_reading(self._copy) as copy:
                    settled = {number for number, record in _games(Store(copy)).items() if not record.is_live}
                changed = [record for number, record in before.items() if number not in settled]
                self.undone += [(record, list(store.journal(record.id))) for record in changed]
            self._restore()
            with open_for_reading(self._bot.database) as db:
                after = _games(Store(db))
            assert not any(seat.token_hashes for each in after.values() for seat in each.seats), "a link came back"
            self.restored_games |= {number for number, record in after.items() if record.phase == "playing"}
            self.lost_games |= {n for n in before if n not in after or after[n].phase == "lapsed"}
            for key, attempts, at in _attempts(tables):
                attempts[at] = attempts[at][0], key in self._safe
            for said in _talk(tables):
                said.is_acknowledged = said.word in self._safe
            for table in tables:
                self._rewind_notes(table, after)

    def _restore(self):
        bot = self._bot
        if self._rng.random() < _KILL_CHANCE:
            first = Forked(["restore", str(self._copy)], bot.environment, bot.folder, os.devnull, os.devnull)
            time.sleep(self._rng.uniform(0, 0.4))
            first.kill()
            first.wait()
        done = bot.run("restore", self._copy)
        assert done.returncode == 0 and "no whole record" not in done.stdout, done
        for kept in bot.database.parent.glob("*.before-*"):
            kept.unlink()

    def _rewind_notes(self, table, records):
        table.games = {number: notes for number, notes in table.games.items() if number not in self.lost_games}
        for number, notes in table.games.items():
            if records[number].is_live:
                length = records[number].entries - records[number].has_begun  # less the news of the restore
                notes.lacked = {each: at for each, at in notes.lacked.items() if each <= length}
                notes.reached = {each: at for each, at in notes.reached.items() if each <= length}
                notes.over_at = float("inf")


def _games(store):
    found = (store.table(number) for number in range(1, store.recover().last_table_id + 1))
    return {each.record.id: each.record for each in found if each}


def _talk(tables):
    return [said for table in tables for notes in list(table.games.values()) for said in notes.talk]


def _attempts(tables):
    """Each one's key, its seat's list and its place there. The tables may be adding to them."""
    for table in tables:
        for number, notes in list(table.games.items()):
            for seat, attempts in list(notes.attempts.items()):
                yield from (((number, seat, at), attempts, at) for at in range(len(attempts)))
