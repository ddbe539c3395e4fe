"""Where roads and cities may go, and building them on a turn."""

from collections.abc import Sequence

from gm_bot.api import Play, Refusal, who
from gm_bot.games.cities.rules.board import BIT, TOUCHING, Board, partners, squares_in
from gm_bot.games.cities.rules.numbers import COST, Piece
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import city_name, names, pieces_named


def affordable_sites(board: Board, seat: int, gold: int) -> int:
    """Where the seat could build something with that much gold."""
    roads = board.sites("road", seat) if gold >= COST["road"] else 0
    return roads | (board.sites("city", seat) if gold >= COST["city"] else 0)


def why_no_room(board: Board, piece: Piece, square: str, seat: int) -> str:
    if BIT[square] & board.roads:
        return f"There is already a road on {square}."
    if BIT[square] & board.cities:
        return f"There is already {city_name(board, square, seat)}."
    neighbour = city_name(board, squares_in(TOUCHING[square] & board.too_close(piece, seat))[0], seat)
    banned = "another city" if piece == "city" else "a rival's city"
    return f"A {piece} may not touch {banned}, even at a corner, and {square} touches {neighbour}."


def new_partners(before: Board, after: Board, seat: int) -> list[int]:
    return [rival for rival in partners(after, seat) if rival not in partners(before, seat)]


def build(state: State, pieces: Sequence[tuple[Piece, str]], play: Play) -> None:
    """Build all the pieces or none. Each counts at once for the next."""
    board, seat = state.board, state.mover
    cost = sum(COST[piece] for piece, _square in pieces)
    if not pieces:
        raise _refusal(pieces, "A piece needs a square.")
    if cost > state.gold[seat]:
        raise _refusal(pieces, f"That costs {cost} gold and you have {state.gold[seat]}.")
    links = []
    for piece, square in pieces:
        if not BIT[square] & board.sites(piece, seat):
            raise _refusal(pieces, _why_illegal(board, piece, square, seat))
        before, board = board, board.with_road(square) if piece == "road" else board.with_city(square, seat)
        if state.link_gold and (rivals := new_partners(before, board, seat)):
            links.append(rivals)
    owners = state.cities | {square: seat for piece, square in pieces if piece == "city"}
    state.roads = squares_in(board.roads)
    state.cities = {city: owners[city] for city in squares_in(board.cities)}
    state.gold[seat] += state.link_gold * len(links) - cost
    if play.is_heard:
        paid = "".join(f", and gets {state.link_gold} for linking to {names(rivals)}" for rivals in links)
        play.announce(f"{who(seat)} builds {pieces_named(pieces)}{paid} (has {state.gold[seat]}).")


def _why_illegal(board: Board, piece: Piece, square: str, seat: int) -> str:
    if not BIT[square] & board.room(piece, seat):
        return why_no_room(board, piece, square, seat)
    way = "along a road that leads to one" if piece == "city" else "edge to edge with one, or with a road from one"
    return f"{square} is not linked to your cities: a new {piece} must be {way}. Corners do not link."


def _refusal(pieces: Sequence[tuple[Piece, str]], cause: str) -> Refusal:
    return Refusal(f"{cause} Nothing was built." if len(pieces) > 1 else cause)
