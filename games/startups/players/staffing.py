"""How many staff to hire: the fees that they would soon bring, against the risk of being left short."""

from gm_bot.games.startups.players.odds import NEXT_STOPS, STOPS_PER_TURN, bankruptcy_risk, turns_left
from gm_bot.games.startups.rules.board import LAP_MONEY
from gm_bot.games.startups.state import Position

_STAFFING_HORIZON = 2  # turns for which a hire made now counts, since it could also be made later
_BANKRUPTCY_COST = 200_000
_RIVAL_BANKRUPTCY_GAIN = 200_000


def best_hires(position: Position, seat: int) -> str:
    values = {"done": _staffing_value(position, seat)} | {
        f"hire {field} {count}": _staffing_value(position.after_hires(seat, field, count), seat)
        for field, most in position.affordable_hires(seat).items()
        for count in range(1, most + 1)
    }
    return max(values, key=values.__getitem__)


def bankruptcy_cost(position: Position, seat: int) -> float:
    """Nothing, where a bankrupt may win and the seat would be richest even with all its cash in a rival's hands."""
    if position.bankrupt_may_win:
        richest_rival = max(position.worth(rival) for rival in position.seats if rival != seat)
        forfeit = position.cash[seat] + 2 * LAP_MONEY  # two more rolls may each bring a lap
        if position.worth(seat) - position.cash[seat] > richest_rival + forfeit:
            return 0.0
    return _BANKRUPTCY_COST * bankruptcy_risk(position, seat)


def _would_win_without(position: Position, seat: int, rival: int) -> bool:
    """A rival's bankruptcy ends the game, which suits only the richest of the others."""
    others = [position.worth(other) for other in position.seats if other not in (seat, rival)]
    if position.bankrupt_may_win:
        others.append(position.worth(rival) - position.cash[rival])
    return not others or position.worth(seat) + position.cash[rival] >= max(others)


def _staffing_value(position: Position, seat: int) -> float:
    """What the seat's present staff should bring in soon, less the risk of bankruptcy with the cash that is left."""
    value = -bankruptcy_cost(position, seat)
    fees = {square: position.fee(square) for square in position.owned_by(seat)}
    for rival in position.seats:
        if rival == seat or not (turns := turns_left(position, rival)):
            continue
        value += sum(fees.values()) * STOPS_PER_TURN * min(turns - 1, _STAFFING_HORIZON)
        value += sum(chance * fees.get(square, 0) for square, _, chance in NEXT_STOPS[position.squares[rival]])
        if _would_win_without(position, seat, rival):
            value += _RIVAL_BANKRUPTCY_GAIN * bankruptcy_risk(position, rival)
    return value
