"""One Titan's panel: its AP, and each stack from the top down."""

from collections.abc import Iterator
from math import ceil

from gm_bot.api import Picture, Shape, counted, label, shape
from gm_bot.games.titanomachia.drawing import symbols
from gm_bot.games.titanomachia.drawing.symbols import placed
from gm_bot.games.titanomachia.rules.board import SOUTH
from gm_bot.games.titanomachia.rules.catalogue import (
    STACKS,
    SYSTEMS,
    TITAN_ROLES,
    Crew,
    Generator,
    Item,
    Munition,
    Propulsion,
    Sensor,
    Stack,
    Weapon,
)
from gm_bot.games.titanomachia.state.battlefield import Titan
from gm_bot.games.titanomachia.text.names import moves_left, titan_name
from gm_bot.games.titanomachia.text.reports import titan_line

_WIDTH, _COLUMN, _GAP, _ROW, _SHIELD_ROW = 400, 128, 5, 37, 21
_HEADINGS = 36
_SHIELDS_A_ROW = 3


def systems_picture(titan: Titan) -> Picture:
    most_shields = max(sum(marker.is_shield for marker in pile) for pile in titan.stacks.values())
    top = _HEADINGS + 10 + _SHIELD_ROW * ceil(most_shields / _SHIELDS_A_ROW)
    shapes = list(_condition(titan))
    # West to east, as on the board.
    for column, stack in enumerate(STACKS if titan.seat == SOUTH else reversed(STACKS)):
        shapes.append(placed(3 + column * (_COLUMN + _GAP), 0, *_stack(titan, stack, top)))
    model = f"{titan.name.title()}, a {TITAN_ROLES[titan.name]}" if titan.name in TITAN_ROLES else "a custom build"
    targets = ", ".join(f"{square} (Gain {gain})" for square, gain in titan.targets)
    depth = max(map(len, titan.build.values()))
    caption = f"Targets: {targets}." if targets else ""
    return Picture(f"{titan_name(titan)}: {model}", titan_line(titan), _WIDTH, top + depth * _ROW, shapes, caption)


def _condition(titan: Titan) -> Iterator[Shape]:
    if not (crew := titan.crew):
        yield label(3, 10, "A wreck: its Crew is destroyed", "muted start strong")
        return
    yield label(3, 10, f"{titan.ap}/{crew.skill} AP", "start strong")
    for point in range(crew.skill):
        look = f"seat{titan.seat} fill" if point < titan.ap else "muted stroke"
        yield shape("path", look, d=f"M{62 + 17 * point} 4.5h13l-4 11h-13Z", stroke_width=0.8)
    yield label(_WIDTH - 3, 10, moves_left(titan), "muted end")


def _stack(titan: Titan, stack: Stack, top: int) -> Iterator[Shape]:
    fired = " (fired)" if stack in titan.fired else ""
    yield label(2, _HEADINGS, f"{stack.upper()} {titan.squares[stack]}{fired}", "muted small strong start")
    shields = [marker for marker in titan.stacks[stack] if marker.is_shield]
    for place, shield in enumerate(shields):
        armour = shape("text", "ink strong", str(shield.armour), font_size=8)
        pips = placed(20, 0, symbols.wound_pips(shield.wounds))
        row, column = divmod(place, _SHIELDS_A_ROW)
        yield placed(9 + 42 * column, top - 12 - _SHIELD_ROW * row, symbols.shield(), armour, pips)
    wounds = {marker.name: marker.wounds for marker in titan.stacks[stack]}
    for depth, name in enumerate(titan.build[stack]):
        yield placed(0, top + depth * _ROW, *_system(SYSTEMS[name], wounds.get(name), titan.seat))
    if not titan.build[stack]:
        yield label(2, top + 11, "nothing fitted", "muted small start")


def _system(item: Item, wounds: int | None, seat: int) -> Iterator[Shape]:
    """`wounds` is None for a destroyed system."""
    name = f"{item.name} crew" if isinstance(item, Crew) else item.name
    if wounds is None:
        yield shape("rect", "muted stroke", width=_COLUMN, height=_ROW - 4, rx=5, stroke_dasharray="2 4", opacity=0.7)
        yield label(7, 11, name, "muted start")
        yield shape("path", "muted stroke", d=f"M{_COLUMN - 16} 7l8 8m0 -8l-8 8", stroke_width=1.5)
        yield label(7, 24, f"destroyed: {item.cost} points", "muted small start")
        return
    hint = shape("title", "", f"{item.kind.title()}, Armour {item.armour}, {counted(wounds, 'wound')}")
    yield shape("rect", f"seat{seat} tint", hint, width=_COLUMN, height=_ROW - 4, rx=5)
    yield label(7, 11, name, "strong start")
    yield placed(_COLUMN - 17, 11, symbols.wound_pips(wounds))
    yield shape("text", "start", stats_text(item), x=7, y=24, font_size=9.5)


def stats_text(item: Item) -> str:
    match item:
        case Crew():
            return f"Skill {item.skill}, Stamina {item.stamina}"
        case Propulsion():
            return f"Speed {item.speed}, {counted(item.agility, 'move')}"
        case Sensor():
            return f"Gain {item.gain}, {counted(item.acuity, 'target')}"
        case Generator():
            return f"{item.coherence} shields, Armour {item.strength}"
        case Weapon():
            return f"Range {item.range}, {counted(item.rate_of_fire, 'blast')}"
        case _:
            assert isinstance(item, Munition)
            return f"Power {item.power}{', splashes' if item.area else ''}"
