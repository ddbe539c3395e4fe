"""Moving a Titan: what steps cost, which route it takes, and the blasts that it walks into."""

import heapq
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from gm_bot.api import Refusal, counted, listed
from gm_bot.games.titanomachia.rules.actions import MOVE_AP, require_ap, require_working
from gm_bot.games.titanomachia.rules.board import CORE_SQUARES, GRID, NORTH, SOUTH, footprint, within
from gm_bot.games.titanomachia.rules.catalogue import PROPULSIONS, TERRAINS
from gm_bot.games.titanomachia.rules.damage import Hit, strike
from gm_bot.games.titanomachia.state import Blow
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan

HEADINGS = {"e": (1, 0), "n": (0, 1), "s": (0, -1), "w": (-1, 0)}
_OPPOSITE = {"e": "w", "n": "s", "s": "n", "w": "e"}
_ANY_SPEED = 1000  # dearer than any route
_Terrain = frozenset[tuple[str, str]]  # the kind on each square


class _Step(NamedTuple):
    core: str
    newly_covered: frozenset[str]


def _steps_from(core: str) -> Iterator[tuple[str, _Step]]:
    file, rank = GRID.place(core)
    for heading, (dx, dy) in HEADINGS.items():
        if (to := GRID.at(file + dx, rank + dy)) and to in CORE_SQUARES:
            covered = frozenset(footprint(SOUTH, to).values()) - frozenset(footprint(SOUTH, core).values())
            yield heading, _Step(to, covered)


_STEPS = {core: dict(_steps_from(core)) for core in CORE_SQUARES}


class Route(NamedTuple):
    """Routes sort best first: the cheapest, then past the fewest blasts, then alphabetically."""

    cost: int
    blasts: int
    steps: str
    end: str


@dataclass(frozen=True, slots=True)
class Moved:
    titan: Titan
    route: Route  # as ordered; the Titan may have been stopped short
    stopped: bool
    blows: list[Blow]  # the lingering blasts that it set off
    hits: list[Hit]


class RouteFinder:
    """One Titan's routes, given the terrain, the blasts and the other Titans."""

    def __init__(self, field: Battlefield, titan: Titan) -> None:
        self._seat = titan.seat
        self._terrain = frozenset([(square, marker.name) for square, marker in field.terrain.items()])
        self._blasts = frozenset([blast.square for blast in field.blasts])
        self.taken = frozenset([at for other in field.titans if other is not titan for at in other.squares.values()])

    def exits(self, core: str) -> dict[str, Route]:
        """The single steps open from a square, by heading."""
        near = _near(core, 1)
        return _exits(core, self._terrain & _ground_near(core, 1), self._blasts & near, self.taken & near)

    def routes(self, start: str, speed: int) -> dict[str, Route]:
        """The best route to each other square within that Speed, from the Titan's left to its right."""
        near = _near(start, speed)
        terrain = self._terrain & _ground_near(start, speed)
        return _routes(start, speed, self._seat, terrain, self._blasts & near, self.taken & near)

    def paths(self, start: str, speed: int) -> Iterator[str]:
        """Every string of steps within that Speed."""
        for cost, _, heading, to in self.exits(start).values():
            if cost <= speed:
                yield heading
                yield from (heading + rest for rest in self.paths(to, speed - cost))

    def costs_to(self, goals: Iterable[str]) -> Mapping[str, int]:
        """From each square, the Speed that it takes to reach the nearest goal, were no Titan in the way."""
        return _costs_to(frozenset(goals), self._terrain)


@cache
def _near(start: str, speed: int) -> frozenset[str]:
    """The squares that a move could cover. Routes are remembered by what lies on these alone."""
    return frozenset(
        at for core in CORE_SQUARES.intersection(within(start, speed)) for at in footprint(SOUTH, core).values()
    )


@cache
def _ground_near(start: str, speed: int) -> _Terrain:
    return frozenset((at, name) for at in _near(start, speed) for name in TERRAINS if TERRAINS[name].difficulty > 1)


@lru_cache(maxsize=768)
def _exits(core: str, terrain: _Terrain, blasts: frozenset[str], taken: frozenset[str]) -> dict[str, Route]:
    return {
        heading: Route(_step_cost(step, terrain), len(step.newly_covered & blasts), heading, step.core)
        for heading, step in _STEPS[core].items()
        if taken.isdisjoint(step.newly_covered)
    }


@lru_cache(maxsize=768)
def _routes(
    start: str, speed: int, seat: int, terrain: _Terrain, blasts: frozenset[str], taken: frozenset[str]
) -> dict[str, Route]:
    best: dict[str, Route] = {}
    frontier = [(0, 0, "", start)]
    while frontier:
        cost, crossed, steps, end = found = heapq.heappop(frontier)
        if end in best:
            continue
        best[end] = Route(*found)
        if cost < speed:
            near = _near(end, 1)
            for price, more, heading, to in _exits(end, terrain, blasts & near, taken & near).values():
                if cost + price <= speed and to not in best:
                    heapq.heappush(frontier, (cost + price, crossed + more, steps + heading, to))
    del best[start]
    return {end: best[end] for end in sorted(best, key=GRID.place, reverse=seat == NORTH)}


