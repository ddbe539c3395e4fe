"""The web page: the loop of squares around the last roll, and a table of everyone's money."""

import math
import textwrap

from gm_bot.api import Card, Cards, Panel, Picture, Shape, Sheet, label, listed, marker, shape, who
from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, INVEST_NI, LAP_MONEY, SQUARE_NAMES, SQUARES, STARTUPS
from gm_bot.games.startups.text.names import owner_and_fee, pounds, round_label
from gm_bot.games.startups.view import View

# Twelve squares are the rim of a four-by-four grid. They run clockwise from the top left.
_GRID_CELLS = ((0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (0, 3), (0, 2), (0, 1))
_CELL_WIDTH, _CELL_HEIGHT, _GAP, _CORNER = 96, 116, 5, 8
_WIDTH, _HEIGHT = 4 * (_CELL_WIDTH + _GAP), 4 * (_CELL_HEIGHT + _GAP)
_CELL_MIDDLE = _CELL_WIDTH / 2
_HEAD_HEIGHT, _FOOT_HEIGHT = 18, 40
_RING_RADIUS = 86

# Only four can play, so the fields use tones that no player has.
_FIELD_TONES = {"web": "seat5", "fintech": "violet", "cloud": "stone", "ai": "seat6"}

_DEVELOPER = "M-2.6 -3.4a2.6 2.6 0 1 0 5.2 0a2.6 2.6 0 1 0 -5.2 0ZM-5 5.5a5 5 0 0 1 10 0Z"
_CTO = "M0 -6.5L1.9 -2.2L6.6 -1.7L3.1 1.4L4.1 6L0 3.6L-4.1 6L-3.1 1.4L-6.6 -1.7L-1.9 -2.2Z"
_PIP_PAIRS = {2: ((1, -1),), 4: ((1, -1), (1, 1)), 6: ((1, -1), (1, 1), (1, 0))}

_LEGEND = (
    "Large tokens are the players. A small one marks the owner, by the fee. Figures are developers; a star is a CTO."
)


def draw(view: View) -> list[Panel]:
    shapes = [_square(view, square) for square in range(SQUARES)]
    shapes.append(_at(_WIDTH / 2, _HEIGHT / 2, *_ring(view), *_last_roll(view)))
    own = [] if view.seat is None else [_own_card(view, view.seat)]
    return [Picture("Board", _board_description(view), _WIDTH, _HEIGHT, shapes, _LEGEND), *own, _money_sheet(view)]


def standing(view: View, seat: int) -> str:
    return f"worth {pounds(view.worth(seat) // 1000)}k"


def _own_card(view: View, seat: int) -> Cards:
    shares = [
        f"{field} {held}/{len(squares)}"
        for field, squares in FIELDS.items()
        if (held := len(squares) - len(view.lacking(seat, field)))
    ]
    card = Card(f"{pounds(view.cash[seat])} in cash", f"Worth {pounds(view.worth(seat))}", shares, seat=seat)
    return Cards("You", [card])


def _at(x: float, y: float, *shapes: Shape, **attributes: str) -> Shape:
    return shape("g", "", *shapes, transform=f"translate({x:g} {y:g})", **attributes)


def _square(view: View, square: int) -> Shape:
    column, row = _GRID_CELLS[square]
    startup = STARTUPS.get(square)
    card = {"width": _CELL_WIDTH, "height": _CELL_HEIGHT, "rx": _CORNER}
    parts = [
        shape("title", "", _square_description(view, square) + _visitors(view, square)),
        shape("rect", "fill " + ("paper" if startup else "shade"), **card),
    ]
    if startup:
        parts += [
            _band(0, _HEAD_HEIGHT, f"fill {_FIELD_TONES[startup.field]}"),
            label(_CELL_WIDTH - 7, 9.5, startup.field, "small strong end paper"),
            *_card_foot(view, square),
        ]
    elif square == INVEST_NI:
        parts += [
            label(_CELL_MIDDLE, 88, "collect", "small muted"),
            label(_CELL_MIDDLE, 103, pounds(LAP_MONEY), "strong"),
        ]
    else:
        parts.append(label(_CELL_MIDDLE, 96, "no effect", "small muted"))
    parts.append(label(7, 9.5, str(square), "small strong start " + ("paper" if startup else "muted")))
    parts.append(shape("rect", "stroke rule", **card))

    lines = textwrap.wrap(SQUARE_NAMES[square], 13)
    for index, line in enumerate(lines):
        parts.append(
            shape("text", "strong", line, x=_CELL_MIDDLE, y=35 + 12 * _offset(index, len(lines)), font_size=11)
        )
    seats_here = [seat for seat in view.seats if view.squares[seat] == square]
    parts += [marker(_CELL_MIDDLE + 22 * _offset(i, len(seats_here)), 62, 9, seat) for i, seat in enumerate(seats_here)]
    return _at(
        column * (_CELL_WIDTH + _GAP) + _GAP / 2,
        row * (_CELL_HEIGHT + _GAP) + _GAP / 2,
        *parts,
        data_square=str(square),
    )


def _offset(index: int, count: int) -> float:
    """How far from the middle an item stands, in a row of `count`."""
    return index - (count - 1) / 2


def _band(edge: int, inner: int, look: str) -> Shape:
    """A strip across a card, from its top or bottom edge, where it is rounded, to the height `inner`."""
    bend = edge + (_CORNER if inner > edge else -_CORNER)
    right = _CELL_WIDTH
    outline = f"M0 {inner}V{bend}Q0 {edge} {_CORNER} {edge}H{right - _CORNER}Q{right} {edge} {right} {bend}V{inner}Z"
    return shape("path", look, d=outline)


def _card_foot(view: View, square: int) -> list[Shape]:
    """The foot of a start-up's card: its price, or its owner, fee and staff."""
    owner = view.owners[square]
    if owner is None:
        price = pounds(STARTUPS[square].price)
        return [label(_CELL_MIDDLE, 88, "for sale", "small muted"), label(_CELL_MIDDLE, 103, price, "muted")]
    parts = [
        _band(_CELL_HEIGHT, _CELL_HEIGHT - _FOOT_HEIGHT, f"tint seat{owner}"),
        marker(12, 88, 5, owner),
        label(_CELL_WIDTH - 8, 88, pounds(view.fee(square)), "strong end"),
    ]
    if view.lacking(owner, STARTUPS[square].field):
        return [*parts, label(_CELL_WIDTH - 8, 104, "base fee", "small end")]
    if not view.levels[square]:
        return [*parts, label(_CELL_WIDTH - 8, 104, "double fee", "small end")]
    for post in range(1, CTO_LEVEL + 1):
        # Empty posts stay faintly in place, to show how far the start-up can still grow.
        opacity = 1 if post <= view.levels[square] else 0.18
        figure = shape("path", "fill ink", d=_CTO if post == CTO_LEVEL else _DEVELOPER, opacity=opacity)
        parts.append(_at(22 + 15 * post, 105, figure))
    return parts


def _ring(view: View) -> list[Shape]:
    """The loop in miniature, each stop facing its square, with the last move traced along it."""
    parts = [shape("circle", "stroke rule", r=_RING_RADIUS, stroke_width=2)]
    seat, path = view.last_roller, []
    if seat is not None and view.last_roll:
        end = view.squares[seat]
        path = [square % SQUARES for square in range(end - sum(view.last_roll), end + 1)]
        arcs = f"A{_RING_RADIUS} {_RING_RADIUS} 0 0 1 ".join(
            "{:.1f} {:.1f}".format(*_ring_point(square)) for square in path
        )
        parts.append(shape("path", f"stroke seat{seat}", d=f"M{arcs}", stroke_width=3.5))
    for square in range(SQUARES):
        x, y = _ring_point(square)
        if path and square == path[-1]:
            disc, number = f"fill stroke seat{seat}", "strong paper"
        elif square in path:
            disc, number = f"tint stroke seat{seat}", "ink"
        else:
            disc, number = "cell", "muted"
        parts += [shape("circle", disc, cx=x, cy=y, r=9), label(x, y, str(square), f"small {number}")]
    return parts


def _ring_point(square: int) -> tuple[float, float]:
    angle = math.radians(360 * square / SQUARES - 135)
    return _RING_RADIUS * math.cos(angle), _RING_RADIUS * math.sin(angle)


def _last_roll(view: View) -> list[Shape]:
    heading = label(0, -46, "Game over" if view.ending else f"Round {round_label(view)}", "strong")
    seat = view.last_roller
    if seat is None or not view.last_roll:
        return [heading, label(0, 0, "No roll yet", "muted")]
    first, second = view.last_roll
    return [
        heading,
        _at(-21, -10, *_die(first)),
        _at(21, -10, *_die(second)),
        marker(0, 22, 8, seat),
        label(0, 41, f"rolled {first + second}" + (", a double" if first == second else ""), "small muted"),
    ]


def _die(face: int) -> list[Shape]:
    pips = [(side * x, side * y) for x, y in _PIP_PAIRS.get(face - face % 2, ()) for side in (1, -1)]
    pips += [(0, 0)] * (face % 2)
    body = shape("rect", "fill ink", x=-17, y=-17, width=34, height=34, rx=8)
    return [body, *(shape("circle", "fill paper", cx=8.5 * x, cy=8.5 * y, r=3.1) for x, y in pips)]


def _square_description(view: View, square: int) -> str:
    return (
        f"{SQUARE_NAMES[square]}: {owner_and_fee(view, square)}." if square in STARTUPS else f"{SQUARE_NAMES[square]}."
    )


def _visitors(view: View, square: int) -> str:
    return "".join(f" {who(seat)} is here." for seat in view.seats if view.squares[seat] == square)


def _board_description(view: View) -> str:
    players = listed(f"{who(seat)} is on {SQUARE_NAMES[view.squares[seat]]}" for seat in view.seats)
    return " ".join(
        [f"A loop of {SQUARES} squares. {players}.", *(_square_description(view, square) for square in STARTUPS)]
    )


def _money_sheet(view: View) -> Sheet:
    rows: list[list[str | int]] = [[who(seat), view.cash[seat], view.worth(seat)] for seat in view.ranking()]
    caption = "Worth is cash, start-ups and staff. The highest worth wins, but only cash can pay a fee."
    if view.ending and view.ending.loser is not None:
        fate = "went bankrupt" if view.ending.kind == "bankruptcy" else "resigned"
        caption = f"{who(view.ending.loser)} {fate}" + ("." if view.barred is None else ", and so could not win.")
    return Sheet("Cash and worth, in pounds", ("Player", "Cash", "Worth"), rows, caption)
