"""Takeovers: asking for a rival's start-up. House rules add named prices, counter-offers, swaps and more."""

from gm_bot.api import Play, Refusal, counted, who
from gm_bot.games.startups.commands.deals import Accept, Buyout, Counter, Reject, Swap, Takeover
from gm_bot.games.startups.rules.board import LEAST_OFFER, MOST_COUNTERS, STARTUPS, Startup, startup_on
from gm_bot.games.startups.rules.buying import change_owner
from gm_bot.games.startups.rules.payments import pay
from gm_bot.games.startups.state import Deal, Rejection, Request, Sale, State
from gm_bot.games.startups.text.names import balances, payment_in, pounds, terms_for
from gm_bot.games.startups.text.prompts import refusal

_HOUSE = "start a game with variant=house"


def ask_for(state: State, seat: int, move: Takeover, play: Play) -> None:
    startup = _rivals_startup(state, seat, move.square)
    deal = state.deal_for(seat, move.square, startup.takeover_price if move.price is None else move.price)
    if not state.allows_deals and deal.price != startup.takeover_price:
        fixed = f"{startup.name} takes {pounds(startup.takeover_price)}"
        raise Refusal(f"Prices are fixed in this game: {fixed}. To name your own, {_HOUSE}.")
    if move.owner not in (None, deal.seller):
        raise refusal(state, seat, f"{startup.name} belongs to {who(deal.seller)}.")
    _propose(state, seat, deal, play)


def offer_swap(state: State, seat: int, move: Swap, play: Play) -> None:
    """The start-ups may be named in either order."""
    first, second, cash = move.first, move.second, move.cash
    if not state.allows_deals:
        raise refusal(state, seat, f"This game has no swaps. For those, {_HOUSE}.")
    if state.owners[first] != seat:
        first, second, cash = second, first, -cash
    if state.owners[first] != seat:
        raise refusal(state, seat, "One of the two start-ups must be yours.")
    _require_unlocked(state, seat, STARTUPS[first])
    _rivals_startup(state, seat, second)
    _propose(state, seat, state.deal_for(seat, second, cash, first), play)


def counter(state: State, seat: int, move: Counter, play: Play) -> None:
    if not state.allows_deals:
        raise refusal(state, seat, f"This game has no counter-offers. For those, {_HOUSE}.")
    if not (deal := state.deal) or seat != state.awaited:
        raise refusal(state, seat, "You have no offer to counter.")
    _propose(state, seat, deal.at(move.price), play)


def buy_out(state: State, seat: int, move: Buyout, play: Play) -> None:
    square, startup = move.square, _rivals_startup(state, seat, move.square)
    ask = [f"takeover {startup.key}"] if square in state.takeover_targets(seat) else []
    if not state.buyout_premium:
        raise Refusal(f"This game has no forced sales. For those, {_HOUSE}.", cures=ask)
    if not state.completes_field(seat, square):
        raise Refusal(f"To buy out {startup.name} you must own all the rest of {startup.field}.", cures=ask)
    deal = state.deal_for(seat, square, state.buyout_price(square))
    if cause := _why_not_now(state, seat) or _why_unpayable(state, seat, deal):
        raise refusal(state, seat, cause)
    pay(state, play, "buyout", seat, deal.seller, deal.price, square)
    price = f"{pounds(deal.price)} {balances(state, seat, deal.seller)}"
    play.announce(f"{who(seat)} buys out {who(deal.seller)}'s {startup.name} for {price}.")
    change_owner(state, startup, seat, play)


def accept(state: State, seat: int, move: Accept, play: Play) -> None:
    request, deal = _asked_of(state, seat)
    state.requests.close(request)
    buyer, seller, startup = deal.buyer, deal.seller, STARTUPS[deal.square]
    if deal.price:
        pay(state, play, "deal" if state.allows_deals else "takeover", buyer, seller, deal.price, deal.square)
    paid = f"{payment_in(deal)} {balances(state, buyer, seller)}"
    play.announce(f"{who(seller)} sells {startup.name} to {who(buyer)} for {paid}.")
    if deal.swap is not None:
        state.owners[deal.swap] = None  # so that a swap within one field never seems to complete it
    change_owner(state, startup, buyer, play)
    if deal.swap is not None:
        change_owner(state, STARTUPS[deal.swap], seller, play)


def reject(state: State, seat: int, move: Reject, play: Play) -> None:
    request, deal = _asked_of(state, seat)
    kept = deal.gained_by(request.proposer)
    play.announce(f"{who(seat)} " + ("will not pay that." if kept is None else f"keeps {STARTUPS[kept].name}."))
    _turn_down(state, request, deal, play)


