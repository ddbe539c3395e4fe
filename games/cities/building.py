"""Founding a first city, and building roads and cities on a turn."""

from collections.abc import Sequence

from gm_bot.api import Play, Refusal, listed, who
from gm_bot.games.cities.board import Board, Piece, in_reading_order
from gm_bot.games.cities.income import activated_by, assignments
from gm_bot.games.cities.sites import has_room, next_city, next_road, sites, why_no_room, within_reach
from gm_bot.games.cities.state import COST, State
from gm_bot.games.cities.text import either, typed


def rolled_squares(state: State) -> list[str]:
    return in_reading_order(square for assignment in assignments(state.dice) for square in activated_by(assignment))


def first_city_sites(state: State) -> list[str]:
    board = state.board
    return [square for square in rolled_squares(state) if has_room(board, "city", square, state.mover)]


def roomiest_first_site(state: State) -> str:
    return max(first_city_sites(state), key=state.board.empty_touching)


def place(state: State, square: str, play: Play) -> None:
    legal = first_city_sites(state)
    if square not in legal:
        if square in rolled_squares(state):
            cause = why_no_room(state.board, "city", square, state.mover)
        else:
            cause = f"Your roll of {state.dice[0]},{state.dice[1]} cannot activate {square}."
        raise Refusal(f"{cause} Choose from {' '.join(legal)}, as in {typed(f'place {roomiest_first_site(state)}')}.")
    state.cities[square] = state.mover
    play.announce(f"{who(state.mover)} founds a city on {square}.")


def affordable_sites(state: State) -> dict[Piece, list[str]]:
    """Where the mover can build now, for each piece that they can both pay for and put somewhere."""
    board, seat = state.board, state.mover
    return {
        piece: squares
        for piece, cost in COST.items()
        if cost <= state.gold[seat] and (squares := sites(board, piece, seat))
    }


def example_build(state: State) -> str:
    """A build that the mover can make. New players copy it, so it leads toward a city where it can."""
    gold, plan = state.gold[state.mover], next_city(state.board, state.mover)
    if plan is None or plan.cost > gold:
        plan = next_road(state.board, state.mover)
    assert plan, "building ends when nothing is affordable"
    return plan.command


def build(state: State, pieces: Sequence[tuple[Piece, str]], play: Play) -> None:
    """Build all the pieces or none. Each counts at once for the next."""
    board, seat = state.board, state.mover
    cost = sum(COST[piece] for piece, _square in pieces)
    if not pieces:
        raise _refusal(state, pieces, "Say where to build.")
    if cost > state.gold[seat]:
        raise _refusal(state, pieces, f"That costs {cost} gold and you have {state.gold[seat]}.")
    for piece, square in pieces:
        if fault := _fault(board, piece, square, seat):
            raise _refusal(state, pieces, fault)
        board = board.with_piece(piece, square, seat)
    state.roads = in_reading_order(board.roads)
    state.cities = {city: board.owners[city] for city in in_reading_order(board.owners)}
    state.gold[seat] -= cost
    play.announce(f"{who(seat)} builds {_described(pieces)} for {cost} (has {state.gold[seat]}).")


def _fault(board: Board, piece: Piece, square: str, seat: int) -> str | None:
    if not has_room(board, piece, square, seat):
        return why_no_room(board, piece, square, seat)
    if square not in within_reach(board, seat):
        way = "along a road that leads to one" if piece == "city" else "edge to edge with one, or with a road from one"
        return f"{square} is not linked to your cities: a new {piece} must be {way}. Corners do not link."
    return None


def _refusal(state: State, pieces: Sequence[tuple[Piece, str]], cause: str) -> Refusal:
    undone = " Nothing was built." if len(pieces) > 1 else ""
    return Refusal(f"{cause}{undone} Try {either(example_build(state), 'done')}.")


def _described(pieces: Sequence[tuple[Piece, str]]) -> str:
    phrases = []
    for kind, several in (("road", "roads"), ("city", "cities")):
        if squares := [square for piece, square in pieces if piece == kind]:
            phrases.append(f"{several if len(squares) > 1 else f'a {kind}'} on {' '.join(squares)}")
    return listed(phrases)
