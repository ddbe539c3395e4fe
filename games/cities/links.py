"""Roads that would open trade with a rival.

Nobody may lay a road that touches a rival's city, so a link usually takes a road from each side.
"""

from collections.abc import Iterator
from itertools import takewhile

from gm_bot.games.cities.board import Board
from gm_bot.games.cities.routes import routes_from
from gm_bot.games.cities.sites import Plan, approaches, has_room


def partners(board: Board, seat: int) -> set[int]:
    return {route.partner for route in routes_from(board, seat)}


def links(board: Board, seat: int) -> dict[int, Plan]:
    """For each rival to whom a seat has no route and could make one alone, the fewest roads. Nearest first."""
    found: dict[int, Plan] = {}
    reached = {seat, *partners(board, seat)}
    for roads, square in approaches(board, seat):
        if square in board.owners and board.owners[square] not in reached:
            found.setdefault(board.owners[square], Plan(roads))
    return found


def overtures(board: Board, seat: int, longest: int) -> Iterator[tuple[int, Plan]]:
    """Rivals who cannot reach a seat with `longest` roads, each with up to as many that would let them."""
    mine = _ways(board, seat, longest - 1)
    for rival in sorted(set(board.owners.values()) - {seat} - partners(board, seat)):
        theirs = _ways(board, rival, longest)
        if any(board.owners.get(square) == seat for square in theirs):
            continue
        if meetings := [square for square in mine if square in theirs and has_room(board, "road", square, seat)]:
            meeting = min(meetings, key=lambda square: len(mine[square]) + len(theirs[square]))
            yield rival, Plan((*mine[meeting], meeting))


def _ways(board: Board, seat: int, longest: int) -> dict[str, tuple[str, ...]]:
    near = takewhile(lambda approach: len(approach[0]) <= longest, approaches(board, seat))
    return {square: roads for roads, square in near}
