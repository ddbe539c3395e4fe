"""Short ways to set up and play a position."""

from gm_bot.games.startups import Startups
from gm_bot.games.startups.rules.board import STARTUPS
from gm_bot.testing import Table

ANN, BOB, CY, DEE = range(4)
SQUARE = {startup.key: square for square, startup in STARTUPS.items()}


def new_table(players=2, **options):
    return Table(Startups(), players, **options)


def give(table, seat, **levels):
    """Make a seat the owner of some start-ups, as in `give(table, ANN, artisan=1, reflex=0)`."""
    for key, level in levels.items():
        table.state.owners[SQUARE[key]] = seat
        table.state.levels[SQUARE[key]] = level


def roll(table, name, first, second):
    table.rig("move", first, second)
    return table.send(name, "roll")


def fees(table, *keys):
    return [table.state.fee(SQUARE[key]) for key in keys]


def awaited(table):
    (prompt,) = table.prompts()
    return prompt.seat, prompt.decision
