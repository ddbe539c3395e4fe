"""What stands on the board. All of it is public."""

from collections.abc import Mapping
from typing import NamedTuple, Self, TypeVar

from pydantic import BaseModel

from gm_bot.games.titanomachia.rules.board import footprint, objective_owner, rival_of
from gm_bot.games.titanomachia.rules.catalogue import (
    CREWS,
    MUNITIONS,
    OBJECTIVE_POINTS,
    PROPULSIONS,
    SYSTEMS,
    WEAPONS,
    Build,
    Crew,
    Munition,
    Propulsion,
    Stack,
    Weapon,
    build_name,
)

T = TypeVar("T")
SHIELD = "shield"
OBJECTIVE = "objective"


class Marker(NamedTuple):
    name: str  # from the catalogue, or OBJECTIVE, or from `Titan.shield_name`
    armour: int
    wounds: int = 0

    @property
    def is_shield(self) -> bool:
        return self.name.startswith(SHIELD)

    @property
    def label(self) -> str:
        return SHIELD if self.is_shield else self.name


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
    """A stack holds at most one system of each kind, so a stack and a kind pick out a system."""

    seat: int
    number: int | None  # 1 or 2, or None when a side has only one
    build: Build  # as bought
    stacks: dict[Stack, Pile]  # as they stand, shields included
    core: str
    ap: int
    moves_made: int = 0  # this round
    side_moves: tuple[Stack, ...] = ()  # those of them that propulsion outside the core made
    fired: tuple[Stack, ...] = ()  # the weapons that are spent for this round
    targets: tuple[Target, ...] = ()  # oldest first
    laid_by: dict[str, Stack] = {}  # by square: a target's sensor, unless that is in the left stack

    @property
    def name(self) -> str:
        return build_name(self.build)

    @property
    def squares(self) -> dict[Stack, str]:
        return footprint(self.seat, self.core)

    def working(self, kind: Mapping[str, T]) -> dict[Stack, T]:
        """The systems of a kind that are not destroyed."""
        return {stack: kind[name] for stack, pile in self.stacks.items() for name, _, _ in pile if name in kind}

    @property
    def crew(self) -> Crew | None:
        """None in a wreck."""
        return next(iter(self.working(CREWS).values()), None)

    def weapon(self, stack: Stack) -> Weapon | None:
        return self._working_in(stack, WEAPONS)

    def munition(self, stack: Stack) -> Munition | None:
        return self._working_in(stack, MUNITIONS)

    def moves_made_by(self, stack: Stack) -> int:
        return self.moves_made - len(self.side_moves) if stack == "core" else self.side_moves.count(stack)

    @property
    def moves_left(self) -> int:
        return sum(each.agility - self.moves_made_by(stack) for stack, each in self.working(PROPULSIONS).items())

    @property
    def propulsion(self) -> Propulsion | None:
        """The fastest, of those with a move left if there are any."""
        fitted = self.working(PROPULSIONS)
        unspent = [each for stack, each in fitted.items() if each.agility > self.moves_made_by(stack)]
        return max(unspent or fitted.values(), key=lambda each: each.speed, default=None)

    def targets_of(self, sensor: Stack) -> list[Target]:
        return [target for target in self.targets if self.laid_by.get(target.square, "left") == sensor]

    def shield_name(self, generator: Stack, wearer: "Titan") -> str:
        """A shield's name tells whose it is, since a generator replaces only its own."""
        if generator == "core" and (wearer.seat, wearer.number) == (self.seat, self.number):
            return SHIELD
        return f"{SHIELD}/{self.seat}/{self.number or 1}/{generator}"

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

    def _working_in(self, stack: Stack, kind: Mapping[str, T]) -> T | None:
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
