"""`gm-bot simulate`: self-play, as a report."""

import gc
import json
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import pairwise
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

from gm_bot.api import Refusal
from gm_bot.engine.selfplay import SelfPlayError
from gm_bot.engine.simulation import GameSummary, Simulation


def read_pairs(words: list[str]) -> dict[str, str]:
    for word in words:
        if "=" not in word:
            raise Refusal(f'"{word}" is not an option. Write options as OPTION=VALUE, such as rounds=5.')
    return {name.lower(): value for name, _, value in (word.partition("=") for word in words)}


def play_all(simulation: Simulation, seeds: range, jobs: int | None) -> list[GameSummary]:
    progress = Console(stderr=True)
    jobs = min(jobs or os.cpu_count() or 1, len(seeds))
    # The bot freezes what it has loaded too, so decisions are timed as they would run there.
    with ProcessPoolExecutor(jobs, initializer=gc.freeze) as pool:
        games = pool.map(simulation.play, seeds, chunksize=max(1, min(20, len(seeds) // (8 * jobs))))
        bar = track(games, "Playing", len(seeds), console=progress, transient=True, disable=not progress.is_terminal)
        return list(bar)


def play_ladder(simulation: Simulation, seeds: range, jobs: int | None) -> list[dict[str, Any]]:
    """A report on each level, against as few as may play of the one below it."""
    rivals = simulation.rules.min_players - 1
    rungs = [
        replace(simulation, players=[higher, *[lower] * rivals])
        for lower, higher in pairwise(["random", "easy", "cpu", "hard"])
    ]
    return [rung.report(play_all(rung, seeds, jobs)) for rung in rungs]


def print_report(report: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print(json.dumps(report, indent=2))
        return
    console = Console(highlight=False, markup=False)
    console.print(f"{report['game']}: {report['finished']} of {report['games']} games finished, seats rotated.")
    table = Table("", "Win rate", "95% interval", box=box.SIMPLE_HEAD)
    seats = [f"seat {number + 1}" for number in range(len(report["players"]))]
    for labels, rates in ((report["players"], report["by_player"]), (seats, report["by_seat"])):
        for name, rate in zip(labels, rates, strict=True):
            table.add_row(name, f"{rate['rate']:.1%}", f"{rate['low']:.1%} to {rate['high']:.1%}")
        table.add_section()
    console.print(table)
    for unit in ("turns", "moves"):
        console.print("{}: median {median:g}, from {min} to {max}".format(unit.title(), **report[unit]))
    console.print("Endings: " + ", ".join(f"{kind} {count}" for kind, count in report["endings"].items()))
    console.print(f"Shared wins: {report['shared_wins']}")
    uses = (f"{name} {each['uses']} (in {each['games']} games)" for name, each in report["commands"].items())
    console.print("Moves made: " + ", ".join(uses))
    console.print(f"Slowest decision: {report['slowest_decision_ms']} ms")
    _print_failures(report)


def print_ladder(reports: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        print(json.dumps(reports, indent=2))
        return
    for report in reports:
        (higher, lower, *_), rate = report["players"], report["by_player"][0]
        print(
            f"{higher} against {lower}: {rate['rate']:.1%} ({rate['low']:.1%} to {rate['high']:.1%}) of "
            f"{report['finished']} games; slowest decision {report['slowest_decision_ms']} ms"
        )
        _print_failures(report)


def print_transcript(simulation: Simulation, seed: int) -> None:
    try:
        for line in simulation.transcript(seed):
            print(line)
    except Refusal as refusal:  # the game's own, as from `on_timeout`: no mistake of the user's, so it needs its frames
        raise SelfPlayError("the rules refused a step that they must take") from refusal


def _print_failures(report: dict[str, Any]) -> None:
    seeds_by_error: dict[str, list[str]] = {}
    for failure in report["failures"]:
        seeds_by_error.setdefault(failure["error"], []).append(str(failure["seed"]))
    for error, seeds in seeds_by_error.items():
        print(f"Seed {', '.join(seeds)} failed: {error}")
