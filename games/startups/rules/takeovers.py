"""Takeovers: a rival's start-up, at a fixed price, with their consent."""

from gm_bot.api import Offer, Play, Refusal, counted, who
from gm_bot.games.startups.rules.board import STARTUPS, Startup, startup_on
from gm_bot.games.startups.rules.buying import change_owner
from gm_bot.games.startups.rules.payments import pay
from gm_bot.games.startups.state import Payment, Rejection, Sale, State
from gm_bot.games.startups.text.names import balances, pounds
from gm_bot.games.startups.text.prompts import next_step


def ask_for(state: State, seat: int, square: int, play: Play) -> None:
    startup = startup_on(square)
    owner = state.owners[square]
    if owner is None:
        raise Refusal(f"{startup.name} has no owner: stop on it to buy it. {next_step(state, seat)}")
    if cause := _why_forbidden(state, seat, startup):
        raise Refusal(f"{cause} {next_step(state, seat)}")
    if seat == state.mover:
        state.asked_for.append(square)
    else:
        state.asked_out_of_turn.append((seat, square))
    state.requests.propose(seat, [owner], Sale(square=square))
    play.announce(f"{who(seat)} asks {who(owner)} to sell {startup.name} for {pounds(startup.takeover_price)}.")


def accept(state: State, seat: int, play: Play) -> None:
    request = _close_request(state, seat)
    buyer, startup = request.proposer, STARTUPS[request.terms.square]
    pay(state, Payment("takeover", buyer, seat, startup.takeover_price, startup.square))
    price = pounds(startup.takeover_price)
    play.announce(f"{who(seat)} sells {startup.name} to {who(buyer)} for {price} {balances(state, buyer, seat)}.")
    change_owner(state, startup, buyer, play)


def reject(state: State, seat: int, play: Play) -> None:
    request = _close_request(state, seat)
    buyer, square = request.proposer, request.terms.square
    if past := state.rejection(buyer, square):
        state.rejections.remove(past)
    times = past.times + 1 if past else 1
    state.rejections.append(Rejection(buyer=buyer, square=square, times=times, round=state.round))
    play.announce(f"{who(seat)} keeps {STARTUPS[square].name}.")


def drop_lapsed_request(state: State, play: Play) -> None:
    """A hire can lock the field that was asked for, or leave the buyer short."""
    if not (request := state.request):
        return
    buyer, startup = request.proposer, STARTUPS[request.terms.square]
    if state.is_locked(startup.field):
        play.announce(f"{who(buyer)}'s request for {startup.name} lapses.")
        state.requests.close(request)
    elif state.cash[buyer] < startup.takeover_price:
        play.announce(f"{who(buyer)} can no longer pay for {startup.name}, so the request lapses.")
        state.requests.close(request)


def _why_forbidden(state: State, seat: int, startup: Startup) -> str | None:
    """The rule that forbids asking for a start-up that has an owner."""
    if state.owners[startup.square] == seat:
        return f"{startup.name} is already yours."
    if state.is_locked(startup.field):
        return f"{startup.name} can never be sold, because the {startup.field} field has staff."
    if seat != state.mover and not state.takeovers_anytime:
        return "Ask for a takeover on your own turn, before you roll."
    if state.request:
        return "There can be only one request at a time."
    if state.phase == "buy" and not state.takeovers_anytime:
        return "A takeover must wait until you have answered the offer to buy."
    if startup.square in state.requested_by(seat):
        return f"You have already asked for {startup.name} this turn."
    if not state.has_requests_left(seat):
        return f"You may make only {counted(state.most_requests, 'request')} a turn."
    if state.cash[seat] < startup.takeover_price:
        return f"{startup.name} would cost {pounds(startup.takeover_price)}, and you have {pounds(state.cash[seat])}."
    return None


def _close_request(state: State, seat: int) -> Offer[Sale]:
    if not (requests := state.requests.awaiting(seat)):
        raise Refusal(f"Nobody is asking you to sell. {next_step(state, seat)}")
    state.requests.close(requests[0])
    return requests[0]
