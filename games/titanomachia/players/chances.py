"""A side's chance of winning, judged from the position alone."""

import math
from typing import NamedTuple

from gm_bot.games.titanomachia.players.worth import worth
from gm_bot.games.titanomachia.rules.board import rival_of
from gm_bot.games.titanomachia.rules.ending import held_objectives
from gm_bot.games.titanomachia.rules.firing import guns
from gm_bot.games.titanomachia.rules.movement import RouteFinder
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan

_STRANDED = 5.0  # moves to go, for a Titan that can reach no objective


class Assets(NamedTuple):
    score: float
    held: float  # objectives that it stands on
    moves_to_go: float
    guns: float
    worth: float
    reserve: float
    ap: float


# Fitted by logistic regression to the outcomes of self-played games.
_LOG_ODDS = Assets(score=0.19, held=0.88, moves_to_go=-0.41, guns=0.53, worth=0.027, reserve=0.03, ap=0.25)


def chance(state: State, seat: int) -> float:
    sides = zip(_LOG_ODDS, assets(state, seat), assets(state, rival_of(seat)), strict=True)
    return (1 + math.tanh(sum(weight * (own - theirs) for weight, own, theirs in sides) / 2)) / 2


def assets(state: State, seat: int) -> Assets:
    field = state.field
    titans = field.crewed(seat)
    return Assets(
        score=field.score(seat),
        held=len(held_objectives(field, seat)),
        moves_to_go=min((_moves_to_go(field, titan) for titan in titans), default=_STRANDED),
        guns=sum(len(guns(titan)) for titan in titans),
        worth=sum(worth(pile) for titan in titans for pile in titan.stacks.values()),
        reserve=state.reserves[seat],
        ap=field.action_points(seat),
    )


def _moves_to_go(field: Battlefield, titan: Titan) -> float:
    cost = RouteFinder(field, titan).costs_to(field.objectives_of(titan.seat)).get(titan.core)
    return min(_STRANDED, cost / titan.propulsion.speed) if titan.propulsion and cost is not None else _STRANDED
