"""The trading phase: offers, consent and payment."""

from collections.abc import Mapping, Sequence

from gm_bot.api import Offer, Play, Refusal, listed, who
from gm_bot.games.cities.rules.numbers import OFFERS_PER_ROUND, TRADE_GOLD
from gm_bot.games.cities.rules.routes import Route, offers_left, open_offers_by_partner, routes_to_offer, unused_routes
from gm_bot.games.cities.state import ClosedOffer, Deal, State
from gm_bot.games.cities.text.names import gains_and_totals, names, offer_terms, quoted
from gm_bot.games.cities.text.prompts import trading_advice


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
        raise _refusal(state, seat, 'Name each intermediary once after "via", and neither of the two traders.')
    rest = TRADE_GOLD - keep - sum(fees.values())
    if min(keep, rest, *fees.values()) < 0:
        raise _refusal(state, seat, f"A trade makes only {TRADE_GOLD} gold for both traders and any fees.")
    route = _route(state, seat, partner, source, to if isinstance(to, str) else None, fees)
    shares = {seat: keep, partner: rest} | {other: fees[other] for other in route.via}
    deal = Deal(cities=(route.source, route.target), shares=shares, partner=partner, via=route.via)
    play.announce(offer_terms(state.offers.propose(seat, [partner, *route.via], deal)))


def offer_to_answer(state: State, seat: int, number: int | None) -> Offer[Deal]:
    if not state.offers.awaiting(seat):
        raise _refusal(state, seat, "No offer awaits your answer.")
    if number is not None and all(offer.number != number for offer in state.offers.awaiting(seat)):
        raise _refusal(state, seat, f"Offer {number} is not yours to answer now.")
    return state.offers.to_answer(seat, None if number is None else str(number), lambda offer: str(offer.number))


def accept(state: State, seat: int, offer: Offer[Deal], play: Play) -> None:
    if not offer.accept(seat):
        play.announce(f"{who(seat)} accepts offer {offer.number}, which still needs {names(offer.awaited)}.")
        return
    deal = offer.terms
    for earner, share in deal.shares.items():
        state.gold[earner] += share
        for other in deal.shares.keys() - {earner}:
            state.trade_income[earner][other] += share
    state.used_cities += deal.cities
    _close(state, offer)
    play.announce(f"{who(seat)} accepts offer {offer.number}: {gains_and_totals(state, deal.shares)}.")
    competing = [other for other in state.offers.open if set(other.terms.cities) & set(deal.cities)]
    _lapse(state, competing, ": a city trades only once a round", play)


def reject(state: State, seat: int, offer: Offer[Deal], play: Play) -> None:
    _close(state, offer, rejected_by=seat)
    play.announce(f"{who(seat)} rejects offer {offer.number}.")


def stop_offering(state: State, seat: int) -> None:
    if seat in state.done_trading:
        raise _refusal(state, seat, "You are already done trading this round.")
    state.done_trading.append(seat)


def drop_offers_naming(state: State, seat: int, play: Play) -> None:
    _lapse(state, [offer for offer in state.offers.open if offer.involves(seat)], "", play)


def end_phase(state: State, play: Play) -> None:
    _lapse(state, list(state.offers.open), "", play)
    state.closed_offers, state.used_cities, state.done_trading = [], [], []


def _partner(state: State, seat: int, to: int | str) -> int:
    partner = state.cities.get(to) if isinstance(to, str) else to
    if partner is None:
        raise _refusal(state, seat, f"There is no city on {to}.")
    if partner == seat:
        raise _refusal(state, seat, "You cannot trade with yourself: name a rival, or a rival's city.")
    if partner not in state.playing:
        raise _refusal(state, seat, "That player is not in the game.")
    return partner


def _require_free_to_offer(state: State, seat: int, partner: int) -> None:
    if seat in state.done_trading:
        raise _refusal(state, seat, "You are done trading, so you can only answer offers this round.")
    if not offers_left(state, seat):
        raise _refusal(state, seat, f"You have made all {OFFERS_PER_ROUND} of your offers this round.")
    if number := open_offers_by_partner(state, seat).get(partner):
        raise _refusal(state, seat, f"Your offer {number} to {who(partner)} is still open, and cannot be changed.")


def _route(
    state: State, seat: int, partner: int, source: str | None, target: str | None, fees: Mapping[int, int]
) -> Route:
    """The first route that fits all that the offer names."""
    if source and state.cities.get(source) != seat:
        raise _refusal(state, seat, f"You have no city on {source}.")
    for city in (source, target):
        if city in state.used_cities:
            raise _refusal(state, seat, f"The city on {city} has already traded this round.")
    routes = [
        route
        for route in unused_routes(state, seat)
        if route.partner == partner and source in (None, route.source) and target in (None, route.target)
    ]
    if not routes:
        ends = source or "a city of yours", target or f"a city of {who(partner)}'s"
        yet = " among those yet to trade this round" if state.used_cities else ""
        raise _refusal(state, seat, f"No route joins {ends[0]} to {ends[1]}{yet}.")
    for route in routes:
        if set(route.via) == set(fees):
            return route
    route = min(routes, key=lambda route: len(set(route.via) ^ set(fees)))
    if missing := [other for other in route.via if other not in fees]:
        cause = f"The route runs through a city of {names(missing)}, whose consent it needs."
    else:
        cause = f"The route does not need {names(other for other in fees if other not in route.via)}."
    raise Refusal(f"{cause} Try {quoted(route.example(name_cities=bool(source or target)))}.")


def _close(state: State, offer: Offer[Deal], rejected_by: int | None = None) -> None:
    state.offers.close(offer)
    closed = ClosedOffer(proposer=offer.proposer, parties=tuple(offer.parties), rejected_by=rejected_by)
    state.closed_offers.append(closed)


def _lapse(state: State, offers: Sequence[Offer[Deal]], reason: str, play: Play) -> None:
    for offer in offers:
        _close(state, offer)
    numbers = listed(str(offer.number) for offer in offers)
    if offers:
        play.announce(f"Offers {numbers} lapse{reason}." if len(offers) > 1 else f"Offer {numbers} lapses{reason}.")


def _refusal(state: State, seat: int, cause: str) -> Refusal:
    return Refusal(f"{cause} {trading_advice(state, seat)}")
