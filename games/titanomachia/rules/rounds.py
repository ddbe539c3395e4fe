"""The course of a round: sealed bids, alternating turns, and the close."""

from gm_bot.api import Play, Refusal, who
from gm_bot.games.titanomachia.commands.moves import Order
from gm_bot.games.titanomachia.rules import ending
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS
from gm_bot.games.titanomachia.rules.damage import summed
from gm_bot.games.titanomachia.rules.firing import Fired, ready_guns
from gm_bot.games.titanomachia.rules.forecast import shots
from gm_bot.games.titanomachia.rules.movement import Moved
from gm_bot.games.titanomachia.rules.orders import play_order
from gm_bot.games.titanomachia.rules.turns import Turn, next_turn
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.text.announcements import order_text
from gm_bot.games.titanomachia.text.board import board_lines
from gm_bot.games.titanomachia.text.names import by_seat, round_name

_BLOWS_KEPT = 3
_EARLIER_BIDS_KEPT = 3


def open_round(state: State, play: Play) -> None:
    state.round += 1
    state.phase, state.active = "bidding", None
    state.turn, state.actions, state.after_pass, state.passes = 0, 0, False, (0, 0)
    play.announce(f"{round_name(state.round, state.options)}: sealed bids.")
    for seat in SEATS:
        if not (state.reserves[seat] and state.field.crewed(seat)):
            state.bids[seat] = 0
            play.announce(f"{who(seat)} has no {'Crew' if state.reserves[seat] else 'Reserve'} and bids 0.")
    if len(state.bids) == len(SEATS):
        _settle_bids(state, play)


def bid(state: State, seat: int, amount: int, play: Play) -> None:
    if not 0 <= amount <= state.reserves[seat]:
        raise Refusal(f"You can bid from 0 to your Reserve of {state.reserves[seat]}.")
    if play.is_heard and rival_of(seat) not in state.bids:  # otherwise the announcement of both is the receipt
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
    if play.is_heard:
        paid = f" and pays {bids[first]}" if bids[first] else ""
        play.announce(f"Bids: {by_seat(bids)}. {who(first)} goes first{how}{paid}.")
    if state.last_bids:
        state.earlier_bids = (*state.earlier_bids, state.last_bids)[-_EARLIER_BIDS_KEPT:]
    state.phase, state.went_first, state.last_bids = "acting", first, tuple(bids)
    turn = Turn(first, after_pass=False, passes=(0, 0))
    if state.field.action_points(first):
        _begin_turn(state, turn, play)
    else:
        _hand_over(state, next_turn(turn, True, state.field, state.options), first, play)


def play_in_turn(state: State, seat: int, order: Order, play: Play) -> None:
    outcome = play_order(state.field, seat, order, state.options)
    state.actions += 1
    state.last_order_round = state.round
    if play.is_heard:
        if isinstance(outcome, Moved | Fired):
            _remember(state, seat, outcome)
        play.announce(order_text(outcome))
    is_harmful = isinstance(outcome, (Moved, Fired)) and outcome.hits
    if is_harmful and (verdict := ending.verdict_on_crews(state.field, state.options)):
        ending.finish(state, verdict, play)
    elif state.field.action_points(seat) == 0:
        _finish_turn(state, seat, play)


def _remember(state: State, seat: int, outcome: Moved | Fired) -> None:
    """Keep what the rival must be told, and enough of the shot to explain it."""
    state.news = summed((hit for hit in outcome.hits if hit.harm.seat == rival_of(seat)), state.news)
    telling = [blow for blow in outcome.blows if state.field.stack_on(blow.square)] or outcome.blows[:1]
    firers = {blow.seat for blow in telling}
    state.blows = [blow for blow in state.blows if blow.seat not in firers] + telling[:_BLOWS_KEPT]


def end_turn(state: State, seat: int, play: Play, timed_out: bool = False) -> None:
    if play.is_heard:
        play.announce(f"{who(seat)}{' runs out of time and' * timed_out} {_stopping(state, seat)}.")
    _finish_turn(state, seat, play)


def _stopping(state: State, seat: int) -> str:
    field = state.field
    loaded = ((titan, gun) for titan in field.crewed(seat) for gun in ready_guns(titan))
    had_shot = any(shot.wounds > 0 for titan, gun in loaded for shot in shots(field, titan, gun))
    unused = f"{field.action_points(seat)} AP{' and a shot' if had_shot else ''} unused"
    return f"{'ends the turn' if state.actions else 'passes'} with {unused}"


def _finish_turn(state: State, seat: int, play: Play) -> None:
    field = state.field
    # A rival with no Crew will never play the turn that clears the seat's own blasts.
    field.blasts = [blast for blast in field.blasts if blast.seat == seat and field.crewed(rival_of(seat))]
    turn = Turn(seat, state.after_pass, state.passes)
    _hand_over(state, next_turn(turn, state.actions == 0, field, state.options), seat, play)


def _hand_over(state: State, turn: Turn | None, last: int, play: Play) -> None:
    if turn is None:
        _close_round(state, play)
        return
    if play.is_heard:
        skipped = f"{who(rival_of(last))} has no AP and is skipped."
        play.announce(skipped if turn.seat == last else f"{who(turn.seat)}'s turn.")
    _begin_turn(state, turn, play)


def _begin_turn(state: State, turn: Turn, play: Play) -> None:
    state.active, state.after_pass, state.passes = turn
    state.actions = 0
    state.turn += 1
    # Nobody can pick a first square without having seen the board.
    if state.round == 1 and state.turn <= len(SEATS) and play.is_heard:
        play.show(turn.seat, board_lines(state.field, turn.seat))


def _close_round(state: State, play: Play) -> None:
    field = state.field
    play.announce(f"Round {state.round} closes.")
    for titan in field.titans:
        titan.moves_made, titan.side_moves, titan.fired = 0, (), ()
        if crew := titan.crew:
            titan.ap = min(crew.skill, titan.ap + crew.stamina)
    for seat, square in ending.achieve_objectives(field):
        play.announce(f"{who(seat)} achieves {square} for {OBJECTIVE_POINTS} points.")
    limit = ending.time_limit(state.options, state.round, state.last_order_round)
    if verdict := ending.verdict_at_close(field, state.reserves, limit):
        ending.finish(state, verdict, play)
        return
    if play.is_heard and any(scores := [field.score(seat) for seat in SEATS]):
        play.announce(f"Score: {by_seat(scores)}.")
    open_round(state, play)
