"""Are a review's chances honest? `python -m benchmarks.calibration [GAME ...]` finds out, and writes the evidence.

Normal computers play each kind of table on seeds that no fit has used. Evenly spaced positions of each game are called
as a review calls them, and each fifth of the scale is compared with how often those seats won.
"""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean

from gm_bot.engine.match import AnyRules, Match
from gm_bot.engine.options import STANDARD, options_for
from gm_bot.engine.playouts import share_of_win
from gm_bot.engine.registry import Registry
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.review.odds import EVIDENCE, TRIALS, Band, Trial, chances_in, edition_of, odds_of

_FIRST_SEED = 7_000_000
_POSITIONS = 16
_LONGEST = 1500  # moves
_SIZES = ((2, 2), (3, 4), (5, 8))
# Games at each size of table: what ten minutes allow.
_GAMES = {
    "cities": (160, 120, 70),
    "simcapitalism": (160, 100, 50),
    "startups": (300, 250, 0),
    "technopoly": (150, 90, 40),
    "titanomachia": (70, 0, 0),
}
_ROUNDS = {"simcapitalism": (2, 9), "startups": (3, 24)}  # short games of these are common
_ENDLESS = {("startups", "original")}  # between computers


def trials_for(rules: AnyRules) -> Iterator[Trial]:
    for variant in dict.fromkeys([STANDARD, *rules.variants]):
        for (fewest, most), games in zip(_SIZES, _GAMES[rules.name], strict=True):
            if games and (rules.name, variant) not in _ENDLESS:
                yield Trial(variant=variant, seats=(fewest, min(most, rules.max_players)), games=games)
    if rules.name in _ROUNDS:
        for seats, games in zip(_SIZES[:2], _GAMES[rules.name], strict=False):
            yield Trial(variant=STANDARD, seats=seats, ranges={"rounds": _ROUNDS[rules.name]}, games=games)


def calls_in(rules: AnyRules, trial: Trial, seed: int) -> Iterator[tuple[float, float]]:
    """Each chance that was given to a seat in one game, with that seat's share of the win."""
    rng, odds = Random(seed), odds_of(rules)
    assert odds is not None
    seats, typed = rng.randint(*trial.seats), {name: str(rng.randint(*each)) for name, each in trial.ranges.items()}
    game = SelfPlay(rules, ["cpu"] * seats, options_for(rules, {"variant": trial.variant, **typed}), seed)
    positions = [game.match.snapshot, *(game.match.snapshot for _ in islice(game.steps(), _LONGEST))][:-1]
    if result := game.match.result:
        for place in range(_POSITIONS):
            state = Match(rules, b"").load(positions[int((place + rng.random()) * len(positions) / _POSITIONS)]).state
            for seat, chance in enumerate(chances_in(odds, state, None, seats)):
                yield chance, share_of_win(result, seat)


def run(rules: AnyRules, trial: Trial, first_seed: int) -> Trial:
    bands: list[list[tuple[int, float, float]]] = [[] for _ in range(5)]
    for seed in range(first_seed, first_seed + trial.games):
        for chance, won in calls_in(rules, trial, seed):
            bands[min(4, int(chance * 5))].append((seed, chance, won))
    trial.bands = [
        Band(
            games=len({seed for seed, _, _ in calls}),
            called=round(100 * fmean([chance for _, chance, _ in calls] or [0])),
            won=round(100 * fmean([won for _, _, won in calls] or [0])),
        )
        for calls in bands
    ]
    return trial


def main(names: list[str]) -> None:
    if unknown := set(names) - set(_GAMES):
        sys.exit(f"There are no trials of {unknown.pop()}. Choose from: {', '.join(_GAMES)}.")
    for rules in map(Registry.installed().get, names or _GAMES):
        trials = []
        for number, trial in enumerate(trials_for(rules)):
            trials.append(run(rules, trial, _FIRST_SEED + 1000 * number))
            table = f"{rules.name} {trial.variant}, {trial.seats[0]}-{trial.seats[1]} seats {trial.ranges or ''}"
            bands = "  ".join(f"{band.called}/{band.won} ({band.games})" for band in trial.bands)
            print(f"{table:<58} called/won (games): {bands}  {'held' if trial.has_held else 'NOT HELD'}", flush=True)
        known = TRIALS.validate_json(EVIDENCE.read_bytes())
        known = {key: each for key, each in known.items() if key.split()[0] != rules.name} | {edition_of(rules): trials}
        rows = (
            f"{json.dumps(key)}: [\n" + ",\n".join(each.model_dump_json(exclude_defaults=True) for each in found) + "]"
            for key, found in sorted(known.items())
        )
        EVIDENCE.write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main(sys.argv[1:])
