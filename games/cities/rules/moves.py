"""Which rule each move calls on, and what is played for a seat whose time runs out."""

from gm_bot.api import Move, Play, Prompt, Refusal, counted, who
from gm_bot.games.cities.commands.trading import Accept, Later, Reject, Trade, Withdraw
from gm_bot.games.cities.commands.turns import Build, Done, Pick, PickDice, Place
from gm_bot.games.cities.rules import building, decisions, income, setup, trading, turns
from gm_bot.games.cities.rules.routes import unused_routes
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text import prompts

_WRONG_MOMENT: dict[type[Move], str] = {
    Place: "Only your first city is placed, on your set-up roll.",
    Pick: "You have no roll to pick from now.",
    PickDice: "You have no roll to pick from now.",
    Build: "You can build only on your turn, after your income and while you can pay.",
    Trade: "Trading opens once everyone has had their turn, if any rivals' cities are linked.",
    Accept: "No offer awaits your answer.",
    Reject: "No offer awaits your answer.",
    Withdraw: "You have no offer open.",
    Later: "Only your offers can be put off, during trading.",
    Done: "You are not building or trading now.",
}


def play_move(state: State, seat: int, move: Move, play: Play) -> None:
    phase = state.phase if state.phase == "trade" or seat == state.mover else None
    state.windfalls.pop(seat, None)
    match phase, move:
        case "place", Place(square=square) | Pick(square=square) | Build(pieces=[("city", square)]):
            setup.place(state, square, play)
            turns.end_turn(state, play)
        case "pick", Pick(square=square):
            income.collect(state, income.assignment_activating(state, square), play)
        case "pick", PickDice(column=column, row=row):
            income.collect(state, (column, row), play)
        case "build", Build(pieces=pieces):
            building.build(state, pieces, play)
        case "build", Done():
            turns.end_turn(state, play)
        case "trade", Trade(partner=partner, keep=keep, source=source, via=via):
            trading.propose(state, seat, partner, keep, source, via, play)
        case "trade", Accept(number=number):
            trading.accept(state, seat, trading.offer_to_answer(state, seat, number), play)
        case "trade", Reject(number=number):
            trading.reject(state, seat, trading.offer_to_answer(state, seat, number), play)
        case "trade", Withdraw(number=number):
            trading.withdraw(state, trading.offer_to_withdraw(state, seat, number), play)
        case "trade", Later():
            trading.put_off(state, seat, play)
        case "trade", Done():
            trading.stop_offering(state, seat)
            _acknowledge_done_trading(state, seat, play)
        case _:
            raise Refusal(f"{_WRONG_MOMENT[type(move)]} {prompts.awaited(state, seat)}".strip())
    turns.advance(state, play)


def play_default(state: State, prompt: Prompt, play: Play) -> None:
    seat = prompt.seat
    play.announce(f"No word from {who(seat)}.")
    match prompt.decision:
        case decisions.ROLL:
            turns.start_turn(state, seat, play)
        case decisions.PLACE:
            setup.place(state, setup.first_city_sites(state)[0], play)
            turns.end_turn(state, play)
        case decisions.PICK:
            income.collect(state, income.richer_pick(state), play)
        case decisions.BUILD:
            play.announce(f"{who(seat)} keeps {state.gold[seat]} gold.")
            turns.end_turn(state, play)
        case decisions.ANSWER:
            trading.reject(state, seat, decisions.offer_asked_about(state, prompt), play)
        case decisions.TRADE:
            trading.stop_offering(state, seat)
            play.announce(f"{who(seat)} is done trading.")
    turns.advance(state, play)


def stop_trading(state: State, play: Play) -> None:
    play.announce("Trading time is up.")
    trading.run_out_of_time(state, play)
    turns.advance(state, play)


def _acknowledge_done_trading(state: State, seat: int, play: Play) -> None:
    """The channel hears only of the last "done", on the line that opens the next round."""
    if not play.is_heard:
        return
    unused = len({route.source for route in unused_routes(state, seat)})
    left = f", with {counted(unused, 'city', 'cities')} untraded" if unused else ""
    if trading.is_over(state):
        play.announce(f"{who(seat)} is done{left}.")
    else:
        play.tell(seat, f"You are done{left}, but can still answer offers.")
