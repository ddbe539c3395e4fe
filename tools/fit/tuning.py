"""Moves `Tuned` numbers toward more wins, by simultaneous perturbation (SPSA)."""

import math
from collections import deque
from collections.abc import Sequence
from random import Random
from typing import Any

from gm_bot.api import Prompt, Tuned
from gm_bot.engine.players import Player
from gm_bot.engine.playouts import share_of_win
from tools.fit.games import Lineup

_NUDGE = 0.3  # in the logarithm of each number, which so keeps its sign
_PACE = 0.6  # over the root of the number of trials, so that luck alone moves a number about as far in any run
_TESTED = 4  # one game in this many compares the new numbers with the old


def tune(tuned: Tuned, lineups: Sequence[Lineup], games: int, seed: int) -> tuple[dict[str, float], dict[str, Any]]:
    """Each trial plays the same dice twice, with the first player's numbers nudged one way and then the other."""
    rng, start = Random(f"nudges {seed}"), tuned.weights
    tests = max(1, games // _TESTED)
    trials = max(1, (games - tests) // 2)
    shifts = dict.fromkeys(start, 0.0)

    def shifted(signs: dict[str, int], way: int) -> dict[str, float]:
        return {name: start[name] * math.exp(shifts[name] + way * signs.get(name, 0) * _NUDGE) for name in start}

    def share(weights: dict[str, float], rivals: dict[str, float], game: int, purpose: str) -> float:
        lineup = lineups[game % len(lineups)]
        own = game // len(lineups) % len(lineup.players)
        players = [
            _using(tuned, weights if seat == own else rivals, each) for seat, each in enumerate(lineup.seated(own))
        ]
        [state] = deque(lineup.states(players, f"{purpose} {seed}/{game}"), maxlen=1)
        result = lineup.rules.result(state)
        assert result is not None
        return share_of_win(result, own)

    try:
        for trial in range(trials):
            signs = {name: rng.choice((-1, 1)) for name in start}
            up, down = (share(shifted(signs, way), shifted(signs, 0), trial, "tune") for way in (1, -1))
            for name in start:
                shifts[name] += _PACE / math.sqrt(trials) * (up - down) * signs[name]
        found = shifted({}, 0)
        won = sum(share(found, start, game, "test") for game in range(tests))
    finally:
        tuned.weights = start
    return found, {"won against the numbers before": f"{won:g} of {tests}"}


def _using(tuned: Tuned, weights: dict[str, float], player: Player) -> Player:
    def choose(view: Any, prompt: Prompt, rng: Random) -> str:
        tuned.weights = weights
        return player(view, prompt, rng)

    return choose
