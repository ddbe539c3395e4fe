"""How often a site pays, and how much. Each square is activated by one of the dice's 25 readings."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from gm_bot.games.cities.rules.board import GRID, Board
from gm_bot.games.cities.rules.numbers import CITY_PAYS, EMPTY_PAYS, FACES, ROAD_PAYS

READINGS = FACES**2
READING_OF = {square: tuple((index - 1) % FACES + 1 for index in GRID.place(square)) for square in GRID.squares}
"""The column die and the row die that activate each square."""


class Odds(NamedTuple):
    gold: int
    """Summed over all the readings."""
    readings: int
    """How many of them pay anything."""


_Worth = TypeVar("_Worth", int, Odds)


def city_odds(board: Board, site: str) -> Odds:
    """For the city on a square, or one that would be built there."""
    empty = [square for square in GRID.touching(site) if board.is_empty(square)]
    roads = [road for network in board.networks_beside(site) for road in network.roads]
    gold = CITY_PAYS + EMPTY_PAYS * len(empty) + ROAD_PAYS * len(roads)
    return Odds(gold, len({READING_OF[square] for square in (site, *empty, *roads)}))


def road_gain(board: Board, site: str, seat: int) -> int:
    """What a road would add to a seat's `Odds.gold`. It is a loss where the empty square paid more."""

    def own(squares: Iterable[str]) -> int:
        return sum(board.owners.get(square) == seat for square in squares)

    networks = board.networks_beside(site)
    before = EMPTY_PAYS * own(GRID.touching(site))
    before += sum(ROAD_PAYS * len(network.roads) * own(network.cities) for network in networks)
    linked = set(GRID.beside(site)).union(*(network.cities for network in networks))
    return ROAD_PAYS * (1 + sum(len(network.roads) for network in networks)) * own(linked) - before


def expected_gold(board: Board, seat: int) -> int:
    """`Odds.gold` for all of a seat's cities."""
    return sum(city_odds(board, city).gold for city in board.cities_of(seat))


def ranked(sites: Iterable[str], worth: Callable[[str], _Worth]) -> list[tuple[_Worth, list[str]]]:
    """Sites of equal worth together, the best first."""
    groups: dict[_Worth, list[str]] = {}
    for site in sites:
        groups.setdefault(worth(site), []).append(site)
    return sorted(groups.items(), reverse=True)
