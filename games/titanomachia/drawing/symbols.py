"""The board's small symbols, each drawn round the origin to suit a square 36 wide."""

from math import cos, pi, sin

from gm_bot.api import Shape, label, marker, shape
from gm_bot.games.titanomachia.rules.board import SOUTH
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS

TERRAIN_TONES = {"woods": "green", "marsh": "blue", "ruins": "stone", "tower": "violet"}
_TERRAIN_PATHS = {
    "woods": "M-5 -11L1 -2H-2L3 6H-4V10H-6V6H-13L-8 -2H-11ZM7 -6L11 1H9L13 7H8V10H6V7H4.5L1.5 1H3Z",
    "marsh": "M-11 5q2.75 -3 5.5 0t5.5 0t5.5 0t5.5 0M-8 10q2.75 -3 5.5 0t5.5 0t5.5 0M0 0V-10M-3 0L-6 -7M3 0L6 -7",
    "ruins": "M-11 10V-9H-7V-6H-3V-2H1V2H5V-4H8V-1H11V10H-2V4H-6V10Z",
    "tower": "M-8 -12H-4.5V-9H-1.75V-12H1.75V-9H4.5V-12H8V-5H5.5L7.5 11H2V4H-2V11H-7.5L-5.5 -5H-8Z",
}
_BRACKETS = "M-16 -9V-16H-9M9 -16H16V-9M16 9V16H9M-9 16H-16V9"
_CROSSHAIR = "M0 -17V-11M17 0H11M0 17V11M-17 0H-11M-14 0a14 14 0 1 0 28 0a14 14 0 1 0 -28 0"
_BURST = " ".join(
    f"{radius * sin(point * pi / 9):.1f},{-radius * cos(point * pi / 9):.1f}"
    for point, radius in enumerate((13, 7.5) * 9)
)


def placed(x: float, y: float, *parts: Shape, scale: float = 1) -> Shape:
    return shape("g", "", *parts, transform=f"translate({x:g} {y:g}) scale({scale:g})")


def terrain(kind: str) -> Shape:
    use = "stroke" if kind == "marsh" else "fill"
    return shape("path", f"{TERRAIN_TONES[kind]} {use}", d=_TERRAIN_PATHS[kind], stroke_width=1.8)


def objective(seat: int) -> Shape:
    """A flag on its owner's token."""
    flag = shape("path", "paper fill", d="M-4.5 7V-7H6.5L3.5 -3.2L6.5 .6H-2.7V7Z")
    return shape("g", "", marker(0, 0, 11.5, seat), flag)


def reticle(seat: int) -> Shape:
    """Round for South and square for North, like their tokens, so that both show on one square."""
    outline = _CROSSHAIR if seat == SOUTH else _BRACKETS
    halo = shape("path", "paper stroke", d=outline, stroke_width=3.2)
    return shape("g", "", halo, shape("path", f"seat{seat} stroke", d=outline, stroke_width=1.7))


def tag(text: str, tone: str) -> Shape:
    """A character or two that stay legible over anything."""
    width = 5 + 5.5 * len(text)
    plate = shape("rect", f"{tone} fill", x=-width / 2, y=-5.5, width=width, height=11, rx=3)
    return shape("g", "", plate, shape("text", "paper strong", text, font_size=9))


def blast(attack: int | None = None) -> Shape:
    burst = shape("polygon", "amber tint stroke", points=_BURST, stroke_width=1.5)
    return burst if attack is None else shape("g", "", burst, label(0, 0, str(attack), "ink small strong"))


def shield() -> Shape:
    return shape("path", "green tint stroke", d="M0 -7L6 -5V0Q6 5 0 7.5Q-6 5 -6 0V-5Z", stroke_width=1.4)


def wound_pips(wounds: int) -> Shape:
    pips = (
        shape("circle", "ink fill" if pip < wounds else "muted stroke", cx=7 * pip - 7, r=2.4, stroke_width=0.8)
        for pip in range(FATAL_WOUNDS)
    )
    return shape("g", "", *pips)
