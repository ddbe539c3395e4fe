"""A game as the bot has saved it, read cheaply enough for many players to keep looking."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from typing import cast

from gm_bot.api._text import fill_names
from gm_bot.engine.match import Match, Snapshot
from gm_bot.engine.players import Player, player_named
from gm_bot.engine.registry import Registry
from gm_bot.referee.records import Entry, TableRecord

_installed = cache(Registry.installed)


class SavedGame:
    def __init__(self, database: Path, number: int) -> None:
        self._database, self._number = database, number

    def record(self) -> TableRecord:
        return TableRecord.model_validate_json(self._rows("SELECT record FROM games WHERE id = ?")[0][0])

    def entries_from(self, first: int) -> list[Entry]:
        rows = self._rows("SELECT entry FROM journal WHERE game_id = ? AND number >= ? ORDER BY number", first)
        return [Entry.model_validate_json(entry) for (entry,) in rows]

    def move_for(self, seat: int, rng: Random) -> str | None:
        """What `cpu` would send, if the seat is asked for anything."""
        record = self.record()
        rules = _installed().get(record.game)
        ((state,),) = self._rows("SELECT state FROM games WHERE id = ?")
        match = Match(rules, b"").load(Snapshot(rules.state_version, state, {}))
        for prompt in match.prompts_of(seat):
            return fill_names(cast(Player, player_named(rules, "cpu"))(match.view(seat), prompt, rng), record.name_of)
        return None

    def _rows(self, query: str, *more: int) -> list[tuple[str]]:
        with closing(sqlite3.connect(f"file:{self._database}?mode=ro", uri=True)) as connection:
            return connection.execute(query, (self._number, *more)).fetchall()
