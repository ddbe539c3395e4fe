"""The most that one Titan could knock off another in a turn. Terrain is ignored, which errs on the side of caution."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple, TypeVar

from gm_bot.games.titanomachia.rules.actions import FIRE_AP, MOVE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID, SOUTH, footprint, rival_of
from gm_bot.games.titanomachia.rules.catalogue import PROPULSIONS, SENSORS, STACKS
from gm_bot.games.titanomachia.rules.damage import pile_after
from gm_bot.games.titanomachia.rules.firing import Gun, guns
from gm_bot.games.titanomachia.state.battlefield import Pile, Titan

T = TypeVar("T")
_OUT_OF_REACH = 9  # more moves than any Titan has
_NO_GAINS = (1, 1, 1)
_PLACE = {square: GRID.place(square) for square in GRID.squares}

Measure = Callable[[Pile], float]
"""What a pile counts for: its worth, its stake or its points."""

Prospect = tuple[bytes, tuple[int, ...]]
"""The moves that bring each gun within range of each enemy stack, and the Gain that is laid on each stack."""


class Means(NamedTuple):
    guns: tuple[Gun | None, ...]  # None for one that is spent
    gain: int
    ap: int
    moves: int
    refire: bool


def means_of(titan: Titan, refire: bool, ap: int | None = None) -> Means:
    """What it has left of this round or, if it ends this one with `ap`, will have in the next."""
    gain = max([sensor.gain for sensor in titan.working(SENSORS).values()], default=1)
    if ap is None or not (crew := titan.crew):
        able = tuple([None if gun.stack in titan.fired else gun for gun in guns(titan)])
        return Means(able, gain, titan.ap, titan.moves_left, refire)
    moves = sum([each.agility for each in titan.working(PROPULSIONS).values()])
    return Means(guns(titan), gain, min(crew.skill, ap + crew.stamina), moves, refire)


def prospects(titan: Titan, *, has_targets: bool = True) -> Callable[[str, str], Prospect]:
    """From its core's square and the enemy's."""
    propulsion = titan.propulsion
    return _prospects(
        titan.seat, guns(titan), propulsion.speed if propulsion else 0, titan.targets if has_targets else ()
    )


@lru_cache(maxsize=32)
def _prospects(
    seat: int, armed: tuple[Gun, ...], speed: int, targets: tuple[tuple[str, int], ...]
) -> Callable[[str, str], Prospect]:
    gains, ahead = dict(targets), 1 if seat == SOUTH else -1

    @lru_cache(maxsize=512)
    def prospect(core: str, enemy: str) -> Prospect:
        (file, rank), (to_file, to_rank) = _PLACE[core], _PLACE[enemy]
        needs = _moves_needed(armed, speed, ahead * (to_file - file), abs(to_rank - rank))
        marks = footprint(rival_of(seat), enemy).values()
        return needs, tuple([gains.get(mark, 1) for mark in marks]) if gains else _NO_GAINS

    return prospect


@lru_cache(maxsize=8192)
def _moves_needed(armed: tuple[Gun, ...], speed: int, rightward: int, ranks: int) -> bytes:
    """The Titans face each other, so the enemy's left stack is to the attacker's right."""
    gaps = (
        abs(rightward + 2 - mark - STACKS.index(gun.stack)) + ranks - gun.weapon.range
        for mark in range(len(STACKS))
        for gun in armed
    )
    return bytes(0 if gap <= 0 else -(-gap // speed) if speed else _OUT_OF_REACH for gap in gaps)


@lru_cache(maxsize=192)
def threat(means: Means, piles: tuple[Pile, ...], measure: Measure) -> Callable[[Prospect], float]:
    """The most that those means could take from those stacks."""
    count, losses = len(means.guns), [_threat_to_pile(means, pile, measure) for pile in piles]

    @cache
    def loss(prospect: Prospect) -> float:
        needs, gains = prospect
        return max([each(needs[at * count : (at + 1) * count], gains[at]) for at, each in enumerate(losses)])

    return loss


@lru_cache(maxsize=192)
def _threat_to_pile(means: Means, pile: Pile, measure: Measure) -> Callable[[bytes, int], float]:
    @cache
    def loss(needs: bytes, gain_laid: int) -> float:
        """To one or two shots, after a scan if AP allow."""
        able = [(gun, moves) for gun, moves in zip(means.guns, needs, strict=True) if gun and moves <= means.moves]
        worst = 0.0
        for salvo in salvos(able, means.refire):
            spare_ap = means.ap - MOVE_AP * max([moves for _, moves in salvo]) - FIRE_AP * len(salvo)
            if spare_ap >= 0:
                gain = max(gain_laid, means.gain if spare_ap >= SCAN_AP else 1)
                worst = max(worst, _loss(pile, tuple([gun for gun, _ in salvo]), gain, measure))
        return worst

    return loss


@lru_cache(maxsize=4096)
def _loss(pile: Pile, salvo: tuple[Gun, ...], gain: int, measure: Measure) -> float:
    after = pile
    for gun in salvo:
        for _blast in range(gun.weapon.rate_of_fire):
            after = pile_after(after, gun.munition.power * gain, gun.munition.area)
    return measure(pile) - measure(after)


def salvos(able: list[T], refire: bool) -> list[tuple[T, ...]]:
    """Every way to fire once or twice."""
    return [*permutations(able, 1), *permutations(able, 2), *[(each, each) for each in able if refire]]
