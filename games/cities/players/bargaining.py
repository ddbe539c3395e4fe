"""Rules of thumb for trading. Three gold do not split evenly, so partners take turns at having the larger share."""

from collections.abc import Iterator, Mapping

from gm_bot.games.cities.rules import ending
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.rules.routes import Route, forfeited, routes_to_offer
from gm_bot.games.cities.state import Deal, State

Shares = Mapping[int, int]
Proposal = tuple[Route, int]
"""A route, and what the proposer keeps."""

_MOST_LEAD = 1  # how far any one rival may get ahead of us, over all our trades together
_NEAR_WINNING = 75  # gold from which a richer rival is not helped
_LONGEST_WAIT = 4  # rounds between offers to someone who keeps rejecting them


def accepts(state: State, seat: int, deal: Deal) -> bool:
    """A larger share that would be forfeited is always worth taking."""
    return bool(forfeited(state, deal.shares, deal.partner)) or is_fair(state, seat, deal.shares)


def is_fair(state: State, seat: int, shares: Shares) -> bool:
    """It pays, leaves no rival far ahead in trades, and does not help a leader who is close to winning."""
    if shares[seat] <= 0:
        return False
    before = ending.gold_by_seat(state)
    winners = ending.winners(state, {party: gold + shares.get(party, 0) for party, gold in before.items()})
    if (winners_without := ending.winners(state, before)) == [seat]:
        return shares[seat] == max(shares.values())
    if winners and winners != winners_without:
        return seat in winners
    leaders = (rival for rival in shares if rival != seat and before[rival] >= max(_NEAR_WINNING, before[seat]))
    return takes_turns(state, seat, shares) and all(shares[leader] < shares[seat] for leader in leaders)


def takes_turns(state: State, seat: int, shares: Shares) -> bool:
    return all(
        state.trade_income[rival][seat] - state.trade_income[seat][rival] + share - shares[seat] <= _MOST_LEAD
        for rival, share in shares.items()
        if share > shares[seat]
    )


def best_offer(state: State, seat: int) -> Proposal | None:
    """Someone who has refused the smaller share is tried with the larger, if we can afford that."""
    fallback = None
    for route, keep in welcome_offers(state, seat):
        shares = route.shares(seat, keep)
        if is_fair(state, seat, shares):
            if not any(state.rejections_of(seat, party) and share < keep for party, share in shares.items()):
                return route, keep
            fallback = fallback or (route, keep)
    return fallback


def welcome_offers(state: State, seat: int) -> Iterator[Proposal]:
    """Those that are fair to the others: direct ones first, then those to poorer rivals, then those that keep more."""
    # Trading a city that an open offer names would make that offer lapse while a person is still reading it.
    promised = {city for offer in state.offers.open for city in offer.terms.cities}
    routes: dict[tuple[int, ...], Route] = {}
    for route in routes_to_offer(state, seat):
        if route.source not in promised and route.target not in promised:
            routes.setdefault((route.partner, *route.via), route)
    for others, route in sorted(routes.items(), key=lambda each: (len(each[0]), state.gold[each[0][0]])):
        is_unwanted = any(_is_left_alone(state, seat, party) for party in others)
        for keep in range(TRADE_GOLD - len(others), 0, -1):
            shares = route.shares(seat, keep)
            if forfeited(state, shares, route.partner) or (
                not is_unwanted and all(is_fair(state, party, shares) for party in others)
            ):
                yield route, keep


def _is_left_alone(state: State, seat: int, rival: int) -> bool:
    """Each rejection in a row adds a round to the wait before the next offer."""
    rejections = state.rejections_of(seat, rival)
    return rejections is not None and state.round < rejections.round + min(rejections.count, _LONGEST_WAIT)
