"""The best attacks that a Titan could make from a square, for each number of AP."""

from itertools import permutations
from typing import NamedTuple

from gm_bot.games.titanomachia.players.worth import worth
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID, footprint, objective_owner
from gm_bot.games.titanomachia.rules.catalogue import SENSORS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS
from gm_bot.games.titanomachia.rules.firing import CLOSE_RANGE, Gun, fire_command, ready_guns
from gm_bot.games.titanomachia.rules.forecast import after_volley, enemy_squares, has_objective, points_in, titan_piles
from gm_bot.games.titanomachia.rules.scanning import sighted_gain
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan

_OBJECTIVE = 5.0  # the worth of one that a Titan covers
_OWN_SPLASH = 1.5  # a guess at the harm of shrapnel fired at the next square
_OUT_OF_RANGE, _IN_OWN_SPLASH, _IN_RANGE, _FROM_AFAR = range(4)


class Attack(NamedTuple):
    value: float
    points: int
    ap: int
    preference: int  # among equals: by stack, since squares' names would favour one side of the board
    orders: tuple[str, ...]


class _Aim(NamedTuple):
    """All that the firing position decides about shots at one square."""

    square: str
    sighted: int  # the Gain that a scan would give
    ranges: tuple[int, ...]  # each gun's band


class AttackFinder:
    def __init__(self, field: Battlefield, titan: Titan, options: TitanOptions) -> None:
        self._options = options
        self._field = field
        self._titan = titan
        self._sensors = titan.working(SENSORS).items()
        self._guns = ready_guns(titan)
        self._reach = max((gun.weapon.range + 1 for gun in self._guns), default=0)  # from the core
        self._marks = enemy_squares(field, titan.seat)
        self._piles = {square: pile for square, pile in titan_piles(field).items() if square in self._marks}
        self._covers_objective = any(map(has_objective, self._piles.values()))
        self._gains = {square: titan.gain_on(square) for square in self._marks}
        self._by_aim: dict[_Aim, list[tuple[tuple[Gun, ...], Attack]]] = {}
        self._by_aims: dict[tuple[_Aim, ...], list[Attack]] = {}
        self._by_core: dict[str, list[Attack]] = {}

    def attacks_from(self, core: str) -> list[Attack]:
        if core not in self._by_core:
            aims = self._aims(core)
            if aims not in self._by_aims:
                self._by_aims[aims] = self._best_attacks(core, aims)
            self._by_core[core] = self._by_aims[aims]
        return self._by_core[core]

    def _aims(self, core: str) -> tuple[_Aim, ...]:
        squares = footprint(self._titan.seat, core)
        aims = []
        for mark in self._marks:
            if GRID.distance(core, mark) > self._reach:
                continue
            ranges = tuple(self._band(GRID.distance(squares[gun.stack], mark), gun) for gun in self._guns)
            if any(ranges):
                gains = (sighted_gain(self._field, sensor, squares[stack], mark) for stack, sensor in self._sensors)
                aims.append(_Aim(mark, max(gains, default=1), ranges))
        return tuple(aims)

    def _band(self, distance: int, gun: Gun) -> int:
        """Distances that make no difference share a band, so that their shots are worked out once."""
        if distance > gun.weapon.range:
            return _OUT_OF_RANGE
        if distance == 1 and gun.munition.area:
            return _IN_OWN_SPLASH
        return _FROM_AFAR if distance > CLOSE_RANGE and self._covers_objective else _IN_RANGE

    def _best_attacks(self, core: str, aims: tuple[_Aim, ...]) -> list[Attack]:
        best: dict[int, Attack] = {}
        best_alone: dict[Gun, tuple[str, Attack]] = {}
        for aim in aims:
            if aim not in self._by_aim:
                self._by_aim[aim] = self._attacks_on(core, aim)
            for guns, attack in self._by_aim[aim]:
                best[attack.ap] = max(attack, best.get(attack.ap, attack))
                if len(guns) == 1 and (guns[0] not in best_alone or attack > best_alone[guns[0]][1]):
                    best_alone[guns[0]] = aim.square, attack
        if (
            len({square for square, _ in best_alone.values()}) == len(best_alone) > 1
        ):  # each weapon at its own favourite stack
            lesser, greater = sorted(attack for _, attack in best_alone.values())[-2:]
            both = Attack(
                lesser.value + greater.value,
                lesser.points + greater.points,
                lesser.ap + greater.ap,
                greater.preference,
                greater.orders + lesser.orders,
            )
            best[both.ap] = max(both, best.get(both.ap, both))
        return [attack for attack in best.values() if attack.value > 0 and attack.ap <= self._titan.ap]

    def _attacks_on(self, core: str, aim: _Aim) -> list[tuple[tuple[Gun, ...], Attack]]:
        able = tuple(gun for gun, band in zip(self._guns, aim.ranges, strict=True) if band)
        salvos: list[tuple[Gun, ...]] = [*permutations(able, 1), *permutations(able, 2)]
        if self._options.refire:
            salvos += [(gun, gun) for gun in able]
        scans = (False, True) if aim.sighted > self._gains[aim.square] else (False,)
        return [
            (guns, self._attack(core, aim, guns, scan))
            for guns in salvos
            for scan in scans
            if FIRE_AP * len(guns) + SCAN_AP * scan <= self._titan.ap
        ]

    def _attack(self, core: str, aim: _Aim, guns: tuple[Gun, ...], scan: bool) -> Attack:
        titan, piles, value = self._titan, self._piles, 0.0
        gains = self._gains | {aim.square: aim.sighted} if scan else self._gains
        for gun in guns:
            start = footprint(titan.seat, core)[gun.stack]
            piles = after_volley(piles, gun, start, (aim.square,), gains.__getitem__, self._options.exposed)
            if gun.munition.area and GRID.distance(start, aim.square) == 1:
                value -= _OWN_SPLASH
        points = 0
        for square, after in piles.items():
            if after != (before := self._piles[square]):
                value += worth(before) - worth(after)
                points += points_in(before) - points_in(after)
                if has_objective(before):
                    wounds = (after[-1].wounds if has_objective(after) else FATAL_WOUNDS) - before[-1].wounds
                    harm = _OBJECTIVE * (wounds / (FATAL_WOUNDS - before[-1].wounds)) ** 2
                    value += -harm if objective_owner(square) == titan.seat else harm
        orders = [titan.command(f"scan {aim.square}")] if scan else []
        orders += [fire_command(titan, gun, (aim.square,)) for gun in guns]
        return Attack(
            value, points, FIRE_AP * len(guns) + SCAN_AP * scan, -self._marks.index(aim.square), tuple(orders)
        )
