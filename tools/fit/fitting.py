"""One fit, from its recipe to its file."""

import json
from typing import Any

from gm_bot.api import Odds
from gm_bot.engine.match import AnyRules
from tools.fit.games import Lineup
from tools.fit.odds import fit_odds

_FIRST_RECIPE: dict[str, Any] = {"tables": ["cpu,cpu"], "games": 200, "seed": 0}


def refit(rules: AnyRules, fitted: Odds, **changes: Any) -> dict[str, Any]:
    """Repeat the file's recipe, with any changes to it. The games are played with the numbers as they stand."""
    stored = json.loads(fitted.file.read_text())["recipe"] if fitted.file.exists() else _FIRST_RECIPE
    recipe = stored | {name: value for name, value in changes.items() if value is not None}
    lineups = [Lineup(rules, text) for text in recipe["tables"]]
    weights, test = fit_odds(fitted, lineups, recipe["games"], recipe["seed"])
    fitted.weights = {name: float(f"{weight:.4g}") for name, weight in weights.items()}
    document = {"recipe": recipe, "on games left out": test, "weights": fitted.weights}
    fitted.file.write_text(json.dumps(document, indent=2) + "\n")
    return document
