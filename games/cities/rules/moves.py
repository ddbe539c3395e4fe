"""Which rule each move calls on, and what is played for a seat whose time runs out."""

from gm_bot.api import Move, Play, Prompt, Refusal, who
from gm_bot.games.cities.commands import Accept, Build, Done, Pick, PickDice, Place, Reject, Trade
from gm_bot.games.cities.rules import building, decisions, income, setup, trading, turns
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.prompts import trading_advice, why_not_now


def play_move(state: State, seat: int, move: Move, play: Play) -> None:
    phase = state.phase if state.phase == "trade" or seat == state.mover else None
    match phase, move:
        case "place", Place(square=square):
            setup.place(state, square, play)
            turns.end_turn(state, play)
        case "pick", Pick(square=square):
            income.collect(state, income.assignment_activating(state, square), play)
        case "pick", PickDice(column=column, row=row):
            income.collect(state, (column, row), play)
        case "build", Build(pieces=pieces):
            building.build(state, pieces, play)
        case "build", Done():
            _stop_building(state, play)
        case "trade", Trade(partner=partner, keep=keep, source=source, via=via):
            trading.propose(state, seat, partner, keep, source, via, play)
        case "trade", Accept(number=number):
            trading.accept(state, seat, trading.offer_to_answer(state, seat, number), play)
        case "trade", Reject(number=number):
            trading.reject(state, seat, trading.offer_to_answer(state, seat, number), play)
        case "trade", Done():
            trading.stop_offering(state, seat)
            _acknowledge_done_trading(state, seat, play)
        case _:
            raise Refusal(why_not_now(state, seat, move))
    turns.advance(state, play)


def play_default(state: State, prompt: Prompt, play: Play) -> None:
    seat = prompt.seat
    play.announce(f"No word from {who(seat)}.")
    match prompt.decision:
        case decisions.PLACE:
            setup.place(state, setup.first_city_sites(state)[0], play)
            turns.end_turn(state, play)
        case decisions.PICK:
            income.collect(state, income.richer_pick(state), play)
        case decisions.BUILD:
            _stop_building(state, play)
        case decisions.ANSWER:
            trading.reject(state, seat, decisions.offer_asked_about(state, prompt), play)
        case decisions.TRADE:
            trading.stop_offering(state, seat)
            play.announce(f"{who(seat)} is done trading.")
    turns.advance(state, play)


def stop_trading(state: State, play: Play) -> None:
    play.announce("Trading time is up.")
    turns.end_round(state, play)
    turns.advance(state, play)


def _stop_building(state: State, play: Play) -> None:
    play.announce(f"{who(state.mover)} keeps {state.gold[state.mover]} gold.")
    turns.end_turn(state, play)


def _acknowledge_done_trading(state: State, seat: int, play: Play) -> None:
    """The channel hears only of the last "done", on the line that opens the next round."""
    if trading.is_over(state):
        play.announce("Trading is over.")
    else:
        play.tell(seat, f"You are done trading, but can still answer offers. {trading_advice(state, seat)}")
