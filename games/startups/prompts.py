"""The decisions that the game waits for, and how each is asked. All are asked in the channel."""

from gm_bot.api import Move, Prompt, listed, who
from gm_bot.games.startups.board import FIELDS, HIRE_COSTS, STARTUPS
from gm_bot.games.startups.commands import Accept, Buy, Done, Hire, HireInField, No, Pass, Reject, Roll, Takeover, Yes
from gm_bot.games.startups.state import Position, State, View
from gm_bot.games.startups.text import pounds, round_number

_SECONDS = 60
_DECISIONS = {"roll": "roll", "buy": "buy or pass", "done": "hire or end the turn"}
_STEPS: dict[str, list[type[Move]]] = {"roll": [Roll], "buy": [Buy, Pass, Yes, No], "done": [Done]}


def awaited(state: State) -> Prompt:
    seat, key = state.awaited, str(state.moves_in_turn)
    if state.request:
        moves: list[type[Move]] = [Accept, Reject, Yes, No, *_extra_moves(state, seat)]
        return Prompt(seat, "answer a takeover", _SECONDS, moves, key=key, provoked=True, public=True)
    moves = _STEPS[state.phase] + _extra_moves(state, seat)
    return Prompt(seat, _DECISIONS[state.phase], _SECONDS, moves, key=key, public=True)


def ask(view: View, seat: int) -> str:
    if request := view.request:
        return _ask_to_sell(view, seat, request.proposer, request.terms.square)
    opening = f"{who(seat)} (round {round_number(view)}, {pounds(view.cash[seat])}):"
    if view.phase == "buy":
        return f"{opening} {_ask_to_buy(view, seat)}"
    if view.phase == "done":
        return f'{opening} {_hires(view, seat)}, or "!done" to end your turn.'
    roll = '"!roll" again' if view.doubles else '"!roll"'
    hires = f" You may also {_hires(view, seat)}." if view.affordable_hires(seat) else ""
    return f"{opening} {roll}{_takeover_tip(view, seat)}.{hires}"


def _extra_moves(position: Position, seat: int) -> list[type[Move]]:
    moves: list[type[Move]] = [Hire, HireInField] if position.affordable_hires(seat) else []
    return [*moves, Takeover] if position.takeover_targets(seat) else moves


def _ask_to_buy(view: View, seat: int) -> str:
    startup = STARTUPS[view.squares[seat]]
    field = startup.field
    owners = [view.owners[square] for square in FIELDS[field]]
    question = f'"!buy" {startup.name} for {pounds(startup.price)}, or "!pass".'
    if view.completes_field(seat, startup.square):
        return f"{question} It would complete your {field} field."
    shares = [
        f"{'you own' if holder == seat else f'{who(holder)} owns'} {owners.count(holder)}"
        for holder in view.seats
        if holder in owners
    ]
    return f"{question} It is one of {len(owners)} in {field}" + (f"; {listed(shares)}." if shares else ".")


def _ask_to_sell(view: View, seat: int, buyer: int, square: int) -> str:
    startup = STARTUPS[square]
    question = f'{who(seat)}: "!accept" to sell {startup.name}, or "!reject" to keep it.'
    if view.completes_field(buyer, square):
        return f"{question} Selling would give {who(buyer)} all of {startup.field}, and far higher fees."
    if not view.missing(seat, startup.field):
        return f"{question} Selling would break up your {startup.field} field."
    return question


def _hires(view: View, seat: int) -> str:
    """One hire in each field, and the way to make several at once."""
    fields = view.affordable_hires(seat)
    hires = [f'"!hire {field}" ({pounds(HIRE_COSTS[field])})' for field in fields]
    field, most = next(iter(fields.items()))
    if most > 1:
        hires.insert(1, f'up to "!hire {field} {most}" ({pounds(most * HIRE_COSTS[field])})')
    return ", ".join(hires)


def _takeover_tip(view: View, seat: int) -> str:
    """A turn can end by itself after the roll, so this is the moment to mention takeovers."""
    targets = view.takeover_targets(seat)
    for startup in (STARTUPS[square] for square in targets):
        if view.completes_field(seat, startup.square) and not view.rejection(seat, startup.square):
            price = pounds(startup.takeover_price)
            return f', or first "!takeover {startup.key}" ({price}) to complete {startup.field}'
    return ', or first a "!takeover"' if targets and not view.doubles and not view.asked_for else ""
