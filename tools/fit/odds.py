"""Fits `Odds` to the winners of games, by conditional logistic regression."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from gm_bot.api import Odds, Refusal
from gm_bot.engine.playouts import share_of_win
from tools.fit.games import Lineup

_POSITIONS = 24  # from each game: more would add little, since they all have one winner
_HELD_OUT = 5  # every fifth game tests a fit to the others
_RIDGE = 1.0  # keeps the weight of a rare or redundant feature near 0
_BANDS = 5

Array = np.typing.NDArray[Any]


@dataclass(frozen=True)
class Position:
    game: int
    features: Sequence[Mapping[str, float]]  # for each seat still playing
    wins: Sequence[float]


def fit_odds(odds: Odds, lineups: Sequence[Lineup], games: int, seed: int) -> tuple[dict[str, float], dict[str, Any]]:
    """The weights that fit all the games, and how a fit to most of them did on the rest."""
    positions = [each for game in range(games) for each in _positions(odds, lineups, game, seed)]
    is_held = np.array([each.game // len(lineups) % _HELD_OUT == _HELD_OUT - 1 for each in positions])
    if not is_held.any() or is_held.all():
        raise Refusal(f"Too few games were won to test a fit: play at least {_HELD_OUT * len(lineups)}.")
    names = sorted({name for each in positions for features in each.features for name in features})
    shape = len(positions), max(len(each.wins) for each in positions)
    values, wins, seated = np.zeros((*shape, len(names))), np.zeros(shape), np.zeros(shape, bool)
    for row, each in enumerate(positions):
        count = len(each.wins)
        own = np.array([[features.get(name, 0.0) for name in names] for features in each.features])
        values[row, :count], wins[row, :count], seated[row, :count] = own - own.mean(0), each.wins, True
    scales = np.sqrt((values**2).sum((0, 1)) / np.maximum(1, (np.abs(values) > 1e-9).sum((0, 1))))
    scales[scales < 1e-9] = np.inf  # a feature that is the same for every seat says nothing
    values /= scales
    trial = _regress(values[~is_held], wins[~is_held], seated[~is_held])
    test = _test(_chances(values[is_held], seated[is_held], trial), wins[is_held], seated[is_held])
    return dict(zip(names, (_regress(values, wins, seated) / scales).tolist(), strict=True)), test


def _positions(odds: Odds, lineups: Sequence[Lineup], game: int, seed: int) -> list[Position]:
    lineup, rng = lineups[game % len(lineups)], Random(f"positions {seed}/{game}")
    kept: dict[int, Mapping[int, Mapping[str, float]]] = {}
    for step, state in enumerate(lineup.states(lineup.seated(game // len(lineups)), f"fit {seed}/{game}")):
        # Reservoir sampling, so that features are worked out for few of a long game's positions.
        place = step if step < _POSITIONS else rng.randrange(step + 1)
        if (result := lineup.rules.result(state)) is None and place < _POSITIONS:
            kept[place] = odds.features(state)
    assert result is not None
    return [
        Position(game, list(seats.values()), [share_of_win(result, seat) for seat in seats])
        for seats in kept.values()
        if result.winners and set(result.winners) <= set(seats)
    ]


def _chances(values: Array, seated: Array, weights: Array) -> Array:
    scores = np.where(seated, values @ weights, -np.inf)
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def _loss(chances: Array, wins: Array) -> float:
    return float(-(wins * np.log(np.maximum(chances, 1e-12))).sum())


def _regress(values: Array, wins: Array, seated: Array) -> Array:
    """Newton's method, halving any step that overshoots."""

    def cost(weights: Array) -> float:
        return _loss(_chances(values, seated, weights), wins) + _RIDGE * float(weights @ weights) / 2

    size = values.shape[2]
    weights: Array = np.zeros(size)
    for _ in range(50):
        chances = _chances(values, seated, weights)
        slope = np.einsum("ps,psf->f", chances - wins, values) + _RIDGE * weights
        centred = values - np.einsum("ps,psf->pf", chances, values)[:, None]
        spread = (centred * np.sqrt(chances)[..., None]).reshape(-1, size)
        step = np.linalg.solve(spread.T @ spread + _RIDGE * np.eye(size), slope)
        while cost(weights - step) > cost(weights):
            step /= 2
        weights = weights - step
        if np.abs(step).max() < 1e-6:
            break
    return weights


def _test(chances: Array, wins: Array, seated: Array) -> dict[str, Any]:
    said, won = chances[seated], wins[seated]
    bands = np.minimum(_BANDS - 1, (said * _BANDS).astype(int))
    return {
        "log loss": round(_loss(chances, wins) / len(wins), 3),
        "log loss of even chances": round(float(np.log(seated.sum(1)).mean()), 3),
        "chance given, and share won": [
            f"{said[bands == band].mean():.0%}, {won[bands == band].mean():.0%}" for band in np.unique(bands)
        ],
    }
