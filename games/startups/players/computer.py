"""What the shared search needs of Startups: the commands worth weighing, quick play after them, and a verdict."""

from collections.abc import Iterator
from functools import cache
from random import Random

from gm_bot.api import Move, Prompt, Search
from gm_bot.games.startups.commands.deals import Accept, Reject, proposal
from gm_bot.games.startups.commands.turns import Buy, Done, HireInField, Roll
from gm_bot.games.startups.players import bargaining, plans
from gm_bot.games.startups.players.evaluation import ODDS, RESERVE
from gm_bot.games.startups.rules.board import HIRE_COSTS, STARTUPS
from gm_bot.games.startups.state import State
from gm_bot.games.startups.view import View

HARD = Search(steps=6000, depth=20, width=4, doubt=1.0)
LEVELS = {"cpu": Search(width=1), "easy": Search(steps=1, depth=1, width=6, noise=0.3, slips=0.3)}

_ROLL, _BUY, _DONE, _ACCEPT, _REJECT = Roll(), Buy(), Done(), Accept(), Reject()


def candidates(view: View, prompt: Prompt, rng: Random) -> Iterator[str]:
    for plan in plans.ranked(view):
        if plan.hires == 1:
            yield f"hire {STARTUPS[view.hiring_order(plan.field)[0]].key}"
        elif plan.hires:
            yield f"hire {plan.field} {plan.hires}"
        elif plan.deal and plan.word == "buyout":
            yield f"buyout {STARTUPS[plan.deal.square].key}"
        elif plan.deal:
            yield f"counter {plan.deal.price}" if plan.word == "counter" else proposal(view, plan.deal, prompt.seat)
        else:
            yield plan.word


def playout_move(state: State, prompt: Prompt, rng: Random) -> Move:
    """Buy everything, hire down to a reserve, propose nothing, and answer an offer as the normal player would."""
    seat = prompt.seat
    if state.requests.open and (deal := state.deal):
        return _ACCEPT if bargaining.gain(state, deal, seat, state.penalty(deal)) > 0 else _REJECT
    if (phase := state.phase) != "done":
        return _ROLL if phase == "roll" else _BUY
    owners, levels = state.owners, enumerate(state.levels)
    fees = [STARTUPS[square].fees[level] for square, level in levels if level and owners[square] != seat]
    field, most = next(iter(state.affordable_hires(seat).items()))
    hires = min(most, int(state.cash[seat] - RESERVE * max(fees, default=0)) // HIRE_COSTS[field])
    return _hire(field, hires) if hires > 0 else _DONE


def evaluate(state: State, seat: int) -> float:
    """An open request is first answered as the normal player would."""
    if deal := state.deal:
        state = bargaining.answered(state, deal, state.awaited)
    return ODDS.chances(state)[seat]


@cache
def _hire(field: str, count: int) -> Move:
    return HireInField(field=field, count=count)
