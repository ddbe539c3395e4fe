"""What a seat is asked, and the context that ends a refusal."""

from gm_bot.api import Prompt, Refusal, counted, listed, who
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, STARTUPS, Startup
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text.names import consequences, pounds, round_label, terms_for


def ask(view: State, prompt: Prompt) -> str:
    seat = prompt.seat
    if deal := view.deal:
        owed = f" Turning it down costs you {pounds(penalty)}." if (penalty := view.penalty(deal)) else ""
        return f"{who(seat)}: {terms_for(deal, seat)}?{consequences(view, deal, seat)}{owed}"
    opens_turn = view.phase == "roll" and not view.doubles
    when = f"round {round_label(view)}, " if opens_turn else ""
    opening = f"{who(seat)} ({when}{pounds(view.cash[seat])}):"
    if view.phase == "buy":
        return f"{opening} {_ask_to_buy(view, seat, STARTUPS[view.squares[seat]])}"
    step = "any hires?" if view.phase == "done" else "your roll." if opens_turn else "another roll."
    return f"{opening} {step} {_hire_costs(view, seat)}".strip()


def refusal(view: State, seat: int, cause: str) -> Refusal:
    """The cause, and what the game is waiting for."""
    if deal := view.deal:
        if seat == view.awaited:
            return Refusal(f"{cause} {who(deal.other(seat))} has asked you to {terms_for(deal, seat)}.")
        name = STARTUPS[deal.square].name
        return Refusal(f"{cause} The game is waiting for {who(view.awaited)} to answer about {name}.")
    if seat != view.mover:
        return Refusal(f"{cause} It is {who(view.mover)}'s turn.")
    return Refusal(f"{cause} You are offered {STARTUPS[view.squares[seat]].name}." if view.phase == "buy" else cause)


def default(view: State, prompt: Prompt) -> str:
    """What a time-out would do."""
    if deal := view.deal:
        penalty = view.penalty(deal)
        return "I will reject the offer for you" + (f", which costs you {pounds(penalty)}." if penalty else ".")
    if view.phase == "buy":
        return f"I will pass on {STARTUPS[view.squares[prompt.seat]].name} for you."
    return "I will roll for you." if view.phase == "roll" else "I will end your turn."


def _ask_to_buy(view: State, seat: int, startup: Startup) -> str:
    field, price = startup.field, pounds(startup.price)
    if view.completes_field(seat, startup.square):
        return f"{startup.name} costs {price} and completes your {field} field."
    owners = [view.owners[square] for square in FIELDS[field]]
    shares = [
        f"{'you own' if owner == seat else f'{who(owner)} owns'} {owners.count(owner)}"
        for owner in view.seats
        if owner in owners
    ]
    held = f"; {listed(shares)}" if shares else ""
    return f"{startup.name} costs {price} (one of {len(owners)} in {field}{held})."


def _hire_costs(view: State, seat: int) -> str:
    fields = view.affordable_hires(seat).items()
    hires = (f"{counted(most, 'hire')} in {field} at {pounds(HIRE_COSTS[field])} each" for field, most in fields)
    return f"You can afford {listed(hires, 'or')}." if fields else ""
