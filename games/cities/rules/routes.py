"""Which cities can trade with which, whose consent that takes, and which routes a seat may still offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from gm_bot.api import Offer, who
from gm_bot.games.cities.rules.board import Board, in_reading_order
from gm_bot.games.cities.rules.numbers import TRADE_GOLD
from gm_bot.games.cities.state import Deal, State


@dataclass(frozen=True, slots=True)
class Route:
    source: str
    target: str
    partner: int
    via: tuple[int, ...]
    """The intermediaries, in seat order. None of them could be left out."""

    def command(self, keep: int, fees: Mapping[int, int]) -> str:
        """The offer along exactly this route."""
        return f"trade {self.target} keep {keep} from {self.source}{self._via_words(fees)}"

    def short_command(self, keep: int, fees: Mapping[int, int]) -> str:
        """The offer along the first route with the same partner and intermediaries."""
        return f"trade {who(self.partner)} keep {keep}{self._via_words(fees)}"

    @property
    def even_split(self) -> tuple[int, dict[int, int]]:
        """What the proposer keeps, and the fees, in an offer that pays as many as it can."""
        fees = {seat: int(index < TRADE_GOLD - 2) for index, seat in enumerate(self.via)}
        return TRADE_GOLD - 1 - sum(fees.values()), fees

    def _via_words(self, fees: Mapping[int, int]) -> str:
        return "".join(f" via {who(seat)} {fees[seat]}" for seat in self.via)


@lru_cache(maxsize=64)
def routes_from(board: Board, seat: int) -> tuple[Route, ...]:
    """Every route from a seat's cities to a rival's: its own in reading order, then theirs."""
    links = {city: board.linked_to(city).intersection(board.owners) for city in board.owners}
    routes: list[Route] = []
    found: dict[str, list[tuple[str, tuple[int, ...]]]] = {}
    for source in board.cities_of(seat):
        if source not in found:
            # Own cities pass traffic freely, so all that are chained together have the same routes.
            chained = _reached(board, links, source, {seat})
            found |= dict.fromkeys(chained, _destinations(board, links, source))
        routes += (Route(source, target, board.owners[target], via) for target, via in found[source])
    return tuple(routes)


def partners(board: Board, seat: int) -> set[int]:
    return {route.partner for route in routes_from(board, seat)}


def unused_routes(state: State, seat: int) -> list[Route]:
    used = set(state.used_cities)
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


def _destinations(board: Board, links: Mapping[str, set[str]], source: str) -> list[tuple[str, tuple[int, ...]]]:
    """Rival cities that a city can reach, each with every set of intermediaries that has nobody to spare."""
    seat = board.owners[source]
    connected = _reached(board, links, source, set(board.owners.values()))
    rivals = sorted({board.owners[city] for city in connected} - {seat})
    ways: dict[str, list[tuple[int, ...]]] = {}
    for size in range(1, len(rivals) + 1):  # smaller groups first, so that any with someone to spare is recognised
        for group in combinations(rivals, size):
            for city in _reached(board, links, source, {seat, *group}):
                via = set(group) - {board.owners[city]}
                if board.owners[city] != seat and not any(via.issuperset(known) for known in ways.get(city, ())):
                    ways.setdefault(city, []).append(tuple(sorted(via)))
    return [(city, via) for city in in_reading_order(ways) for via in ways[city]]


def _reached(board: Board, links: Mapping[str, set[str]], source: str, seats: set[int]) -> list[str]:
    """The cities that a chain can reach if it uses only those seats' cities."""
    unvisited = {city for city, owner in board.owners.items() if owner in seats} - {source}
    reached = [source]
    for city in reached:  # the list grows as the chain is followed
        reached += links[city] & unvisited
        unvisited -= links[city]
    return reached
