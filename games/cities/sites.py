"""Where a road or a city may go, and the shortest ways to new city sites."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from gm_bot.games.cities.board import GRID, Board, Piece, in_reading_order
from gm_bot.games.cities.state import COST
from gm_bot.games.cities.text import city_name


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


def within_reach(board: Board, seat: int) -> set[str]:
    """The squares linked to one of a seat's cities."""
    return {square for city in board.cities_of(seat) for square in board.linked_to(city)}


def sites(board: Board, piece: Piece, seat: int) -> list[str]:
    """A city must also be beside a road, but a linked square that touches no city always is."""
    return in_reading_order(square for square in within_reach(board, seat) if has_room(board, piece, square, seat))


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


def approaches(board: Board, seat: int) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each square that a seat could link itself to, after the fewest roads that would do it. The nearest come first."""
    seen = within_reach(board, seat)
    queue: deque[tuple[tuple[str, ...], str]] = deque(((), square) for square in in_reading_order(seen))
    while queue:
        roads, square = queue.popleft()
        yield roads, square
        if has_room(board, "road", square, seat):
            beyond = board.linked_to(square) - seen
            seen |= beyond
            queue.extend(((*roads, square), other) for other in in_reading_order(beyond))


def next_city(board: Board, seat: int) -> Plan | None:
    """The city that needs the fewest roads and, among those, has the most empty squares round it."""
    nearest: list[Plan] = []
    for roads, square in approaches(board, seat):
        if nearest and len(roads) > len(nearest[0].roads):
            break
        if has_room(board, "city", square, seat):
            nearest.append(Plan(roads, square))
    return max(nearest, key=lambda plan: _open_ground(board, plan), default=None)


def next_road(board: Board, seat: int) -> Plan | None:
    """A road toward the next city or, if that needs none, one that leaves its site free."""
    plan = next_city(board, seat) or Plan()
    roads = plan.roads or sorted(sites(board, "road", seat), key=lambda square: square == plan.city)
    return Plan((roads[0],)) if roads else None


def _open_ground(board: Board, plan: Plan) -> int:
    assert plan.city
    return sum(board.is_empty(square) and square not in plan.roads for square in GRID.touching(plan.city))
