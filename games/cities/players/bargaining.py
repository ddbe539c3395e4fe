"""How the computer trades. Three gold do not split evenly, so it takes turns at having the larger share."""

from collections.abc import Mapping

from gm_bot.games.cities import trading, victory
from gm_bot.games.cities.routes import Route
from gm_bot.games.cities.state import TRADE_GOLD, State

_CREDIT = 1  # how far any one player may get ahead of us, over all our trades together
_HOME_STRAIGHT = 75  # gold from which a richer rival is no longer helped along


def is_welcome(state: State, seat: int, shares: Mapping[int, int]) -> bool:
    if not shares[seat]:
        return False
    before = victory.purses(state)
    after = {player: gold + shares.get(player, 0) for player, gold in before.items()}
    winners, winners_without = victory.winners(state, after), victory.winners(state, before)
    if winners_without == [seat]:
        return shares[seat] == max(shares.values())
    if winners and winners != winners_without:
        return seat in winners
    return all(_is_fair(state, seat, other, shares) for other in shares if other != seat)


def best_offer(state: State, seat: int) -> str | None:
    """An offer that we would accept from either side. Whoever has turned us down this round is left in peace."""
    unwilling = {offer.rejected_by for offer in state.closed_offers if offer.proposer == seat}
    promised = {city for offer in state.offers.open for city in offer.terms.cities}

    def drawbacks(route: Route) -> tuple[bool, int, int]:
        return route.source in promised or route.target in promised, len(route.via), state.gold[route.partner]

    tried = set()
    for route in sorted(trading.routes_to_offer(state, seat), key=drawbacks):
        parties = (route.partner, *route.via)
        if parties in tried or unwilling.intersection(parties) or len(parties) >= TRADE_GOLD:
            continue
        tried.add(parties)
        fees = dict.fromkeys(route.via, 1)
        pot = TRADE_GOLD - len(fees)
        for keep in range(pot - 1, 0, -1):
            shares = {seat: keep, route.partner: pot - keep} | fees
            if all(is_welcome(state, party, shares) for party in shares):
                return route.command(keep, fees)
    return None


def _is_fair(state: State, seat: int, other: int, shares: Mapping[int, int]) -> bool:
    edge = shares[other] - shares[seat]
    if state.gold[other] >= max(_HOME_STRAIGHT, state.gold[seat]) and edge >= 0:
        return False
    lead = state.trade_income[other][seat] - state.trade_income[seat][other]
    return edge <= 0 or lead + edge <= _CREDIT
