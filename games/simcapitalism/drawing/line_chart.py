"""A line chart with one series for each seat."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from gm_bot.api import Shape, label, marker, shape
from gm_bot.games.simcapitalism.drawing.scales import Scale

WIDTH = 380
_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 20, 12, 28
_LABEL_HEIGHT = 10

Series = Mapping[int, Sequence[int]]
"""Each seat's values, from the first column on. A series may stop short."""


@dataclass(frozen=True)
class _Axes:
    columns: int
    scale: Scale
    height: int

    @property
    def column_width(self) -> float:
        return (WIDTH - _LEFT - _RIGHT) / self.columns

    def x(self, column: int) -> float:
        return _LEFT + (column + 0.5) * self.column_width

    def y(self, value: int) -> float:
        return _TOP + (1 - self.scale.share(value)) * (self.height - _TOP - _BOTTOM)


def line_chart(
    series: Series, columns: Sequence[str], current: int | None, scaled: Callable[[Sequence[int]], Scale], height: int
) -> list[Shape]:
    """The `current` column is shaded."""
    axes = _Axes(len(columns), scaled([value for values in series.values() for value in values]), height)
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


def _point(axes: _Axes, series: Series, seat: int, column: int) -> tuple[float, float]:
    """Level players are fanned out about their value, so that none hides another."""
    value = series[seat][column]
    level = [other for other, values in series.items() if column < len(values) and values[column] == value]
    place = level.index(seat) - (len(level) - 1) / 2
    across = min(8, axes.column_width / len(level))
    # Just enough to part level lines, and never so much that they read as another value.
    down = min(1.7, (axes.y(value) - axes.y(value + 1)) / len(level) / 2)
    return round(axes.x(column) + place * across, 1), round(axes.y(value) + place * down, 1)


def _grid(axes: _Axes, columns: Sequence[str], current: int | None) -> Iterator[Shape]:
    if current is not None:
        width = min(axes.column_width, 28)
        yield shape("rect", "shade fill", x=axes.x(current) - width / 2, y=2, width=width, height=axes.height - 3, rx=6)
    for tick in axes.scale.ticks:
        y = axes.y(tick)
        look = "rule stroke" if tick else "muted stroke"
        yield shape("line", look, x1=_LEFT, x2=WIDTH - _RIGHT - 6, y1=y, y2=y, stroke_width=0.6)
        yield label(_LEFT - 5, y, str(tick), "muted end small")
    for column, name in enumerate(columns):
        yield label(axes.x(column), axes.height - 11, name, "ink small strong" if column == current else "muted small")


def _latest_values(axes: _Axes, series: Series, points: Mapping[int, list[tuple[float, float]]]) -> Iterator[Shape]:
    """Figures beside the ends of the lines, moved apart where they would overlap."""
    longest = max(map(len, series.values()))
    ends = {seat: values[-1] for seat, values in series.items() if len(values) == longest}
    figures = sorted(set(ends.values()), reverse=True)
    heights = [axes.y(value) for value in figures]
    for index in range(1, len(heights)):
        heights[index] = max(heights[index], heights[index - 1] + _LABEL_HEIGHT)
    x = max(points[seat][-1][0] for seat in ends) + 7
    for index, (value, y) in enumerate(zip(figures, heights, strict=True)):
        lowest = axes.height - _BOTTOM + 4 - (len(figures) - 1 - index) * _LABEL_HEIGHT
        seats = [seat for seat in ends if ends[seat] == value]
        tone = f"seat{seats[0]}" if len(seats) == 1 else "ink"
        yield label(x, min(y, lowest), str(value), f"{tone} start small strong")
