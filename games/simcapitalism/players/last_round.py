"""The last round, where any orders can be scored exactly against a guess at the rivals'."""

import math
from collections.abc import Sequence
from random import Random

from gm_bot.games.simcapitalism.players.guesses import World, amount_of, guess_worlds, rival_to_beat
from gm_bot.games.simcapitalism.rules.scoring import (
    FEWEST_FACTORIES,
    LEAST_CASH,
    MOST_CASH,
    MOST_FACTORIES,
    PRESTIGE,
    contract_prestige,
)
from gm_bot.games.simcapitalism.state import BAND_WIDTH, FACTORY_COST, SealedBid
from gm_bot.games.simcapitalism.view import View

_MOST_SCORINGS = 1600  # corporations scored in one decision, at most
_MOST_WORLDS = 40
_AMOUNTS_TRIED = 10  # shared among the types on offer
_SAFE_LEAD = 3.0  # in prestige: a wider lead is safer, because the guesses are only guesses


def choose_last_orders(view: View, rng: Random) -> tuple[SealedBid | None, int]:
    """The bid and purchase most likely to win the game. An order already given is kept."""
    plans = {bid: _purchases(view, bid) for bid in _bids(view)}
    chances = {(bid, purchase): 0.0 for bid, purchases in plans.items() for purchase in purchases}
    my_factories = view.holdings[view.mine.seat].factories
    for world in guess_worlds(view, min(_MOST_WORLDS, _MOST_SCORINGS // (len(chances) * len(view.playing()))), rng):
        auction = _Auction(view, world)
        rival_factories = [view.holdings[guess.seat].factories + guess.purchase for guess in world]
        for bid, purchases in plans.items():
            prestige, (my_cash, *rival_cash) = auction.with_my(bid)
            for purchase in purchases:
                factories = [my_factories + purchase, *rival_factories]
                cash = [my_cash - purchase * FACTORY_COST, *rival_cash]
                chances[bid, purchase] += math.tanh(_lead(prestige, factories, cash) / _SAFE_LEAD)
    return max(chances, key=chances.__getitem__)


class _Auction:
    """One world's auction. Its lists hold the chooser first, then the rivals in the world's order."""

    def __init__(self, view: View, world: World) -> None:
        self._world = world
        self._to_beat = {contract: rival_to_beat(view, world, contract) for contract in view.offer}
        self._prestige = [contract_prestige(view.holdings[seat].contracts) for seat in (view.mine.seat, *view.rivals())]
        self._cash = [view.mine.cash, *(guess.cash - guess.purchase * FACTORY_COST for guess in world)]
        for place, guess in enumerate(world, 1):
            if guess.bid and guess.bid.amount >= amount_of(self._to_beat[guess.bid.contract]):
                self._prestige[place] += PRESTIGE[guess.bid.contract]
                self._cash[place] -= guess.bid.amount

    def with_my(self, bid: SealedBid | None) -> tuple[list[int], list[int]]:
        """Everybody's prestige from contracts, and their cash."""
        if bid is None or bid.amount <= amount_of(self._to_beat[bid.contract]):
            return self._prestige, self._cash
        prestige, cash = list(self._prestige), list(self._cash)
        prestige[0] += PRESTIGE[bid.contract]
        cash[0] -= bid.amount
        if beaten := self._to_beat[bid.contract]:
            place = self._world.index(beaten) + 1
            prestige[place] -= PRESTIGE[bid.contract]
            cash[place] += amount_of(beaten)
        return prestige, cash


def _lead(prestige: Sequence[int], factories: Sequence[int], cash: Sequence[int]) -> int:
    """The first corporation's final prestige, less that of its best rival."""
    most, fewest, richest, poorest = max(factories), min(factories), max(cash), min(cash)
    mine, *theirs = [
        points
        + MOST_FACTORIES * (built == most)
        + FEWEST_FACTORIES * (built == fewest)
        + MOST_CASH * (money == richest)
        + LEAST_CASH * (money == poorest)
        for points, built, money in zip(prestige, factories, cash, strict=True)
    ]
    return mine - max(theirs)


def _bids(view: View) -> list[SealedBid | None]:
    mine = view.mine
    if mine.orders.bid_given:
        return [mine.orders.bid]
    contracts = view.affordable()
    # No rival can bid past the top of their band, so there is no use in bidding more.
    ceiling = min(mine.highest_bid, max(firm.band for firm in view.rivals().values()) + BAND_WIDTH)
    bids: list[SealedBid | None] = [None]
    for contract, minimum in contracts.items():
        amounts = _evenly_spaced(minimum, max(minimum, ceiling), _AMOUNTS_TRIED // len(contracts))
        bids += [SealedBid(contract, amount) for amount in amounts]
    return bids


def _purchases(view: View, bid: SealedBid | None) -> list[int]:
    mine = view.mine
    if mine.orders.purchase_given:
        return [mine.orders.factories]
    most = max(0, mine.cash - (bid.amount if bid else 0)) // FACTORY_COST
    return _evenly_spaced(0, most, 12 if mine.orders.bid_given else 3)


def _evenly_spaced(low: int, high: int, count: int) -> list[int]:
    return sorted({low + (high - low) * step // (count - 1) for step in range(count)})
