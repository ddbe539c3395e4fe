"""What a seat is asked, and the advice that ends a refusal."""

from gm_bot.api import listed, who
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, STARTUPS
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.text.names import pounds, round_label
from gm_bot.games.startups.view import View


def ask(view: View, seat: int) -> str:
    if request := view.request:
        return _ask_to_sell(view, seat, request.proposer, request.terms.square)
    opening = f"{who(seat)} (round {round_label(view)}, {pounds(view.cash[seat])}):"
    if view.phase == "buy":
        return f"{opening} {_ask_to_buy(view, seat)}"
    if view.phase == "done":
        return f'{opening} {_hire_tip(view, seat)}, or "done" to end your turn.'
    roll = '"roll" again' if view.doubles else '"roll"'
    hires = f" You may also {_hire_tip(view, seat)}." if view.affordable_hires(seat) else ""
    return f"{opening} {roll}{_takeover_tip(view, seat)}.{hires}"


def next_step(position: Position, seat: int) -> str:
    """End a refusal with what the game is waiting for, and a command that would work."""
    if request := position.request:
        name, owner = STARTUPS[request.terms.square].name, request.parties[0]
        if seat == owner:
            return f'{who(request.proposer)} has asked you for {name}: "accept" or "reject".'
        return f'The game is waiting for {who(owner)} to answer about {name}. Meanwhile, try "board".'
    if seat != position.mover:
        return f'It is {who(position.mover)}\'s turn. Meanwhile, try "board".'
    if position.phase == "buy":
        return f'You are offered {STARTUPS[position.squares[seat]].name}: "buy" or "pass".'
    return 'Your next step is "roll".' if position.phase == "roll" else '"done" ends your turn.'


def _ask_to_buy(view: View, seat: int) -> str:
    startup = STARTUPS[view.squares[seat]]
    field = startup.field
    owners = [view.owners[square] for square in FIELDS[field]]
    question = f'"buy" {startup.name} for {pounds(startup.price)}, or "pass".'
    if view.completes_field(seat, startup.square):
        return f"{question} It would complete your {field} field."
    shares = [
        f"{'you own' if owner == seat else f'{who(owner)} owns'} {owners.count(owner)}"
        for owner in view.seats
        if owner in owners
    ]
    return f"{question} It is one of {len(owners)} in {field}" + (f"; {listed(shares)}." if shares else ".")


def _ask_to_sell(view: View, seat: int, buyer: int, square: int) -> str:
    startup = STARTUPS[square]
    question = f'{who(seat)}: "accept" to sell {startup.name}, or "reject" to keep it.'
    if view.completes_field(buyer, square):
        return f"{question} Selling would give {who(buyer)} all of {startup.field}, and far higher fees."
    if not view.lacking(seat, startup.field):
        return f"{question} Selling would break up your {startup.field} field."
    return question


def _hire_tip(view: View, seat: int) -> str:
    """One hire in each field, and the way to make several at once."""
    fields = view.affordable_hires(seat)
    hires = [f'"hire {field}" ({pounds(HIRE_COSTS[field])})' for field in fields]
    field, most = next(iter(fields.items()))
    if most > 1:
        hires.insert(1, f'up to "hire {field} {most}" ({pounds(most * HIRE_COSTS[field])})')
    return ", ".join(hires)


def _takeover_tip(view: View, seat: int) -> str:
    """A turn can end by itself after the roll, so this is the moment to mention takeovers."""
    targets = view.takeover_targets(seat)
    for startup in (STARTUPS[square] for square in targets):
        if view.completes_field(seat, startup.square) and not view.rejection(seat, startup.square):
            price = pounds(startup.takeover_price)
            return f', or first "takeover {startup.key}" ({price}) to complete {startup.field}'
    return ', or first a "takeover"' if targets and not view.doubles and not view.asked_for else ""
