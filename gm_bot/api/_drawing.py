"""What a game puts on its web page. It is data, never markup, so players' text cannot become a script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from gm_bot.api._text import who


@dataclass(frozen=True, slots=True)
class Shape:
    """An SVG element. Make one with `shape`, `label` or `marker`."""

    tag: str
    attributes: Mapping[str, str | float]
    children: Sequence["Shape | str"]


@dataclass(frozen=True, slots=True)
class Picture:
    """A drawing. At a `width` of about 400 its labels can be read on a phone."""

    title: str
    description: str
    """What it shows, for screen readers."""
    width: int
    height: int
    shapes: Sequence[Shape]
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table of short facts. Columns of `int` are aligned as numbers."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Card:
    """One box on the page. A choice whose `card` is its key, or else its title, is offered by tapping it."""

    title: str
    subtitle: str = ""
    tags: Sequence[str] = ()
    lines: Sequence[str] = ()
    seat: int | None = None
    """Whose colour it wears."""
    key: str = ""
    """What choices call it, where two cards may have one title."""


@dataclass(frozen=True, slots=True)
class Cards:
    """A panel of cards, such as a hand."""

    title: str
    cards: Sequence[Card]
    caption: str = ""


Panel = Picture | Sheet | Cards


def with_own_panels(public: Sequence[Panel], by_seat: Sequence[Sequence[Panel]]) -> list[Panel]:
    """The public panels, and after them the tables and cards that only some seat's own page has."""
    titles = {panel.title for panel in public}
    own = (
        replace(panel, title=f"{who(seat)} saw: {panel.title}")
        for seat, panels in enumerate(by_seat)
        for panel in panels
        if isinstance(panel, Sheet | Cards) and panel.title not in titles
    )
    return [*public, *own]


def shape(tag: str, look: str, *children: Shape | str, **attributes: str | float) -> Shape:
    """A `g`, `rect`, `circle`, `ellipse`, `line`, `path`, `polygon`, `polyline`, `text`, `tspan` or `title`.

    `look` names styles, which follow the page's light or dark theme; the guide to writing a game lists them.
    In attribute names, `_` stands for `-`.
    """
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return Shape(tag, {"class": look, **named}, children)


def label(x: float, y: float, text: str, look: str = "") -> Shape:
    """Text centred on a point."""
    return shape("text", look, text, x=x, y=y)


# Corners at radius 1, so that seats differ by outline as well as by colour.
_OUTLINES = (
    "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0 -1 0Z",
    "M-.88 -.88H.88V.88H-.88Z",
    "M0 -1.2L1.2 0L0 1.2L-1.2 0Z",
    "M0 -1.25L1.2 .85H-1.2Z",
    "M-.55 -.95H.55L1.1 0L.55 .95H-.55L-1.1 0Z",
    "M-1.2 -.85H1.2L0 1.25Z",
    "M0 -1.1L1.1 -.3L.68 .95H-.68L-1.1 -.3Z",
    "M-.5 -1H.5V-.5H1V.5H.5V1H-.5V.5H-1V-.5H-.5Z",
)


def marker(x: float, y: float, radius: float, seat: int) -> Shape:
    """A seat's token: its own outline, in its own colour, as beside its name on the page."""
    outline = _OUTLINES[seat % len(_OUTLINES)]
    return shape(
        "path", f"token seat{seat % len(_OUTLINES)}", d=outline, transform=f"translate({x} {y}) scale({radius})"
    )
