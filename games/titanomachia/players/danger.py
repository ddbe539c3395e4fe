"""How much a Titan stands to lose on a square, this round and early in the next."""

from collections.abc import Sequence

from gm_bot.games.titanomachia.players.worth import loss
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, MOVE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID, SIZE, footprint
from gm_bot.games.titanomachia.rules.catalogue import SENSORS, STACKS, Stack
from gm_bot.games.titanomachia.rules.firing import Gun, guns
from gm_bot.games.titanomachia.state.battlefield import Pile, Titan

_NOW, _NEXT_ROUND = 0.7, 0.3  # next round's shot may be forestalled by winning the bid
_SECOND_WEAPON = 0.4  # AP seldom stretch to both
_OUT_OF_REACH = 3  # more moves than any Titan has

Stacks = dict[Stack, Pile]


class Danger:
    """Compares several shieldings of one Titan. Terrain is ignored, which errs on the side of caution."""

    def __init__(self, seat: int, shieldings: Sequence[Stacks], enemies: Sequence[Titan], last_round: bool) -> None:
        self._seat = seat
        self._threats = [_Threat(enemy, gun, shieldings, last_round) for enemy in enemies for gun in guns(enemy)]
        self._unharmed = [0.0] * len(shieldings)

    def losses_on(self, core: str) -> list[float]:
        """The loss to expect there under each shielding."""
        squares = footprint(self._seat, core).values()
        losses = [
            threat.losses([GRID.distance(threat.square, square) for square in squares]) for threat in self._threats
        ]
        return [
            (1 - _SECOND_WEAPON) * max(column) + _SECOND_WEAPON * sum(column)
            for column in zip(self._unharmed, *losses, strict=True)
        ]


class _Threat:
    """One enemy weapon."""

    def __init__(self, enemy: Titan, gun: Gun, shieldings: Sequence[Stacks], last_round: bool) -> None:
        crew, propulsion = enemy.crew, enemy.propulsion
        self.square = enemy.squares[gun.stack]
        self._gun = gun
        self._gain = max((sensor.gain for sensor in enemy.working(SENSORS).values()), default=1)
        self._shieldings = shieldings
        speed, agility = (propulsion.speed, propulsion.agility) if propulsion else (0, 0)
        self._moves_needed = [_moves_to_close(distance - gun.weapon.range, speed) for distance in range(2 * SIZE)]
        # Each time at which it might fire: the weight given to it, and the AP and moves that the enemy will have.
        self._chances = [] if gun.stack in enemy.fired else [(_NOW, enemy.ap, enemy.moves_left)]
        if crew and not last_round:
            self._chances.append((_NEXT_ROUND, min(crew.skill, enemy.ap + crew.stamina), agility))
        self._losses: dict[tuple[int, ...], list[float]] = {}

    def losses(self, distances: list[int]) -> list[float]:
        """What it would cost each shielding, with the three stacks so far away."""
        needs = tuple(self._moves_needed[distance] for distance in distances)
        if needs not in self._losses:
            self._losses[needs] = [self._loss(needs, stacks) for stacks in self._shieldings]
        return self._losses[needs]

    def _loss(self, needs: tuple[int, ...], stacks: Stacks) -> float:
        munition, blasts = self._gun.munition, self._gun.weapon.rate_of_fire
        total = 0.0
        for weight, ap, moves in self._chances:
            worst = 0.0
            for stack, needed in zip(STACKS, needs, strict=True):
                spare_ap = ap - MOVE_AP * needed - FIRE_AP
                if needed <= moves and spare_ap >= 0:
                    attack = munition.power * (self._gain if spare_ap >= SCAN_AP else 1)
                    worst = max(worst, loss(stacks[stack], attack, munition.area, blasts))
            total += weight * worst
        return total


def _moves_to_close(gap: int, speed: int) -> int:
    if gap <= 0:
        return 0
    return min(_OUT_OF_REACH, -(-gap // speed)) if speed else _OUT_OF_REACH
