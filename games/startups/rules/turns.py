"""Setting up, and a turn: rolling, paying, and passing the dice on."""

from gm_bot.api import Play, counted, listed, who
from gm_bot.games.startups.commands.turns import Done, Roll
from gm_bot.games.startups.options import StartupsOptions
from gm_bot.games.startups.rules.board import INVEST_NI, LAP_MONEY, SQUARE_NAMES, SQUARES, STARTING_CASH, STARTUPS, TAX
from gm_bot.games.startups.rules.ending import end_game
from gm_bot.games.startups.rules.payments import pay
from gm_bot.games.startups.state import Ending, Requests, State
from gm_bot.games.startups.text.names import balances, pounds
from gm_bot.games.startups.text.prompts import refusal


def set_up(seats: int, options: StartupsOptions, play: Play) -> State:
    order = listed(map(who, range(seats)), "then")
    extra = f", plus {pounds(options.stagger)} for each player ahead of them" if options.stagger else ""
    play.announce(f"Everyone starts on Invest NI with {pounds(STARTING_CASH)}{extra}. Turn order: {order}.")
    return State(
        rounds=options.rounds,
        cash=[STARTING_CASH + seat * options.stagger for seat in range(seats)],
        squares=[INVEST_NI] * seats,
        owners=[None] * SQUARES,
        levels=[0] * SQUARES,
        requests=Requests(),
        asked_for=[],
        rejections=[],
        takeovers_anytime=options.takeovers == "anytime",
        most_requests=options.requests,
        rerolls_third_double=options.reroll,
        bankrupt_may_win=options.bankrupt_wins,
        allows_deals=options.deals,
        buyout_premium=options.buyout,
        stagger=options.stagger,
        penalty_percent=options.penalty,
    )


def roll(state: State, seat: int, move: Roll, play: Play) -> None:
    """Move, collect lap money, pay tax and pay the fee, in that order. Any offer to buy comes after."""
    if not awaits(state, seat, "roll"):
        raise refusal(state, seat, "You cannot roll now.")
    dice = play.dice("move", seat)
    first, second = state.last_roll = dice.roll(6), dice.roll(6)
    laps, square = divmod(state.squares[seat] + first + second, SQUARES)
    state.squares[seat] = square
    owner, tax, fee, paid = state.owners[square], None, 0, 0
    if laps:
        pay(state, play, "lap", None, seat, LAP_MONEY, square)
    if first == second:
        if state.taxes_next_double:
            tax = min(TAX, state.cash[seat])
            pay(state, play, "tax", seat, None, tax, square)
        state.doubles += 1
    if owner is not None and owner != seat:
        fee = state.fee(square)
        paid = min(fee, state.cash[seat])
        pay(state, play, "fee", seat, owner, paid, square)
    if play.is_heard:
        play.announce(_account_of_roll(state, f"{first}+{second}", laps, tax, fee, paid))

    if paid < fee:
        play.announce(f"{who(seat)} is bankrupt.")
        end_game(state, Ending(kind="bankruptcy", loser=seat), play)
    elif owner is None and square in STARTUPS:
        state.phase = "buy"
    else:
        finish_roll(state)


def done(state: State, seat: int, move: Done, play: Play) -> None:
    if not awaits(state, seat, "done"):
        cause = "You cannot end your turn yet." if seat == state.mover else "You have no turn to end."
        raise refusal(state, seat, cause)
    if play.is_heard:
        unmade = max(state.affordable_hires(seat).values())
        play.announce(f"{who(seat)} is done, with {counted(unmade, 'hire')} unmade.")
    _next_turn(state, play)


def take_automatic_steps(state: State, play: Play) -> None:
    """Skip an offer that the mover cannot afford, and end a turn that has no hire left to make."""
    if state.ending or state.requests.open:
        return
    seat = state.mover
    if state.phase == "buy" and (startup := STARTUPS[state.squares[seat]]).price > state.cash[seat]:
        play.announce(f"{who(seat)} cannot afford {startup.name} at {pounds(startup.price)}.")
        finish_roll(state)
    if state.phase == "done" and not state.affordable_hires(seat):
        _next_turn(state, play)


def awaits(state: State, seat: int, phase: str) -> bool:
    return seat == state.mover and state.phase == phase and not state.requests.open


def finish_roll(state: State) -> None:
    state.phase = "roll" if state.rolls_again else "done"


def _account_of_roll(state: State, dice: str, laps: int, tax: int | None, fee: int, paid: int) -> str:
    seat = state.mover
    square = state.squares[seat]
    owner, changed = state.owners[square], [seat] if laps or tax is not None else []
    events = [f"rolls {dice} to {'their own ' if owner == seat else ''}{SQUARE_NAMES[square]}"]
    if laps:
        events.append(f"gets {pounds(LAP_MONEY)} for a lap")
    if tax is not None:
        events.append(f"pays {pounds(tax)} tax for a third double")
    if fee and owner is not None:
        amount = f"a fee of {pounds(fee)}" if paid == fee else f"only {pounds(paid)} of the {pounds(fee)} fee"
        events.append(f"pays {who(owner)} {amount}")
        changed = [seat, owner]
    return f"{who(seat)} {listed(events)}" + (f" {balances(state, *changed)}." if changed else ".")


def _next_turn(state: State, play: Play) -> None:
    mover = (state.mover + 1) % len(state.cash)
    if not mover:
        if state.round == state.rounds:
            play.announce("That was the last round.")
            end_game(state, Ending(kind="round cap"), play)
            return
        state.round += 1
        if state.round == state.rounds:
            play.announce("The last round begins.")
    state.mover, state.phase, state.doubles, state.moves_in_turn = mover, "roll", 0, 0
    state.asked_for.clear()
    state.asked_out_of_turn.clear()
