"""The board: what stands where, what it is linked to and what it earns.

A set of squares is an integer with a bit for each, since the computer tries thousands of boards a second.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gm_bot.api import Grid
from gm_bot.games.cities.rules.numbers import CITY_PAYS, EMPTY_PAYS, ROAD_PAYS, Piece

GRID = Grid(10, 10)
_ROW = GRID.width + 1  # a spare bit ends each row, so that a shift cannot wrap round
BIT = {square: 1 << (index + index // GRID.width) for index, square in enumerate(GRID.squares)}
_SQUARE_OF_LENGTH = {bit.bit_length(): square for square, bit in BIT.items()}
_ALL = sum(BIT.values())


def mask_of(squares: Iterable[str]) -> int:
    return sum({BIT[square] for square in squares})


def squares_in(mask: int) -> list[str]:
    """In reading order."""
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(_SQUARE_OF_LENGTH[lowest.bit_length()])
        mask ^= lowest
    return squares


def beside(mask: int) -> int:
    """The squares that share an edge with any of these."""
    return (mask << 1 | mask >> 1 | mask << _ROW | mask >> _ROW) & _ALL


def _with_surroundings(mask: int) -> int:
    wide = (mask | mask << 1 | mask >> 1) & _ALL
    return (wide | wide << _ROW | wide >> _ROW) & _ALL


def spread(start: int, through: int) -> int:
    """All that is joined to the start, edge to edge, by those squares."""
    while (grown := start | beside(start) & through) != start:
        start = grown
    return start


BESIDE = {square: beside(bit) for square, bit in BIT.items()}
TOUCHING = {square: _with_surroundings(bit) ^ bit for square, bit in BIT.items()}


class Board(NamedTuple):
    """One arrangement of pieces. It never changes, so what is worked out about it can be kept."""

    holdings: tuple[int, ...]
    """Each seat's cities."""
    yields: tuple[int, ...]
    """What each seat's cities earn, summed over all the readings of the dice."""
    has_open_roads: bool
    """Whether a road may touch a rival's city."""
    roads: int = 0
    cities: int = 0
    networks: tuple[tuple[int, int], ...] = ()
    """Each group of roads that are joined edge to edge, and the squares along it."""

    def with_road(self, square: str) -> "Board":
        bit, touching = BIT[square], TOUCHING[square]
        joined = [network for network in self.networks if network[1] & bit]
        roads, along = bit, BESIDE[square]
        for other_roads, other_along in joined:
            roads, along = roads | other_roads, along | other_along
        along &= ~roads
        yields = list(self.yields)
        for seat, own in enumerate(self.holdings):
            if own & (along | touching):
                paid = roads.bit_count() * (along & own).bit_count()
                for other_roads, other_along in joined:
                    paid -= other_roads.bit_count() * (other_along & own).bit_count()
                yields[seat] += ROAD_PAYS * paid - EMPTY_PAYS * (touching & own).bit_count()
        networks = (*[network for network in self.networks if not network[1] & bit], (roads, along))
        return Board(self.holdings, tuple(yields), self.has_open_roads, self.roads | bit, self.cities, networks)

    def with_city(self, square: str, seat: int) -> "Board":
        holdings, yields = list(self.holdings), list(self.yields)
        holdings[seat] |= BIT[square]
        yields[seat] += self.site_yield(square)
        cities = self.cities | BIT[square]
        return Board(tuple(holdings), tuple(yields), self.has_open_roads, self.roads, cities, self.networks)

    def site_yield(self, square: str) -> int:
        """Of the city on a square, or one that would be built there."""
        empty = self.empty_touching(square)
        return CITY_PAYS + EMPTY_PAYS * empty.bit_count() + ROAD_PAYS * self.roads_from(square).bit_count()

    def is_empty(self, square: str) -> bool:
        return not BIT[square] & (self.roads | self.cities)

    def owner(self, square: str) -> int | None:
        return next((seat for seat, own in enumerate(self.holdings) if own & BIT[square]), None)

    def cities_of(self, seat: int) -> list[str]:
        return squares_in(self.holdings[seat])

    def cities_touching(self, square: str) -> list[str]:
        return squares_in(TOUCHING[square] & self.cities)

    def empty_touching(self, square: str) -> int:
        return TOUCHING[square] & ~(self.roads | self.cities)

    def roads_from(self, square: str) -> int:
        """The roads that are linked to a square."""
        bit, found = BIT[square], 0
        for roads, along in self.networks:
            if along & bit:
                found |= roads
        return found

    def linked_to(self, mask: int) -> int:
        """The cities and empty squares that share an edge with any of these squares, or that roads lead to."""
        linked = beside(mask)
        for roads, along in self.networks:
            if (roads | along) & mask:
                linked |= along
        return linked & ~(self.roads | mask)

    def too_close(self, piece: Piece, seat: int) -> int:
        """The cities that the piece may not touch."""
        if piece == "city":
            return self.cities
        return 0 if self.has_open_roads else self.cities ^ self.holdings[seat]

    def room(self, piece: Piece, seat: int) -> int:
        """Where the piece could stand, if it were linked."""
        return _ALL & ~(self.roads | self.cities | _with_surroundings(self.too_close(piece, seat)))

    def sites(self, piece: Piece, seat: int) -> int:
        """A city must also be beside a road, but a linked square that touches no city always is."""
        return self.linked_to(self.holdings[seat]) & self.room(piece, seat)


@lru_cache(maxsize=256)
def board_of(roads: tuple[str, ...], cities: tuple[tuple[str, int], ...], seats: int, has_open_roads: bool) -> Board:
    """The same `Board` for the same pieces, since most steps of a game build nothing."""
    board = Board((0,) * seats, (0,) * seats, has_open_roads)
    for road in roads:
        board = board.with_road(road)
    for city, seat in cities:
        board = board.with_city(city, seat)
    return board


@lru_cache(maxsize=1024)
def partners(board: Board, seat: int) -> tuple[int, ...]:
    """The rivals to whom a seat has a route."""
    reached = spread(board.holdings[seat], board.roads | board.cities)
    return tuple([rival for rival, own in enumerate(board.holdings) if own & reached and rival != seat])
