"""Where a road or a city may go."""

from functools import lru_cache

from gm_bot.games.cities.rules.board import Board, Piece, in_reading_order
from gm_bot.games.cities.rules.numbers import COST
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import city_name


def cities_too_close(board: Board, piece: Piece, square: str, seat: int) -> list[str]:
    """A city may touch no city at all; a road may touch only its builder's."""
    return [city for city in board.cities_touching(square) if piece == "city" or board.owners[city] != seat]


def has_room(board: Board, piece: Piece, square: str, seat: int) -> bool:
    return board.is_empty(square) and not cities_too_close(board, piece, square, seat)


def why_no_room(board: Board, piece: Piece, square: str, seat: int) -> str:
    if square in board.roads:
        return f"There is already a road on {square}."
    if square in board.owners:
        return f"There is already {city_name(board, square, seat)}."
    neighbour = city_name(board, cities_too_close(board, piece, square, seat)[0], seat)
    banned = "another city" if piece == "city" else "a rival's city"
    return f"A {piece} may not touch {banned}, even at a corner, and {square} touches {neighbour}."


@lru_cache(maxsize=64)
def within_reach(board: Board, seat: int) -> frozenset[str]:
    """The squares linked to one of a seat's cities."""
    return frozenset().union(*map(board.linked_to, board.cities_of(seat)))


@lru_cache(maxsize=64)
def sites(board: Board, piece: Piece, seat: int) -> tuple[str, ...]:
    """A city must also be beside a road, but a linked square that touches no city always is."""
    linked = in_reading_order(within_reach(board, seat))
    return tuple(square for square in linked if has_room(board, piece, square, seat))


def affordable_sites(state: State) -> dict[Piece, tuple[str, ...]]:
    """Where the mover can build now, for each piece that they can both pay for and put somewhere."""
    board, seat = state.board, state.mover
    return {
        piece: squares
        for piece, cost in COST.items()
        if cost <= state.gold[seat] and (squares := sites(board, piece, seat))
    }
