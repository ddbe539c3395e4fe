"""The board as a picture: land, roads, cities, and the dice that pay them."""

from collections.abc import Iterator

from gm_bot.api import Picture, Shape, label, marker, shape, who
from gm_bot.games.cities import building, income
from gm_bot.games.cities.board import GRID
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text import gains

_CELL, _MARGIN = 36, 40
_EDGE = _MARGIN + _CELL * GRID.width
_FOOT = _EDGE + 27
_ROAD_WIDTH = 13

_RISING, _FALLING = ((-1, 1), (1, -1)), ((-1, -1), (1, 1))
_PIPS = {1: ((0, 0),), 2: _RISING, 3: ((0, 0), *_RISING), 4: _RISING + _FALLING, 5: ((0, 0), *_RISING, *_FALLING)}


def board_picture(state: State) -> Picture:
    shapes = [*_axes(state), *_land(state), *_lights(state), *_roads(state), *_cities(state), *_roll(state)]
    title = f"Round {state.round} of at most {state.last_round}" if state.round else "Set-up"
    return Picture(title, _description(state), _EDGE + 2, _FOOT + 19, shapes, _caption(state))


def token(x: float, y: float, seat: int) -> Shape:
    """A seat's marker, with the digit that stands for it on the `board` in chat."""
    return shape("g", "", marker(x, y, 12, seat), label(x, y, str(seat + 1), "paper strong"))


def _centre(square: str) -> tuple[int, int]:
    column, row = GRID.place(square)
    return _MARGIN + column * _CELL - _CELL // 2, _MARGIN + row * _CELL - _CELL // 2


def _tile(square: str, look: str, inset: float, **attributes: str | float) -> Shape:
    (x, y), half = _centre(square), _CELL / 2 - inset
    return shape("rect", look, x=x - half, y=y - half, width=2 * half, height=2 * half, rx=5, **attributes)


def _choosing(state: State) -> bool:
    return state.phase in ("place", "pick")


def _lit(state: State) -> list[str]:
    """The squares that the dice on show stand for."""
    if state.phase == "place":
        return building.first_city_sites(state)
    return building.rolled_squares(state) if state.phase == "pick" else state.activated


def _die(x: float, y: float, size: float, face: int, lit: bool) -> Shape:
    step, corner = size * 0.26, size / 2
    body = shape(
        "rect", "ink fill" if lit else "shade fill", x=x - corner, y=y - corner, width=size, height=size, rx=size / 5
    )
    pips = (
        shape("circle", "paper fill" if lit else "muted fill", cx=x + dx * step, cy=y + dy * step, r=size / 10)
        for dx, dy in _PIPS[face]
    )
    return shape("g", "", body, *pips)


def _axes(state: State) -> Iterator[Shape]:
    places = [GRID.place(square) for square in _lit(state)]
    columns, rows = {column for column, _ in places}, {row for _, row in places}
    for number, square in enumerate(GRID.squares[: GRID.width], start=1):
        along, face = _centre(square)[0], (number - 1) % income.FACES + 1
        yield _die(along, 12, 16, face, number in columns)
        yield label(along, 30, square[0], "strong" if number in columns else "muted")
        yield _die(10, along, 16, face, number in rows)
        yield label(29, along, str(number), "strong" if number in rows else "muted")


def _land(state: State) -> Iterator[Shape]:
    """Squares round a city wear its colour, so that each player's land shows at a glance."""
    for square in GRID.squares:
        yield _tile(square, "rule fill", 1, opacity=0.4)
        around = [square] if square in state.cities else state.board.cities_touching(square)
        for seat in sorted({state.cities[city] for city in around}):
            yield _tile(square, f"seat{seat} fill", 1, opacity=0.3 if square in state.cities else 0.13)


def _lights(state: State) -> Iterator[Shape]:
    for square in _lit(state):
        if _choosing(state):
            yield _tile(square, "ink stroke", 2, stroke_width=1.5, stroke_dasharray="3 4")
        else:
            yield _tile(square, "glow fill", 1)
            yield _tile(square, "amber stroke", 1.5, stroke_width=2.5)
        if state.board.is_empty(square):
            yield label(*_centre(square), square, "small strong")


def _roads(state: State) -> Iterator[Shape]:
    """Each road runs on to the roads and cities that share an edge with it, so what looks joined is linked."""
    if not state.roads:
        return
    stretches = {
        (min(ends := (_centre(road), _centre(other))), max(ends))
        for road in state.roads
        for other in GRID.beside(road)
        if not state.board.is_empty(other)
    }
    lines = "".join(f"M{x1} {y1}L{x2} {y2}" for (x1, y1), (x2, y2) in sorted(stretches))
    # A resignation can leave a road with nothing beside it.
    dots = "".join("M{} {}h0".format(*_centre(road)) for road in state.roads)
    yield shape("path", "stone stroke", d=lines + dots, stroke_width=_ROAD_WIDTH)
    yield shape("path", "paper stroke", d=lines, stroke_width=1.2, stroke_dasharray="2 8 2 0")


def _cities(state: State) -> Iterator[Shape]:
    for city, seat in state.cities.items():
        x, y = _centre(city)
        yield shape("g", "", shape("title", "", f"{who(seat)}'s city on {city}"), token(x, y, seat))
        if city in state.used_cities:
            yield shape("circle", "ink fill", cx=x + 11, cy=y - 11, r=6)
            yield shape("path", "paper stroke", d=f"M{x + 8} {y - 11}l2 2.5l4 -5", stroke_width=1.5)


def _roll(state: State) -> Iterator[Shape]:
    if state.phase == "place":
        dice, news, detail = state.dice, f"{who(state.mover)} is founding a city", "on one of the dashed squares"
    elif state.phase == "pick":
        dice, news, detail = state.dice, f"{who(state.mover)} is picking", "which four dashed squares pay"
    elif state.activated:
        # Not `state.dice`: these are in the order picked, and outlast a roll that its player resigned on.
        dice, news, detail = (
            GRID.place(state.activated[0]),
            _news(state),
            f"last activated: {' '.join(state.activated)}",
        )
    else:
        return
    yield _die(_MARGIN + 17, _FOOT, 32, dice[0], lit=True)
    yield _die(_MARGIN + 17 + _CELL, _FOOT, 32, dice[1], lit=True)
    yield label(_MARGIN + 2 * _CELL + 10, _FOOT - 8, news, "start strong")
    yield label(_MARGIN + 2 * _CELL + 10, _FOOT + 8, detail, "start muted")


def _news(state: State) -> str:
    return {"build": f"{who(state.mover)} is building", "trade": "Everyone is trading"}.get(state.phase, "Game over")


def _caption(state: State) -> str:
    if state.phase == "pick":
        return " ".join(
            f"{' '.join(income.activated_by(assignment))}: {gains(income.payout(state.board, assignment))}."
            for assignment in income.assignments(state.dice)
        )
    traded = " A ticked city has traded this round." if state.used_cities else ""
    return (
        f"When the dice hit it, a city pays {income.CITY_PAYS}, an empty square {income.EMPTY_PAYS} to each city it "
        f"touches, and a road {income.ROAD_PAYS} to each city it leads to.{traded}"
    )


def _description(state: State) -> str:
    holdings = (f"{who(seat)}'s cities: {' '.join(state.board.cities_of(seat)) or 'none'}." for seat in state.playing)
    lit = (
        f" {'To choose from' if _choosing(state) else 'Last activated'}: {' '.join(_lit(state))}."
        if _lit(state)
        else ""
    )
    return f"The board. {' '.join(holdings)} Roads: {' '.join(state.roads) or 'none'}.{lit}"
