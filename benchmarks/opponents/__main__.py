"""`python -m benchmarks.opponents GAME PLAYER,PLAYER GAMES FIRST_SEED [OPTION=VALUE ...]`, with scripts as players."""

import sys
from importlib import import_module

from gm_bot.cli.simulate import play_all, print_report, read_pairs
from gm_bot.engine.registry import Registry
from gm_bot.engine.simulation import Simulation

if __name__ == "__main__":
    game, players, count, first, *options = sys.argv[1:]
    scripts = import_module(f"benchmarks.opponents.{game}").OPPONENTS
    simulation = Simulation(Registry.installed().get(game), players.split(","), read_pairs(options), scripts)
    print_report(simulation.report(play_all(simulation, range(int(first), int(first) + int(count)), None)), False)
