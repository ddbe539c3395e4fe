"""What each phase awaits, which moves it takes, and what happens when time runs out."""

from gm_bot.api import Move, Play, Prompt, Refusal
from gm_bot.games.titanomachia.commands.buying import BUYING_MOVES, DraftChange, Ready
from gm_bot.games.titanomachia.commands.moves import TURN_MOVES, Bid, Done, Order
from gm_bot.games.titanomachia.rules import buying, rounds
from gm_bot.games.titanomachia.rules.board import SEATS
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.text.refusals import wrong_moment

_BUYING_SECONDS, _BID_SECONDS, _TURN_SECONDS = 300, 45, 90


def waiting(state: State) -> list[Prompt]:
    if state.phase == "buying":
        return [Prompt(seat, "buy", _BUYING_SECONDS, BUYING_MOVES) for seat in SEATS if seat not in state.ready]
    if state.phase == "bidding":
        return [Prompt(seat, "bid", _BID_SECONDS, [Bid]) for seat in SEATS if seat not in state.bids]
    if state.active is None:
        return []
    return [Prompt(state.active, "act", _TURN_SECONDS, TURN_MOVES, key=str(state.actions))]


def play_move(state: State, seat: int, move: Move, play: Play) -> None:
    if state.active == seat and type(move) is Done:
        rounds.end_turn(state, seat, play)
    elif state.phase == "bidding" and isinstance(move, Bid):
        rounds.bid(state, seat, move.amount, play)
    elif state.active == seat and isinstance(move, Order):
        rounds.play_in_turn(state, seat, move, play)
    elif state.phase == "buying" and isinstance(move, DraftChange):
        buying.change_draft(state, seat, move, play)
    elif state.phase == "buying" and isinstance(move, Ready):
        buying.lock(state, seat, play)
    else:
        raise Refusal(wrong_moment(state, seat, move))
    state.news = [harm for harm in state.news if harm.seat != seat]


def play_default(state: State, prompt: Prompt, play: Play) -> None:
    seat = prompt.seat
    if state.phase == "buying":
        buying.lock_by_default(state, seat, play)
    elif state.phase == "bidding":
        play.tell(seat, "Time is up, so you bid 0.")
        rounds.seal_bid(state, seat, 0, play)
    else:
        play.tell(seat, "Time is up, so your turn is over.")
        rounds.end_turn(state, seat, play, timed_out=True)
