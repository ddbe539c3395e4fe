"""A line chart with one series for each seat."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from gm_bot.api import Shape, label, marker, shape

WIDTH = 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 20, 12, 28
_MOST_STEPS = 5
_LABEL_HEIGHT = 11

Series = Mapping[int, Sequence[int]]
"""Each seat's values, from the first column on. A series may stop short."""


@dataclass(frozen=True)
class _Axes:
    columns: int
    ticks: range
    height: int

    @property
    def column_width(self) -> float:
        return (WIDTH - _LEFT - _RIGHT) / self.columns

    def x(self, column: int) -> float:
        return _LEFT + (column + 0.5) * self.column_width

    def y(self, value: int) -> float:
        share = (self.ticks[-1] - value) / (self.ticks[-1] - self.ticks[0])
        return _TOP + share * (self.height - _TOP - _BOTTOM)


def line_chart(series: Series, columns: Sequence[str], current: int | None, height: int) -> list[Shape]:
    """The `current` column is shaded."""
    axes = _Axes(len(columns), _ticks([value for values in series.values() for value in values]), height)
    points = {
        seat: [_point(axes, series, seat, column) for column in range(len(values))] for seat, values in series.items()
    }
    lines = [
        shape("polyline", f"seat{seat} stroke", points=" ".join(f"{x},{y}" for x, y in path), stroke_width=1.5)
        for seat, path in points.items()
    ]
    markers = [
        marker(x, y, 3.9 if column == len(path) - 1 else 2.8, seat)
        for seat, path in points.items()
        for column, (x, y) in enumerate(path)
    ]
    return [*_grid(axes, columns, current), *lines, *markers, *_latest_values(axes, series, points)]


def _ticks(values: Sequence[int]) -> range:
    """Round numbers that take in zero and every value, with headroom while the values are still small."""
    low, high = min(0, *values), max(4, *values)
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * _MOST_STEPS)
    return range(low // step * step, high + step, step)


def _point(axes: _Axes, series: Series, seat: int, column: int) -> tuple[float, float]:
    """Level players are fanned out about their value, so that none hides another."""
    value = series[seat][column]
    level = [other for other, values in series.items() if column < len(values) and values[column] == value]
    place = level.index(seat) - (len(level) - 1) / 2
    across = min(8, axes.column_width / len(level))
    # Just enough to part level lines, and never so much that they read as another value.
    down = min(1.7, (axes.y(0) - axes.y(1)) / len(level) / 2)
    return round(axes.x(column) + place * across, 1), round(axes.y(value) + place * down, 1)


def _grid(axes: _Axes, columns: Sequence[str], current: int | None) -> Iterator[Shape]:
    if current is not None:
        width = min(axes.column_width, 28)
        yield shape("rect", "shade fill", x=axes.x(current) - width / 2, y=2, width=width, height=axes.height - 3, rx=6)
    for tick in axes.ticks:
        y = axes.y(tick)
        look = "rule stroke" if tick else "muted stroke"
        yield shape("line", look, x1=_LEFT, x2=WIDTH - 2, y1=y, y2=y, stroke_width=0.6)
        yield label(_LEFT - 5, y, str(tick), "muted end small")
    for column, name in enumerate(columns):
        yield label(axes.x(column), axes.height - 11, name, "ink small strong" if column == current else "muted small")


def _latest_values(axes: _Axes, series: Series, points: Mapping[int, list[tuple[float, float]]]) -> Iterator[Shape]:
    """Figures beside the ends of the lines, from the top down, leaving out any that would overlap the one above."""
    longest = max(map(len, series.values()))
    ends = {values[-1]: points[seat][-1][0] for seat, values in series.items() if len(values) == longest}
    free_from = 0.0
    for value in sorted(ends, reverse=True):
        if (y := axes.y(value)) >= free_from:
            yield label(ends[value] + 7, y, str(value), "ink start small strong")
            free_from = y + _LABEL_HEIGHT
