"""Each seat's chance of winning: a forecast of its fees, staff and cash, weighed by numbers fitted to self-play."""

import math
from bisect import bisect_right
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gm_bot.api import Odds
from gm_bot.games.startups.players.dice import LAP_MONEY_PER_TURN, STOPS_PER_TURN, next_rolls
from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, HIRE_COSTS, LAP_MONEY, SQUARES, STARTUPS
from gm_bot.games.startups.state import State

RESERVE = 0.6  # the share of the dearest fee that a player is expected to keep back from hiring
_UNCAPPED_ROUNDS = 20  # assumed to remain, where there is no last round
_LIKELY_ROUNDS = 12  # a bankruptcy often ends a game long before its last round
_STAGES = (("soon", 2), ("later", 4))  # of the forecast, each with its rounds
_FULL_FEES = {
    field: STOPS_PER_TURN * sum(STARTUPS[square].fees[CTO_LEVEL] for square in squares)
    for field, squares in FIELDS.items()
}


class _Estate(NamedTuple):
    """What follows from one seat's start-ups. An income is what one rival's turn brings on average."""

    assets: int
    payable: tuple[int, ...]  # by square, what the seat would pay there
    base_income: float  # from start-ups outside its whole fields
    outlays: list[int]  # the cost so far, before and after each hire that it has left, cheap fields first
    incomes: list[float]  # from its whole fields at each of those outlays
    dearest: list[int]  # and its highest fee
    prospects: dict[str, float]  # by name, the full income of the fields that it has or may get


def features(state: State) -> dict[int, dict[str, float]]:
    cash, seats = state.cash, len(state.cash)
    estates = _estates(seats, tuple(state.owners), tuple(state.levels), state.penalty_percent > 0)
    rounds = state.rounds - state.round + 1 - (state.mover + 0.5) / seats if state.rounds else _UNCAPPED_ROUNDS
    worths, risks = [float(own + estate.assets) for own, estate in zip(cash, estates, strict=True)], []
    for seat, estate in enumerate(estates):
        risk, fees = next_rolls(state.squares[seat], cash[seat], estate.payable, _turns_left(state, seat))
        risks.append(risk)
        for square, fee in fees:
            worths[seat] -= fee
            worths[state.owners[square] or 0] += fee
    # A lead counts for less the farther the dice may yet move a worth: with the rounds left, and the fees at stake.
    stakes = 10_000 + 500 * rounds + sum([estate.incomes[-1] for estate in estates])
    luck = math.sqrt(min(rounds, _LIKELY_ROUNDS) + 0.5) * stakes
    horizon = min(max(0, rounds - 3), 16)  # the rounds for which a field would earn, once there was time to staff it
    table = "duel" if seats == 2 else "table"
    found = [
        {
            "worth": (worths[seat] + seats * estate.base_income * min(rounds, _LIKELY_ROUNDS)) / luck,
            "risk": -math.log(1.02 - risks[seat]),
            **{name: seats * income * horizon / luck for name, income in estate.prospects.items()},
        }
        for seat, estate in enumerate(estates)
    ]
    _forecast(found, estates, cash, rounds, luck)
    for seat, estate in enumerate(estates if state.bankrupt_may_win else ()):
        if estate.assets > max(worths[:seat] + worths[seat + 1 :]) + cash[seat] + 2 * LAP_MONEY:
            # It would win even as a bankrupt, with its cash and two more laps' money in a rival's hands.
            found[seat] |= {"risk": 0, "exposure soon": 0, "exposure later": 0}
    return {seat: {f"{name}/{table}": value for name, value in own.items()} for seat, own in enumerate(found)}


def _forecast(
    found: list[dict[str, float]], estates: list[_Estate], cash: list[int], rounds: float, luck: float
) -> None:
    """Add what each stage brings, if everyone gets average dice and hires with all the cash that they can spare."""
    seats = len(estates)
    funds = [float(own) for own in cash]  # cash, and what the forecast has spent on staff
    threats = _highest_of_others([estate.dearest[0] for estate in estates])
    if not any(estate.incomes[-1] for estate in estates):
        return
    for stage, length in _STAGES:
        if (span := min(length, rounds - 0.5)) <= 0:
            return
        rounds -= span
        plans = [_staffed(each, own - RESERVE * fee) for each, own, fee in zip(estates, funds, threats, strict=True)]
        threats, all_fees = _highest_of_others([plan[2] for plan in plans]), sum([plan[1] for plan in plans])
        for seat, (outlay, income, _) in enumerate(plans):
            net, left = seats * income - all_fees, max(0, funds[seat] - outlay)
            found[seat][f"fees {stage}"] = net * span / luck
            found[seat][f"exposure {stage}"] = (threats[seat] / (threats[seat] + left + 20_000)) ** 2 * span / length
            funds[seat] += span * (LAP_MONEY_PER_TURN + net)


