"""Each seat's odds of winning, from a formula. Its weights were fitted to the winners of quick playouts."""

import math
from itertools import accumulate

from gm_bot.games.startups.players.odds import LAP_MONEY_PER_TURN, STOPS_PER_TURN, bankruptcy_risk
from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, HIRE_COSTS, STARTUPS
from gm_bot.games.startups.state import Position

RESERVE = 0.7  # of the dearest fee, which a careful player keeps back from hiring
HIRES_AFTER_BUYOUT = 4  # that a buyer must still afford, for the field to pay

_UNCAPPED_ROUNDS = 20  # assumed to remain, where there is no last round
_NEAR_ROUNDS = 8
_ROUNDS_TO_STAFF = 4
_SAVING_TURNS = 3
_SAVINGS = 40_000

# What a pound of each kind of fee adds to a seat's prospects, beside a pound of worth.
_BASE_FEES = 1.3
_STAFFED_SOON = 0.43
_STAFFED_IN_FULL = 0.2
_STILL_FOR_SALE = 0.185
_BUYOUT_IN_REACH = 0.07
_LACKING_ONE = 850  # pounds a round, for each field that a buyout would complete
# What being short of cash takes from a seat's log odds.
_EXPOSURE = 1.15
_RISK = 1.5


def _incomes(field: str) -> list[float]:
    startups = [STARTUPS[square] for square in FIELDS[field]]
    rises = [s.fees[level + 1] - s.fees[level] * (1 if level else 2) for level in range(CTO_LEVEL) for s in startups]
    return [STOPS_PER_TURN * fees for fees in accumulate(rises, initial=sum(2 * s.fees[0] for s in startups))]


_INCOMES = {field: _incomes(field) for field in FIELDS}  # from one rival's turn, by the whole field's number of staff


def log_odds(position: Position) -> list[float]:
    """By seat. A step of 0.2 is five points of chance in an even duel."""
    seats = len(position.cash)
    rounds = position.rounds - position.round + 1 - position.mover / seats if position.rounds else _UNCAPPED_ROUNDS
    near, later = min(rounds, _NEAR_ROUNDS), max(0, rounds - _ROUNDS_TO_STAFF)
    fields = [position.whole_fields(seat) for seat in position.seats]
    at_once = [_staffed(position, own, cash) for own, cash in zip(fields, position.cash, strict=True)]
    in_full = [sum(_INCOMES[field][-1] for field in own) for own in fields]
    all_fees = sum(income for income, _ in at_once)
    luck = math.sqrt(near) * (20_000 + 1_000 * later + sum(in_full) / 2)  # how far the dice may yet move a worth
    scores = []
    for seat, cash in enumerate(position.cash):
        threat = max(fee for rival, (_, fee) in enumerate(at_once) if rival != seat)
        income = LAP_MONEY_PER_TURN + seats * at_once[seat][0] - all_fees
        soon, _ = _staffed(position, fields[seat], cash - RESERVE * threat + _SAVING_TURNS * income)
        base, hopes = _from_partial_fields(position, seat)
        # The root, because a game seldom lasts long enough for dear fields to be staffed in full.
        hopes += _STAFFED_IN_FULL * math.sqrt(10_000 * in_full[seat])
        fees = _BASE_FEES * base * rounds + _STAFFED_SOON * soon * near + hopes * later
        exposure = threat / (threat + cash + 20_000) * min(1, rounds / _ROUNDS_TO_STAFF)
        danger = _EXPOSURE * exposure + _RISK * bankruptcy_risk(position, seat)
        scores.append((position.worth(seat) + seats * fees) / luck - danger)
    return [score - _log_sum(scores[:seat] + scores[seat + 1 :]) for seat, score in enumerate(scores)]


def _staffed(position: Position, fields: list[str], money: float) -> tuple[float, float]:
    """The income from one rival's turn, and the dearest fee, once the money is spent on staff."""
    total = dearest = 0.0
    for field in fields:
        incomes, vacancies = _INCOMES[field], position.vacancies(field)
        hires = min(vacancies, max(0, money) / HIRE_COSTS[field])
        money -= hires * HIRE_COSTS[field]
        part, whole = math.modf(len(incomes) - 1 - vacancies + hires)
        income = incomes[int(whole)] * (1 - part) + incomes[int(whole) + (part > 0)] * part
        total, dearest = total + income, max(dearest, income / STOPS_PER_TURN / len(FIELDS[field]))
    return total, dearest


def _from_partial_fields(position: Position, seat: int) -> tuple[float, float]:
    """Their base fees from one rival's turn, and what the hope of completing them adds."""
    base = hopes = best_buyout = 0.0
    for field, squares in FIELDS.items():
        if not (lacking := position.lacking(seat, field)):
            continue
        base += sum(STARTUPS[square].fees[0] for square in squares if square not in lacking)
        if all(position.owners[square] is None for square in lacking):
            hopes += _STILL_FOR_SALE * _INCOMES[field][-1] / len(position.cash) ** len(lacking)
        elif position.buyout_premium and len(lacking) == 1:
            cost = position.buyout_price(lacking[0]) + HIRES_AFTER_BUYOUT * HIRE_COSTS[field]
            reach = min(1, (position.cash[seat] + _SAVINGS) / (cost + _SAVINGS)) ** 3
            best_buyout = max(best_buyout, reach * _INCOMES[field][-1])
            hopes += _LACKING_ONE
    return base * STOPS_PER_TURN, hopes + _BUYOUT_IN_REACH * best_buyout


def _log_sum(scores: list[float]) -> float:
    top = max(scores)
    return top + math.log(sum(math.exp(score - top) for score in scores))
