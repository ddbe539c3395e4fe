"""How strong the computer players are, and whether the rules survive random play."""

from pathlib import Path

from benchmarks.figures import Figures
from gm_bot.cli.simulate import play_all
from gm_bot.engine.registry import Registry
from gm_bot.engine.simulation import Simulation


def win_rates(_folder: Path) -> Figures:
    for rules in Registry.installed():
        if "obvious" not in rules.players:
            continue
        for rival in ("random", "obvious"):
            seeds = range(5000 if (rules.name, rival) == ("startups", "obvious") else 500)  # mostly luck
            simulation = Simulation(rules, ["cpu", rival], {})
            report = simulation.report(play_all(simulation, seeds, None))
            rate = "{rate:.1%} ({low:.1%} to {high:.1%})".format(**report["by_player"][0])
            yield (
                f"{rules.name}: cpu against {rival}, {len(seeds)} seeds",
                f"{rate}, {report['errors']} errors, slowest decision {report['slowest_decision_ms']} ms",
            )


def random_play(_folder: Path) -> Figures:
    """2,000 games of each, shared among its numbers of players."""
    for rules in Registry.installed():
        counts = range(rules.min_players, rules.max_players + 1)
        games = [
            game
            for index, count in enumerate(counts)
            for game in play_all(Simulation(rules, ["random"] * count, {}), range(index, 2000, len(counts)), None)
        ]
        errors = [(game.seed, game.error) for game in games if game.error]
        yield f"{rules.name}: {len(games)} games", f"{len(errors)} errors {errors[:3] or ''}"
