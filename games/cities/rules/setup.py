"""Set-up: each player founds a free first city."""

from gm_bot.api import Play, Refusal, who
from gm_bot.games.cities.rules.board import mask_of, squares_in
from gm_bot.games.cities.rules.building import why_no_room
from gm_bot.games.cities.rules.income import activated_by, assignments
from gm_bot.games.cities.state import State


def rolled_squares(state: State) -> list[str]:
    return squares_in(mask_of(square for reading in assignments(state.dice) for square in activated_by(reading)))


def first_city_sites(state: State) -> list[str]:
    return squares_in(mask_of(rolled_squares(state)) & state.board.room("city", state.mover))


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