def _step_cost(step: _Step, terrain: _Terrain) -> int:
    return max([TERRAINS[name].difficulty for square, name in terrain if square in step.newly_covered], default=1)


@lru_cache(maxsize=256)  # asked for at every prompt, while terrain and objectives seldom change
def _costs_to(goals: frozenset[str], terrain: _Terrain) -> Mapping[str, int]:
    costs: dict[str, int] = {}
    frontier = sorted((0, goal) for goal in goals)
    while frontier:
        cost, square = heapq.heappop(frontier)
        if square in costs:
            continue
        costs[square] = cost
        for heading, back in _STEPS[square].items():
            if back.core not in costs:
                step = _STEPS[back.core][_OPPOSITE[heading]]
                heapq.heappush(frontier, (cost + _step_cost(step, terrain), back.core))
    return costs


def open_routes(field: Battlefield, titan: Titan) -> dict[str, Route]:
    """Where the Titan can move now."""
    propulsion = titan.propulsion
    if not propulsion or titan.moves_left < 1 or titan.ap < MOVE_AP:
        return {}
    return RouteFinder(field, titan).routes(titan.core, propulsion.speed)


def move(field: Battlefield, titan: Titan, where: str) -> Moved:
    """Move to a square, or along a string of headings."""
    fitted = require_working(titan, PROPULSIONS, "propulsion").values()
    if not titan.propulsion or titan.moves_left < 1:
        allowed = counted(sum(propulsion.agility for propulsion in fitted), "move")
        raise Refusal(f"Your {listed(each.name for each in fitted)} allow {allowed} a round: none is left.")
    require_ap(titan, MOVE_AP, "Moving")
    plot = _route_to if where in GRID else _route_along
    return follow(field, titan, plot(RouteFinder(field, titan), titan, where, titan.propulsion.speed))


def follow(field: Battlefield, titan: Titan, route: Route) -> Moved:
    """Take an open route, with the slowest propulsion that can manage it."""
    _, stack = min(
        (propulsion.speed, stack)
        for stack, propulsion in titan.working(PROPULSIONS).items()
        if propulsion.speed >= route.cost and propulsion.agility > titan.moves_made_by(stack)
    )
    titan.ap -= MOVE_AP
    titan.moves_made += 1
    if stack != "core":
        titan.side_moves += (stack,)
    blows: list[Blow] = []
    hits: list[Hit] = []
    steps = list(route.steps)
    while steps and (not hits or (stack in titan.working(PROPULSIONS) and titan.crew)):
        titan.core = _STEPS[titan.core][steps.pop(0)].core
        for blast in [blast for blast in field.blasts if blast.square in titan.squares.values()]:
            field.blasts.remove(blast)
            blows.append(
                Blow(blast.seat, blast.square, blast.attack, None, blast.area, False, field.pile(blast.square))
            )
            hits += strike(field, blows[-1])
    return Moved(titan, route, bool(steps), blows, hits)


def _route_to(finder: RouteFinder, titan: Titan, square: str, speed: int) -> Route:
    if route := finder.routes(titan.core, speed).get(square):
        return route
    if square == titan.core:
        raise Refusal(f"Your core is already on {square}.")
    if square not in CORE_SQUARES:
        cause = f"A core on {square} would put a stack off the board: it stays on files b to i."
    elif overlap := sorted(finder.taken.intersection(footprint(titan.seat, square).values())):
        cause = f"A core on {square} would overlap the Titan on {overlap[0]}: yours is three squares wide."
    elif long_way := finder.routes(titan.core, _ANY_SPEED).get(square):
        cause = f"Reaching {square} from {titan.core} costs {_cost_over_speed(long_way, speed)}"
    else:
        cause = f"Other Titans block every way to {square}."
    raise Refusal(cause)


def _route_along(finder: RouteFinder, titan: Titan, steps: str, speed: int) -> Route:
    if not steps or not set(steps) <= set(HEADINGS):
        raise Refusal("Name the square for your core, or steps made of n, s, e and w.")
    route = Route(0, 0, "", titan.core)
    for number, heading in enumerate(steps, start=1):
        step = finder.exits(route.end).get(heading)
        if step is None:
            fault = "overlap another Titan" if heading in _STEPS[route.end] else "leave the board"
            raise Refusal(f"Step {number}, {heading} from {route.end}, would {fault}.")
        route = Route(route.cost + step.cost, route.blasts + step.blasts, route.steps + heading, step.end)
    if route.cost > speed:
        raise Refusal(f"Those steps cost {_cost_over_speed(route, speed)}")
    return route


def _cost_over_speed(route: Route, speed: int) -> str:
    terrain = " over rough terrain" if route.cost > len(route.steps) else ""
    return f"{route.cost}{terrain}, and your Speed is {speed}."
