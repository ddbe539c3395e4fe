"""A game's fitted odds, and the tables at which they have proved honest.

`python -m benchmarks.calibration` writes the evidence, which holds only for the rules and weights that it was run on.
"""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter

from gm_bot.api import Odds, Options, Result
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import options_for
from gm_bot.engine.playouts import share_of_win

EVIDENCE = Path(__file__).with_name("calibration.json")
_FEWEST_GAMES = 30  # in a band, for it to count
_WIDEST_GAP = 10  # points


class Band(BaseModel):
    """The positions that were called within one fifth of the scale."""

    games: int
    called: int
    won: int


class Trial(BaseModel):
    """Self-play at one kind of table."""

    variant: str
    seats: tuple[int, int]  # the fewest and the most
    ranges: dict[str, tuple[int, int]] = {}  # likewise, for options that were varied
    games: int = 0
    bands: list[Band] = []  # five, from the lowest chances up

    @property
    def has_held(self) -> bool:
        """The fourth band has the positions that were called about 70%."""
        counted = [band for band in self.bands if band.games >= _FEWEST_GAMES]
        return self.bands[3] in counted and all(abs(band.called - band.won) <= _WIDEST_GAP for band in counted)

    def covers(self, rules: AnyRules, seats: int, options: Options) -> bool:
        tried, given = dict(options_for(rules, {"variant": self.variant})), dict(options)
        is_within = all(low <= given.pop(name) <= high for name, (low, high) in self.ranges.items())
        return is_within and self.seats[0] <= seats <= self.seats[1] and all(tried[n] == given[n] for n in given)


TRIALS = TypeAdapter(dict[str, list[Trial]])
"""By `edition_of` their game."""


def odds_of(rules: AnyRules) -> Odds | None:
    return next(iter(rules.fitted), None)


def edition_of(rules: AnyRules) -> str:
    weights = json.dumps(odds.weights if (odds := odds_of(rules)) else None, sort_keys=True)
    return f"{rules.name} {rules.revision} {hashlib.sha256(weights.encode()).hexdigest()[:8]}"


def chances_in(odds: Odds, state: Any, result: Result | None, seats: int) -> list[float]:
    if result:
        return [share_of_win(result, seat) for seat in range(seats)]
    found = odds.chances(state)
    return [found.get(seat, 0.0) for seat in range(seats)]


def trials_of(rules: AnyRules) -> list[Trial]:
    return _evidence().get(edition_of(rules), [])


def are_honest(rules: AnyRules, seats: int, options: Options) -> bool:
    return any(trial.has_held and trial.covers(rules, seats, options) for trial in trials_of(rules))


@cache
def _evidence() -> dict[str, list[Trial]]:
    return TRIALS.validate_json(EVIDENCE.read_bytes())
