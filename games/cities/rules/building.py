"""Building roads and cities on a turn."""

from collections.abc import Sequence

from gm_bot.api import Play, Refusal, who
from gm_bot.games.cities.rules.board import Board, Piece, in_reading_order
from gm_bot.games.cities.rules.numbers import COST
from gm_bot.games.cities.rules.sites import has_room, why_no_room, within_reach
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import pieces_named


def build(state: State, pieces: Sequence[tuple[Piece, str]], play: Play) -> None:
    """Build all the pieces or none. Each counts at once for the next."""
    board, seat = state.board, state.mover
    cost = sum(COST[piece] for piece, _square in pieces)
    if not pieces:
        raise _refusal(pieces, "A piece needs a square.")
    if cost > state.gold[seat]:
        raise _refusal(pieces, f"That costs {cost} gold and you have {state.gold[seat]}.")
    for piece, square in pieces:
        if fault := _why_illegal(board, piece, square, seat):
            raise _refusal(pieces, fault)
        board = board.with_piece(piece, square, seat)
    state.roads = in_reading_order(board.roads)
    state.cities = {city: board.owners[city] for city in in_reading_order(board.owners)}
    state.gold[seat] -= cost
    play.announce(f"{who(seat)} builds {pieces_named(pieces)} (has {state.gold[seat]}).")


def _why_illegal(board: Board, piece: Piece, square: str, seat: int) -> str | None:
    if not has_room(board, piece, square, seat):
        return why_no_room(board, piece, square, seat)
    if square not in within_reach(board, seat):
        way = "along a road that leads to one" if piece == "city" else "edge to edge with one, or with a road from one"
        return f"{square} is not linked to your cities: a new {piece} must be {way}. Corners do not link."
    return None


def _refusal(pieces: Sequence[tuple[Piece, str]], cause: str) -> Refusal:
    return Refusal(f"{cause} Nothing was built." if len(pieces) > 1 else cause)
