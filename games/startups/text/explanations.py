"""Why the latest figures came out as they did: a seat's own where it has any, or else the table's."""

from gm_bot.api import counted, listed, who
from gm_bot.games.startups.rules.board import SQUARE_NAMES, STARTUPS, TAKEOVER_PERCENT
from gm_bot.games.startups.state import Payment
from gm_bot.games.startups.text.names import pounds, staff
from gm_bot.games.startups.view import View

_PURCHASES = ("purchase", "hire", "takeover", "deal", "buyout")


def third_double(view: View) -> str:
    return "You still roll again after it." if view.rerolls_third_double else "It is your last roll."


def bankrupts_fate(view: View) -> str:
    return "The richest wins, even a bankrupt." if view.bankrupt_may_win else "A bankrupt cannot win."


def _latest(view: View, *reasons: str) -> Payment | None:
    """What the seat last paid for one of the reasons, or failing that what anyone did."""
    payments = [payment for payment in view.payments if payment.reason in reasons]
    own = [payment for payment in payments if payment.payer == view.seat]
    return next(reversed(own or payments), None)


def last_outlay(view: View) -> str:
    payment = _latest(view, "fee", "tax", "penalty", *_PURCHASES)
    return _explained(view, payment) if payment else ""


def fee(view: View) -> str:
    return _explained(view, payment) if (payment := _latest(view, "fee")) else ""


def penalty(view: View) -> str:
    return _explained(view, payment) if (payment := _latest(view, "penalty")) else ""


def price(view: View) -> str:
    if view.request and view.allows_deals:
        return f"{who(view.request.proposer)} named the terms."
    if view.request:
        return _mark_up(view.request.terms.square)
    return _explained(view, payment) if (payment := _latest(view, *_PURCHASES)) else ""


def _explained(view: View, payment: Payment) -> str:
    assert payment.payer is not None
    paid = f"{who(payment.payer)} paid {pounds(payment.amount)} {_purpose(payment)}."
    if payment.reason == "takeover":
        return f"{paid} {_mark_up(payment.square)}"
    if payment.reason == "buyout":
        return f"{paid} That is its price plus {pounds(view.buyout_premium)}."
    if payment.reason == "penalty":
        return f"{paid} That is {view.penalty_percent}% of the bid, or all their cash if that was less."
    if payment.reason != "fee":
        return paid
    if view.ending and view.ending.kind == "bankruptcy" and payment == view.payments[-1]:
        return f"{paid} That was all their cash, and the fee was {pounds(view.fee(payment.square))}."
    # Staff may have been hired since, so the amount says what the start-up had then.
    startup = STARTUPS[payment.square]
    if payment.amount in startup.fees:
        return f"{paid} That is its fee with {staff(startup.fees.index(payment.amount))}."
    return f"{paid} That is its base fee, doubled because its owner had all of {startup.field}."


def _mark_up(square: int) -> str:
    startup = STARTUPS[square]
    return f"A takeover of {startup.name} costs its price, {pounds(startup.price)}, plus {TAKEOVER_PERCENT - 100}%."


def _purpose(payment: Payment) -> str:
    name = SQUARE_NAMES[payment.square]
    if payment.reason == "hire":
        return f"for staff in {STARTUPS[payment.square].field}"
    return {
        "lap": "for a lap",
        "tax": "in tax on a third double",
        "fee": f"as the fee at {name}",
        "purchase": f"to buy {name}",
        "takeover": f"for the takeover of {name}",
        "deal": f"in the deal for {name}",
        "penalty": f"for refusing a bid for {name}",
        "buyout": f"for the buyout of {name}",
    }[payment.reason]


def cash(view: View) -> str:
    seat = view.mover if view.seat is None else view.seat
    changes = listed(
        f"{'paid' if payment.payer == seat else 'got'} {pounds(payment.amount)} {_purpose(payment)}"
        for payment in view.latest_payments(seat)
    )
    return f"{who(seat)} has {pounds(view.cash[seat])}" + (f", and lately {changes}." if changes else ".")


def worth(view: View) -> str:
    seat = view.ranking()[0] if view.seat is None else view.seat
    owned, cash, worth = view.owned_by(seat), view.cash[seat], view.worth(seat)
    prices = sum(STARTUPS[square].price for square in owned)
    return (
        f"{who(seat)} is worth {pounds(worth)}: {pounds(cash)} in cash, {pounds(prices)} in "
        f"{counted(len(owned), 'start-up')} and {pounds(worth - cash - prices)} in staff."
    )


def roll(view: View) -> str:
    seat = view.last_roller
    if seat is None or not view.last_roll:
        return ""
    square, again = view.squares[seat], " It was a double, which earns another roll." * view.rolls_again
    moved = f"moved that many squares to {SQUARE_NAMES[square]} ({square})"
    return f"{who(seat)} rolled {sum(view.last_roll)}, and {moved}.{again}"


def ending(view: View) -> str:
    worths = listed(f"{who(seat)} {pounds(view.worth(seat))}" for seat in view.ranking() if seat != view.barred)
    standing = f"The highest worth wins, and cash settles a tie: {worths}."
    if not view.ending:
        return standing
    if view.ending.loser is None:
        return f"Round {view.rounds} was the last. {standing}"
    deed = "resigned" if view.ending.kind == "resignation" else "had too little cash for a fee"
    bar = "" if view.barred is None else ", and so could not win"
    return f"The game ended because {who(view.ending.loser)} {deed}{bar}. {standing}"
