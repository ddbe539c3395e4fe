"""The best attacks that a Titan could make from a square, for each number of AP.

Positions recur, and most squares are alike for shooting, so all is worked out from keys that can be remembered.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from gm_bot.games.titanomachia.players.threats import salvos
from gm_bot.games.titanomachia.players.worth import worth
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID, footprint, objective_owner, within
from gm_bot.games.titanomachia.rules.catalogue import SENSORS, Sensor, Stack
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS, pile_after
from gm_bot.games.titanomachia.rules.firing import CLOSE_RANGE, Gun, fire_command, ready_guns
from gm_bot.games.titanomachia.rules.forecast import enemy_squares, has_objective, points_in
from gm_bot.games.titanomachia.rules.scanning import sighted_gain
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Marker, Pile, Titan

_OBJECTIVE = 5.0  # the worth of one that a Titan covers
_OWN_SPLASH = 1.5  # a guess at the harm of shrapnel fired at the next square
_OUT_OF_RANGE, _IN_OWN_SPLASH, _IN_RANGE, _FROM_AFAR = range(4)


class Attack(NamedTuple):
    value: float
    points: int
    ap: int
    salvos: tuple[tuple[int, bool, tuple[Stack, ...]], ...]  # the mark counted backward, whether scanned, and the guns

    def orders(self, field: Battlefield, titan: Titan) -> list[str]:
        marks, by_stack = enemy_squares(field, titan.seat), {gun.stack: gun for gun in ready_guns(titan)}
        orders = []
        for mark, scans, stacks in self.salvos:
            orders += [titan.command(f"scan {marks[-mark]}")] * scans
            orders += [fire_command(titan, by_stack[stack], [marks[-mark]]) for stack in stacks]
        return orders


class _Mark(NamedTuple):
    """An enemy stack, wherever it stands."""

    pile: Pile
    gain: int
    beside: tuple[int, ...]  # the marks that a splash from it reaches
    objective: int  # 1 if it covers the enemy's objective, -1 if the attacker's


_Aim = tuple[int, int, tuple[int, ...]]
"""All that the firing position decides about one mark: which it is, the Gain of a scan, and each gun's band."""


def attacks_from(field: Battlefield, titan: Titan, options: TitanOptions) -> Callable[[str], list[Attack]]:
    armed, squares = ready_guns(titan), tuple(enemy_squares(field, titan.seat))
    marks = tuple(
        _Mark(
            field.pile(square),
            titan.gain_on(square),
            tuple([at for at, other in enumerate(squares) if other in GRID.beside(square)]),
            (square in field.objectives) * (-1 if objective_owner(square) == titan.seat else 1),
        )
        for square in squares
    )
    is_exposed = options.exposed and any(mark.objective for mark in marks)
    sensors, terrain = tuple(titan.working(SENSORS).items()), tuple(field.terrain.items())
    aims_from = _aims(titan.seat, armed, sensors, terrain, squares, is_exposed)
    best_of = _attacks(armed, titan.ap, options.refire, marks)
    return cache(lambda core: best_of(aims_from(core)))


@lru_cache(maxsize=48)
def _aims(
    seat: int,
    armed: tuple[Gun, ...],
    sensors: tuple[tuple[Stack, Sensor], ...],
    terrain: tuple[tuple[str, Marker], ...],
    marks: tuple[str, ...],
    is_exposed: bool,
) -> Callable[[str], tuple[_Aim, ...]]:
    ground, reach = dict(terrain), max([gun.weapon.range + 1 for gun in armed], default=-1)
    near = frozenset[str]().union(*[within(mark, reach) for mark in marks])

    def band(distance: int, gun: Gun) -> int:
        if distance > gun.weapon.range:
            return _OUT_OF_RANGE
        if distance == 1 and gun.munition.area:
            return _IN_OWN_SPLASH
        return _FROM_AFAR if distance > CLOSE_RANGE and is_exposed else _IN_RANGE

    @cache
    def aims_from(core: str) -> tuple[_Aim, ...]:
        own, aims = footprint(seat, core), []
        for at, mark in enumerate(marks) if core in near else ():
            if any(bands := tuple([band(GRID.distance(own[gun.stack], mark), gun) for gun in armed])):
                gains = [sighted_gain(ground, sensor, own[stack], mark) for stack, sensor in sensors]
                aims.append((at, max(gains, default=1), bands))
        return tuple(aims)

    return aims_from


@lru_cache(maxsize=48)
def _attacks(
    armed: tuple[Gun, ...], ap: int, refire: bool, marks: tuple[_Mark, ...]
) -> Callable[[tuple[_Aim, ...]], list[Attack]]:
    @cache
    def attack(at: int, scanned: int, salvo: tuple[tuple[Gun, int], ...]) -> Attack:
        """`scanned` is the Gain of a new target, or 0 for none."""
        value, points = -_OWN_SPLASH * sum([band == _IN_OWN_SPLASH for _, band in salvo]), 0
        for hit in (at, *marks[at].beside):
            shots = tuple([(gun, band == _FROM_AFAR) for gun, band in salvo if hit == at or gun.munition.area])
            mark = marks[hit]
            harm, lost = _harm(mark.pile, shots, scanned if scanned and hit == at else mark.gain, mark.objective)
            value, points = value + harm, points + lost
        stacks = tuple([gun.stack for gun, _ in salvo])
        return Attack(value, points, FIRE_AP * len(salvo) + SCAN_AP * bool(scanned), ((-at, bool(scanned), stacks),))

    @cache
    def attacks_on(aim: _Aim) -> list[Attack]:
        at, sighted, bands = aim
        able = [(gun, band) for gun, band in zip(armed, bands, strict=True) if band]
        return [
            attack(at, scanned, salvo)
            for salvo in salvos(able, refire)
            for scanned in ((0, sighted) if sighted > marks[at].gain else (0,))
            if FIRE_AP * len(salvo) + SCAN_AP * bool(scanned) <= ap
        ]

    @cache
    def best_of(aims: tuple[_Aim, ...]) -> list[Attack]:
        found = sorted([each for aim in aims for each in attacks_on(aim) if each.value > 0])
        alone = sorted({each.salvos[0][2]: each for each in found if len(each.salvos[0][2]) == 1}.values())[-2:]
        if len({each.salvos[0][0] for each in alone}) == 2:  # each weapon at its own favourite stack
            lesser, greater = alone
            value, points = lesser.value + greater.value, lesser.points + greater.points
            found = sorted([*found, Attack(value, points, lesser.ap + greater.ap, greater.salvos + lesser.salvos)])
        return [each for each in {each.ap: each for each in found}.values() if each.ap <= ap]

    return best_of


@lru_cache(maxsize=8192)
def _harm(pile: Pile, shots: tuple[tuple[Gun, bool], ...], gain: int, objective: int) -> tuple[float, int]:
    """The worth and the points that shots take from a pile. With each gun goes whether it fires from afar."""
    after = pile
    for gun, from_afar in shots:
        for _blast in range(gun.weapon.rate_of_fire):
            after = pile_after(after, gun.munition.power * gain, gun.munition.area, from_afar)
    value = worth(pile) - worth(after)
    if objective:
        wounds = (after[-1].wounds if has_objective(after) else FATAL_WOUNDS) - pile[-1].wounds
        value += objective * _OBJECTIVE * (wounds / (FATAL_WOUNDS - pile[-1].wounds)) ** 2
    return value, points_in(pile) - points_in(after)
