"""The trading phase: offers, consent and payment."""

from collections.abc import Mapping, Sequence

from gm_bot.api import Offer, Play, Refusal, listed, who
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.rules.routes import (
    Route,
    forfeited,
    is_asked_to_offer,
    may_put_off,
    offers_left,
    own_offers,
    routes_to_offer,
    unused_routes,
)
from gm_bot.games.cities.state import ClosedOffer, Deal, Rejections, State
from gm_bot.games.cities.text.names import names, offer_terms, totals


def is_over(state: State) -> bool:
    return not state.offers.open and not any(routes_to_offer(state, seat) for seat in state.playing)


def propose(
    state: State, seat: int, to: int | str, keep: int, source: str | None, via: Sequence[tuple[int, int]], play: Play
) -> None:
    """Make an offer to a player, or to the owner of a city. `via` pairs each intermediary with their fee."""
    partner = _partner(state, seat, to)
    _require_free_to_offer(state, seat, partner)
    fees = dict(via)
    if len(fees) < len(via) or fees.keys() & {seat, partner}:
        raise Refusal("Each intermediary is named once, and neither of the two traders is one.")
    shares = {seat: keep, partner: TRADE_GOLD - keep - sum(fees.values())} | dict(sorted(fees.items()))
    _require_payable(state, shares, fees)
    route = _route(state, seat, partner, source, to if isinstance(to, str) else None, fees)
    deal = Deal(cities=(route.source, route.target), shares=shares, partner=partner, via=route.via)
    offer = state.offers.propose(seat, [partner, *route.via], deal)
    if play.is_heard:
        play.announce(offer_terms(offer))


def offer_to_answer(state: State, seat: int, number: int | None) -> Offer[Deal]:
    awaiting = [offer.number for offer in state.offers.awaiting(seat)]
    if awaiting and number not in (None, *awaiting):
        raise Refusal(f"Offer {number} is not yours to answer now.")
    return state.offers.to_answer(seat, None if number is None else str(number), lambda offer: str(offer.number))


def offer_to_withdraw(state: State, seat: int, number: int | None) -> Offer[Deal]:
    if not state.may_withdraw:
        raise Refusal("In this game an offer stands until it is answered (withdraw=no).")
    offers = [offer for offer in own_offers(state, seat) if number in (None, offer.number)]
    if len(offers) > 1:
        raise Refusal("You have several offers open.")
    if not offers:
        raise Refusal(f"Offer {number} is not an open offer of yours." if number else "You have no offer open.")
    return offers[0]


def accept(state: State, seat: int, offer: Offer[Deal], play: Play) -> None:
    if not offer.accept(seat):
        play.announce(f"{who(seat)} accepts offer {offer.number}, which still needs {names(offer.awaited)}.")
        return
    deal = offer.terms
    for earner, share in deal.shares.items():
        state.gold[earner] += share
        for other in deal.shares.keys() - {earner}:
            state.trade_income[earner][other] += share
    state.rejections = [each for each in state.rejections if not {each.proposer, each.seat} <= deal.shares.keys()]
    _close(state, offer)
    if play.is_heard:
        which = f" offer {offer.number}" if state.offers.open else ""
        play.announce(f"{who(seat)} accepts{which}: {totals(state, deal.shares)}.")
    _use_cities(state, deal, play)


def _use_cities(state: State, deal: Deal, play: Play) -> None:
    state.used_cities += deal.cities
    competing = [other for other in state.offers.open if set(other.terms.cities) & set(deal.cities)]
    _lapse(state, competing, ": a city trades only once a round", play)
    unpayable = [other for other in state.offers.open if _short_of_gold(state, other.terms.shares)]
    _lapse(state, unpayable, ": the fee cannot be paid", play)


def reject(state: State, seat: int, offer: Offer[Deal], play: Play) -> None:
    _close(state, offer, rejected_by=seat)
    earlier = state.rejections_of(offer.proposer, seat)
    latest = Rejections(
        proposer=offer.proposer, seat=seat, count=earlier.count + 1 if earlier else 1, round=state.round
    )
    state.rejections = [*(each for each in state.rejections if each is not earlier), latest]
    if not (share := forfeited(state, offer.terms.shares, offer.terms.partner)):
        play.announce(f"{who(seat)} rejects offer {offer.number}.")
        return
    state.gold[offer.proposer] += share
    gets = f"{who(offer.proposer)} gets the {share} instead (has {state.gold[offer.proposer]})"
    play.announce(f"{who(seat)} rejects the larger share in offer {offer.number}, so {gets}.")
    _use_cities(state, offer.terms, play)


def withdraw(state: State, offer: Offer[Deal], play: Play) -> None:
    _close(state, offer)
    play.announce(f"{who(offer.proposer)} withdraws offer {offer.number}.")


def put_off(state: State, seat: int, play: Play) -> None:
    """Computers answer a prompt at once, so they use this to leave people the first chance to trade."""
    if not may_put_off(state, seat):
        raise Refusal("There is nobody to let go first now.")
    state.trading_later.append(seat)
    play.tell(seat, "I will ask you again when the others have made their offers.")


