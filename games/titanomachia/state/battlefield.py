"""What stands on the board. All of it is public."""

from collections.abc import Mapping
from typing import NamedTuple, Self, TypeVar

from pydantic import BaseModel

from gm_bot.games.titanomachia.rules.board import GRID, footprint, objective_owner, rival_of
from gm_bot.games.titanomachia.rules.catalogue import (
    CREWS,
    GENERATORS,
    MUNITIONS,
    OBJECTIVE_POINTS,
    PROPULSIONS,
    SENSORS,
    SYSTEMS,
    WEAPONS,
    Build,
    Crew,
    Generator,
    Munition,
    Propulsion,
    Sensor,
    Stack,
    Weapon,
    build_name,
)

T = TypeVar("T")
SHIELD = "shield"
OBJECTIVE = "objective"


class Marker(NamedTuple):
    name: str  # from the catalogue, or SHIELD or OBJECTIVE
    armour: int
    wounds: int = 0


Pile = tuple[Marker, ...]  # top down


class Target(NamedTuple):
    square: str
    gain: int


class Blast(NamedTuple):
    square: str
    seat: int  # who fired it
    attack: int
    area: int


class Titan(BaseModel):
    seat: int
    number: int | None  # 1 or 2, or None when a side has only one
    build: Build  # as bought
    stacks: dict[Stack, Pile]  # as they stand, shields included
    core: str
    ap: int
    moves_made: int = 0  # this round
    fired: tuple[Stack, ...] = ()  # this round
    targets: tuple[Target, ...] = ()  # oldest first

    @property
    def name(self) -> str:
        return build_name(self.build)

    @property
    def squares(self) -> dict[Stack, str]:
        return footprint(self.seat, self.core)

    @property
    def crew(self) -> Crew | None:
        """None in a wreck."""
        return self._working("core", CREWS)

    @property
    def propulsion(self) -> Propulsion | None:
        return self._working("core", PROPULSIONS)

    @property
    def generator(self) -> Generator | None:
        return self._working("core", GENERATORS)

    @property
    def sensor(self) -> Sensor | None:
        return self._working("left", SENSORS)

    def weapon(self, stack: Stack) -> Weapon | None:
        return self._working(stack, WEAPONS)

    def munition(self, stack: Stack) -> Munition | None:
        return self._working(stack, MUNITIONS)

    @property
    def moves_left(self) -> int:
        propulsion = self.propulsion
        return propulsion.agility - self.moves_made if propulsion else 0

    def gain_on(self, square: str) -> int:
        return next((target.gain for target in self.targets if target.square == square), 1)

    def lost_systems(self) -> list[str]:
        return [
            name
            for stack, names in self.build.items()
            for name in names
            if all(marker.name != name for marker in self.stacks[stack])
        ]

    def command(self, order: str) -> str:
        """An order as it must be typed to reach this Titan."""
        return f"{self.number} {order}" if self.number else order

    def _working(self, stack: Stack, kind: Mapping[str, T]) -> T | None:
        for marker in self.stacks[stack]:
            if marker.name in kind:
                return kind[marker.name]
        return None


class Battlefield(BaseModel):
    titans: list[Titan] = []
    terrain: dict[str, Marker] = {}  # by square
    objectives: dict[str, Marker] = {}  # by square; those still in play
    blasts: list[Blast] = []  # lingering, oldest first
    achieved: list[tuple[str, ...]] = [(), ()]  # squares, by seat
    last_used: list[int] = [1, 1]  # by seat: the Titan that takes an order with no number

    def copied(self) -> Self:
        """A copy to show or to try orders on. It shares only what cannot change, and so is quick to make."""
        return self.model_copy(
            update={
                "titans": [titan.model_copy(update={"stacks": dict(titan.stacks)}) for titan in self.titans],
                "terrain": dict(self.terrain),
                "objectives": dict(self.objectives),
                "blasts": list(self.blasts),
                "achieved": list(self.achieved),
                "last_used": list(self.last_used),
            }
        )

    def titans_of(self, seat: int) -> list[Titan]:
        return [titan for titan in self.titans if titan.seat == seat]

    def crewed(self, seat: int) -> list[Titan]:
        return [titan for titan in self.titans if titan.seat == seat and titan.crew]

    def nearest_enemy(self, titan: Titan) -> Titan:
        """Of those with a Crew, of which there is one as long as the game goes on."""
        return min(self.crewed(rival_of(titan.seat)), key=lambda enemy: GRID.distance(titan.core, enemy.core))

    def objectives_of(self, seat: int) -> list[str]:
        return sorted(square for square in self.objectives if objective_owner(square) == seat)

    def action_points(self, seat: int) -> int:
        return sum(titan.ap for titan in self.titans_of(seat))

    def stack_on(self, square: str) -> tuple[Titan, Stack] | None:
        for titan in self.titans:
            for stack, covered in titan.squares.items():
                if covered == square:
                    return titan, stack
        return None

    def ground(self, square: str) -> Pile:
        return tuple(layer[square] for layer in (self.terrain, self.objectives) if square in layer)

    def pile(self, square: str) -> Pile:
        """Shields, systems, terrain, objective."""
        standing = self.stack_on(square)
        return (standing[0].stacks[standing[1]] if standing else ()) + self.ground(square)

    def score(self, seat: int) -> int:
        """Objectives achieved, plus the cost of the enemy's destroyed systems, whoever destroyed them."""
        destroyed = (name for titan in self.titans_of(rival_of(seat)) for name in titan.lost_systems())
        return OBJECTIVE_POINTS * len(self.achieved[seat]) + sum(SYSTEMS[name].cost for name in destroyed)
