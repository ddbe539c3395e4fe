"""Why the computer would make a move, for a hint."""

from gm_bot.api import Move, who
from gm_bot.games.startups.commands.deals import Accept, Buyout, Counter, Reject, Swap, Takeover
from gm_bot.games.startups.commands.turns import Buy, Done, HireInField, Pass, Roll
from gm_bot.games.startups.rules.board import FIELDS, STARTUPS, Startup
from gm_bot.games.startups.state import Deal, Position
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
        case Takeover(square=square) | Buyout(square=square):
            return f"It would complete {STARTUPS[square].field}, which doubles its fees and lets you hire."
        case Swap():
            return "Each of you would complete a field, and these terms should gain you enough."
        case Counter():
            return "Their terms gain you too little, but at this amount the deal would be worth making."
        case Accept() if deal := position.deal:
            return _why_accept(position, seat, deal)
        case Reject() if deal := position.deal:
            return _why_reject(position, seat, deal)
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


def _why_accept(position: Position, seat: int, deal: Deal) -> str:
    if field := position.field_won(deal, seat):
        return f"It completes {field}, which is worth more than you give."
    if seat == deal.seller and deal.swap is None:
        return f"{pounds(deal.price)} in cash should do more for you than {STARTUPS[deal.square].name} would."
    return "What you get should do more for you than what you give."


def _why_reject(position: Position, seat: int, deal: Deal) -> str:
    other = deal.other(seat)
    if field := position.field_won(deal, other):
        return f"It would give {who(other)} all of {field}, and far higher fees."
    if (given := deal.gained_by(other)) is None:
        return f"{STARTUPS[deal.square].name} would not repay {pounds(deal.price)}."
    field = STARTUPS[given].field
    if not position.lacking(seat, field):
        return f"It would break up your {field} field."
    return f"The fees of {STARTUPS[given].name} and its place in {field} are worth more than you would gain."


def _dearest_fee(position: Position, seat: int) -> str:
    return f"a fee could cost you {pounds(max(position.fees_payable(seat)))}"
