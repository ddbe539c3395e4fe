"""The board as lines of chat, narrow enough for a phone."""

from gm_bot.api import colour, who
from gm_bot.games.titanomachia.rules.board import GRID, SEATS, SIDES, SIZE, SOUTH, objective_owner
from gm_bot.games.titanomachia.rules.catalogue import TERRAINS
from gm_bot.games.titanomachia.state.battlefield import Battlefield


def board_lines(field: Battlefield, reader: int | None) -> list[str]:
    """North first, without the empty ranks at either edge. A square is its top piece, then a mark or a space."""
    pieces = {square: TERRAINS[marker.name].letter for square, marker in field.terrain.items()}
    for square in field.objectives:
        pieces[square] = colour(SIDES[objective_owner(square)][0], objective_owner(square))
    covered = {
        square: colour(stack[0].upper() if titan.seat == SOUTH else stack[0], titan.seat)
        for titan in field.titans
        for stack, square in titan.squares.items()
    }
    pieces |= covered
    marks = {target.square: "+" for titan in field.titans for target in titan.targets}
    marks |= {blast.square: "*" for blast in field.blasts}
    marks |= dict.fromkeys(covered.keys() & field.objectives.keys(), "!")

    used = [GRID.place(square)[1] for square in (*pieces, *marks)]
    rows = [
        f"{rank:>2} " + "".join(pieces.get(at, ".") + marks.get(at, " ") for at in _rank(rank))
        for rank in range(max(used), min(used) - 1, -1)
    ]
    files = "-- " + " ".join(square[0] for square in _rank(1))
    return [*map(str.rstrip, rows), files, _key(reader, {*pieces.values(), *marks.values()})]


def _rank(rank: int) -> tuple[str, ...]:
    return GRID.squares[(rank - 1) * SIZE : rank * SIZE]


def _key(reader: int | None, shown: set[str]) -> str:
    """Only what is on the board, the reader's own first."""
    whose = ["your" if seat == reader else f"{who(seat)}'s" for seat in SEATS]
    sides = [
        f"{'LCR' if seat == SOUTH else 'lcr'} {whose[seat]} Titan, "
        f"{SIDES[seat][0]} {'your' if seat == reader else 'its'} objectives"
        for seat in sorted(SEATS, key=lambda seat: seat != reader)
    ]
    others = {kind.letter: kind.name for kind in TERRAINS.values()} | {
        "+": "target",
        "*": "blast",
        "!": "objective below",
    }
    return "; ".join(
        filter(None, [*sides, ", ".join(f"{sign} {name}" for sign, name in others.items() if sign in shown)])
    )
