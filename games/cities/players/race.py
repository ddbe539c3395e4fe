"""Who is likely to win: how many rounds each seat is behind, if all build as well as their ground allows."""

import math
from functools import lru_cache
from pathlib import Path

from gm_bot.api import Odds
from gm_bot.games.cities.players.investing import TRADE_INCOME, a_round, earnings
from gm_bot.games.cities.rules import income
from gm_bot.games.cities.rules.board import Board, partners
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN
from gm_bot.games.cities.rules.plans import next_city
from gm_bot.games.cities.state import State

_REPAID = 0.4  # of a rival's larger share in trade, what we expect back: half would make it even
_IDLE = 0.5  # rounds for which gold lies unspent, since a seat builds only on its turn
_USUAL_YIELD, _USUAL_CITIES = 29, ((13, 25),) * 6  # for a seat that has yet to place its first

Stage = tuple[float, float, float]
"""A moment at which a seat could stop building and save: the rounds until then, its gold, and its gold a round."""


def features(state: State) -> dict[int, dict[str, float]]:
    playing, gold = state.playing, _gold_in_prospect(state)
    # The place in the round of the next roll. One that awaits only its pick is counted as paid.
    rolls_made = sum(seat < state.mover + (state.phase != "roll") for seat in playing)
    rest_of_round = 1 - rolls_made / len(playing)
    stages = {}
    for place, seat in enumerate(playing):
        is_building = seat == state.mover and state.phase in ("pick", "build")
        wait = 0 if is_building else ((place - rolls_made) % len(playing) + 1) / len(playing)
        stages[seat] = _stages(state, seat, gold[seat], wait)
    left = max(min(_rounds_to(GOLD_TO_WIN, own) for own in stages.values()) + 0.5, rest_of_round)  # it is played out
    if state.last_round:
        left = min(left, state.last_round - state.round + rest_of_round)
    goal = max(has + rate * (left - when) for own in stages.values() for when, has, rate in own if when <= left)
    leads = {seat: left - _rounds_to(goal, own) for seat, own in stages.items()}
    return {
        seat: {"lead/rounds": lead / (left + 1), "lead/root of rounds": lead / math.sqrt(left + 0.02)}
        for seat, lead in leads.items()
    }


ODDS = Odds(Path(__file__).with_name("odds.json"), features, start={"lead/root of rounds": 2})


def _gold_in_prospect(state: State) -> list[float]:
    """With the mean of a roll that is not yet picked, the open offers, and what partners owe each other."""
    gold: list[float] = list(state.gold)
    readings = income.assignments(state.dice) if state.phase == "pick" else []
    for reading in readings:
        for seat, amount in income.payout(state.board, reading).items():
            gold[seat] += amount / len(readings)
    traded = [list(row) for row in state.trade_income]
    for offer in state.offers.open:
        for seat, share in offer.terms.shares.items():
            gold[seat] += share
            for other in offer.terms.shares:
                traded[seat][other] += share
    for seat in state.playing if not state.is_last_round and max(gold) < GOLD_TO_WIN else ():
        for other in partners(state.board, seat):
            gold[seat] += _REPAID * max(-1, min(1, traded[other][seat] - traded[seat][other]))
    return gold


def _stages(state: State, seat: int, gold: float, wait: float) -> list[Stage]:
    """Now, and after each further city. `wait` is the rounds until the seat can build."""
    board, rounds = state.board, 0.0
    if state.round:
        share, rate, cities = a_round(board), earnings(board)[seat], _cities_to_come(board, seat)
    else:
        share = a_round(board._replace(holdings=(1,) * len(state.playing)))
        rate = share * (board.yields[seat] or _USUAL_YIELD)
        cities = _cities_to_come(board, seat) if board.yields[seat] else _USUAL_CITIES
    trade = TRADE_INCOME if partners(board, seat) else 0
    stages = [(rounds, gold, rate)]
    for cost, gain in cities:
        if wait or rounds or gold < cost:
            then = max(rounds, wait or 1, rounds + (cost - gold) / rate + _IDLE)
            rounds, gold = then, gold + rate * (then - rounds)
        gold, rate = gold - cost, rate + gain * share + trade
        stages.append((rounds, gold, rate))
    return stages


def _rounds_to(goal: float, stages: list[Stage]) -> float:
    return min([when + (goal - gold) / rate for when, gold, rate in stages if not when or gold < goal])


@lru_cache(maxsize=1024)
def _cities_to_come(board: Board, seat: int) -> tuple[tuple[int, int], ...]:
    """The cost and the yield of each city that a seat would build in turn, while it could be repaid before the goal."""
    if not (plan := next_city(board, seat)):
        return ()
    after = plan.carried_out(board, seat)
    gain = after.yields[seat] - board.yields[seat]
    is_repaid = plan.cost * board.yields[seat] < GOLD_TO_WIN * gain
    return ((plan.cost, gain), *_cities_to_come(after, seat)) if is_repaid else ()
