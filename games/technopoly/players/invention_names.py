"""Names for what computer players invent."""

from random import Random

from gm_bot.games.technopoly.rules.naming import kind_named
from gm_bot.games.technopoly.state import Board

FUELS = (
    "Amber", "Basalt", "Cobalt", "Diesel", "Ether", "Flint", "Graphite", "Helium", "Iridium", "Jade", "Kelp", "Lignite",
    "Mica", "Neon", "Obsidian", "Peat", "Quartz", "Resin", "Sulphur", "Tallow", "Uranium", "Vinegar", "Wax", "Zinc",
)  # fmt: skip
MACHINES = ("Auger", "Derrick", "Digger", "Dredge", "Mole")
WASTES = ("Ash", "Dross", "Gunk", "Slag", "Soot")


def unused_name(board: Board, rng: Random, names: tuple[str, ...] = FUELS) -> str:
    name = candidate = rng.choice(names)
    for candidate in (*rng.sample(names, 4), *(f"{name} {mark}" for mark in range(2, len(board.kinds) + 3))):
        if not kind_named(board, candidate):
            break
    return candidate
