"""Shield generators."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from gm_bot.api import Refusal
from gm_bot.games.titanomachia.rules.actions import SHIELD_AP, require_ap, require_working
from gm_bot.games.titanomachia.rules.catalogue import Generator, Stack
from gm_bot.games.titanomachia.state.battlefield import SHIELD, Marker, Pile, Titan

_USUAL_ORDER: tuple[Stack, ...] = ("core", "left", "right")


@dataclass(frozen=True, slots=True)
class Shielded:
    titan: Titan
    armour: int


def shieldable(titan: Titan) -> list[Stack]:
    """The stacks that still hold a system."""
    return [stack for stack in _USUAL_ORDER if any(marker.name != SHIELD for marker in titan.stacks[stack])]


def reshielded(titan: Titan, generator: Generator, stacks: Sequence[Stack]) -> dict[Stack, Pile]:
    """The Titan's stacks with the old shields off, and new ones dealt round those named."""
    dealt = list(islice(cycle(stacks), generator.coherence))
    fresh = Marker(SHIELD, generator.strength)
    return {
        stack: (fresh,) * dealt.count(stack) + tuple(marker for marker in pile if marker.name != SHIELD)
        for stack, pile in titan.stacks.items()
    }


def shield(titan: Titan, stacks: Sequence[Stack]) -> Shielded:
    generator = require_working(titan.generator, "shield generator")
    require_ap(titan, SHIELD_AP, "Shielding")
    allowed = shieldable(titan)
    if bare := [stack for stack in stacks if stack not in allowed]:
        raise Refusal(f'Your {bare[0]} stack holds no system to shield. Try "{titan.command("shield")}".')
    if len(stacks) > generator.coherence:
        example = titan.command(f"shield {' '.join(stacks[: generator.coherence])}")
        raise Refusal(f'Your {generator.name} makes only {generator.coherence} shields. Try "{example}".')

    titan.ap -= SHIELD_AP
    titan.stacks = reshielded(titan, generator, stacks or allowed)
    return Shielded(titan, generator.strength)
