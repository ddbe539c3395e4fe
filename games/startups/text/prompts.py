"""What a seat is asked, and the advice that ends a refusal."""

from dataclasses import replace

from gm_bot.api import LegalMove, counted, listed, suggested, who
from gm_bot.games.startups import choices
from gm_bot.games.startups.rules.board import FIELDS, HIRE_COSTS, STARTUPS, Startup
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.text.names import pounds, round_label, terms_for


def ask(position: Position, seat: int) -> str:
    required = choices.required_moves(position, seat)
    if deal := position.deal:
        question = f"{terms_for(deal, seat)}?{choices.consequences(position, deal, seat)}"
        return f"{who(seat)}: {question} {quoted(required + choices.counters(position, seat))}.{warning(required)}"
    opens_turn = position.phase == "roll" and not position.doubles
    when = f"round {round_label(position)}, " if opens_turn else ""
    opening = f"{who(seat)} ({when}{pounds(position.cash[seat])}):"
    if position.phase == "buy":
        question = _ask_to_buy(position, seat, STARTUPS[position.squares[seat]])
        return f"{opening} {question} {quoted(required)}.{warning(required)}"
    hires = choices.hires(position, seat)
    if position.phase == "done":
        shown = hires[:2] + required
        return f"{opening} {quoted(shown)}. {_hire_costs(position, seat)}{warning(shown)}"
    return f"{opening} {_ask_to_roll(position, seat, required, hires)}{warning(required)}"


def next_step(position: Position, seat: int) -> str:
    """End a refusal with what the game is waiting for, and a command that would work."""
    required = choices.required_moves(position, seat)
    commands = f"{quoted(required)}.{warning(required)}"
    if deal := position.deal:
        name = STARTUPS[deal.square].name
        if required:
            return f"{who(deal.other(seat))} has asked you to {terms_for(deal, seat)}: {commands}"
        return f'The game is waiting for {who(position.awaited)} to answer about {name}. Meanwhile, try "board".'
    if not required:
        return f'It is {who(position.mover)}\'s turn. Meanwhile, try "board".'
    if position.phase == "buy":
        return f"You are offered {STARTUPS[position.squares[seat]].name}: {commands}"
    return f"Your next step is {commands}"


def default(position: Position, seat: int) -> str:
    """What a time-out would do."""
    if position.request:
        return "I will reject the offer for you."
    if position.phase == "buy":
        return f"I will pass on {STARTUPS[position.squares[seat]].name} for you."
    return "I will roll for you." if position.phase == "roll" else "I will end your turn."


def quoted(moves: list[LegalMove], most: int = 3) -> str:
    """A move that may end the game is named too, with a warning, because there may be no other."""
    return suggested((replace(move, ends_game=False) for move in moves), most)


def warning(moves: list[LegalMove]) -> str:
    if not (ending := [move for move in moves if move.ends_game]):
        return ""
    return f" {ending[0].preview if ending[0].command == 'roll' else choices.LAST_MOVE}"


def _ask_to_roll(position: Position, seat: int, roll: list[LegalMove], hires: list[LegalMove]) -> str:
    """A turn can end by itself after the roll, so this is the moment to name a takeover that is worth asking for."""
    text = quoted(roll) + (" again" if position.doubles else "")
    for takeover in choices.takeovers(position, seat):
        startup = STARTUPS[int(takeover.square)]
        if position.completes_field(seat, startup.square) and not position.rejection(seat, startup.square):
            price = "or any amount" if position.allows_deals else pounds(startup.takeover_price)
            return f"{text}, or first {quoted([takeover])} ({price}) to complete {startup.field}."
    if not hires and (buyouts := choices.buyouts(position, seat)):
        startup = STARTUPS[int(buyouts[0].square)]
        price = pounds(position.buyout_price(startup.square))
        return f"{text}, or first {quoted(buyouts[:1])} ({price}) to complete {startup.field}."
    return f"{text}, or first {quoted(hires[:1])}. {_hire_costs(position, seat)}" if hires else f"{text}."


def _ask_to_buy(position: Position, seat: int, startup: Startup) -> str:
    field, price = startup.field, pounds(startup.price)
    if position.completes_field(seat, startup.square):
        return f"{startup.name} costs {price} and completes your {field} field:"
    owners = [position.owners[square] for square in FIELDS[field]]
    shares = [
        f"{'you own' if owner == seat else f'{who(owner)} owns'} {owners.count(owner)}"
        for owner in position.seats
        if owner in owners
    ]
    held = f"; {listed(shares)}" if shares else ""
    return f"{startup.name} costs {price} (one of {len(owners)} in {field}{held}):"


def _hire_costs(position: Position, seat: int) -> str:
    fields = position.affordable_hires(seat).items()
    hires = (f"{counted(most, 'hire')} in {field} at {pounds(HIRE_COSTS[field])} each" for field, most in fields)
    return f"You can afford {listed(hires, 'or')}."
