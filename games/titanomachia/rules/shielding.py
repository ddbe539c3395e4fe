"""Shield generators."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

from gm_bot.api import Refusal
from gm_bot.games.titanomachia.rules.actions import SHIELD_AP, require_ap, require_working
from gm_bot.games.titanomachia.rules.board import require_squares
from gm_bot.games.titanomachia.rules.catalogue import GENERATORS, Stack
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Marker, Pile, Titan

_USUAL_ORDER: tuple[Stack, ...] = ("core", "left", "right")


@dataclass(frozen=True, slots=True)
class Shielded:
    titan: Titan
    armour: int
    squares: list[str]  # of each new shield


def shieldable(titan: Titan) -> list[Stack]:
    """The stacks that still hold a system."""
    return [stack for stack in _USUAL_ORDER if any(not marker.is_shield for marker in titan.stacks[stack])]


def shields_wanting(titan: Titan, generator: Stack) -> int:
    """How many of that generator's shields are not standing unwounded on its own Titan."""
    name = titan.shield_name(generator, titan)
    whole = sum(marker.name == name and not marker.wounds for pile in titan.stacks.values() for marker in pile)
    return titan.working(GENERATORS)[generator].coherence - whole


def usual_generator(titan: Titan) -> Stack | None:
    """The one that takes an order which names none: that with the most to add."""
    generators = titan.working(GENERATORS)
    return max(generators, key=lambda stack: shields_wanting(titan, stack) * generators[stack].strength, default=None)


def reshielded(titan: Titan, generator: Stack, squares: Sequence[str], wearer: Titan) -> dict[Stack, Pile]:
    """The wearer's stacks with that generator's old shields off, and its new ones dealt round the squares."""
    system = titan.working(GENERATORS)[generator]
    dealt = list(islice(cycle(squares), system.coherence))
    fresh = Marker(titan.shield_name(generator, wearer), system.strength)
    return {
        stack: (fresh,) * dealt.count(wearer.squares[stack]) + tuple(each for each in pile if each.name != fresh.name)
        for stack, pile in wearer.stacks.items()
    }


def raise_all_shields(titan: Titan) -> None:
    """Each generator's shields, dealt as by a bare order, for no AP."""
    for generator in titan.working(GENERATORS):
        titan.stacks = reshielded(titan, generator, [titan.squares[stack] for stack in shieldable(titan)], titan)


def shield(
    field: Battlefield, titan: Titan, squares: Sequence[str], named: Stack | None, options: TitanOptions
) -> Shielded:
    generators = require_working(titan, GENERATORS, "shield generator", named)
    require_ap(titan, SHIELD_AP, "Shielding")
    require_squares(squares)
    for square in squares:
        wearer, stack = field.stack_on(square) or (None, None)
        if wearer is None or (wearer is not titan and options.shielding == "own"):
            whose = "the Titan's own" if options.shielding == "own" else "a Titan's"
            raise Refusal(f"Shields go on {whose} stacks, and none is on {square}.")
        if stack not in shieldable(wearer):
            raise Refusal(f"The {stack} stack on {square} holds no system to shield.")
    source = named or usual_generator(titan)
    assert source
    generator = generators[source]
    if len(squares) > generator.coherence:
        raise Refusal(f"Your {generator.name} makes only {generator.coherence} shields.")

    titan.ap -= SHIELD_AP
    squares = squares or [titan.squares[stack] for stack in shieldable(titan)]
    for each in field.titans:
        each.stacks = reshielded(titan, source, squares, each)
    return Shielded(titan, generator.strength, list(islice(cycle(squares), generator.coherence)))
