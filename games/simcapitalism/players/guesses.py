"""Guesses at the rivals' secret cash and orders, from their bands and from how they have bid so far."""

from dataclasses import dataclass
from random import Random

from gm_bot.games.simcapitalism.players.worth import prestige_of_wealth
from gm_bot.games.simcapitalism.rules.scoring import PRESTIGE
from gm_bot.games.simcapitalism.state import (
    BAND_WIDTH,
    FACTORY_COST,
    STARTING_CASH,
    STARTING_FACTORIES,
    Contract,
    SealedBid,
)
from gm_bot.games.simcapitalism.view import View

_WEIGHT_DECAY = 0.7  # how much less a round says about a rival than the one after it
_PRIOR_WEIGHT = 1.0  # against 1 for the latest round
_PRIOR_ABSTAINS = 0.25  # the chance that a rival with no past bids makes no bid
_PRESTIGE_PREFERENCE = 1.5  # how strongly rivals prefer the contract that scores more
_BUYS_MOST_AT_END = 0.7  # the chance that a rival ends by buying all the factories that it can


@dataclass(frozen=True, slots=True)
class Guess:
    seat: int
    cash: int
    bid: SealedBid | None
    purchase: int  # if this is the last round


World = list[Guess]


def guess_worlds(view: View, count: int, rng: Random) -> list[World]:
    by_rival = [_guess_rival(view, seat, count, rng) for seat in view.rivals()]
    return [list(world) for world in zip(*by_rival, strict=True)]


def rival_to_beat(view: View, world: World, contract: Contract) -> Guess | None:
    """The rival whom a winning bid would push out, or None if a contract would be left over."""
    bidders = [guess for guess in world if guess.bid and guess.bid.contract == contract]
    bidders.sort(key=amount_of, reverse=True)
    return bidders[view.offer[contract] - 1] if len(bidders) >= view.offer[contract] else None


def amount_of(guess: Guess | None) -> int:
    return guess.bid.amount if guess and guess.bid else 0


def _guess_rival(view: View, seat: int, count: int, rng: Random) -> list[Guess]:
    firm = view.holdings[seat]
    shares, weights = _past_bid_shares(view, seat)
    appeal = {contract: lots * PRESTIGE[contract] ** _PRESTIGE_PREFERENCE for contract, lots in view.offer.items()}
    guesses = []
    for share in rng.choices([*shares, None], [*weights, _PRIOR_WEIGHT], k=count):
        cash = STARTING_CASH if view.round == 1 else firm.band + int(rng.random() * BAND_WIDTH)
        contracts = [contract for contract in view.offer if view.minimums[contract] <= cash]
        bid = None
        if contracts and (rng.random() > _PRIOR_ABSTAINS if share is None else share > 0):
            [contract] = rng.choices(contracts, [appeal[contract] for contract in contracts])
            if share is None:
                wealth = cash + firm.factories * FACTORY_COST
                amount = min(cash, wealth * PRESTIGE[contract] / prestige_of_wealth(view)) * rng.random()
            else:
                amount = cash * share * (0.85 + 0.3 * rng.random())
            bid = SealedBid(contract, min(cash, max(view.minimums[contract], round(amount))))
        most = max(0, cash - (bid.amount if bid else 0)) // FACTORY_COST
        purchase = most if rng.random() < _BUYS_MOST_AT_END else int(most * rng.random() ** 2)
        guesses.append(Guess(seat, cash, bid, purchase))
    return guesses


def _past_bid_shares(view: View, seat: int) -> tuple[list[float], list[float]]:
    """The share of its cash that a rival bid in each round where that shows, and how much each round counts."""
    shares, weights = [], []
    factories = STARTING_FACTORIES
    for index, record in enumerate(view.history):
        price = sum(sale.price for sale in record.sales if sale.seat == seat)
        bought, factories = record.factories[seat] - factories, record.factories[seat]
        kept = max(0, record.bands[seat]) + BAND_WIDTH // 4
        # Cash kept by a rival who won nothing may have been a losing bid, unless nothing was sold at all.
        if price or not record.sales or record.bands[seat] <= 0:
            shares.append(price / (price + bought * FACTORY_COST + kept))
            weights.append(_WEIGHT_DECAY ** (len(view.history) - 1 - index))
    return shares, weights
