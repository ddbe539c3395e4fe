"""Set-up: each player founds a free first city."""

from gm_bot.api import Play, Refusal, who
from gm_bot.games.cities.rules.board import in_reading_order
from gm_bot.games.cities.rules.income import activated_by, assignments
from gm_bot.games.cities.rules.sites import has_room, why_no_room
from gm_bot.games.cities.state import State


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
        raise Refusal(f"{cause} Choose from {' '.join(legal)}.")
    state.cities[square] = state.mover
    play.announce(f"{who(state.mover)} founds a city on {square}.")
