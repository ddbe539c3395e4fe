"""Setting up, and a turn: rolling, paying, and passing the dice on."""

from gm_bot.api import Play, counted, listed, who
from gm_bot.games.startups.rules.board import (
    INVEST_NI,
    LAP_MONEY,
    SQUARE_NAMES,
    SQUARES,
    STARTING_CASH,
    STARTUPS,
    TAX,
)
from gm_bot.games.startups.rules.ending import end_game
from gm_bot.games.startups.rules.payments import pay
from gm_bot.games.startups.state import Ending, Payment, Requests, StartupsOptions, State
from gm_bot.games.startups.text.names import balances, pounds
from gm_bot.games.startups.text.prompts import refusal


def set_up(seats: int, options: StartupsOptions, play: Play) -> State:
    order = listed(map(who, range(seats)), "then")
    extra = f", plus {pounds(options.stagger)} for each player ahead of them" if options.stagger else ""
    play.announce(f"Everyone starts on Invest NI with {pounds(STARTING_CASH)}{extra}. Turn order: {order}.")
    return State(
        rounds=options.rounds,
        round=1,
        mover=0,
        phase="roll",
        doubles=0,
        last_roll=None,
        cash=[STARTING_CASH + seat * options.stagger for seat in range(seats)],
        squares=[INVEST_NI] * seats,
        owners=[None] * SQUARES,
        levels=[0] * SQUARES,
        requests=Requests(),
        asked_for=[],
        rejections=[],
        ending=None,
        takeovers_anytime=options.takeovers == "anytime",
        most_requests=options.requests,
        rerolls_third_double=options.reroll,
        bankrupt_may_win=options.bankrupt_wins,
        allows_deals=options.deals,
        buyout_premium=options.buyout,
        stagger=options.stagger,
    )


def roll(state: State, seat: int, play: Play) -> None:
    """Move, collect lap money, pay tax and pay the fee, in that order. Any offer to buy comes after."""
    if not awaits(state, seat, "roll"):
        raise refusal(state, seat, "You cannot roll now.")
    dice = play.dice("move", seat)
    first, second = state.last_roll = dice.roll(6), dice.roll(6)
    is_double = first == second
    is_taxed = is_double and state.taxes_next_double
    state.doubles += is_double
    laps, square = divmod(state.squares[seat] + first + second, SQUARES)
    state.squares[seat] = square

    owner = state.owners[square]
    events = [f"rolls {first}+{second} to {'their own ' if owner == seat else ''}{SQUARE_NAMES[square]}"]
    changed = [seat] if laps or is_taxed else []
    if laps:
        events.append(_collect_lap_money(state, seat))
    if is_taxed:
        events.append(_pay_tax(state, seat))
    bankrupt = False
    if owner is not None and owner != seat:
        bankrupt = state.fee(square) > state.cash[seat]
        events.append(_pay_fee(state, seat, owner))
        changed = [seat, owner]
    play.announce(f"{who(seat)} {listed(events)}" + (f" {balances(state, *changed)}." if changed else "."))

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
        raise refusal(state, seat, cause)
    unmade = max(state.affordable_hires(seat).values())
    play.announce(f"{who(seat)} is done, with {counted(unmade, 'hire')} unmade.")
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
    pay(state, Payment("lap", None, seat, LAP_MONEY, state.squares[seat]))
    return f"gets {pounds(LAP_MONEY)} for a lap"


def _pay_tax(state: State, seat: int) -> str:
    tax = min(TAX, state.cash[seat])
    pay(state, Payment("tax", seat, None, tax, state.squares[seat]))
    return f"pays {pounds(tax)} tax for a third double"


def _pay_fee(state: State, seat: int, owner: int) -> str:
    square = state.squares[seat]
    fee = state.fee(square)
    paid = min(fee, state.cash[seat])
    pay(state, Payment("fee", seat, owner, paid, square))
    amount = f"a fee of {pounds(fee)}" if paid == fee else f"only {pounds(paid)} of the {pounds(fee)} fee"
    return f"pays {who(owner)} {amount}"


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
    state.phase, state.doubles, state.moves_in_turn = "roll", 0, 0
    state.asked_for, state.asked_out_of_turn = [], []
