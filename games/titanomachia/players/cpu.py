"""The normal player. It plans a whole turn, gives the first order, and plans again."""

import math
from itertools import takewhile
from random import Random

from gm_bot.api import Prompt
from gm_bot.games.titanomachia.players.bidding import bid
from gm_bot.games.titanomachia.players.buying import buying_move
from gm_bot.games.titanomachia.players.planner import Plan, Planner
from gm_bot.games.titanomachia.players.weights import Weights
from gm_bot.games.titanomachia.view import View

NORMAL = Weights()
# With no last round, two Titans can parry for ever. After this round it only answers orders.
_PATIENCE = 20
_OPENING_WHIM = 2  # times the usual, since every game opens from the same position


def choose(view: View, prompt: Prompt, rng: Random, weights: Weights = NORMAL) -> str:
    if view.my_draft:
        return buying_move(view.my_draft, prompt.seat)
    if view.phase == "bidding":
        return f"bid {bid(view, prompt.seat, rng, weights)}"
    return chosen_plan(plans(view, prompt.seat, weights), view, rng, weights).orders[0]


def chosen_plan(ranked: list[Plan], view: View, rng: Random, weights: Weights = NORMAL) -> Plan:
    """The best, but where that begins with a move, any that is nearly as good and beats doing nothing."""
    if not ranked[0].moves_first:
        return ranked[0]
    moves = [plan for plan in takewhile(lambda plan: plan.orders != ("done",), ranked) if plan.moves_first]
    whim = weights.whim * (_OPENING_WHIM if view.round == 1 else 1)
    return rng.choices(moves, [math.exp((plan.value - moves[0].value) / whim) for plan in moves])[0]


def plans(view: View, seat: int, weights: Weights = NORMAL) -> list[Plan]:
    """Those of the first Titan that has something worth doing, best first."""
    if not view.rounds and view.round > max(_PATIENCE, view.last_order_round):
        return [Plan(0, ("done",))]
    found: list[Plan] = []
    for titan in view.field.crewed(seat):
        if titan.ap and (not found or found[0].orders == ("done",)):
            found = Planner(view, titan, weights).plans()
    return found