def drop_lapsed_request(state: State, play: Play) -> None:
    """A hire can lock a field that the request concerns, or leave the buyer short."""
    if not (request := state.request) or not (deal := state.deal):
        return
    name = STARTUPS[deal.square].name
    if any(state.is_locked(STARTUPS[square].field) for square in deal.squares):
        play.announce(f"{who(deal.buyer)}'s request for {name} lapses.")
        state.requests.close(request)
    elif state.cash[deal.buyer] < deal.price:
        play.announce(f"{who(deal.buyer)} can no longer pay for {name}, so the request lapses.")
        state.requests.close(request)


def _propose(state: State, seat: int, deal: Deal, play: Play) -> None:
    """Terms from the seat that is being asked are a counter-offer. Any others are a new request."""
    request, wanted, other = state.request, deal.gained_by(seat), deal.other(seat)
    is_counter = state.allows_deals and seat == state.awaited and request is not None
    cause = _why_no_counter(state, other) if is_counter else _why_no_request(state, seat, wanted)
    if cause := cause or _why_unpayable(state, seat, deal):
        raise refusal(state, seat, cause)
    if request and (countered := state.deal):
        _turn_down(state, request, countered, play)
        play.announce(f"{who(seat)} counters, and would {terms_for(deal, seat)}.")
    elif wanted is not None:
        if seat == state.mover:
            state.asked_for.append(wanted)
        else:
            state.asked_out_of_turn.append((seat, wanted))
        play.announce(f"{who(seat)} asks {who(other)} to {terms_for(deal, other)}.")
    price = deal.price if state.allows_deals else None
    counters = request.terms.counters + 1 if request else 0
    state.requests.propose(seat, [other], Sale(square=deal.square, price=price, swap=deal.swap, counters=counters))


def _turn_down(state: State, request: Request, deal: Deal, play: Play) -> None:
    if penalty := state.penalty(deal):
        pay(state, play, "penalty", deal.seller, deal.buyer, penalty, deal.square)
        paid = f"{pounds(penalty)} {balances(state, deal.seller, deal.buyer)}"
        play.announce(f"For refusing the bid, {who(deal.seller)} pays {who(deal.buyer)} {paid}.")
    state.requests.close(request)
    asker, square = request.proposer, deal.gained_by(request.proposer)
    if square is None or request.terms.counters:
        return
    if past := state.rejection(asker, square):
        state.rejections.remove(past)
    times = past.times + 1 if past else 1
    state.rejections.append(Rejection(buyer=asker, square=square, times=times, round=state.round))


def _rivals_startup(state: State, seat: int, square: int) -> Startup:
    startup = startup_on(square)
    if state.owners[square] is None:
        raise refusal(state, seat, f"{startup.name} has no owner: stop on it to buy it.")
    if state.owners[square] == seat:
        raise refusal(state, seat, f"{startup.name} is already yours.")
    _require_unlocked(state, seat, startup)
    return startup


def _require_unlocked(state: State, seat: int, startup: Startup) -> None:
    if state.is_locked(startup.field):
        raise refusal(state, seat, f"{startup.name} can never be sold, because the {startup.field} field has staff.")


def _why_not_now(state: State, seat: int) -> str | None:
    if state.is_time_to_ask(seat):
        return None
    if seat != state.mover and not state.takeovers_anytime:
        return "Ask for a takeover on your own turn, before you roll."
    if state.request:
        return "There can be only one request at a time."
    return "A takeover must wait until you have answered the offer to buy."


def _why_no_request(state: State, seat: int, square: int | None) -> str | None:
    if cause := _why_not_now(state, seat):
        return cause
    if square is not None and square in state.requested_by(seat):
        return f"You have already asked for {STARTUPS[square].name} this turn."
    if not state.has_requests_left(seat):
        return f"You may make only {counted(state.most_requests, 'request')} a turn."
    return None


def _why_no_counter(state: State, other: int) -> str | None:
    if state.request and other != state.request.proposer:
        return f"A counter-offer must go to {who(state.request.proposer)}."
    return None if state.may_counter else f"A request allows only {counted(MOST_COUNTERS, 'counter-offer')}."


def _why_unpayable(state: State, seat: int, deal: Deal) -> str | None:
    if deal.swap is None and deal.price < LEAST_OFFER:
        return f"A price must be at least {pounds(LEAST_OFFER)}."
    if deal.price <= (cash := state.spendable(deal.buyer)):
        return None
    has = "you have" if deal.buyer == seat else f"{who(deal.buyer)} has"
    return f"{STARTUPS[deal.square].name} would cost {pounds(deal.price)}, and {has} {pounds(cash)}."


def _asked_of(state: State, seat: int) -> tuple[Request, Deal]:
    if not state.request or not state.deal or seat != state.awaited:
        raise refusal(state, seat, "Nobody is asking you to sell.")
    return state.request, state.deal
