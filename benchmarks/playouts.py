"""Whole games a second of processor time, as the search plays them: imagined at the opening, and played to the end."""

import argparse
import time
from collections.abc import Mapping
from random import Random

from gm_bot.api import Play
from gm_bot.cli.simulate import read_pairs
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import options_for
from gm_bot.engine.playouts import Playouts
from gm_bot.engine.registry import Registry

_MOST_MOVES = 50_000


def speed(rules: AnyRules, options: Mapping[str, str], seats: int = 2, seconds: float = 3) -> str:
    playouts, chosen = Playouts(rules), options_for(rules, options)
    games, moves, began = 0, 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        rng = Random(games)
        play = Play.scratch(rng)
        state = rules.imagine(rules.view(rules.setup(seats, chosen, play), 0), rng)
        result, played = playouts.play_on(state, _MOST_MOVES, play, rng)
        if result is None:
            raise RuntimeError(f"playout {games} of {rules.name} stopped after {played} moves, with no result")
        games, moves = games + 1, moves + played
    return f"{games / spent:.1f} games and {moves / spent:.0f} moves a second"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.playouts", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("options", nargs="*", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--seats", type=int, default=2)
    given = parser.parse_intermixed_args()
    print(speed(Registry.installed().get(given.game), read_pairs(given.options), given.seats))


if __name__ == "__main__":
    main()
