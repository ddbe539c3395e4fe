"""What stands on the board. All of it is public."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from gm_bot.api import QuickModel
from gm_bot.games.titanomachia.rules.board import footprint, objective_owner, rival_of, stacks_by_square
from gm_bot.games.titanomachia.rules.catalogue import (
    CREWS,
    OBJECTIVE_POINTS,
    PROPULSIONS,
    SYSTEMS,
    Build,
    Crew,
    Item,
    Propulsion,
    Stack,
    build_name,
)

T = TypeVar("T", bound=Item)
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


@lru_cache(maxsize=512)
def systems_in(*stacks: tuple[Stack, Pile]) -> dict[str, dict[Stack, Any]]:
    """By kind, and then by stack."""
    found: dict[str, dict[Stack, Any]] = {system.kind: {} for system in SYSTEMS.values()}
    for stack, pile in stacks:
        for system in (SYSTEMS[marker.name] for marker in pile if marker.name in SYSTEMS):
            found[system.kind][stack] = system
    return found


class Titan(QuickModel):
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
        return systems_in(*self.stacks.items())[next(iter(kind.values())).kind]

    @property
    def crew(self) -> Crew | None:
        """None in a wreck."""
        for pile in self.stacks.values():
            for marker in pile:
                if marker.name in CREWS:
                    return CREWS[marker.name]
        return None

    def moves_made_by(self, stack: Stack) -> int:
        return self.moves_made - len(self.side_moves) if stack == "core" else self.side_moves.count(stack)

    @property
    def moves_left(self) -> int:
        return sum([each.agility - self.moves_made_by(stack) for stack, each in self.working(PROPULSIONS).items()])

    @property
    def propulsion(self) -> Propulsion | None:
        """The fastest, of those with a move left if there are any."""
        fitted = self.working(PROPULSIONS)
        if len(fitted) < 2:
            return next(iter(fitted.values()), None)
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
        return dict(self.targets).get(square, 1)

    def lost_systems(self) -> list[str]:
        left = {(stack, marker.name) for stack, pile in self.stacks.items() for marker in pile}
        return [name for stack, names in self.build.items() for name in names if (stack, name) not in left]

    def command(self, order: str) -> str:
        """An order as it must be typed to reach this Titan."""
        return f"{self.number} {order}" if self.number else order


class Battlefield(QuickModel):
    titans: list[Titan] = []
    terrain: dict[str, Marker] = {}  # by square
    objectives: dict[str, Marker] = {}  # by square; those still in play
    blasts: list[Blast] = []  # lingering, oldest first
    achieved: list[tuple[str, ...]] = [(), ()]  # squares, by seat
    last_used: list[int] = [1, 1]  # by seat: the Titan that takes an order with no number

    def key(self) -> tuple[object, ...]:
        """Equal for battlefields on which the same orders do the same."""
        titans = [
            (each.core, each.ap, each.moves_made, each.side_moves, each.fired, each.targets, *each.laid_by.items())
            for each in self.titans
        ]
        parts = [(*each.stacks.values(), *each.build.values()) for each in self.titans]
        return *titans, *parts, *self.terrain.items(), *self.objectives.items(), *self.blasts, *self.achieved

    def titans_of(self, seat: int) -> list[Titan]:
        return [titan for titan in self.titans if titan.seat == seat]

    def titan(self, seat: int, number: int | None) -> Titan:
        """A side's only Titan has no number."""
        return self.titans_of(seat)[(number or 1) - 1]

    def crewed(self, seat: int) -> list[Titan]:
        return [titan for titan in self.titans if titan.seat == seat and titan.crew]

    def objectives_of(self, seat: int) -> list[str]:
        return sorted([square for square in self.objectives if objective_owner(square) == seat])

    def action_points(self, seat: int) -> int:
        return sum([titan.ap for titan in self.titans if titan.seat == seat])

    def stack_on(self, square: str) -> tuple[Titan, Stack] | None:
        for titan in self.titans:
            if stack := stacks_by_square(titan.seat, titan.core).get(square):
                return titan, stack
        return None

    def ground(self, square: str) -> Pile:
        return tuple([layer[square] for layer in (self.terrain, self.objectives) if square in layer])

    def pile(self, square: str) -> Pile:
        """Shields, systems, terrain, objective."""
        standing = self.stack_on(square)
        return (standing[0].stacks[standing[1]] if standing else ()) + self.ground(square)

    def score(self, seat: int) -> int:
        """Objectives achieved, plus the cost of the enemy's destroyed systems, whoever destroyed them."""
        destroyed = (name for titan in self.titans_of(rival_of(seat)) for name in titan.lost_systems())
        return OBJECTIVE_POINTS * len(self.achieved[seat]) + sum(SYSTEMS[name].cost for name in destroyed)
