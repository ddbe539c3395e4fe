"""What one blast does to one pile."""

from dataclasses import dataclass
from functools import lru_cache

from gm_bot.games.titanomachia.rules.catalogue import SENSORS, TERRAINS, Stack
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, Battlefield, Marker, Pile, Titan

FATAL_WOUNDS = 3  # three at once are an overkill


@dataclass(frozen=True, slots=True)
class Hit:
    square: str
    titan: Titan | None  # None for terrain and objectives
    stack: Stack | None
    marker: Marker  # as it was before the hit
    wounds: int

    @property
    def destroys(self) -> bool:
        return self.marker.wounds + self.wounds >= FATAL_WOUNDS


def wounds_from(attack: int, armour: int) -> int:
    """0 is superficial, 1 light, 2 heavy and 3 an overkill."""
    return min(FATAL_WOUNDS, attack // armour)


def wounds_down(pile: Pile, attack: int, area: int, exposed: bool) -> list[int]:
    """The wounds that a blast gives each marker. An `exposed` objective is hit whatever lies above it."""
    wounds = []
    carried = 0
    for depth, marker in enumerate(pile):
        force = attack if depth <= area or (exposed and marker.name == OBJECTIVE) else carried
        wounds.append(wounds_from(force, marker.armour))
        carried = force - marker.armour if wounds[-1] == FATAL_WOUNDS else 0
    return wounds


def _wounded(marker: Marker, wounds: int) -> Marker | None:
    total = marker.wounds + wounds
    return Marker(marker.name, marker.armour, total) if total < FATAL_WOUNDS else None


@lru_cache(maxsize=4096)
def pile_after(pile: Pile, attack: int, area: int, exposed: bool = False) -> Pile:
    struck = map(_wounded, pile, wounds_down(pile, attack, area, exposed))
    return tuple(marker for marker in struck if marker)


def strike(field: Battlefield, square: str, attack: int, area: int, exposed: bool = False) -> list[Hit]:
    """Resolve a blast against a square's pile. Superficial hits are left out."""
    pile = field.pile(square)
    titan, stack = field.stack_on(square) or (None, None)
    hits = []
    for marker, wounds in zip(pile, wounds_down(pile, attack, area, exposed), strict=True):
        if wounds:
            on_ground = _is_ground(marker)
            hits.append(Hit(square, None if on_ground else titan, None if on_ground else stack, marker, wounds))

    survivors = pile_after(pile, attack, area, exposed)
    _replace(field.terrain, square, [marker for marker in survivors if marker.name in TERRAINS])
    _replace(field.objectives, square, [marker for marker in survivors if marker.name == OBJECTIVE])
    if titan and stack:
        titan.stacks[stack] = tuple(marker for marker in survivors if not _is_ground(marker))
        if any(hit.marker.name in SENSORS for hit in hits):
            titan.targets = ()
        if not titan.crew:
            titan.ap = 0
    return hits


def _is_ground(marker: Marker) -> bool:
    return marker.name == OBJECTIVE or marker.name in TERRAINS


def _replace(layer: dict[str, Marker], square: str, survivors: list[Marker]) -> None:
    if survivors:
        layer[square] = survivors[0]
    else:
        layer.pop(square, None)
