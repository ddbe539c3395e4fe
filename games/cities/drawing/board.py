"""The board as a picture: land, roads, cities, and the dice that pay them."""

from collections.abc import Iterator

from gm_bot.api import Picture, Shape, label, marker, shape, who
from gm_bot.games.cities.rules import income, setup
from gm_bot.games.cities.rules.board import GRID, squares_in
from gm_bot.games.cities.rules.building import affordable_sites
from gm_bot.games.cities.rules.numbers import CITY_PAYS, EMPTY_PAYS, FACES, ROAD_PAYS
from gm_bot.games.cities.state import View
from gm_bot.games.cities.text.names import gains, round_of_cap

_CELL, _MARGIN = 36, 40
_EDGE = _MARGIN + _CELL * GRID.width
_FOOT = _EDGE + 27
_ROAD_WIDTH = 13

_RISING, _FALLING = ((-1, 1), (1, -1)), ((-1, -1), (1, 1))
_PIPS = {1: ((0, 0),), 2: _RISING, 3: ((0, 0), *_RISING), 4: _RISING + _FALLING, 5: ((0, 0), *_RISING, *_FALLING)}


def board_picture(view: View) -> Picture:
    shapes = [*_axes(view), *_land(view), *_highlights(view), *_roads(view), *_squares(view), *_roll(view)]
    title = round_of_cap(view) + ("" if view.viewer is None else f": you have {view.gold[view.viewer]} gold")
    return Picture(title, _description(view), _EDGE + 2, _FOOT + 19, shapes, _caption(view))


def seat_marker(x: float, y: float, seat: int) -> Shape:
    """A seat's marker, with the digit that stands for it on the `board` in chat."""
    return shape("g", "", marker(x, y, 12, seat), label(x, y, str(seat + 1), "paper strong"))


def _centre(square: str) -> tuple[int, int]:
    column, row = GRID.place(square)
    return _MARGIN + column * _CELL - _CELL // 2, _MARGIN + row * _CELL - _CELL // 2


def _tile(square: str, look: str, inset: float, **attributes: str | float) -> Shape:
    (x, y), half = _centre(square), _CELL / 2 - inset
    return shape("rect", look, x=x - half, y=y - half, width=2 * half, height=2 * half, rx=5, **attributes)


def _choosing(view: View) -> bool:
    return view.phase in ("place", "pick")


def _highlighted(view: View) -> list[str]:
    """The squares that the dice on show stand for."""
    if view.phase == "place":
        return setup.first_city_sites(view)
    return setup.rolled_squares(view) if view.phase == "pick" else view.activated


def _die(x: float, y: float, size: float, face: int, highlighted: bool) -> Shape:
    step, corner = size * 0.26, size / 2
    body = shape(
        "rect",
        "ink fill" if highlighted else "shade fill",
        x=x - corner,
        y=y - corner,
        width=size,
        height=size,
        rx=size / 5,
    )
    pips = (
        shape("circle", "paper fill" if highlighted else "muted fill", cx=x + dx * step, cy=y + dy * step, r=size / 10)
        for dx, dy in _PIPS[face]
    )
    return shape("g", "", body, *pips)


def _axes(view: View) -> Iterator[Shape]:
    places = [GRID.place(square) for square in _highlighted(view)]
    columns, rows = {column for column, _ in places}, {row for _, row in places}
    for number, square in enumerate(GRID.squares[: GRID.width], start=1):
        along, face = _centre(square)[0], (number - 1) % FACES + 1
        yield _die(along, 12, 16, face, number in columns)
        yield label(along, 30, square[0], "strong" if number in columns else "muted")
        yield _die(10, along, 16, face, number in rows)
        yield label(29, along, str(number), "strong" if number in rows else "muted")


def _land(view: View) -> Iterator[Shape]:
    """Squares round a city have its colour, so that each player's land shows at a glance."""
    for square in GRID.squares:
        yield _tile(square, "rule fill", 1, opacity=0.4)
        around = [square] if square in view.cities else view.board.cities_touching(square)
        for seat in sorted({view.cities[city] for city in around}):
            yield _tile(square, f"seat{seat} fill", 1, opacity=0.3 if square in view.cities else 0.13)


def _highlights(view: View) -> Iterator[Shape]:
    for square in _highlighted(view):
        if _choosing(view):
            yield _tile(square, "ink stroke", 2, stroke_width=1.5, stroke_dasharray="3 4")
        else:
            yield _tile(square, "glow fill", 1)
            yield _tile(square, "amber stroke", 1.5, stroke_width=2.5)
        if view.board.is_empty(square):
            yield label(*_centre(square), square, "small strong")


