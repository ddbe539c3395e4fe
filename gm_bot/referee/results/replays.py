"""The positions of a finished game, secrets and all. Only the spectators' views are stored, so it is played again."""

import time
import zlib
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from gm_bot.engine.match import Match, Snapshot
from gm_bot.engine.options import read_options
from gm_bot.engine.trail import Trail
from gm_bot.referee.storage import Archive, StorageError
from gm_bot.referee.table import Table

_ENTRIES_AT_ONCE = 40
_MOST_STEPS = 5000
_MOST_GAMES = 8
_SECONDS_A_TICK = 0.02


class Replay:
    """It goes on a little at a time, so that a long game holds nothing up."""

    def __init__(self, table: Table, archive: Archive) -> None:
        self._record = table.record
        self._match = Match(table.rules, bytes.fromhex(table.record.seed))
        self._journal = archive.journal(table.record.id)
        self._positions: list[tuple[Snapshot, bytes] | None] = []  # after each step, with the state packed apart
        self._is_done = False
        self.wanted = 0  # a step that someone is waiting for
        self.left_at: dict[int, int] = {}  # by seat: the step at which it was taken out of the game

    def reaches(self, step: int, seconds: float) -> bool:
        """Go on for about that long. If it takes more, `Replays.tick` does the rest."""
        self.wanted, until = max(self.wanted, step), time.thread_time() + seconds
        while not self.has_reached(step) and time.thread_time() < until:
            self.go_on()
        return self.has_reached(step)

    def has_reached(self, step: int) -> bool:
        return self._is_done or len(self._positions) >= step

    def go_on(self) -> None:
        try:
            self._is_done = self._is_done or not self._play_some() or len(self._positions) >= _MOST_STEPS
        except StorageError:
            self._is_done = True
            raise
        except Exception:  # a rule has been corrected since, so the rest shows only what was public
            self._is_done = True
        if self._is_done:
            self._match.trail = None

    def match_at(self, step: int) -> Match | None:
        position = self._positions[step - 1] if 0 < step <= len(self._positions) else None
        if position is None:
            return None
        snapshot = replace(position[0], state=zlib.decompress(position[1]).decode())
        return Match(self._match.rules, self._match.seed).load(snapshot)

    def _play_some(self) -> bool:
        match, record, entries = self._match, self._record, list(islice(self._journal, _ENTRIES_AT_ONCE))
        for entry in entries:
            if match.trail is None and (entry.view or entry.action):
                match.trail = Trail()
                match.begin(len(record.seats), read_options(match.rules.options_type, record.options))
            if entry.action:
                match.perform(entry.action)
            if entry.action and entry.action.kind == "leave":
                self.left_at[entry.action.seat or 0] = len(self._positions) + 1
            if entry.is_public:
                is_begun = match.trail is not None
                self._positions.append(_packed(match.snapshot) if is_begun else None)
        return bool(entries)


class Replays:
    """Those that were last looked at."""

    def __init__(self) -> None:
        self._latest: dict[int, Replay] = {}

    def of(self, table: Table, archive: Archive) -> Replay | None:
        """None if the game is not over, or the rules are no longer those that it was played by."""
        record, rules = table.record, table.installed_rules
        if not (record.is_over and rules and rules.revision == record.revision):
            return None
        known = self._latest.pop(record.id, None)
        replay = self._latest[record.id] = known or Replay(table, archive)
        if len(self._latest) > _MOST_GAMES:
            del self._latest[next(iter(self._latest))]
        return replay

    def tick(self) -> None:
        if replay := next((each for each in self._latest.values() if not each.has_reached(each.wanted)), None):
            with suppress(StorageError):
                replay.reaches(replay.wanted, _SECONDS_A_TICK)


def _packed(snapshot: Snapshot) -> tuple[Snapshot, bytes]:
    return replace(snapshot, state=""), zlib.compress(snapshot.state.encode(), 1)
