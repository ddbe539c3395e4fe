"""The fewest roads to a new city or to a trade with a rival, for advice and for the computer players.

Nobody may lay a road that touches a rival's city, so a link usually takes a road from each side.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from gm_bot.games.cities.rules.board import GRID, Board, in_reading_order
from gm_bot.games.cities.rules.numbers import COST
from gm_bot.games.cities.rules.odds import expected_gold
from gm_bot.games.cities.rules.routes import partners
from gm_bot.games.cities.rules.sites import has_room, within_reach


@dataclass(frozen=True, slots=True)
class Plan:
    """Roads to lay in order, and perhaps a city at the end of them."""

    roads: tuple[str, ...] = ()
    city: str | None = None

    @property
    def cost(self) -> int:
        return COST["road"] * len(self.roads) + (COST["city"] if self.city else 0)

    @property
    def command(self) -> str:
        roads = ["road", *self.roads] if self.roads else []
        return " ".join(["build", *roads, *(["city", self.city] if self.city else [])])

    def carried_out(self, board: Board, seat: int) -> Board:
        return Board(board.roads.union(self.roads), {**board.owners, self.city: seat} if self.city else board.owners)

    def gain(self, board: Board, seat: int) -> int:
        """What it would add to the seat's `expected_gold`."""
        return expected_gold(self.carried_out(board, seat), seat) - expected_gold(board, seat)


def roads_to_squares(board: Board, seat: int) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each square that a seat could link itself to, after the fewest roads that would do it. The nearest come first."""
    seen = set(within_reach(board, seat))
    queue: deque[tuple[tuple[str, ...], str]] = deque(((), square) for square in in_reading_order(seen))
    while queue:
        roads, square = queue.popleft()
        yield roads, square
        if has_room(board, "road", square, seat):
            beyond = board.linked_to(square) - seen
            seen |= beyond
            queue.extend(((*roads, square), other) for other in in_reading_order(beyond))


@lru_cache(maxsize=64)
def next_city(board: Board, seat: int) -> Plan | None:
    """The city that needs the fewest roads and, among those, has the most empty squares round it."""
    nearest: list[Plan] = []
    for roads, square in roads_to_squares(board, seat):
        if nearest and len(roads) > len(nearest[0].roads):
            break
        if has_room(board, "city", square, seat):
            nearest.append(Plan(roads, square))
    return max(nearest, key=lambda plan: _empty_around(board, plan), default=None)


@lru_cache(maxsize=64)
def links_to_rivals(board: Board, seat: int) -> Mapping[int, Plan]:
    """For each rival to whom a seat has no route and could make one alone, the fewest roads. Nearest first."""
    found: dict[int, Plan] = {}
    reached = {seat, *partners(board, seat)}
    for roads, square in roads_to_squares(board, seat):
        if square in board.owners and board.owners[square] not in reached:
            found.setdefault(board.owners[square], Plan(roads))
    return found


def half_links(board: Board, seat: int, longest: int) -> Iterator[tuple[int, Plan]]:
    """Rivals who cannot reach a seat with `longest` roads, each with up to as many that would let them."""
    mine = _squares_within(board, seat, longest - 1)
    for rival in sorted(set(board.owners.values()) - {seat} - partners(board, seat)):
        theirs = _squares_within(board, rival, longest)
        if any(board.owners.get(square) == seat for square in theirs):
            continue
        if meetings := [square for square in mine if square in theirs and has_room(board, "road", square, seat)]:
            meeting = min(meetings, key=lambda square: len(mine[square]) + len(theirs[square]))
            yield rival, Plan((*mine[meeting], meeting))


def _squares_within(board: Board, seat: int, longest: int) -> dict[str, tuple[str, ...]]:
    near = takewhile(lambda way: len(way[0]) <= longest, roads_to_squares(board, seat))
    return {square: roads for roads, square in near}


def _empty_around(board: Board, plan: Plan) -> int:
    assert plan.city
    return sum(board.is_empty(square) and square not in plan.roads for square in GRID.touching(plan.city))
