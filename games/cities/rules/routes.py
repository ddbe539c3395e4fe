"""Which cities can trade with which, whose consent that takes, and which routes a seat may still offer."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from gm_bot.api import Offer, who
from gm_bot.games.cities.rules.board import BIT, Board, partners, spread, squares_in
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.state import Deal, State


class Route(NamedTuple):
    source: str
    target: str
    partner: int
    via: tuple[int, ...]
    """The intermediaries, in seat order. None of them could be left out."""

    @property
    def fees(self) -> dict[int, int]:
        """Those of an offer that pays as many as it can."""
        return {seat: int(index < TRADE_GOLD - 2) for index, seat in enumerate(self.via)}

    @property
    def usual_keep(self) -> int:
        """What leaves the partner 1."""
        return TRADE_GOLD - 1 - sum(self.fees.values())

    def shares(self, seat: int, keep: int) -> dict[int, int]:
        return {seat: keep, self.partner: self.usual_keep + 1 - keep} | self.fees

    def command(self, keep: int) -> str:
        """The offer along exactly this route."""
        return f"trade {self.target} keep {keep} from {self.source}{self._via_words}"

    def short_command(self, keep: int) -> str:
        """The offer along the first route with the same partner and intermediaries."""
        return f"trade {who(self.partner)} keep {keep}{self._via_words}"

    @property
    def _via_words(self) -> str:
        return "".join(f" via {who(seat)} {fee}" for seat, fee in self.fees.items())


@lru_cache(maxsize=256)
def routes_from(board: Board, seat: int) -> tuple[Route, ...]:
    """Every route from a seat's cities to a rival's: its own in reading order, then theirs."""
    routes: list[Route] = []
    for source in board.cities_of(seat) if partners(board, seat) else ():
        # Own cities pass traffic freely, so all that are chained together have the same routes.
        chained = spread(BIT[source], board.roads | board.holdings[seat])
        routes += (Route(source, *way) for way in _destinations(board, seat, chained))
    return tuple(routes)


def forfeited(state: State, shares: Mapping[int, int], partner: int) -> int:
    """What the proposer gets if the partner rejects these shares: by the house rule, the larger one of two."""
    is_larger = len(shares) == 2 and 2 * shares[partner] > TRADE_GOLD
    return shares[partner] if state.has_forfeits and is_larger else 0


def unused_routes(state: State, seat: int) -> list[Route]:
    used = state.used_cities
    return [route for route in routes_from(state.board, seat) if route.source not in used and route.target not in used]


def offers_left(state: State, seat: int) -> int | None:
    """None where there is no limit."""
    proposers = [offer.proposer for offer in state.offers.open] + [offer.proposer for offer in state.closed_offers]
    return None if state.offer_limit is None else state.offer_limit - proposers.count(seat)


def own_offers(state: State, seat: int) -> list[Offer[Deal]]:
    return [offer for offer in state.offers.open if offer.proposer == seat]


def routes_to_offer(state: State, seat: int) -> list[Route]:
    """The routes along which a seat may make an offer at this moment."""
    if state.phase != "trade" or seat in state.done_trading or offers_left(state, seat) == 0:
        return []
    asked = {offer.terms.partner for offer in own_offers(state, seat)}
    return [route for route in unused_routes(state, seat) if route.partner not in asked]


def is_asked_to_offer(state: State, seat: int) -> bool:
    return seat not in state.trading_later and bool(routes_to_offer(state, seat))


def may_put_off(state: State, seat: int) -> bool:
    """Whether a seat may say `later`: somebody else must be there to go first."""
    others = (other for other in state.playing if other != seat)
    return (
        not state.is_later
        and is_asked_to_offer(state, seat)
        and any(is_asked_to_offer(state, other) or own_offers(state, other) for other in others)
    )


@lru_cache(maxsize=64)
def _destinations(board: Board, seat: int, start: int) -> list[tuple[str, int, tuple[int, ...]]]:
    """Rival cities and their owners, once for every set of intermediaries that has nobody to spare."""
    rivals, ways = partners(board, seat), list[tuple[str, int, tuple[int, ...]]]()
    for size in range(1, len(rivals) + 1):  # smaller groups first, so that any with someone to spare is recognised
        for group in combinations(rivals, size):
            reached = spread(start, board.roads | sum(board.holdings[each] for each in (seat, *group)))
            for partner in group:
                via = tuple(each for each in group if each != partner)
                for city in squares_in(reached & board.holdings[partner]):
                    if not any(known == city and set(fewer) <= set(via) for known, _, fewer in ways):
                        ways.append((city, partner, via))
    return sorted(ways, key=lambda way: BIT[way[0]])
