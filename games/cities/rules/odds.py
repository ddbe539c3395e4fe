"""How often a site pays, and how much. Each square is activated by one of the dice's 25 readings."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from gm_bot.games.cities.rules.board import GRID, Board, squares_in
from gm_bot.games.cities.rules.numbers import FACES

READINGS = FACES**2
READING_OF = {square: tuple((index - 1) % FACES + 1 for index in GRID.place(square)) for square in GRID.squares}
"""The column die and the row die that activate each square."""


class SiteOdds(NamedTuple):
    gold: int
    """Summed over all the readings."""
    readings: int
    """How many of them pay anything."""


_Worth = TypeVar("_Worth", int, SiteOdds)


def city_odds(board: Board, site: str) -> SiteOdds:
    """For the city on a square, or one that would be built there."""
    paying = [site, *squares_in(board.empty_touching(site) | board.roads_from(site))]
    return SiteOdds(board.site_yield(site), len({READING_OF[square] for square in paying}))


def road_gain(board: Board, site: str, seat: int) -> int:
    """What a road would add to a seat's yield. It is a loss where the empty square paid more."""
    return board.with_road(site).yields[seat] - board.yields[seat]


def ranked(sites: Iterable[str], worth: Callable[[str], _Worth]) -> list[tuple[_Worth, list[str]]]:
    """Sites of equal worth together, the best first."""
    groups: dict[_Worth, list[str]] = {}
    for site in sites:
        groups.setdefault(worth(site), []).append(site)
    return sorted(groups.items(), reverse=True)
