"""Setting up, and a turn: rolling, paying, and passing the dice on."""

from gm_bot.api import Offers, Play, Refusal, listed, who
from gm_bot.games.startups.rules.board import (
    INVEST_NI,
    LAP_MONEY,
    RUNWAY,
    SQUARE_NAMES,
    SQUARES,
    STARTING_CASH,
    STARTUPS,
    TAX,
    TAXED_DOUBLE,
)
from gm_bot.games.startups.rules.ending import end_game
from gm_bot.games.startups.state import Ending, Sale, StartupsOptions, State
from gm_bot.games.startups.text.names import balances, pounds
from gm_bot.games.startups.text.prompts import next_step


def set_up(seats: int, options: StartupsOptions, play: Play) -> State:
    order = listed(map(who, range(seats)), "then")
    play.announce(f"Everyone starts on Invest NI with {pounds(STARTING_CASH)}. Turn order: {order}.")
    return State(
        rounds=options.rounds,
        round=1,
        mover=0,
        phase="roll",
        doubles=0,
        last_roll=None,
        cash=[STARTING_CASH] * seats,
        squares=[INVEST_NI] * seats,
        owners=[None] * SQUARES,
        levels=[0] * SQUARES,
        requests=Offers[Sale](),
        asked_for=[],
        rejections=[],
        ending=None,
    )


def roll(state: State, seat: int, play: Play) -> None:
    """Move, collect lap money, pay tax and pay the fee, in that order. Any offer to buy comes after."""
    if not awaits(state, seat, "roll"):
        raise Refusal(f"You cannot roll now. {next_step(state, seat)}")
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
        finish_roll(state)


def done(state: State, seat: int, play: Play) -> None:
    if not awaits(state, seat, "done"):
        cause = "You cannot end your turn yet." if seat == state.mover else "You have no turn to end."
        raise Refusal(f"{cause} {next_step(state, seat)}")
    play.announce(f"{who(seat)} is done.")
    _next_turn(state, play)


def take_automatic_steps(state: State, play: Play) -> None:
    """Skip an offer that the mover cannot afford, and end a turn that has no hire left to make."""
    if state.ending or state.request:
        return
    seat = state.mover
    if state.phase == "buy" and (startup := STARTUPS[state.squares[seat]]).price > state.cash[seat]:
        play.announce(f"{who(seat)} cannot afford {startup.name} at {pounds(startup.price)}.")
        finish_roll(state)
    if state.phase == "done" and not state.affordable_hires(seat):
        _next_turn(state, play)


def awaits(state: State, seat: int, phase: str) -> bool:
    return seat == state.mover and state.phase == phase and not state.request


def finish_roll(state: State) -> None:
    state.phase = "roll" if state.rolls_again else "done"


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
