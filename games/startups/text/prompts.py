"""What a seat is asked, and the context that ends a refusal."""

from gm_bot.api import Refusal, counted, listed, who
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, STARTUPS, Startup
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.text.names import consequences, pounds, round_label, terms_for


def ask(position: Position, seat: int) -> str:
    if deal := position.deal:
        return f"{who(seat)}: {terms_for(deal, seat)}?{consequences(position, deal, seat)}"
    opens_turn = position.phase == "roll" and not position.doubles
    when = f"round {round_label(position)}, " if opens_turn else ""
    opening = f"{who(seat)} ({when}{pounds(position.cash[seat])}):"
    if position.phase == "buy":
        return f"{opening} {_ask_to_buy(position, seat, STARTUPS[position.squares[seat]])}"
    step = "any hires?" if position.phase == "done" else "your roll." if opens_turn else "another roll."
    return f"{opening} {step} {_hire_costs(position, seat)}".strip()


def refusal(position: Position, seat: int, cause: str) -> Refusal:
    """The cause, and what the game is waiting for."""
    if deal := position.deal:
        if seat == position.awaited:
            return Refusal(f"{cause} {who(deal.other(seat))} has asked you to {terms_for(deal, seat)}.")
        name = STARTUPS[deal.square].name
        return Refusal(f"{cause} The game is waiting for {who(position.awaited)} to answer about {name}.")
    if seat != position.mover:
        return Refusal(f"{cause} It is {who(position.mover)}'s turn.")
    return Refusal(
        f"{cause} You are offered {STARTUPS[position.squares[seat]].name}." if position.phase == "buy" else cause
    )


def default(position: Position, seat: int) -> str:
    """What a time-out would do."""
    if position.request:
        return "I will reject the offer for you."
    if position.phase == "buy":
        return f"I will pass on {STARTUPS[position.squares[seat]].name} for you."
    return "I will roll for you." if position.phase == "roll" else "I will end your turn."


def _ask_to_buy(position: Position, seat: int, startup: Startup) -> str:
    field, price = startup.field, pounds(startup.price)
    if position.completes_field(seat, startup.square):
        return f"{startup.name} costs {price} and completes your {field} field."
    owners = [position.owners[square] for square in FIELDS[field]]
    shares = [
        f"{'you own' if owner == seat else f'{who(owner)} owns'} {owners.count(owner)}"
        for owner in position.seats
        if owner in owners
    ]
    held = f"; {listed(shares)}" if shares else ""
    return f"{startup.name} costs {price} (one of {len(owners)} in {field}{held})."


def _hire_costs(position: Position, seat: int) -> str:
    fields = position.affordable_hires(seat).items()
    hires = (f"{counted(most, 'hire')} in {field} at {pounds(HIRE_COSTS[field])} each" for field, most in fields)
    return f"You can afford {listed(hires, 'or')}." if fields else ""
