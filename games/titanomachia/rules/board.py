"""The board: home edges, footprints and lines of sight."""

from collections.abc import Iterable
from functools import cache

from gm_bot.api import Grid, Refusal
from gm_bot.games.titanomachia.rules.catalogue import Stack

SIZE = 10
GRID = Grid(SIZE, SIZE)
SOUTH, NORTH = SEATS = (0, 1)
SIDES = ("South", "North")
# A core needs a square on either hand, so it never stands on the outer files.
CORE_SQUARES = frozenset(square for square in GRID.squares if 1 < GRID.place(square)[0] < SIZE)
TERRAIN_RANKS, OBJECTIVE_RANKS = range(2, 6), range(6, 10)  # counted from home
STARTING_CORES = {1: ("e1",), 2: ("c1", "h1")}  # South's, by the number of Titans a side


def rival_of(seat: int) -> int:
    return 1 - seat


def require_squares(squares: Iterable[str]) -> None:
    if not all(map(GRID.__contains__, squares)):
        raise Refusal("Squares run from a1 to j10.", cures=["board"])


@cache
def square_for(seat: int, square: str) -> str:
    """Where a square given from South's side lies for this seat: North's are turned half a circle."""
    return square if seat == SOUTH else GRID.squares[-1 - GRID.squares.index(square)]


def rank_from_home(seat: int, square: str) -> int:
    rank = GRID.place(square)[1]
    return rank if seat == SOUTH else SIZE + 1 - rank


def terrain_squares(seat: int) -> list[str]:
    return [square for square in GRID.squares if rank_from_home(seat, square) in TERRAIN_RANKS]


def objective_squares(seat: int) -> list[str]:
    far = (square for square in GRID.squares if rank_from_home(seat, square) in OBJECTIVE_RANKS)
    return [square for square in far if square in CORE_SQUARES]


@cache
def objective_owner(square: str) -> int:
    """Each side's objectives lie in the half far from its home."""
    return SOUTH if rank_from_home(SOUTH, square) > SIZE // 2 else NORTH


@cache
def footprint(seat: int, core: str) -> dict[Stack, str]:
    """The square of each stack. The sides face each other, so South's left is west and North's is east."""
    file, rank = GRID.place(core)
    west, east = GRID.at(file - 1, rank), GRID.at(file + 1, rank)
    assert west and east, f"a core cannot stand on {core}"
    left, right = (west, east) if seat == SOUTH else (east, west)
    return {"left": left, "core": core, "right": right}


@cache
def stacks_by_square(seat: int, core: str) -> dict[str, Stack]:
    return {square: stack for stack, square in footprint(seat, core).items()}


@cache
def within(start: str, distance: int) -> tuple[str, ...]:
    return tuple(square for square in GRID.squares if GRID.distance(start, square) <= distance)


@cache
def intervening(start: str, end: str) -> tuple[str, ...]:
    """The squares whose inside is crossed by the line between two centres. Touching a corner does not count."""
    (file, rank), (end_file, end_rank) = GRID.place(start), GRID.place(end)
    dx, dy = end_file - file, end_rank - rank
    crossed = (
        GRID.at(file + x, rank + y)
        for x in range(min(0, dx), max(0, dx) + 1)
        for y in range(min(0, dy), max(0, dy) + 1)
        if 2 * abs(dx * y - dy * x) < abs(dx) + abs(dy)
    )
    return tuple(square for square in crossed if square and square not in (start, end))
