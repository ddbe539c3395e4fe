"""Why the computer would make a move, for a hint. Each reason gives the figures of the position."""

from gm_bot.api import Move, Prompt, who
from gm_bot.games.startups.commands.deals import Accept, Buyout, Counter, Reject, Swap, Takeover
from gm_bot.games.startups.commands.turns import Buy, Done, Hire, HireInField, Pass, Roll
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, STARTUPS, Startup
from gm_bot.games.startups.state import Deal, State
from gm_bot.games.startups.text.names import pounds


def reason(view: State, prompt: Prompt, move: Move) -> str:
    seat = prompt.seat
    match move:
        case Roll():
            return _why_roll(view, seat)
        case Buy():
            return _why_buy(view, seat, STARTUPS[view.squares[seat]])
        case Pass():
            return _why_keep(view, seat, "Buying", STARTUPS[view.squares[seat]].price)
        case Hire(square=square):
            return _why_hire(view, seat, STARTUPS[square].field, 1)
        case HireInField(field=field, count=count):
            return _why_hire(view, seat, field, count)
        case Done() if view.is_last_turn:
            return "No rival will roll again, so staff would earn nothing."
        case Done():
            return _why_keep(view, seat, "A hire", min(HIRE_COSTS[field] for field in view.affordable_hires(seat)))
        case Takeover(square=square, price=price) if owed := view.penalty(view.deal_for(seat, square, price or 0)):
            return f"Either you complete {STARTUPS[square].field}, or its owner pays you {pounds(owed)} to refuse."
        case Takeover(square=square) | Buyout(square=square):
            return f"It would complete {STARTUPS[square].field}, which doubles its fees and lets you hire."
        case Swap():
            return "Each of you would complete a field, and on these terms both should gain."
        case Counter():
            return "Their terms gain you too little, but at this amount both of you should gain."
        case Accept() if deal := view.deal:
            return _why_accept(view, seat, deal)
        case Reject() if deal := view.deal:
            return _why_reject(view, seat, deal)
    return ""


def _why_roll(view: State, seat: int) -> str:
    if view.affordable_hires(seat):
        return "Staff earn nothing until a rival moves, so keep your cash until you have rolled."
    return "No deal looks worth offering first." if view.askable(seat) else "There is nothing to do first."


def _why_buy(view: State, seat: int, startup: Startup) -> str:
    if view.completes_field(seat, startup.square):
        return f"It completes {startup.field}, which doubles its fees and lets you hire."
    for rival in view.seats:
        if view.completes_field(rival, startup.square):
            return f"It is all that {who(rival)} lacks of {startup.field}."
    return f"It earns {pounds(startup.fees[0])} a visit, and its price still counts toward your worth."


def _why_hire(view: State, seat: int, field: str, count: int) -> str:
    after = view.after_hires(seat, field, count)
    fee = max(map(after.fee, FIELDS[field]))
    return f"Rivals would pay up to {pounds(fee)} in {field}, and you keep {pounds(after.cash[seat])}."


def _why_keep(view: State, seat: int, deed: str, cost: int) -> str:
    left, fee = view.cash[seat] - cost, max(view.fees_payable(seat))
    if left < 2 * fee:
        return f"{deed} would leave you {pounds(left)}, and one fee could cost you {pounds(fee)}."
    return f"{deed} would leave you {pounds(left)}, and the cash looks more useful in hand."


def _why_accept(view: State, seat: int, deal: Deal) -> str:
    if field := view.field_won(deal, seat):
        return f"It completes {field}, which should be worth more than you give."
    if owed := view.penalty(deal):
        return f"Selling brings you {pounds(deal.price)}, and refusing would cost you {pounds(owed)}."
    if seat == deal.seller and deal.swap is None:
        return f"{pounds(deal.price)} in cash should do more for you than {STARTUPS[deal.square].name} would."
    return "What you get should do more for you than what you give."


def _why_reject(view: State, seat: int, deal: Deal) -> str:
    other = deal.other(seat)
    if field := view.field_won(deal, other):
        if owed := view.penalty(deal):
            return f"Keeping {who(other)} from all of {field} looks worth the {pounds(owed)}."
        return f"It would give {who(other)} all of {field}, and you gain too little for that."
    given = deal.gained_by(other)
    if given is not None and not view.lacking(seat, STARTUPS[given].field):
        return f"It would break up your {STARTUPS[given].field} field."
    return "What you would get is not clearly worth more than what you would give."
