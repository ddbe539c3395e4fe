"""A turn: rolling, paying, buying, and passing the dice on."""

from gm_bot.api import Play, Refusal, listed, who
from gm_bot.games.startups.board import (
    INVEST_NI,
    LAP_MONEY,
    RUNWAY,
    SQUARE_NAMES,
    SQUARES,
    STARTUPS,
    TAX,
    TAXED_DOUBLE,
)
from gm_bot.games.startups.rules.ending import end_game
from gm_bot.games.startups.rules.ownership import hand_over
from gm_bot.games.startups.state import Ending, State
from gm_bot.games.startups.text import balances, pounds, what_now


def roll(state: State, seat: int, play: Play) -> None:
    """Move, collect lap money, pay tax and pay the fee, in that order. Any offer to buy comes after."""
    if not _awaits(state, seat, "roll"):
        raise Refusal(f"You cannot roll now. {what_now(state, seat)}")
    dice = play.dice("move", seat)
    first, second = state.last_roll = dice.roll(6), dice.roll(6)
    is_double = first == second
    state.doubles += is_double
    laps, square = divmod(state.squares[seat] + first + second, SQUARES)
    state.squares[seat] = square

    events = [f"rolls {first}+{second}{' (a double)' if is_double else ''} to {SQUARE_NAMES[square]}"]
    if laps:
        events.append(_collect_lap_money(state, seat))
    if state.doubles == TAXED_DOUBLE:
        events.append(_pay_tax(state, seat))
    owner = state.owners[square]
    bankrupt = False
    if owner == seat:
        events[0] += " (their own)"
    elif square == RUNWAY:
        events[0] += " (a free stop)"
    elif owner is not None:
        bankrupt = state.fee(square) > state.cash[seat]
        events.append(_pay_fee(state, seat, owner))
    play.announce(f"{who(seat)} {listed(events)}.")

    if bankrupt:
        play.announce(f"{who(seat)} is bankrupt.")
        end_game(state, Ending(kind="bankruptcy", loser=seat), play)
    elif square in STARTUPS and owner is None:
        state.phase = "buy"
    else:
        _finish_roll(state)


def buy(state: State, seat: int, named: int | None, play: Play) -> None:
    square = state.squares[seat]
    if named is not None and named in state.takeover_targets(seat):
        wanted = STARTUPS[named]
        raise Refusal(f'{wanted.name} has an owner. Ask them to sell with "!takeover {wanted.key}".')
    if not _awaits(state, seat, "buy") or named not in (None, square):
        raise Refusal(f"You can buy only an ownerless start-up that you have just stopped on. {what_now(state, seat)}")
    startup = STARTUPS[square]
    state.cash[seat] -= startup.price
    play.announce(f"{who(seat)} buys {startup.name} for {pounds(startup.price)} {balances(state, seat)}.")
    hand_over(state, startup, seat, play)
    _finish_roll(state)


def decline(state: State, seat: int, play: Play) -> None:
    if not _awaits(state, seat, "buy"):
        raise Refusal(f"You have no offer to pass on. {what_now(state, seat)}")
    play.announce(f"{who(seat)} passes on {SQUARE_NAMES[state.squares[seat]]}.")
    _finish_roll(state)


def done(state: State, seat: int, play: Play) -> None:
    if not _awaits(state, seat, "done"):
        cause = "You cannot end your turn yet." if seat == state.mover else "You have no turn to end."
        raise Refusal(f"{cause} {what_now(state, seat)}")
    play.announce(f"{who(seat)} is done.")
    _next_turn(state, play)


def take_automatic_steps(state: State, play: Play) -> None:
    """Skip an offer that the mover cannot afford, and end a turn that has no hire left to make."""
    if state.ending or state.request:
        return
    seat = state.mover
    if state.phase == "buy" and (startup := STARTUPS[state.squares[seat]]).price > state.cash[seat]:
        play.announce(f"{who(seat)} cannot afford {startup.name} at {pounds(startup.price)}.")
        _finish_roll(state)
    if state.phase == "done" and not state.affordable_hires(seat):
        _next_turn(state, play)


def _awaits(state: State, seat: int, phase: str) -> bool:
    return seat == state.mover and state.phase == phase and not state.request


def _collect_lap_money(state: State, seat: int) -> str:
    state.cash[seat] += LAP_MONEY
    reason = "stopping there" if state.squares[seat] == INVEST_NI else f"passing {SQUARE_NAMES[INVEST_NI]}"
    return f"collects {pounds(LAP_MONEY)} for {reason} {balances(state, seat)}"


def _pay_tax(state: State, seat: int) -> str:
    tax = min(TAX, state.cash[seat])
    state.cash[seat] -= tax
    return f"pays {pounds(tax)} tax for a third double {balances(state, seat)}"


def _pay_fee(state: State, seat: int, owner: int) -> str:
    fee = state.fee(state.squares[seat])
    paid = min(fee, state.cash[seat])
    state.cash[seat] -= paid
    state.cash[owner] += paid
    amount = pounds(fee) if paid == fee else f"only {pounds(paid)} of the {pounds(fee)}"
    return f"pays {who(owner)} {amount} licence fee {balances(state, seat, owner)}"


def _finish_roll(state: State) -> None:
    state.phase = "roll" if state.rolls_again else "done"


def _next_turn(state: State, play: Play) -> None:
    if state.mover == state.seats[-1]:
        if state.round == state.rounds:
            play.announce("That was the last round.")
            end_game(state, Ending(kind="round cap"), play)
            return
        state.round += 1
        if state.round == state.rounds:
            play.announce("The last round begins.")
    state.mover = (state.mover + 1) % len(state.seats)
    state.phase, state.doubles, state.asked_for, state.moves_in_turn = "roll", 0, [], 0
