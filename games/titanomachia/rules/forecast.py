"""What a shot or a move would come to, worked out without changing the board. For prompts and computer players."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from gm_bot.games.titanomachia.rules.board import GRID, footprint, rival_of
from gm_bot.games.titanomachia.rules.catalogue import CREWS, SYSTEMS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS, pile_after
from gm_bot.games.titanomachia.rules.firing import Gun, blast_squares, guns, in_range
from gm_bot.games.titanomachia.rules.movement import Route, RouteFinder, open_routes
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, Battlefield, Pile, Titan

Piles = dict[str, Pile]


class Shot(NamedTuple):
    wounds: int  # to enemy Titans, less those to one's own
    points: int  # likewise
    gun: Gun
    aims: tuple[str, ...]
    kills_crew: bool  # anyone's

    @property
    def damage(self) -> tuple[int, int]:
        return self.wounds, self.points


def titan_piles(field: Battlefield) -> Piles:
    """The pile on every square that a Titan covers."""
    return {
        square: titan.stacks[stack] + field.ground(square)
        for titan in field.titans
        for stack, square in titan.squares.items()
    }


def after_volley(
    piles: Piles, gun: Gun, start: str, aims: Sequence[str], gain_on: Callable[[str], int], exposed: bool = False
) -> Piles:
    """Those piles under Titans as a volley would leave them."""
    after = dict(piles)
    power, area = gun.munition.power, gun.munition.area
    for square, from_afar in blast_squares(gun, start, aims):
        if square in after:
            after[square] = pile_after(after[square], power * gain_on(square), area, exposed and from_afar)
    return after


@lru_cache(maxsize=4096)
def points_in(pile: Pile) -> int:
    return sum(SYSTEMS[marker.name].cost for marker in pile if marker.name in SYSTEMS)


def has_objective(pile: Pile) -> bool:
    return bool(pile) and pile[-1].name == OBJECTIVE


def _has_crew(pile: Pile) -> bool:
    return any(marker.name in CREWS for marker in pile)


@lru_cache(maxsize=4096)
def _wounds_to_go(pile: Pile) -> int:
    return sum(FATAL_WOUNDS - marker.wounds for marker in pile if marker.name in SYSTEMS or marker.is_shield)


def enemy_squares(field: Battlefield, seat: int) -> list[str]:
    """Where the rival has something left to hit, cores first."""
    enemies = field.titans_of(rival_of(seat))
    return [enemy.squares[stack] for stack in ("core", "left", "right") for enemy in enemies if enemy.stacks[stack]]


def shots(field: Battlefield, titan: Titan, gun: Gun, *, all_aims: bool = False) -> Iterator[Shot]:
    """A volley at each enemy stack in range; `all_aims` adds split volleys and splashes from squares beside."""
    marks = enemy_squares(field, titan.seat)
    if all_aims and gun.munition.area:
        marks = list(dict.fromkeys([*marks, *(beside for square in marks for beside in GRID.beside(square))]))
    marks = [square for square in marks if in_range(titan, gun, square)]
    if marks:
        forecast = ShotForecast(field, titan)
        for aims in combinations_with_replacement(marks, gun.weapon.rate_of_fire if all_aims else 1):
            yield forecast.shot(gun, aims)


class ShotForecast:
    """What one Titan's shots would do to Titans."""

    def __init__(self, field: Battlefield, titan: Titan) -> None:
        self._titan = titan
        self._piles = titan_piles(field)
        self._own = {square for friend in field.titans_of(titan.seat) for square in friend.squares.values()}

    def shot(self, gun: Gun, aims: tuple[str, ...], gain: int | None = None) -> Shot:
        """`gain` stands for a new target on the first square aimed at."""
        titan, piles = self._titan, self._piles

        def gain_on(square: str) -> int:
            return gain if gain and square == aims[0] else titan.gain_on(square)

        wounds = points = 0
        kills_crew = False
        for square, pile in after_volley(piles, gun, titan.squares[gun.stack], aims, gain_on).items():
            if pile != piles[square]:
                sign = -1 if square in self._own else 1
                wounds += sign * (_wounds_to_go(piles[square]) - _wounds_to_go(pile))
                points += sign * (points_in(piles[square]) - points_in(pile))
                kills_crew |= _has_crew(piles[square]) and not _has_crew(pile)
        return Shot(wounds, points, gun, aims, kills_crew)


def range_gap(field: Battlefield, titan: Titan, core: str) -> int | None:
    """The squares by which its weapons would fall short of the enemy from there; None with no weapon or no enemy."""
    squares, marks = footprint(titan.seat, core), enemy_squares(field, titan.seat)
    gaps = (GRID.distance(squares[gun.stack], mark) - gun.weapon.range for gun in guns(titan) for mark in marks)
    return min((max(0, gap) for gap in gaps), default=None)


def free_objectives(field: Battlefield, titan: Titan) -> list[str]:
    """Its side's objectives, less one that its partner stands on."""
    partners = {other.core for other in field.titans_of(titan.seat) if other is not titan}
    return [square for square in field.objectives_of(titan.seat) if square not in partners]


def toward_objective(field: Battlefield, titan: Titan) -> Route | None:
    """The move that brings the Titan closest to the nearest objective not held by its partner, if any gains ground."""
    routes = open_routes(field, titan)
    goals = free_objectives(field, titan)
    if not routes or not goals:
        return None
    costs = RouteFinder(field, titan).costs_to(goals)
    best = min(routes.values(), key=lambda route: (costs[route.end], route.blasts, route))
    return best if costs[best.end] < costs[titan.core] else None
