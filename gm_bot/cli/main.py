"""The command line. Each command imports what it needs, so that `run` stays small and `--help` quick."""

import sys
from typing import Annotated

import typer

from gm_bot.api import Refusal
from gm_bot.engine.registry import Registry

app = typer.Typer(
    help="An IRC gamemaster.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.command()
def games() -> None:
    """List the installed games."""
    for rules in Registry.installed():
        seats = "-".join(map(str, sorted({rules.min_players, rules.max_players})))
        print(f"{rules.name:<15} {seats:>3} players  {rules.summary}")


@app.command()
def simulate(
    game: str,
    options: Annotated[list[str] | None, typer.Argument(metavar="[OPTION=VALUE ...]", show_default=False)] = None,
    players: Annotated[str, typer.Option(help="One per seat: cpu, obvious or random.")] = "cpu,random",
    count: Annotated[int, typer.Option("--games", min=1, max=1_000_000, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The first game's seed; the rest count up from it.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    transcript: Annotated[bool, typer.Option("--transcript", help="Print the game of --seed instead.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes; by default one per core.")] = None,
) -> None:
    """Let computer players play, and report how they did."""
    from gm_bot.cli.simulate import play_all, print_report, read_pairs
    from gm_bot.engine.simulation import Simulation

    seated = [player.strip().lower() for player in players.split(",")]
    simulation = Simulation(Registry.installed().get(game), seated, read_pairs(options or []))
    if transcript:
        for line in simulation.transcript(seed):
            print(line)
        return
    report = simulation.report(play_all(simulation, range(seed, seed + count), jobs))
    print_report(report, as_json)
    raise typer.Exit(1 if report["errors"] else 0)


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        sys.exit(f"gm-bot: {refusal}")
