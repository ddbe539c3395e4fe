"""Self-play in which the scripts that try to exploit the computers can be players too."""

import argparse
from importlib import import_module

from gm_bot.cli.simulate import play_all, print_report, read_pairs
from gm_bot.engine.registry import Registry
from gm_bot.engine.simulation import Simulation


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.opponents", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("players", help="such as hard,cpu")
    parser.add_argument("games", type=int)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("options", nargs="*", default=[], metavar="OPTION=VALUE")
    parser.add_argument("--jobs", type=int, help="how many games to play at once (default: one for each core)")
    given = parser.parse_intermixed_args()
    if given.jobs is not None and given.jobs < 1:
        parser.error("--jobs must be at least 1")
    rules = Registry.installed().get(given.game)
    scripts = import_module(f"benchmarks.opponents.{rules.name}").OPPONENTS
    simulation = Simulation(rules, given.players.split(","), read_pairs(given.options), scripts)
    seeds = range(given.first_seed, given.first_seed + given.games)
    print_report(simulation.report(play_all(simulation, seeds, given.jobs)), False)


if __name__ == "__main__":
    main()
