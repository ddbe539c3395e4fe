"""The course of a round: sealed bids, alternating turns, and the close."""

from gm_bot.api import Play, Refusal, who
from gm_bot.games.titanomachia.commands.moves import Order
from gm_bot.games.titanomachia.rules import ending
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS
from gm_bot.games.titanomachia.rules.orders import play_order
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.text.announcements import order_text
from gm_bot.games.titanomachia.text.names import ap_left, by_seat


def open_round(state: State, play: Play) -> None:
    state.round += 1
    state.phase, state.active = "bidding", None
    state.turn, state.actions, state.after_pass = 0, 0, False
    play.announce(f"Round {state.round} of {state.options.rounds}: sealed bids for the first turn.")
    for seat in SEATS:
        if state.reserves[seat] == 0:
            state.bids[seat] = 0
            play.announce(f"{who(seat)} has no Reserve and bids 0.")
    if len(state.bids) == len(SEATS):
        _settle_bids(state, play)


def bid(state: State, seat: int, amount: int, play: Play) -> None:
    if not 0 <= amount <= state.reserves[seat]:
        raise Refusal(f'You can bid from 0 to your Reserve of {state.reserves[seat]}, as in "bid 0".')
    if rival_of(seat) not in state.bids:  # otherwise the announcement of both bids is the receipt
        play.tell(seat, f"You bid {amount}.")
        play.hint(seat, f"You may change it until {who(rival_of(seat))} has bid.")
    seal_bid(state, seat, amount, play)


def seal_bid(state: State, seat: int, amount: int, play: Play) -> None:
    """The channel hears the same of a bid made by default, and nothing of a changed one."""
    changed = seat in state.bids
    state.bids[seat] = amount
    if len(state.bids) == len(SEATS):
        _settle_bids(state, play)
    elif not changed:
        play.announce(f"{who(seat)} has bid.")


def _settle_bids(state: State, play: Play) -> None:
    bids, state.bids = [state.bids[seat] for seat in SEATS], {}
    if bids[0] != bids[1]:
        first, how = bids.index(max(bids)), ""
    elif state.went_first is None:
        first, how = play.dice("toss").choice(SEATS), " on a coin toss"
    else:
        first, how = rival_of(state.went_first), " on the tie"
    state.reserves[first] -= bids[first]
    state.reserves[rival_of(first)] += bids[first]
    for seat in SEATS:
        play.reveal(f"bid/{seat}")
    paid = f" and pays {bids[first]} (Reserve {by_seat(state.reserves)})" if bids[first] else ""
    play.announce(f"Round {state.round} bids: {by_seat(bids)}. {who(first)} goes first{how}{paid}.")
    state.phase, state.went_first = "acting", first
    _begin_turn(state, first)


def play_in_turn(state: State, seat: int, order: Order, play: Play) -> None:
    outcome = play_order(state.field, seat, order)
    state.actions += 1
    play.announce(order_text(outcome))
    if verdict := ending.verdict_on_crews(state.field):
        ending.finish(state, verdict, play)
        return
    play.announce(ap_left(outcome.titan))
    if state.field.action_points(seat) == 0:
        _next_turn(state, seat, play)


def end_turn(state: State, seat: int, play: Play, timed_out: bool = False) -> None:
    late = " runs out of time and" if timed_out else ""
    play.announce(f"{who(seat)}{late} {'ends the turn' if state.actions else 'passes'}.")
    _next_turn(state, seat, play)


def _next_turn(state: State, seat: int, play: Play) -> None:
    """End the seat's turn. Two passes in succession close the round, and being skipped for want of AP is one."""
    field, rival = state.field, rival_of(seat)
    field.blasts = [blast for blast in field.blasts if blast.seat == seat]
    passed = state.actions == 0
    if passed and state.after_pass:
        _close_round(state, play)
    elif field.action_points(rival):
        state.after_pass = passed
        play.announce(f"{who(rival)}'s turn.")
        _begin_turn(state, rival)
    elif passed or not field.action_points(seat):
        _close_round(state, play)
    else:
        state.after_pass = True
        play.announce(f"{who(rival)} has no AP and is skipped: {who(seat)}'s turn again.")
        _begin_turn(state, seat)


def _begin_turn(state: State, seat: int) -> None:
    state.active, state.actions = seat, 0
    state.turn += 1


def _close_round(state: State, play: Play) -> None:
    field = state.field
    play.announce(f"Round {state.round} closes.")
    for titan in field.titans:
        titan.moves_made, titan.fired = 0, ()
        if crew := titan.crew:
            titan.ap = min(crew.skill, titan.ap + crew.stamina)
    for seat, square in ending.achieve_objectives(field):
        play.announce(f"{who(seat)} achieves {square} for {OBJECTIVE_POINTS} points.")
    if verdict := ending.verdict_at_close(field, state.reserves, state.round == state.options.rounds):
        ending.finish(state, verdict, play)
        return
    if any(scores := [field.score(seat) for seat in SEATS]):
        play.announce(f"Score: {by_seat(scores)}.")
    open_round(state, play)
