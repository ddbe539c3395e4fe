"""The battlefield from above, with its coordinates and key."""

from collections.abc import Callable, Iterator

from gm_bot.api import Picture, Shape, label, listed, marker, shape, who
from gm_bot.games.titanomachia.drawing import symbols
from gm_bot.games.titanomachia.drawing.symbols import TERRAIN_TONES, placed
from gm_bot.games.titanomachia.drawing.titan import titan_shape
from gm_bot.games.titanomachia.rules.board import GRID, NORTH, SEATS, SIDES, SIZE, SOUTH, objective_owner
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.text.names import titan_name
from gm_bot.games.titanomachia.text.reports import square_line

_WIDTH, _CELL, _LEFT, _TOP = 400, 37, 21, 26
_SPAN = SIZE * _CELL
_BOTTOM = _TOP + _SPAN
_KEY_TOP, _KEY_ROW = _BOTTOM + 56, 22


def board_picture(field: Battlefield, reader: int | None, title: str, caption: str = "") -> Picture:
    shapes = [*_ground(field), *_edges(reader), *_titans(field), *_tokens(field), *_targets(field), *_squares(field)]
    if not field.titans:
        return Picture(title, "An empty board, ten squares by ten.", _WIDTH, _BOTTOM + 42, shapes, caption)
    return Picture(title, _description(field), _WIDTH, _KEY_TOP + 2 * _KEY_ROW + 12, [*shapes, *_key()], caption)


def _centre(square: str) -> tuple[float, float]:
    file, rank = GRID.place(square)
    return _LEFT + (file - 0.5) * _CELL, _BOTTOM - (rank - 0.5) * _CELL


def _tile(square: str, look: str, *children: Shape, **attributes: float | str) -> Shape:
    x, y = _centre(square)
    side = _CELL - 1.5
    return shape("rect", look, *children, x=x - side / 2, y=y - side / 2, width=side, height=side, rx=3, **attributes)


def _ground(field: Battlefield) -> Iterator[Shape]:
    for square in GRID.squares:
        if terrain := field.terrain.get(square):
            yield _tile(square, f"{TERRAIN_TONES[terrain.name]} tint")
        else:
            yield _tile(square, "shade fill", opacity=1 if sum(GRID.place(square)) % 2 else 0.55)
    halfway = _TOP + _SPAN / 2
    yield shape("path", "muted stroke", d=f"M{_LEFT} {halfway}h{_SPAN}", stroke_dasharray="1 5", opacity=0.7)


def _edges(reader: int | None) -> Iterator[Shape]:
    for step in range(SIZE):
        square = GRID.squares[step * (SIZE + 1)]  # along the diagonal
        x, y = _centre(square)
        yield label(x, _BOTTOM + 14, square[0], "muted")
        yield label(_LEFT - 11, y, square[1:], "muted")
    for seat, edge, line in ((NORTH, _TOP - 4, 9), (SOUTH, _BOTTOM + 1.5, _BOTTOM + 32)):
        yield shape("rect", f"seat{seat} fill", x=_LEFT + 1, y=edge, width=_SPAN - 2, height=2.5, rx=1)
        yield marker(_LEFT + 7, line, 5, seat)
        yield label(_LEFT + 18, line, SIDES[seat] + (" (you)" if seat == reader else ""), f"seat{seat} start strong")


def _titans(field: Battlefield) -> Iterator[Shape]:
    for titan in field.titans:
        yield placed(*_centre(titan.core), titan_shape(titan, _CELL))


def _tokens(field: Battlefield) -> Iterator[Shape]:
    """The top of a square is drawn in full, and whatever lies under it small, in a corner."""
    for square in GRID.squares:
        x, y = _centre(square)
        layers = []
        if attacks := [blast.attack for blast in field.blasts if blast.square == square]:
            layers.append(symbols.blast(max(attacks)))
        if square in field.objectives:
            layers.append(symbols.objective(objective_owner(square)))
        if square in field.terrain:
            layers.append(symbols.terrain(field.terrain[square].name))
        if layers and not field.stack_on(square):
            yield placed(x, y, layers.pop(0))
            if len(attacks) > 1:
                yield placed(x + 11, y + 12, symbols.tag(str(len(attacks)), "ink"), scale=0.9)
            elif wounds := max((marker.wounds for marker in field.ground(square)), default=0):
                yield placed(x, y + 14.5, symbols.wound_pips(wounds), scale=0.8)
        for side, layer in zip((1, -1), layers, strict=False):
            yield placed(x + 11.5 * side, y + 11.5, shape("circle", "paper fill", r=15), layer, scale=0.5)


def _targets(field: Battlefield) -> Iterator[Shape]:
    for seat in SEATS:
        laid = [target for titan in field.titans_of(seat) for target in titan.targets]
        # Where both of a side's Titans have a target, the better Gain is shown.
        for square, gain in dict(sorted(laid)).items():
            x, y = _centre(square)
            yield placed(x, y, symbols.reticle(seat))
            yield placed(x + (-10 if seat == SOUTH else 10), y - 13, symbols.tag(f"\u00d7{gain}", f"seat{seat}"))


def _squares(field: Battlefield) -> Iterator[Shape]:
    """Unseen tiles over all else, to tap or to point at."""
    marked = {blast.square for blast in field.blasts} | {at for titan in field.titans for at, _ in titan.targets}
    for square in GRID.squares:
        tooltip = [shape("title", "", square_line(field, square))] if square in marked or field.pile(square) else []
        yield _tile(square, "fill", *tooltip, opacity=0, data_square=square)


def _key() -> Iterator[Shape]:
    def both(symbol: Callable[[int], Shape], scale: float) -> Shape:
        return shape("g", "", placed(-14, 0, symbol(SOUTH), scale=scale), placed(14, 0, symbol(NORTH), scale=scale))

    entries = [
        *((symbols.terrain(kind), kind) for kind in TERRAIN_TONES),
        (both(symbols.objective, scale=0.95), "objective"),
        (both(symbols.reticle, scale=0.7), "target"),
        (placed(0, 0, symbols.tag("\u00d72", "muted"), scale=1.6), "its Gain"),
        (shape("path", "green stroke", d="M-15 3q15 -12 30 0", stroke_width=3), "shield"),
        (symbols.blast(), "blast, with its Attack"),
        None,  # room for that long label
        (placed(0, 0, symbols.tag("2", "ink"), scale=1.5), "how many"),
        (placed(0, 0, symbols.wound_pips(1), scale=1.5), "wounds"),
    ]
    for number, entry in enumerate(entries):
        if entry:
            row, column = divmod(number, 4)
            x, y = _LEFT + 16 + column * 96, _KEY_TOP + row * _KEY_ROW
            yield placed(x, y, entry[0], scale=0.62)
            yield label(x + 22, y, entry[1], "muted small start")


def _description(field: Battlefield) -> str:
    sentences = [f"{titan_name(titan)} is on {titan.core}." for titan in field.titans]
    sentences += [f"Objectives of {who(seat)}: {listed(field.objectives_of(seat)) or 'none'}." for seat in SEATS]
    if field.terrain:
        sentences.append(f"Terrain: {listed(f'{kind.name} {square}' for square, kind in field.terrain.items())}.")
    if field.blasts:
        sentences.append(f"Lingering blasts: {listed(sorted({blast.square for blast in field.blasts}))}.")
    return " ".join(sentences)
