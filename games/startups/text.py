"""Phrases that announcements, prompts and refusals share.

The game is played in the channel, so commands are quoted with the "!" that they need there. It does no harm in private.
"""

from gm_bot.api import colour, counted, who
from gm_bot.games.startups.board import CTO_LEVEL, STARTUPS
from gm_bot.games.startups.state import Position


def pounds(amount: int) -> str:
    return f"£{amount:,}"


def balances(position: Position, *seats: int) -> str:
    return "(" + ", ".join(f"{who(seat)} {pounds(position.cash[seat])}" for seat in seats) + ")"


def staff(level: int) -> str:
    if level == CTO_LEVEL:
        return f"{CTO_LEVEL - 1} developers and a CTO"
    return counted(level, "developer") if level else "no staff"


def tenure(position: Position, square: int) -> str:
    owner, level = position.owners[square], position.levels[square]
    if owner is None:
        return f"for sale, {pounds(STARTUPS[square].price)}"
    employees = f"{staff(level)}, " if level else ""
    return f"{colour(who(owner), owner)}'s, {employees}fee {pounds(position.fee(square))}"


def next_hire(level: int) -> str:
    return "a CTO" if level == CTO_LEVEL - 1 else "a developer"


def round_number(position: Position) -> str:
    return f"{position.round}/{position.rounds}" if position.rounds else str(position.round)


def what_now(position: Position, seat: int) -> str:
    """End a refusal with what the game is waiting for, and a command that would work."""
    if request := position.request:
        name, owner = STARTUPS[request.terms.square].name, request.parties[0]
        if seat == owner:
            return f'{who(request.proposer)} has asked you for {name}: "!accept" or "!reject".'
        return f'The game is waiting for {who(owner)} to answer about {name}. Meanwhile, try "!board".'
    if seat != position.mover:
        return f'It is {who(position.mover)}\'s turn. Meanwhile, try "!board".'
    if position.phase == "buy":
        return f'You are offered {STARTUPS[position.squares[seat]].name}: "!buy" or "!pass".'
    return 'Your next step is "!roll".' if position.phase == "roll" else '"!done" ends your turn.'
