"""Numbers that come from self-play. Each set is a JSON file beside its game, written by `python -m tools.fit`."""

import json
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

Features = Mapping[str, float]


class Odds:
    """Each seat's chance of winning, from a weighted sum of its features. The weights are fitted to who won.

    `features` gives named numbers for each seat that is still playing; one that is left out counts as 0.
    `start` is the weights to use until there is a file.
    """

    def __init__(
        self, file: Path, features: Callable[[Any], Mapping[int, Features]], start: Mapping[str, float] = {}
    ) -> None:
        self.file = file
        self.features = features
        self.start = dict(start)
        self.weights: dict[str, float] = json.loads(file.read_text())["weights"] if file.exists() else dict(start)

    def score(self, features: Features) -> float:
        """One seat's strength. A lead of 1 multiplies its odds by e."""
        weight = self.weights.get
        return sum([weight(name, 0.0) * value for name, value in features.items()])

    def chances(self, state: Any) -> dict[int, float]:
        """By seat, adding up to 1."""
        scores = {seat: self.score(features) for seat, features in self.features(state).items()}
        best = max(scores.values())
        odds = {seat: math.exp(score - best) for seat, score in scores.items()}
        total = sum(odds.values())
        return {seat: each / total for seat, each in odds.items()}
