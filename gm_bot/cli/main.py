"""The command line. Each command imports what it needs, so that `run` stays small and `--help` quick."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from gm_bot.api import Refusal
from gm_bot.config.loading import load_backup_folder, load_database_path, load_settings
from gm_bot.engine.registry import Registry, seat_range
from gm_bot.problem import Problem, show_whole_exceptions

app = typer.Typer(
    help="An IRC gamemaster.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_USUAL_PLAYERS = "cpu,random"
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Settings; by default config.toml, if there is one.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do it, instead of saying what would be done.")]
GameOptions = Annotated[list[str] | None, typer.Argument(metavar="[OPTION=VALUE ...]", show_default=False)]


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"gm-bot {version('gm-bot')}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the release.")] = False,
) -> None:
    pass


@app.command()
def demo(
    game: Annotated[str | None, typer.Argument(show_default=False)] = None,
    options: GameOptions = None,
    web: Annotated[bool, typer.Option("--web", help="Open your seat in a browser.")] = False,
) -> None:
    """Play against computers at once, on a server of your own."""
    from gm_bot.cli.demo.play import play_demo

    words = [game, *(options or [])] if game else []
    play_demo(words.pop(0) if words and "=" not in words[0] else None, words, web)


@app.command()
def run(config: Config = None) -> None:
    """Run the bot. It creates or migrates its database by itself."""
    from gm_bot.cli import operate

    operate.run(lambda: load_settings(config))


@app.command()
def check(config: Config = None) -> None:
    """Try the settings, database, connection and login, and the addresses that players are given."""
    from gm_bot.cli.check import check as try_everything

    try_everything(load_settings(config))


@app.command()
def health(config: Config = None) -> None:
    """Fail unless the bot is running, on IRC and able to save."""
    from gm_bot.cli import records

    records.health(load_database_path(config))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help='A new file, or "-" for standard output.')], config: Config = None
) -> None:
    """Write a consistent copy of the database, even while the bot runs."""
    from gm_bot.cli import upkeep

    upkeep.back_up(load_database_path(config), file)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help='A backup, or "-" for standard input.')], config: Config = None
) -> None:
    """Put a backup in the database's place, keeping the file that was there. Stop the bot first."""
    from gm_bot.cli import upkeep

    upkeep.restore(load_database_path(config), file)


@app.command()
def forget(name: str, yes: Yes = False, config: Config = None) -> None:
    """Replace a person's names and addresses, in the backups too. Other people's results stand."""
    from gm_bot.cli import upkeep

    upkeep.forget(load_database_path(config), name, yes, load_backup_folder(config))


@app.command()
def prune(
    older_than: Annotated[
        int, typer.Option(metavar="DAYS", min=0, max=100_000, help="Games that ended this long ago.")
    ],
    yes: Yes = False,
    config: Config = None,
) -> None:
    """Remove old games and give their space back. Ratings stay."""
    from gm_bot.cli import upkeep

    upkeep.prune(load_database_path(config), older_than, yes)


@app.command()
def export(game_id: Annotated[int, typer.Argument(metavar="ID")], config: Config = None) -> None:
    """Print a finished game's record as JSON."""
    from gm_bot.cli import records

    records.export(load_database_path(config), game_id)


@app.command()
def verify(
    file: Path,
    seed_hash: Annotated[str | None, typer.Option("--hash", help="The dice hash announced at the start.")] = None,
    fingerprint: Annotated[str | None, typer.Option(help="The fingerprint announced at the end.")] = None,
) -> None:
    """Audit a game's record. It needs no database."""
    from gm_bot.cli import records

    if not records.verify(file, seed_hash, fingerprint):
        raise Problem(f"{file} does not verify.")


@app.command()
def games() -> None:
    """List the installed games."""
    for rules in Registry.installed():
        print(f"{rules.name:<15} {seat_range(rules):>3} players  {rules.summary}")


@app.command()
def simulate(
    game: str,
    options: GameOptions = None,
    players: Annotated[str, typer.Option(help="One per seat: easy, cpu, hard, obvious or random.")] = _USUAL_PLAYERS,
    count: Annotated[int, typer.Option("--games", min=1, max=1_000_000, help="How many games.")] = 100,
    seed: Annotated[int, typer.Option(help="The first game's seed; the rest count up from it.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    transcript: Annotated[bool, typer.Option("--transcript", help="Print the game of --seed instead.")] = False,
    ladder: Annotated[bool, typer.Option("--ladder", help="Play each level against the one below it instead.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, max=256, help="Processes; by default one per core.")] = None,
) -> None:
    """Let computer players play, and report how they did."""
    from gm_bot.cli.simulate import play_all, play_ladder, print_ladder, print_report, print_transcript, read_pairs
    from gm_bot.engine.simulation import Simulation

    show_whole_exceptions()
    rules = Registry.installed().get(game)
    seated = [player.strip().lower() for player in players.split(",")]
    if players == _USUAL_PLAYERS:
        seated += ["random"] * (rules.min_players - len(seated))
    simulation = Simulation(rules, seated, read_pairs(options or []))
    seeds = range(seed, seed + count)
    if ladder:
        reports = play_ladder(simulation, seeds, jobs)
        print_ladder(reports, as_json)
        raise typer.Exit(1 if any(report["errors"] for report in reports) else 0)
    if transcript:
        print_transcript(simulation, seed)
        return
    report = simulation.report(play_all(simulation, seeds, jobs))
    print_report(report, as_json)
    raise typer.Exit(1 if report["errors"] else 0)


def main() -> None:
    try:
        app()
    except (Problem, Refusal) as mistake:
        sys.exit(f"gm-bot: {mistake}")
