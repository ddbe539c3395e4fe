"""The most that one Titan could knock off another in a turn. Terrain is ignored, which errs on the side of caution."""

from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from gm_bot.games.titanomachia.players.worth import worth
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, MOVE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID, footprint, rival_of
from gm_bot.games.titanomachia.rules.catalogue import PROPULSIONS, SENSORS, STACKS, Stack
from gm_bot.games.titanomachia.rules.damage import pile_after
from gm_bot.games.titanomachia.rules.firing import guns
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Pile, Titan

Stacks = dict[Stack, Pile]
_OUT_OF_REACH = 9  # more moves than any Titan has


class _Volley(NamedTuple):
    power: int
    area: int
    blasts: int


class _Means(NamedTuple):
    volleys: tuple[_Volley, ...]
    gain: int
    ap: int
    moves: int
    refire: bool


class Threat:
    """One Titan's threat to a set of stacks, with what it has left of this round or will have in the next."""

    def __init__(self, attacker: Titan, stacks: Stacks, options: TitanOptions, *, next_round: bool) -> None:
        crew, propulsion = attacker.crew, attacker.propulsion
        ap, moves = attacker.ap, attacker.moves_left
        if next_round and crew:
            ap = min(crew.skill, ap + crew.stamina)
            moves = sum(each.agility for each in attacker.working(PROPULSIONS).values())
        able = [gun for gun in guns(attacker) if next_round or gun.stack not in attacker.fired]
        volleys = tuple(_Volley(gun.munition.power, gun.munition.area, gun.weapon.rate_of_fire) for gun in able)
        gain = max((sensor.gain for sensor in attacker.working(SENSORS).values()), default=1)
        self._seat = attacker.seat
        self._ranges = tuple((gun.stack, gun.weapon.range) for gun in able)
        self._speed = propulsion.speed if propulsion else 0
        self._means = _Means(volleys, gain, ap, moves, options.refire)
        self._piles = tuple(stacks[stack] for stack in STACKS)
        self._targets = {target.square: target.gain for target in attacker.targets if target.gain > 1}
        self._losses: dict[object, float] = {}

    def loss(self, attacker_core: str, defender_core: str) -> float:
        needs = _moves_needed(self._seat, self._ranges, self._speed, attacker_core, defender_core)
        gains = (1, 1, 1)
        if self._targets:
            left, core, right = footprint(rival_of(self._seat), defender_core).values()
            gains = (self._targets.get(left, 1), self._targets.get(core, 1), self._targets.get(right, 1))
        if (needs, gains) not in self._losses:
            self._losses[needs, gains] = max(
                _worst_loss(self._means, *each) for each in zip(self._piles, needs, gains, strict=True)
            )
        return self._losses[needs, gains]


@lru_cache(maxsize=16384)
def _moves_needed(
    seat: int, ranges: tuple[tuple[Stack, int], ...], speed: int, core: str, enemy_core: str
) -> tuple[tuple[int, ...], ...]:
    """For each of the enemy's stacks, the moves that would bring each gun into range."""
    squares = footprint(seat, core)
    return tuple(
        tuple(_moves_to_close(GRID.distance(squares[stack], mark) - reach, speed) for stack, reach in ranges)
        for mark in footprint(rival_of(seat), enemy_core).values()
    )


def _moves_to_close(gap: int, speed: int) -> int:
    if gap <= 0:
        return 0
    return -(-gap // speed) if speed else _OUT_OF_REACH


@lru_cache(maxsize=16384)
def _worst_loss(means: _Means, pile: Pile, needs: tuple[int, ...], gain_laid: int) -> float:
    """Of one pile, to one or two shots, after a scan if AP allow."""
    able = [(volley, moves) for volley, moves in zip(means.volleys, needs, strict=True) if moves <= means.moves]
    salvos = [*permutations(able, 1), *permutations(able, 2), *((each, each) for each in able if means.refire)]
    worst = 0.0
    for salvo in salvos:
        spare_ap = means.ap - MOVE_AP * max(moves for _, moves in salvo) - FIRE_AP * len(salvo)
        if spare_ap >= 0:
            gain, after = max(gain_laid, means.gain if spare_ap >= SCAN_AP else 1), pile
            for (power, area, blasts), _ in salvo:
                for _blast in range(blasts):
                    after = pile_after(after, power * gain, area)
            worst = max(worst, worth(pile) - worth(after))
    return worst