def _staffed(estate: _Estate, money: float) -> tuple[float, float, float]:
    """The outlay, income and dearest fee once the money is spent. Part of a hire counts, to keep them smooth."""
    outlays, incomes, dearest = estate.outlays, estate.incomes, estate.dearest
    if money <= 0 or money >= outlays[-1]:
        end = 0 if money <= 0 else -1
        return outlays[end], incomes[end], dearest[end]
    at = bisect_right(outlays, money)
    part = (outlays[at] - money) / (outlays[at] - outlays[at - 1])
    income = incomes[at] - part * (incomes[at] - incomes[at - 1])
    return money, income, dearest[at] - part * (dearest[at] - dearest[at - 1])


def _highest_of_others(values: list[float]) -> list[float]:
    *_, second, first = sorted(values)
    return [second if value == first else first for value in values]


def _turns_left(state: State, seat: int) -> int:
    """The turns in which the seat has yet to roll, up to two."""
    will_roll = seat > state.mover or (seat == state.mover and (state.phase == "roll" or state.rolls_again))
    return min(2, state.rounds - state.round + will_roll) if state.rounds else 2


@lru_cache(maxsize=2048)  # most of the positions that one decision weighs differ only in cash and squares
def _estates(seats: int, owners: tuple[int | None, ...], levels: tuple[int, ...], can_bid: bool) -> list[_Estate]:
    board = State.model_construct(cash=[0] * seats, owners=owners, levels=levels, payments=[], asked_out_of_turn=[])
    fees = [board.fee(square) if owners[square] is not None else 0 for square in range(SQUARES)]
    return [_estate(board, fees, seat, can_bid) for seat in range(seats)]


def _estate(board: State, fees: list[int], seat: int, can_bid: bool) -> _Estate:
    whole, owners = board.whole_fields(seat), board.owners
    own = {square: fees[square] for field in whole for square in FIELDS[field]}
    base_income = STOPS_PER_TURN * sum(fees[square] for square in board.owned_by(seat) if square not in own)
    outlays, incomes, dearest = [0], [STOPS_PER_TURN * sum(own.values())], [max(own.values(), default=0)]
    levels, prospects = list(board.levels), dict[str, float]()
    for field, income in _FULL_FEES.items():
        lacking = board.lacking(seat, field)
        if not lacking:
            prospects[f"has {field}"] = income
            for square in board.hiring_order(field):
                levels[square] += 1
                own[square] = STARTUPS[square].fees[levels[square]]
                outlays.append(outlays[-1] + HIRE_COSTS[field])
                incomes.append(STOPS_PER_TURN * sum(own.values()))
                dearest.append(max(own.values()))
        elif len(lacking) == len(FIELDS[field]):
            continue
        elif all(owners[square] is None for square in lacking):
            prospects["for sale"] = prospects.get("for sale", 0) + income / len(board.cash) ** len(lacking)
        elif can_bid and len(lacking) == 1:
            prospects["can bid"] = prospects.get("can bid", 0) + income
    payable = tuple(0 if owner == seat else fee for owner, fee in zip(owners, fees, strict=True))
    return _Estate(board.worth(seat), payable, base_income, outlays, incomes, dearest, prospects)


ODDS = Odds(Path(__file__).with_name("odds.json"), features)


def log_odds(state: State) -> list[float]:
    """By seat. A step of 0.2 is five points of chance in an even duel, and it still counts in a game all but won."""
    scores = [ODDS.score(own) for own in features(state).values()]
    best = _highest_of_others(scores)
    return [
        score - top - math.log(sum([math.exp(other - top) for rival, other in enumerate(scores) if rival != seat]))
        for seat, (score, top) in enumerate(zip(scores, best, strict=True))
    ]
