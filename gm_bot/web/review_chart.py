"""The chart of a review: one line for each seat, with the key moves numbered on it."""

import math
from collections.abc import Callable, Iterator, Sequence

from gm_bot.api import Picture, Shape, label, marker, shape
from gm_bot.review import wording
from gm_bot.review.findings import Point, Review

_WIDTH, _HEIGHT = 380, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 42, 14, 30, 26
_BADGE = 9  # radius
_STEEP = 200  # scores that grow this many times over get a scale of powers
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")  # so that lines differ by more than colour

Scale = Callable[[int], float]


def chart(review: Review) -> Picture | None:
    points, is_chances = review.points, review.basis == "chances"
    values = [value for point in points for value in _values(point) if value is not None]
    if len(points) < 2 or not values:
        return None
    ticks, share, is_steep = ([0, 25, 50, 75, 100], lambda each: each / 100, False) if is_chances else _scale(values)

    def x(step: int) -> float:
        return round(
            _LEFT + (step - points[0].step) / (points[-1].step - points[0].step) * (_WIDTH - _LEFT - _RIGHT), 1
        )

    def y(value: int) -> float:
        return round(_TOP + (1 - share(value)) * (_HEIGHT - _TOP - _BOTTOM), 1)

    shapes = []
    for tick in ticks:
        shapes.append(shape("line", "rule stroke", x1=_LEFT, x2=_WIDTH - _RIGHT, y1=y(tick), y2=y(tick)))
        shapes.append(label(_LEFT - 5, y(tick), f"{tick}%" if is_chances else _short(tick), "muted end"))
    shapes += _badges([max(_LEFT, x(each.before.step)) for each in review.key_moves])
    for seat in range(len(points[0].scores)):
        if path := [(x(each.step), y(value)) for each in points if (value := _values(each)[seat]) is not None]:
            line = " ".join(f"{across},{down}" for across, down in path)
            dashes = _DASHES[seat % len(_DASHES)]
            shapes.append(
                shape("polyline", f"seat{seat % 8} stroke", points=line, stroke_width=2, stroke_dasharray=dashes)
            )
            shapes += [
                marker(*path[(seat + 1) * len(path) // (len(points[0].scores) + 1)], 4, seat),
                marker(*path[-1], 4, seat),
            ]
    shapes += [
        label(_LEFT, _HEIGHT - 9, "start", "muted start"),
        label(_WIDTH - _RIGHT, _HEIGHT - 9, "end", "muted end"),
    ]
    caption = wording.basis(review) + " Each line of the scale is many times the one below." * is_steep
    return Picture("Chances" if is_chances else "Scores", wording.course(review), _WIDTH, _HEIGHT, shapes, caption)


def _values(point: Point) -> Sequence[int | None]:
    return point.chances or point.scores


def _scale(values: list[int]) -> tuple[list[int], Scale, bool]:
    """Its ticks, how far up it a value is, and whether it goes by powers."""
    low, high = min(0, *values), max(1, *values)
    if high > _STEEP * min(value for value in [*values, high] if value > 0) and high > 1000:
        stride = math.ceil(len(str(high)) / 5)
        powers = range(0, len(str(high)) + stride, stride)
        return [10**power for power in powers], lambda value: math.log10(max(1, value)) / powers[-1], True
    unit = 10 ** (len(str(max(1, (high - low) // 5))) - 1)
    gap = next(unit * each for each in (1, 2, 5, 10, 20) if unit * each * 5 >= high - low)
    ticks = list(range(low // gap * gap, high + gap, gap))
    return ticks, lambda value: (value - ticks[0]) / (ticks[-1] - ticks[0]), False


def _short(value: int) -> str:
    zeros = len(str(value)) - len(str(value).rstrip("0"))
    if zeros >= 9:
        return f"{value // 10**zeros}e{zeros}"
    return f"{value // 10**6}m" if zeros >= 6 else f"{value // 1000}k" if zeros >= 3 else str(value)


def _badges(places: list[float]) -> Iterator[Shape]:
    """Those that would overlap are moved apart, and their lines lean."""
    last = -math.inf
    for number, place in enumerate(places, 1):
        last = min(max(place, last + 2 * _BADGE + 1), _WIDTH - _BADGE - (len(places) - number) * (2 * _BADGE + 1))
        points = f"{last},{2 * _BADGE} {place},{_TOP} {place},{_HEIGHT - _BOTTOM}"
        yield shape("polyline", "muted stroke", points=points, stroke_width=0.7)
        yield shape("circle", "ink fill", cx=last, cy=_BADGE + 1, r=_BADGE)
        yield label(last, _BADGE + 1, str(number), "paper strong")
