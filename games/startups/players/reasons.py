"""Why the computer would make a move, for a hint."""

from gm_bot.api import Move, who
from gm_bot.games.startups.commands import Accept, Buy, Done, HireInField, Pass, Reject, Roll, Takeover
from gm_bot.games.startups.rules.board import FIELDS, STARTUPS, Startup
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.text.names import pounds


def reason(position: Position, seat: int, move: Move) -> str:
    match move:
        case Roll() if position.affordable_hires(seat):
            return "Staff earn nothing until a rival moves, so keep your cash until you have rolled."
        case Roll():
            return "Nothing is worth doing before you roll."
        case Buy():
            return _why_buy(position, seat, STARTUPS[position.squares[seat]])
        case Pass():
            return f"You may need the cash, since {_dearest_fee(position, seat)}."
        case HireInField(field=field, count=count):
            after = position.after_hires(seat, field, count)
            fee = max(map(after.fee, FIELDS[field]))
            return f"Rivals would pay up to {pounds(fee)} in {field}, and you keep {pounds(after.cash[seat])}."
        case Takeover(square=square):
            return f"It would complete {STARTUPS[square].field}, which doubles its fees and lets you hire."
        case Accept() if position.request:
            startup = STARTUPS[position.request.terms.square]
            premium = pounds(startup.takeover_price - startup.price)
            return f"The cash, {premium} over its price, should do more for you than {startup.name} would."
        case Reject() if position.request:
            return _why_keep(position, seat, position.request.proposer, STARTUPS[position.request.terms.square])
        case Done() if position.is_last_turn:
            return "No rival will roll again, so staff would earn nothing."
        case Done() if any(position.fees_payable(seat)):
            return f"More staff would not repay the risk, since {_dearest_fee(position, seat)}."
        case Done():
            return "More staff would gain you nothing just now."
    return ""


def _why_buy(position: Position, seat: int, startup: Startup) -> str:
    if position.completes_field(seat, startup.square):
        return f"It completes {startup.field}, which doubles its fees and lets you hire."
    for rival in position.seats:
        if position.completes_field(rival, startup.square):
            return f"It stops {who(rival)} from completing {startup.field}."
    return f"It earns {pounds(startup.fees[0])} a visit, and its price still counts toward your worth."


def _why_keep(position: Position, seat: int, buyer: int, startup: Startup) -> str:
    if position.completes_field(buyer, startup.square):
        return f"Selling would give {who(buyer)} all of {startup.field}, and far higher fees."
    if not position.lacking(seat, startup.field):
        return f"Selling would break up your {startup.field} field."
    return f"Its fees and its place in {startup.field} are worth more than the 20% that you would gain."


def _dearest_fee(position: Position, seat: int) -> str:
    return f"a fee could cost you {pounds(max(position.fees_payable(seat)))}"
