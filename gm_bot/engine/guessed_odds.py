"""An evaluator for a game that has none, learnt from a few of its own games played at random.

One random game to its end says little about one move. A few moves, and then a count of each seat's dice, cards or
points, say much more. So this finds what the state keeps by seat, and how each of those things goes with winning.
"""

import math
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

from pydantic import BaseModel

from gm_bot.api import Play
from gm_bot.engine.match import AnyRules
from gm_bot.engine.playouts import Playouts, share_of_win

_MOST_MOVES, _MOST_GAMES, _FEWEST_GAMES = 4000, 80, 12
_POSITIONS = 10  # from each game
_PASSES, _PACE, _RIDGE = 20, 1.5, 0.02
_WORTH_USING = 0.92  # its log loss, over that of even chances; above this, whole games are the better guide

Path = tuple[str, ...]
Counts = dict[int, dict[Path, float]]
"""By seat, each number or length that the state keeps for it."""


class GuessedOdds:
    def __init__(self, by_seat: list[Path], weights: dict[Path, float]) -> None:
        self._by_seat = by_seat
        self._weights = weights

    def evaluate(self, state: Any, seat: int) -> float:
        return _chances(_counts(state, self._by_seat), self._weights).get(seat, 0.0)


@cache
def guessed_odds(rules: AnyRules) -> GuessedOdds | None:
    """None if the game is too long to learn from, or nothing that it keeps by seat foretells the winner."""
    rng, playouts, seats = Random(0), Playouts(rules), max(2, rules.min_players)
    play = Play.scratch(rng)
    sizes = {seats, min(seats + 1, rules.max_players)}
    found = [set(_paths(rules.setup(size, rules.options_type(), play), size)) for size in sizes]
    if not (by_seat := sorted(set.intersection(*found))):
        return None
    rows: list[tuple[Counts, list[float]]] = []
    moves = games = 0
    while moves < _MOST_MOVES and games < _MOST_GAMES:
        state, seen, result, played = rules.setup(seats, rules.options_type(), play), [], None, 1
        while result is None and played and moves < _MOST_MOVES:
            seen.append(_counts(state, by_seat))
            result, played = playouts.play_on(state, 1, play, rng)
            moves += 1
        if result and result.winners:
            games += 1
            for counts in filter(None, seen[:: 1 + len(seen) // _POSITIONS]):
                rows.append((counts, [share_of_win(result, seat) for seat in counts]))
    weights = _regress(rows) if games >= _FEWEST_GAMES else None
    return GuessedOdds(by_seat, weights) if weights else None


def _paths(model: BaseModel, seats: int) -> Iterator[Path]:
    for name, value in model:
        if isinstance(value, BaseModel):
            yield from ((name, *path) for path in _paths(value, seats))
        elif isinstance(value, list | dict) and list(_by_key(value)) == list(range(seats)):
            yield (name,)


def _by_key(items: list[Any] | dict[Any, Any]) -> dict[Any, Any]:
    return items if isinstance(items, dict) else dict(enumerate(items))


def _counts(state: Any, by_seat: list[Path]) -> Counts:
    counts: Counts = {}
    for path in by_seat:
        items = state
        for name in path:
            items = getattr(items, name, None)
        for seat, value in _by_key(items or []).items():
            counts.setdefault(seat, {}).update(_numbers(value, path))
    return counts


def _numbers(value: object, path: Path) -> Iterator[tuple[Path, float]]:
    if isinstance(value, int | float):
        yield path, value
    elif isinstance(value, BaseModel):
        for name, part in value:
            yield from _numbers(part, (*path, name))
    elif isinstance(value, list | dict | set | tuple):
        yield path, len(value)
        parts = value.values() if isinstance(value, dict) else value
        if numbers := [part for part in parts if isinstance(part, int)]:
            yield (*path, "mean"), sum(numbers) / len(numbers)


def _chances(counts: Counts, weights: dict[Path, float]) -> dict[int, float]:
    scores = {seat: sum([weights.get(path, 0) * value for path, value in own.items()]) for seat, own in counts.items()}
    best = max(scores.values(), default=0)
    odds = {seat: math.exp(score - best) for seat, score in scores.items()}
    total = sum(odds.values())
    return {seat: each / total for seat, each in odds.items()}


def _regress(rows: list[tuple[Counts, list[float]]]) -> dict[Path, float] | None:
    """Logistic regression by gradient descent, with each count scaled by how far seats differ in it."""
    spreads: dict[Path, float] = {}
    for counts, _ in rows:
        for path in {path: None for own in counts.values() for path in own}:
            values = [own.get(path, 0) for own in counts.values()]
            spreads[path] = spreads.get(path, 0) + (max(values) - min(values)) ** 2 / len(rows)
    weights = {path: 0.0 for path, spread in spreads.items() if spread}
    losses = []
    for _ in range(_PASSES if weights else 0):
        slopes, loss = dict.fromkeys(weights, 0.0), 0.0
        for counts, wins in rows:
            for own, chance, won in zip(counts.values(), _chances(counts, weights).values(), wins, strict=True):
                loss -= won * math.log(max(chance, 1e-9))
                for path in weights:
                    slopes[path] += (won - chance) * own.get(path, 0) / len(rows)
        losses.append(loss)
        for path, slope in slopes.items():
            weights[path] += _PACE * (slope / spreads[path] - _RIDGE * weights[path])
    return weights if losses and losses[-1] < _WORTH_USING * losses[0] else None
