"""Turns chat text and games' shapes into HTML, escaping all of it."""

import re
from collections.abc import Sequence
from functools import cache

from markupsafe import Markup, escape

from gm_bot.api import Shape, marker
from gm_bot.api._text import MENTION, fill_names, marked_seat, unstyled

_TAGS = frozenset({"g", "rect", "circle", "ellipse", "line", "path", "polygon", "polyline", "text", "tspan", "title"})
_ATTRIBUTES = frozenset({
    "class", "x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "dx", "dy", "r", "rx", "ry", "width", "height", "d",
    "points", "transform", "opacity", "stroke-width", "stroke-dasharray", "font-size", "textLength", "lengthAdjust",
    "data-square",
})  # fmt: skip
# With the punctuation round it, which must not be left alone on a line.
_NAMES = re.compile("([(]?)([\ue000-\ue1ff])((?:'s)?[,.:;!?)]*)")


def plain(text: str, names: Sequence[str]) -> str:
    return fill_names(unstyled(text).replace(MENTION, ""), lambda seat: names[seat] if seat < len(names) else "?")


@cache
def token(seat: int) -> Markup:
    return Markup('<svg class="mark" viewBox="-7 -7 14 14" aria-hidden="true">{}</svg>').format(
        svg(marker(0, 0, 5, seat), ())
    )


def rich(text: object, names: Sequence[str]) -> Markup:
    """Text in which each player's name carries their token."""
    first, *rest = _NAMES.split(unstyled(str(text)).replace(MENTION, ""))
    name, pieces = Markup('<span class="unbroken">{}<span class="who">{}{}</span>{}</span>{}'), [escape(first)]
    for before, mark, after, following in zip(*[iter(rest)] * 4, strict=True):
        pieces.append(name.format(before, token(marked_seat(mark) or 0), plain(mark, names), after, following))
    return Markup().join(pieces)


def svg(shape: Shape | str, names: Sequence[str]) -> Markup:
    if isinstance(shape, str):
        return escape(plain(shape, names))
    if shape.tag not in _TAGS or not _ATTRIBUTES.issuperset(shape.attributes):
        raise ValueError("a game's drawing uses an SVG element or attribute that is not allowed")
    # Tags and attributes' names are from the lists above, so only values and text need escaping.
    attributes = "".join(
        f' {name}="{escape(value) if isinstance(value, str) else round(value, 2)}"'
        for name, value in shape.attributes.items()
    )
    inside = "".join(svg(child, names) for child in shape.children)
    return Markup(f"<{shape.tag}{attributes}>{inside}</{shape.tag}>")
