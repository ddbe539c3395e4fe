"""How good a position is for one seat, in pounds."""

from gm_bot.games.startups.board import CTO_LEVEL, FIELDS, STARTUPS
from gm_bot.games.startups.players.odds import NEXT_STOPS, STOPS_PER_TURN, fees_facing, ruin_chance
from gm_bot.games.startups.state import Position

_HORIZON = 8  # turns; bankruptcy often ends a game long before the round cap
_STAFFING_HORIZON = 2  # turns for which a hire made now counts, since it could also be made later
_RUIN = 200_000
_KNOCKOUT = 200_000
_SECOND_ROLL_WEIGHT = 0.6


def prospects(position: Position, seat: int) -> float:
    """The seat's lead in worth and in the fees that its start-ups could come to earn, less its risk of ruin."""
    fortunes = [position.worth(player) + _future_fees(position, player) for player in position.seats]
    own = fortunes.pop(seat)
    return own - sum(fortunes) / len(fortunes) - _RUIN * _risk(position, seat)


def staffing_value(position: Position, seat: int) -> float:
    """What the seat's present staff should bring in soon, less the risk of ruin with the cash that is left."""
    value = -_RUIN * _risk(position, seat)
    fees = {square: position.fee(square) for square in position.holdings(seat)}
    for rival in position.seats:
        if rival == seat or not (turns := _turns_left(position, rival)):
            continue
        value += sum(fees.values()) * STOPS_PER_TURN * min(turns - 1, _STAFFING_HORIZON)
        value += sum(chance * fees.get(square, 0) for square, _, chance in NEXT_STOPS[position.squares[rival]])
        if _would_win_without(position, seat, rival):
            value += _KNOCKOUT * _risk(position, rival)
    return value


def _turns_left(position: Position, seat: int) -> int:
    """The turns in which the seat has yet to roll, up to the horizon."""
    if not position.rounds:
        return _HORIZON
    mover_will_roll = position.phase == "roll" or position.rolls_again
    rolls_this_round = seat > position.mover or (seat == position.mover and mover_will_roll)
    return min(_HORIZON, position.rounds - position.round + rolls_this_round)


def _risk(position: Position, seat: int) -> float:
    if not (turns := _turns_left(position, seat)):
        return 0.0
    weight = _SECOND_ROLL_WEIGHT if turns > 1 else 1 / 6  # in a last turn, only a double brings a second roll
    return ruin_chance(position.squares[seat], position.cash[seat], fees_facing(position, seat), weight)


def _would_win_without(position: Position, seat: int, rival: int) -> bool:
    """A rival's bankruptcy ends the game, which suits only the richest of the others."""
    others = [position.worth(other) for other in position.seats if other not in (seat, rival)]
    return not others or position.worth(seat) + position.cash[rival] >= max(others)


def _future_fees(position: Position, seat: int) -> float:
    """Base fees, plus each field's fees when fully staffed, weighed by the chance of coming to own all of it."""
    income = 0.0
    for field, squares in FIELDS.items():
        missing = position.missing(seat, field)
        base = sum(STARTUPS[square].fees[0] for square in squares if square not in missing)
        in_reach = all(position.owners[square] is None for square in missing)
        chance = len(position.seats) ** -len(missing) if in_reach else 0
        income += base + chance * (sum(STARTUPS[square].fees[CTO_LEVEL] for square in squares) - base)
    return income * STOPS_PER_TURN * sum(_turns_left(position, rival) for rival in position.seats if rival != seat)
