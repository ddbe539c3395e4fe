"""A Titan from above, drawn round the centre of its core's square."""

from collections.abc import Iterator

from gm_bot.api import Shape, label, marker, shape
from gm_bot.games.titanomachia.rules.board import SOUTH
from gm_bot.games.titanomachia.rules.catalogue import STACKS, WEAPONS, Stack
from gm_bot.games.titanomachia.state.battlefield import Titan


def titan_shape(titan: Titan, spacing: int) -> Shape:
    """Its guns point away from home. South's hull is rounded and North's angular, like their tokens."""
    turn, corner = (0, 9) if titan.seat == SOUTH else (180, 1)
    tone = f"seat{titan.seat}" if titan.crew else "stone"
    body = [shape("rect", f"{tone} fill", x=-spacing, y=-3, width=2 * spacing, height=9)]
    for place, stack in enumerate(STACKS, start=-1):
        parts = [*_shields(titan, stack), *_barrels(titan, stack, tone), *_hull(titan, stack, tone, corner)]
        body.append(shape("g", "", *parts, transform=f"translate({place * spacing} 0)"))
    # The core's emblem stays upright whichever way the Titan faces.
    middle = 1.5 if titan.seat == SOUTH else -1.5
    if not titan.crew:
        emblem = [shape("path", "ink stroke", d=f"M-6 {middle - 6}l12 12m0 -12l-12 12", stroke_width=2.2)]
    else:
        emblem = [marker(0, middle, 7.5, titan.seat)]
        emblem += [label(0, middle, str(titan.number), "paper small strong")] if titan.number else []
    return shape("g", "", shape("g", "", *body, transform=f"rotate({turn})"), *emblem)


def _barrels(titan: Titan, stack: Stack, tone: str) -> Iterator[Shape]:
    """One for each blast of a volley."""
    if weapon := titan.working(WEAPONS).get(stack):
        for barrel in range(weapon.rate_of_fire):
            x = 5 * barrel - 2.5 * (weapon.rate_of_fire - 1)
            yield shape("rect", f"{tone} fill", x=x - 1.7, y=-17, width=3.4, height=12, rx=0.8)


def _hull(titan: Titan, stack: Stack, tone: str, corner: int) -> Iterator[Shape]:
    standing = {system.name: system.wounds for system in titan.stacks[stack]}
    if stack == "core":
        yield shape("rect", f"{tone} fill", x=-15, y=-11, width=30, height=25, rx=corner + 2)
    elif not standing:
        yield shape("rect", "paper fill", x=-12, y=-7, width=24, height=19, rx=corner / 2)
        yield shape("rect", f"{tone} stroke", x=-12, y=-7, width=24, height=19, rx=corner / 2, stroke_dasharray="2 3")
    else:
        yield shape("rect", f"{tone} tint stroke", x=-12, y=-7, width=24, height=19, rx=corner / 2, stroke_width=2)
        names = titan.build[stack]
        for depth, name in enumerate(names):
            if name in standing:
                y = 2.5 + 4.4 * (depth - (len(names) - 1) / 2)
                yield shape("rect", f"{tone} fill", x=-7, y=y - 1.4, width=14 - 4.5 * standing[name], height=2.8)


def _shields(titan: Titan, stack: Stack) -> Iterator[Shape]:
    for layer in range(sum(each.is_shield for each in titan.stacks[stack])):
        arc = f"M-15 {-12 - 3 * layer}q15 -9 30 0"
        yield shape("path", "paper stroke", d=arc, stroke_width=3.8)
        yield shape("path", "green stroke", d=arc, stroke_width=2)
