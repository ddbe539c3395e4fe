"""The fewest roads to a new city or to a trade with a rival, for advice and for the computer players."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gm_bot.games.cities.rules.board import BIT, GRID, Board, partners, squares_in
from gm_bot.games.cities.rules.numbers import COST

_ANY_LENGTH = len(GRID.squares)


class Plan(NamedTuple):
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
        for road in self.roads:
            board = board.with_road(road)
        return board.with_city(self.city, seat) if self.city else board


def ways(board: Board, seat: int, longest: int = _ANY_LENGTH) -> Iterator[tuple[tuple[str, ...], int]]:
    """Roads that a seat could lay, the fewest first, each with the squares that they would newly link it to."""
    seen = linked = board.linked_to(board.holdings[seat])
    room = board.room("road", seat)
    queue: list[tuple[tuple[str, ...], int]] = [((), linked)]
    for roads, found in queue:  # the list grows as the board is explored
        yield roads, found
        for square in squares_in(found & room) if len(roads) < longest else ():
            # Every first road is tried, since two that lead to one site may cost different cities their land.
            if beyond := board.linked_to(BIT[square]) & ~(seen if roads else linked):
                seen |= beyond
                queue.append(((*roads, square), beyond))


def city_plans(board: Board, seat: int, spare_roads: int) -> list[tuple[float, Plan]]:
    """The nearest cities, and those up to so many roads further, each with its yield for each gold. Best first."""
    room, before, longest = board.room("city", seat), board.yields[seat], _ANY_LENGTH
    plans = []
    for roads, found in ways(board, seat):
        if len(roads) > longest:
            break
        if found & room:
            longest = min(longest, max(1, len(roads) + spare_roads))
            paved, cost = Plan(roads).carried_out(board, seat), COST["road"] * len(roads) + COST["city"]
            for site in squares_in(found & room):
                plans.append(((paved.yields[seat] + paved.site_yield(site) - before) / cost, Plan(roads, site)))
    return sorted(plans, key=lambda each: -each[0])


@lru_cache(maxsize=4096)
def next_city(board: Board, seat: int) -> Plan | None:
    return next((plan for _, plan in city_plans(board, seat, 0)), None)


def links_to_rivals(board: Board, seat: int, longest: int = _ANY_LENGTH) -> dict[int, Plan]:
    """For each rival to whom a seat has no route and could make one alone, the fewest roads. Nearest first."""
    strangers, links = _strangers(board, seat), dict[int, Plan]()
    for roads, found in ways(board, seat, longest) if strangers else ():
        for rival in strangers:
            if found & board.holdings[rival]:
                links.setdefault(rival, Plan(roads))
    return links


def half_links(board: Board, seat: int, longest: int) -> Iterator[tuple[int, Plan]]:
    """Rivals who cannot reach a seat with `longest` roads, each with up to as many that would let them.

    Where no road may touch a rival's city, a link usually takes a road from each side.
    """
    room, mine = board.room("road", seat), list(ways(board, seat, longest - 1))
    for rival in _strangers(board, seat):
        theirs = list(ways(board, rival, longest))
        meetings = [
            (len(roads) + len(their_roads), roads, shared)
            for their_roads, their_squares in theirs
            for roads, squares in mine
            if (shared := squares & their_squares & room)
        ]
        if meetings and not any(found & board.holdings[seat] for _, found in theirs):
            _, roads, shared = min(meetings)
            yield rival, Plan((*roads, squares_in(shared)[0]))


def _strangers(board: Board, seat: int) -> list[int]:
    known = (seat, *partners(board, seat))
    return [rival for rival, cities in enumerate(board.holdings) if cities and rival not in known]
