"""Finds the best players over all games, which no index can order, without adding up everyone's standings each time."""

import heapq
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, func, literal, select

from gm_bot.referee.storage import Batch
from gm_bot.store.schema import standings

_MEANS = {
    name: func.sum(standings.c[name] * standings.c.rated) / func.sum(standings.c.rated) for name in ("mu", "sigma")
}
_SUMS = {name: func.sum(standings.c[name]) for name in ("played", "won", "rated")}
_SKILL = _MEANS["mu"] - 3 * _MEANS["sigma"]
_MOST_STALE = 1000  # players, beyond which all are read again


class Overall:
    def __init__(self) -> None:
        self._skills: dict[str, dict[str, float]] = {}  # by scope, once it has been asked about, and by player
        self._stale: dict[str, set[str]] = {}  # by scope: those who have ended a game since

    def note(self, batch: Batch) -> None:
        """It is about to be saved. If that fails, nothing is lost but a little time."""
        if batch.rerated or batch.moved_records:
            self._skills.clear()
        for each in batch.standings:
            if each.scope in self._skills:
                self._stale.setdefault(each.scope, set()).add(each.player)

    def leaders(self, db: Connection, scope: str, limit: int) -> Select[Any]:
        """The query for their standings."""
        stale, query = self._stale.get(scope, set()), _by_player(scope, _SKILL.label("skill"))
        if scope not in self._skills or len(stale) > _MOST_STALE:
            self._skills[scope] = _skills_from(db, query)
        elif stale:
            self._skills[scope] |= _skills_from(db, query.where(standings.c.player.in_(stale)))
        stale.clear()
        best = heapq.nlargest(limit, self._skills[scope], key=self._skills[scope].__getitem__)
        columns = {"name": func.min(standings.c.name), "game": literal(""), "scope": literal(scope), **_MEANS, **_SUMS}
        query = _by_player(scope, *(column.label(name) for name, column in columns.items()))
        return query.where(standings.c.player.in_(best)).order_by(_SKILL.desc())


def _skills_from(db: Connection, query: Select[Any]) -> dict[str, float]:
    return {row.player: row.skill for row in db.execute(query)}


def _by_player(scope: str, *columns: ColumnElement[Any]) -> Select[Any]:
    query = select(standings.c.player, *columns).where(standings.c.scope == scope, standings.c.rated > 0)
    return query.group_by(standings.c.player)
