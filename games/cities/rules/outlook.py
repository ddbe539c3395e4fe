"""Whether the game could end before anyone has another decision, so that a player can be warned."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from gm_bot.games.cities.rules import ending, income
from gm_bot.games.cities.rules.board import Board
from gm_bot.games.cities.rules.building import affordable_sites
from gm_bot.games.cities.rules.numbers import FACES, GOLD_TO_WIN
from gm_bot.games.cities.rules.routes import routes_from
from gm_bot.games.cities.state import State


@dataclass(frozen=True, slots=True)
class End:
    leaders: list[int]
    is_certain: bool


def gold_after(state: State, changes: Mapping[int, int]) -> dict[int, int]:
    return {seat: state.gold[seat] + changes.get(seat, 0) for seat in state.playing}


def after_round(state: State, gold: Mapping[int, int]) -> End | None:
    """If the round ends with that gold."""
    winners = ending.winners(state, gold)
    return End(winners, is_certain=True) if winners else None


def after_turn(state: State, gold: Mapping[int, int]) -> End | None:
    """If the mover's turn ends with that gold. It looks as far as the end of the next round."""
    board, rolls = state.board, 0
    later = [seat for seat in state.playing if seat > state.mover]
    for number, seats in enumerate((later, state.playing), start=state.round):
        if any(number == 0 or affordable_sites(board, seat, gold[seat]) for seat in seats):
            return None
        if any(routes_from(board, seat) for seat in state.playing):
            return None
        rolls += len(seats)
        if not rolls:
            if end := after_round(state, gold):
                return end
        elif number == state.last_round or any(
            gold[seat] + rolls * _best_roll(board, seat) >= GOLD_TO_WIN for seat in gold
        ):
            return End(ending.richest(gold), is_certain=False)
    return None


@lru_cache(maxsize=64)
def _best_roll(board: Board, seat: int) -> int:
    faces = range(1, FACES + 1)
    return max(income.payout(board, (column, row)).get(seat, 0) for column, row in product(faces, faces))
