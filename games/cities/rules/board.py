"""The board: what stands where, what touches it and what it is linked to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from gm_bot.api import Grid

GRID = Grid(10, 10)
_READING_ORDER = {square: index for index, square in enumerate(GRID.squares)}

Piece = Literal["road", "city"]


def in_reading_order(squares: Iterable[str]) -> list[str]:
    return sorted(squares, key=_READING_ORDER.__getitem__)


@dataclass(frozen=True, eq=False, slots=True)
class Network:
    """Roads joined edge to edge. Everything on it or along it is linked to everything else there."""

    roads: frozenset[str]
    alongside: frozenset[str]
    """The cities and empty squares that share an edge with one of its roads."""
    cities: frozenset[str]


class Board:
    """One arrangement of pieces. It never changes, so what is worked out about it can be kept."""

    def __init__(self, roads: frozenset[str], owners: Mapping[str, int]) -> None:
        self.roads = roads
        self.owners = owners

    def with_piece(self, piece: Piece, square: str, seat: int) -> "Board":
        if piece == "road":
            return Board(self.roads | {square}, self.owners)
        return Board(self.roads, {**self.owners, square: seat})

    def is_empty(self, square: str) -> bool:
        return square not in self.roads and square not in self.owners

    def cities_of(self, seat: int) -> list[str]:
        return in_reading_order(city for city, owner in self.owners.items() if owner == seat)

    def cities_touching(self, square: str) -> list[str]:
        return [other for other in GRID.touching(square) if other in self.owners]

    def empty_touching(self, square: str) -> int:
        return sum(map(self.is_empty, GRID.touching(square)))

    def networks_beside(self, square: str) -> set[Network]:
        return {self.network_of[other] for other in GRID.beside(square) if other in self.roads}

    def linked_to(self, square: str) -> set[str]:
        """The cities and empty squares that share an edge with the square, or that roads lead to from it."""
        linked: set[str] = set()
        for other in GRID.beside(square):
            if other in self.roads:
                linked |= self.network_of[other].alongside
            else:
                linked.add(other)
        return linked - {square}

    @cached_property
    def networks(self) -> list[Network]:
        networks = []
        unvisited = set(self.roads)
        while unvisited:
            roads, alongside = [unvisited.pop()], set()
            for road in roads:  # the list grows as the network is explored
                for other in GRID.beside(road):
                    if other in unvisited:
                        unvisited.remove(other)
                        roads.append(other)
                    elif other not in self.roads:
                        alongside.add(other)
            networks.append(
                Network(frozenset(roads), frozenset(alongside), frozenset(alongside.intersection(self.owners)))
            )
        return networks

    @cached_property
    def network_of(self) -> dict[str, Network]:
        return {road: network for network in self.networks for road in network.roads}


@lru_cache(maxsize=64)
def board_of(roads: frozenset[str], cities: frozenset[tuple[str, int]]) -> Board:
    """The same `Board` for the same pieces, since most steps of a game build nothing."""
    return Board(roads, dict(cities))
