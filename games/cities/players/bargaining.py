"""How the computer trades. Three gold do not split evenly, so it takes turns at having the larger share."""

from collections.abc import Callable, Iterator, Mapping

from gm_bot.games.cities.players import race
from gm_bot.games.cities.rules import ending
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.rules.routes import may_put_off, routes_to_offer
from gm_bot.games.cities.view import View

Shares = Mapping[int, int]
Judge = Callable[[View, int, Shares], bool]
"""Whether a seat wants a trade."""

_MOST_LEAD = 1  # how far any one rival may get ahead of us, over all our trades together
_NEAR_WINNING = 75  # gold from which a richer rival is not helped
_REPAID = 0.4  # of a rival's larger share, what we expect back: half would make it even
_LONGEST_WAIT = 4  # rounds between offers to someone who keeps rejecting them


def is_fair(view: View, seat: int, shares: Shares) -> bool:
    """It pays, leaves no rival far ahead in trades, and does not help a leader who is close to winning."""
    if (forced := _forced_answer(view, seat, shares)) is not None:
        return forced
    leaders = (rival for rival in shares if rival != seat and view.gold[rival] >= max(_NEAR_WINNING, view.gold[seat]))
    return _takes_turns(view, seat, shares) and all(shares[leader] < shares[seat] for leader in leaders)


def helps_to_win(view: View, seat: int, shares: Shares) -> bool:
    """Even an equal split shortens the game, which suits the richer player and not the one who earns more."""
    if (forced := _forced_answer(view, seat, shares)) is not None:
        return forced
    if not _takes_turns(view, seat, shares):
        return False
    expected: dict[int, float] = dict(shares)
    for rival, share in shares.items():
        if share > shares[seat] and not view.is_last_round:
            expected[rival] -= _REPAID * (share - shares[seat])
            expected[seat] += _REPAID * (share - shares[seat])
    return race.chance(view, seat, expected) > race.chance(view, seat)


def answer(view: View, seat: int, wants: Judge) -> str:
    offer = view.offers.awaiting(seat)[0]
    return f"{'accept' if wants(view, seat, offer.terms.shares) else 'reject'} {offer.number}"


def offer(view: View, seat: int, wants: Judge) -> str:
    """The best offer that we want and that is fair to the others, going by how they have answered before."""
    if may_put_off(view, seat):
        return "later"  # a computer answers at once, and would take the cities before a person could type
    fallback = None
    for command, shares in possible_offers(view, seat):
        others = [party for party in shares if party != seat]
        if any(_is_left_alone(view, seat, party) for party in others):
            continue
        if wants(view, seat, shares) and all(is_fair(view, party, shares) for party in others):
            # Someone who has refused the smaller share is tried with the larger, if we can afford that.
            if not any(view.rejections_of(seat, party) and shares[party] < shares[seat] for party in others):
                return command
            fallback = fallback or command
    return fallback or "done"


def possible_offers(view: View, seat: int) -> Iterator[tuple[str, Shares]]:
    """Offers that pay every party: direct ones first, then those to poorer rivals, then those that keep more."""
    unwilling = {offer.rejected_by for offer in view.closed_offers if offer.proposer == seat}
    # Trading a city that an open offer names would make that offer lapse while a person is still reading it.
    promised = {city for offer in view.offers.open for city in offer.terms.cities}
    routes = [route for route in routes_to_offer(view, seat) if promised.isdisjoint((route.source, route.target))]
    tried = set()
    for route in sorted(routes, key=lambda route: (len(route.via), view.gold[route.partner])):
        parties = (route.partner, *route.via)
        if parties in tried or unwilling.intersection(parties):
            continue
        tried.add(parties)
        fees = dict.fromkeys(route.via, 1)
        pot = TRADE_GOLD - len(fees)
        for keep in range(pot - 1, 0, -1):
            yield route.command(keep, fees), {seat: keep, route.partner: pot - keep} | fees


def _forced_answer(view: View, seat: int, shares: Shares) -> bool | None:
    """Where the trade pays nothing or could decide the game."""
    if shares[seat] <= 0:
        return False
    before = ending.gold_by_seat(view)
    after = {party: gold + shares.get(party, 0) for party, gold in before.items()}
    winners, winners_without = ending.winners(view, after), ending.winners(view, before)
    if winners_without == [seat]:
        return shares[seat] == max(shares.values())
    return seat in winners if winners and winners != winners_without else None


def _takes_turns(view: View, seat: int, shares: Shares) -> bool:
    return all(
        view.trade_income[rival][seat] - view.trade_income[seat][rival] + share - shares[seat] <= _MOST_LEAD
        for rival, share in shares.items()
        if share > shares[seat]
    )


def _is_left_alone(view: View, seat: int, rival: int) -> bool:
    """Each rejection in a row adds a round to the wait before the next offer."""
    rejections = view.rejections_of(seat, rival)
    return rejections is not None and view.round < rejections.round + min(rejections.count, _LONGEST_WAIT)
