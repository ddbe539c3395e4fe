"""Whose turn comes next, and when passes close a round."""

from typing import NamedTuple

from gm_bot.games.titanomachia.rules.board import SOUTH, rival_of
from gm_bot.games.titanomachia.state import TitanOptions
from gm_bot.games.titanomachia.state.battlefield import Battlefield


class Turn(NamedTuple):
    seat: int
    after_pass: bool  # the turn before it was a pass
    passes: tuple[int, int]  # so far this round, by seat


def next_turn(turn: Turn, passed: bool, field: Battlefield, options: TitanOptions) -> Turn | None:
    """The next turn of a player who has AP, or None if the round closes. Being skipped for want of AP is a pass."""
    south, north = turn.passes
    passes = (south + passed, north) if turn.seat == SOUTH else (south, north + passed)
    if (passed and turn.after_pass) if options.passes == 1 else min(passes) >= options.passes:
        return None
    following = Turn(rival_of(turn.seat), passed, passes)
    return following if field.action_points(following.seat) else next_turn(following, True, field, options)
