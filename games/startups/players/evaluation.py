"""How good a position is for one seat, in pounds."""

from gm_bot.games.startups.players.odds import NEXT_STOPS, STOPS_PER_TURN, bankruptcy_chance
from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, LAP_MONEY, STARTUPS
from gm_bot.games.startups.state import Position

_HORIZON = 8  # turns; bankruptcy often ends a game long before the round cap
_STAFFING_HORIZON = 2  # turns for which a hire made now counts, since it could also be made later
_BANKRUPTCY_COST = 200_000
_RIVAL_BANKRUPTCY_GAIN = 200_000
_SECOND_ROLL_WEIGHT = 0.6


def position_value(position: Position, seat: int) -> float:
    """The seat's lead in worth and in the fees that it could come to earn, less its risk of bankruptcy."""
    values = [position.worth(each) + _future_fees(position, each) for each in position.seats]
    own = values.pop(seat)
    return own - sum(values) / len(values) - _bankruptcy_cost(position, seat)


def staffing_value(position: Position, seat: int) -> float:
    """What the seat's present staff should bring in soon, less the risk of bankruptcy with the cash that is left."""
    value = -_bankruptcy_cost(position, seat)
    fees = {square: position.fee(square) for square in position.owned_by(seat)}
    for rival in position.seats:
        if rival == seat or not (turns := _turns_left(position, rival)):
            continue
        value += sum(fees.values()) * STOPS_PER_TURN * min(turns - 1, _STAFFING_HORIZON)
        value += sum(chance * fees.get(square, 0) for square, _, chance in NEXT_STOPS[position.squares[rival]])
        if _would_win_without(position, seat, rival):
            value += _RIVAL_BANKRUPTCY_GAIN * _bankruptcy_risk(position, rival)
    return value


def _turns_left(position: Position, seat: int) -> int:
    """The turns in which the seat has yet to roll, up to the horizon."""
    if not position.rounds:
        return _HORIZON
    mover_will_roll = position.phase == "roll" or position.rolls_again
    rolls_this_round = seat > position.mover or (seat == position.mover and mover_will_roll)
    return min(_HORIZON, position.rounds - position.round + rolls_this_round)


def _bankruptcy_risk(position: Position, seat: int) -> float:
    if not (turns := _turns_left(position, seat)):
        return 0.0
    weight = _SECOND_ROLL_WEIGHT if turns > 1 else 1 / 6  # in a last turn, only a double brings a second roll
    return bankruptcy_chance(position.squares[seat], position.cash[seat], position.fees_payable(seat), weight)


def _bankruptcy_cost(position: Position, seat: int) -> float:
    """Nothing, where a bankrupt may win and the seat would be richest even with all its cash in a rival's hands."""
    if position.bankrupt_may_win:
        richest_rival = max(position.worth(rival) for rival in position.seats if rival != seat)
        forfeit = position.cash[seat] + 2 * LAP_MONEY  # two more rolls may each bring a lap
        if position.worth(seat) - position.cash[seat] > richest_rival + forfeit:
            return 0.0
    return _BANKRUPTCY_COST * _bankruptcy_risk(position, seat)


def _would_win_without(position: Position, seat: int, rival: int) -> bool:
    """A rival's bankruptcy ends the game, which suits only the richest of the others."""
    others = [position.worth(other) for other in position.seats if other not in (seat, rival)]
    if position.bankrupt_may_win:
        others.append(position.worth(rival) - position.cash[rival])
    return not others or position.worth(seat) + position.cash[rival] >= max(others)


def _future_fees(position: Position, seat: int) -> float:
    """Base fees, plus each field's fees when fully staffed, weighed by the chance of coming to own all of it."""
    income = 0.0
    for field, squares in FIELDS.items():
        lacking = position.lacking(seat, field)
        base = sum(STARTUPS[square].fees[0] for square in squares if square not in lacking)
        in_reach = all(position.owners[square] is None for square in lacking)
        chance = len(position.seats) ** -len(lacking) if in_reach else 0
        income += base + chance * (sum(STARTUPS[square].fees[CTO_LEVEL] for square in squares) - base)
    return income * STOPS_PER_TURN * sum(_turns_left(position, rival) for rival in position.seats if rival != seat)
