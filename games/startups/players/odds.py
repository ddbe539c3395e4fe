"""What the dice are likely to do."""

from gm_bot.games.startups.rules.board import LAP_MONEY, SQUARES
from gm_bot.games.startups.state import Position

_HORIZON = 8  # turns; bankruptcy often ends a game long before the round cap
_SECOND_ROLL_WEIGHT = 0.6
_TOTALS = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}

NEXT_STOPS = [
    [((start + total) % SQUARES, LAP_MONEY * (start + total >= SQUARES), chance) for total, chance in _TOTALS.items()]
    for start in range(SQUARES)
]
"""From each square: where one roll may stop, the lap money that it collects, and its chance."""

STOPS_PER_TURN = (1 + 1 / 6 + 1 / 36) / SQUARES
"""How often a seat stops on any one square in the long run, counting the rolls that doubles add."""

LAP_MONEY_PER_TURN = 7 * STOPS_PER_TURN * LAP_MONEY


def turns_left(position: Position, seat: int) -> int:
    """The turns in which the seat has yet to roll, up to the horizon."""
    if not position.rounds:
        return _HORIZON
    mover_will_roll = position.phase == "roll" or position.rolls_again
    rolls_this_round = seat > position.mover or (seat == position.mover and mover_will_roll)
    return min(_HORIZON, position.rounds - position.round + rolls_this_round)


def bankruptcy_risk(position: Position, seat: int) -> float:
    if not (turns := turns_left(position, seat)):
        return 0.0
    weight = _SECOND_ROLL_WEIGHT if turns > 1 else 1 / 6  # in a last turn, only a double brings a second roll
    return _bankruptcy_chance(position.squares[seat], position.cash[seat], position.fees_payable(seat), weight)


def _bankruptcy_chance(start: int, cash: int, fees: list[int], second_roll_weight: float) -> float:
    """The chance of meeting an unpayable fee within two rolls. The second counts for less: much may change first."""
    dearest = max(fees)
    if cash >= 2 * dearest:
        return 0.0
    risk = 0.0
    for square, lap_money, chance in NEXT_STOPS[start]:
        left = cash + lap_money - fees[square]
        if left < 0:
            risk += chance
        elif left < dearest:
            later = sum(odds for stop, income, odds in NEXT_STOPS[square] if left + income < fees[stop])
            risk += second_roll_weight * chance * later
    return risk
