"""Short ways to reach a position."""

from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.testing import Table

NAMES = ("ann", "bob", "cy", "dee", "eve", "fay")


def table_of(players=2, offer=None, **options):
    """Round 1, with one of each type on offer unless told otherwise."""
    table = Table(SimCapitalism(), players, **options)
    table.state.offer = offer or {"art": 1, "science": 1, "government": 1}
    return table


def firm(table, name):
    return table.state.corporations[NAMES.index(name)]


def give(table, name, cash=None, factories=None, **contracts):
    corporation = firm(table, name)
    corporation.contracts.update(contracts)
    if cash is not None:
        corporation.cash = cash
    if factories is not None:
        corporation.factories = factories


def close_phase(table):
    """Everybody still awaited says "done". Returns what the last of them set off."""
    return [table.send(NAMES[prompt.seat], "done") for prompt in table.prompts()][-1]


def target_phase(players=3, variant="standard", **holders):
    """Round 2's target phase, each holder having that many government contracts."""
    table = table_of(players, variant=variant)
    for name, count in holders.items():
        give(table, name, government=count)
    close_phase(table)
    return table


def awaited(table):
    return [NAMES[prompt.seat] for prompt in table.prompts()]