def have_first_offers_ended(state: State) -> bool:
    """Whether it is time to ask those who said `later`."""
    waited_for = state.offers.open or not state.trading_later
    return not waited_for and not any(is_asked_to_offer(state, seat) for seat in state.playing)


def begin_later_offers(state: State) -> None:
    state.trading_later, state.is_later = [], True


def run_out_of_time(state: State, play: Play) -> None:
    """Open offers lapse, and only those who said `later` may make more."""
    _lapse(state, list(state.offers.open), "", play)
    finished = {*state.done_trading, *(seat for seat in state.playing if seat not in state.trading_later)}
    state.done_trading = sorted(finished)


def stop_offering(state: State, seat: int) -> None:
    if seat in state.done_trading:
        raise Refusal("You are already done trading this round.")
    state.done_trading.append(seat)


def drop_offers_naming(state: State, seat: int, play: Play) -> None:
    _lapse(state, [offer for offer in state.offers.open if offer.involves(seat)], "", play)


def end_phase(state: State, play: Play) -> None:
    _lapse(state, list(state.offers.open), "", play)
    state.closed_offers, state.used_cities, state.done_trading = [], [], []
    state.trading_later, state.is_later = [], False


def _partner(state: State, seat: int, to: int | str) -> int:
    partner = state.cities.get(to) if isinstance(to, str) else to
    if partner is None:
        raise Refusal(f"There is no city on {to}.")
    if partner == seat:
        raise Refusal("You cannot trade with yourself: name a rival, or a rival's city.")
    if partner not in state.playing:
        raise Refusal("That player is not in the game.")
    return partner


def _require_free_to_offer(state: State, seat: int, partner: int) -> None:
    if seat in state.done_trading:
        raise Refusal("You are done trading, so you can only answer offers this round.")
    if offers_left(state, seat) == 0:
        raise Refusal(f"You have made all {state.offer_limit} of your offers this round.")
    for offer in own_offers(state, seat):
        if offer.terms.partner == partner:
            cause = f"Your offer {offer.number} to {who(partner)} is still open, and cannot be changed."
            raise Refusal(cause, cures=[f"withdraw {offer.number}"] if state.may_withdraw else ())


def _require_payable(state: State, shares: Mapping[int, int], fees: Mapping[int, int]) -> None:
    if state.fees == "shared" and min(shares.values()) < 0:
        raise Refusal(f"A trade makes only {TRADE_GOLD} gold for both traders and any fees.")
    traders = (share for seat, share in shares.items() if seat not in fees)
    if max(traders) > TRADE_GOLD or any(fee < 0 for fee in fees.values()):
        raise Refusal(f"Your own gold can only pay a fee: neither trader may gain more than {TRADE_GOLD}.")
    for seat in _short_of_gold(state, shares):
        raise Refusal(f"That would cost {who(seat)} {-shares[seat]} gold, and they have {state.gold[seat]}.")


def _short_of_gold(state: State, shares: Mapping[int, int]) -> list[int]:
    return [seat for seat, share in shares.items() if state.gold[seat] + share < 0]


def _route(
    state: State, seat: int, partner: int, source: str | None, target: str | None, fees: Mapping[int, int]
) -> Route:
    """The first route that fits all that the offer names."""
    if source and state.cities.get(source) != seat:
        raise Refusal(f"You have no city on {source}.")
    for city in (source, target):
        if city in state.used_cities:
            raise Refusal(f"The city on {city} has already traded this round.")
    routes = [
        route
        for route in unused_routes(state, seat)
        if route.partner == partner and source in (None, route.source) and target in (None, route.target)
    ]
    if not routes:
        ends = source or "a city of yours", target or f"a city of {who(partner)}'s"
        yet = " among those yet to trade this round" if state.used_cities else ""
        raise Refusal(f"No route joins {ends[0]} to {ends[1]}{yet}.")
    for route in routes:
        if set(route.via) == set(fees):
            return route
    route = min(routes, key=lambda route: len(set(route.via) ^ set(fees)))
    if missing := [other for other in route.via if other not in fees]:
        cause = f"The route runs through a city of {names(missing)}, whose consent it needs."
    else:
        cause = f"The route does not need {names(other for other in fees if other not in route.via)}."
    command = route.command if source or target else route.short_command
    raise Refusal(cause, cures=[command(route.usual_keep)])


def _close(state: State, offer: Offer[Deal], rejected_by: int | None = None) -> None:
    state.offers.close(offer)
    closed = ClosedOffer(proposer=offer.proposer, parties=tuple(offer.parties), rejected_by=rejected_by)
    state.closed_offers.append(closed)


def _lapse(state: State, offers: Sequence[Offer[Deal]], reason: str, play: Play) -> None:
    for offer in offers:
        _close(state, offer)
    if offers:
        numbers = listed(str(offer.number) for offer in offers)
        play.announce(f"Offers {numbers} lapse{reason}." if len(offers) > 1 else f"Offer {numbers} lapses{reason}.")
