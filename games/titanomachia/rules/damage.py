"""What one blast does to one pile."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gm_bot.games.titanomachia.rules.board import objective_owner
from gm_bot.games.titanomachia.rules.catalogue import CREWS, SENSORS, TERRAINS
from gm_bot.games.titanomachia.state import Blow, Harm
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, Battlefield, Marker, Pile

FATAL_WOUNDS = 3  # three at once are an overkill
_GROUND = frozenset([OBJECTIVE, *TERRAINS])


class Hit(NamedTuple):
    harm: Harm
    earlier_wounds: int


def wounds_from(attack: int, armour: int) -> int:
    """0 is superficial, 1 light, 2 heavy and 3 an overkill."""
    return min(FATAL_WOUNDS, attack // armour)


def forces_down(pile: Pile, attack: int, area: int, exposed: bool) -> list[int]:
    """The Attack that reaches each marker. An `exposed` objective is hit whatever lies above it."""
    forces = []
    carried = 0
    for depth, marker in enumerate(pile):
        force = attack if depth <= area or (exposed and marker.name == OBJECTIVE) else carried
        forces.append(force)
        carried = force - marker.armour if wounds_from(force, marker.armour) == FATAL_WOUNDS else 0
    return forces


def _wounded(marker: Marker, force: int) -> Marker | None:
    total = marker.wounds + wounds_from(force, marker.armour)
    return Marker(marker.name, marker.armour, total) if total < FATAL_WOUNDS else None


@lru_cache(maxsize=4096)
def pile_after(pile: Pile, attack: int, area: int, exposed: bool = False) -> Pile:
    struck = map(_wounded, pile, forces_down(pile, attack, area, exposed))
    return tuple(marker for marker in struck if marker)


@lru_cache(maxsize=4096)
def _wounds_down(pile: Pile, attack: int, area: int, exposed: bool) -> list[tuple[Marker, int]]:
    """Each marker that is wounded, with its wounds in all."""
    dealt = zip(pile, forces_down(pile, attack, area, exposed), strict=True)
    hit = ((marker, wounds_from(force, marker.armour)) for marker, force in dealt)
    return [(marker, min(FATAL_WOUNDS, marker.wounds + wounds)) for marker, wounds in hit if wounds]


def strike(field: Battlefield, blow: Blow) -> list[Hit]:
    """Resolve a blast against a square's pile. Superficial hits are left out."""
    _, square, attack, _, area, exposed, pile = blow
    if not (wounded := _wounds_down(pile, attack, area, exposed)):
        return []
    titan, stack = field.stack_on(square) or (None, None)
    hits, survivors = [], pile_after(pile, attack, area, exposed)
    for marker, total in wounded:
        if titan and stack and marker.name not in _GROUND:
            harm = Harm(titan.seat, titan.number, stack, marker.label, total)
            if marker.name in SENSORS:
                titan.targets = tuple(target for target in titan.targets if target not in titan.targets_of(stack))
            elif marker.name in CREWS and total == FATAL_WOUNDS:
                titan.ap = 0
        else:
            is_objective = marker.name == OBJECTIVE
            harm = Harm(objective_owner(square) if is_objective else None, None, square, marker.name, total)
            layer = field.objectives if is_objective else field.terrain
            layer[square] = marker._replace(wounds=total)
            if total == FATAL_WOUNDS:
                del layer[square]
        hits.append(Hit(harm, marker.wounds))
    if titan and stack:
        titan.stacks[stack] = tuple([marker for marker in survivors if marker.name not in _GROUND])
    return hits


def summed(hits: Iterable[Hit], earlier: Iterable[Harm] = ()) -> list[Harm]:
    """One entry for each marker, however often it was hit."""
    harms = list(earlier)
    for harm, earlier_wounds in hits:
        if (before := harm._replace(wounds=earlier_wounds)) in harms:
            harms[harms.index(before)] = harm
        else:
            harms.append(harm)
    return harms
