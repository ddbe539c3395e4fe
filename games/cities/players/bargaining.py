"""How the computer trades. Three gold do not split evenly, so it takes turns at having the larger share."""

from collections.abc import Mapping

from gm_bot.games.cities.rules import ending
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.rules.routes import routes_to_offer
from gm_bot.games.cities.view import View

_MOST_LEAD = 1  # how far any one rival may get ahead of us, over all our trades together
_NEAR_WINNING = 75  # gold from which a richer rival is not helped


def would_accept(view: View, seat: int, shares: Mapping[int, int]) -> bool:
    if shares[seat] <= 0:
        return False
    before = ending.gold_by_seat(view)
    after = {party: gold + shares.get(party, 0) for party, gold in before.items()}
    winners, winners_without = ending.winners(view, after), ending.winners(view, before)
    if winners_without == [seat]:
        return shares[seat] == max(shares.values())
    if winners and winners != winners_without:
        return seat in winners
    return all(_is_fair(view, seat, rival, shares) for rival in shares if rival != seat)


def best_offer(view: View, seat: int) -> str | None:
    """An offer that we would accept from either side. Whoever has turned us down this round is not asked again."""
    unwilling = {offer.rejected_by for offer in view.closed_offers if offer.proposer == seat}
    # Trading a city that an open offer names would make that offer lapse while a person is still reading it.
    promised = {city for offer in view.offers.open for city in offer.terms.cities}
    routes = [route for route in routes_to_offer(view, seat) if promised.isdisjoint((route.source, route.target))]
    tried = set()
    for route in sorted(routes, key=lambda route: (len(route.via), view.gold[route.partner])):
        parties = (route.partner, *route.via)
        if parties in tried or unwilling.intersection(parties) or len(parties) >= TRADE_GOLD:
            continue
        tried.add(parties)
        fees = dict.fromkeys(route.via, 1)
        pot = TRADE_GOLD - len(fees)
        for keep in range(pot - 1, 0, -1):
            shares = {seat: keep, route.partner: pot - keep} | fees
            if all(would_accept(view, party, shares) for party in shares):
                return route.command(keep, fees)
    return None


def _is_fair(view: View, seat: int, rival: int, shares: Mapping[int, int]) -> bool:
    extra = shares[rival] - shares[seat]
    if view.gold[rival] >= max(_NEAR_WINNING, view.gold[seat]) and extra >= 0:
        return False
    lead = view.trade_income[rival][seat] - view.trade_income[seat][rival]
    return extra <= 0 or lead + extra <= _MOST_LEAD