def _roads(view: View) -> Iterator[Shape]:
    """Each road runs on to the roads and cities that share an edge with it, so what looks joined is linked."""
    if not view.roads:
        return
    stretches = {
        (min(ends := (_centre(road), _centre(other))), max(ends))
        for road in view.roads
        for other in GRID.beside(road)
        if not view.board.is_empty(other)
    }
    lines = "".join(f"M{x1} {y1}L{x2} {y2}" for (x1, y1), (x2, y2) in sorted(stretches))
    # A resignation can leave a road with nothing beside it.
    dots = "".join("M{} {}h0".format(*_centre(road)) for road in view.roads)
    yield shape("path", "stone stroke", d=lines + dots, stroke_width=_ROAD_WIDTH)
    yield shape("path", "paper stroke", d=lines, stroke_width=1.2, stroke_dasharray="2 8 2 0")


def _squares(view: View) -> Iterator[Shape]:
    """What stands on each square, on a clear tile that lies over the roads so that a tap anywhere in it counts."""
    gold = view.gold[view.mover] if view.phase == "build" else 0
    open_sites = squares_in(affordable_sites(view.board, view.mover, gold))
    for square in GRID.squares:
        (x, y), parts = _centre(square), [_tile(square, "paper fill", 0, opacity=0)]
        if (seat := view.cities.get(square)) is not None:
            parts += [shape("title", "", f"{who(seat)}'s city on {square}"), seat_marker(x, y, seat)]
        elif square in view.roads:
            parts.append(shape("title", "", f"A road on {square}"))
        if square in view.used_cities:
            parts.append(shape("circle", "ink fill", cx=x + 11, cy=y - 11, r=6))
            parts.append(shape("path", "paper stroke", d=f"M{x + 8} {y - 11}l2 2.5l4 -5", stroke_width=1.5))
        if square in open_sites:
            parts.append(_tile(square, "ink stroke", 4, stroke_width=1, stroke_dasharray="3 4"))
        yield shape("g", "", *parts, data_square=square)


def _roll(view: View) -> Iterator[Shape]:
    """The mover is shown by their marker, since a long name would overrun the picture."""
    if view.phase == "place":
        dice, headline, detail = view.dice, "Founding a city", "on one of the dashed squares"
    elif view.phase == "pick":
        dice, headline, detail = view.dice, "Picking", "which four dashed squares pay"
    elif view.activated:
        # Not `view.dice`: these are in the order picked, and outlast a roll that its player resigned on.
        dice, detail = GRID.place(view.activated[0]), f"last hit: {' '.join(view.activated)}"
        headline = {"build": "Building", "trade": "Everyone is trading"}.get(view.phase, "Game over")
    else:
        return
    yield _die(_MARGIN + 17, _FOOT, 32, dice[0], highlighted=True)
    yield _die(_MARGIN + 17 + _CELL, _FOOT, 32, dice[1], highlighted=True)
    left = _MARGIN + 2 * _CELL + 10
    if view.phase not in ("trade", "over"):
        yield seat_marker(left + 12, _FOOT, view.mover)
        left += _CELL
    yield label(left, _FOOT - 8, headline, "start strong")
    yield label(left, _FOOT + 8, detail, "start muted")


def _caption(view: View) -> str:
    if view.phase == "pick":
        return " ".join(
            f"{' '.join(income.activated_by(assignment))}: {gains(income.payout(view.board, assignment))}."
            for assignment in income.assignments(view.dice)
        )
    traded = " A ticked city has traded this round." if view.used_cities else ""
    return (
        f"When the dice hit it, a city pays {CITY_PAYS}, an empty square {EMPTY_PAYS} to each city it "
        f"touches, and a road {ROAD_PAYS} to each city it leads to.{traded}"
    )


def _description(view: View) -> str:
    holdings = (f"{who(seat)}'s cities: {' '.join(view.board.cities_of(seat)) or 'none'}." for seat in view.playing)
    highlighted = (
        f" {'To choose from' if _choosing(view) else 'Last activated'}: {' '.join(_highlighted(view))}."
        if _highlighted(view)
        else ""
    )
    return f"The board. {' '.join(holdings)} Roads: {' '.join(view.roads) or 'none'}.{highlighted}"
