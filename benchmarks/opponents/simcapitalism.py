"""Opponents for SimCapitalism's computer players: scripts that look for a weakness, and the `cpu` of release 1.0.0."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import accumulate
from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism import SimCapitalism
from gm_bot.games.simcapitalism.players import cpu
from gm_bot.games.simcapitalism.players.imagining import imagine
from gm_bot.games.simcapitalism.rules.production import HIT_ODDS, MEAN_BASE
from gm_bot.games.simcapitalism.rules.scoring import (
    FEWEST_FACTORIES,
    LEAST_CASH,
    MOST_CASH,
    MOST_FACTORIES,
    PRESTIGE,
    contract_prestige,
)
from gm_bot.games.simcapitalism.state import (
    BAND_WIDTH,
    FACTORY_COST,
    STARTING_CASH,
    STARTING_FACTORIES,
    Contract,
    Orders,
    SealedBid,
)
from gm_bot.games.simcapitalism.view import View, view_of

Player = Callable[[View, Prompt, Random], str]
Amount = Callable[[View, Contract, Prompt, Random], int | None]


def prompted(view: View, prompt: Prompt, rng: Random) -> str:
    """Send whatever the prompt suggests first."""
    if view.phase == "bid" and view.mine.orders.bid_given:
        return f"buy {view.mine.most_factories}"
    return SimCapitalism().choices(view, prompt)[0].command


def _script(amount_for: Amount, view: View, prompt: Prompt, rng: Random) -> str:
    """Bid on the best-scoring contract: 0 is no bid, and None leaves it to `cpu`, like every other decision."""
    if view.phase == "target" or view.mine.orders.bid_given or not view.affordable():
        return cpu.choose(view, prompt, rng)
    contract = max(view.affordable(), key=PRESTIGE.__getitem__)
    amount = amount_for(view, contract, prompt, rng)
    if amount is None:
        return cpu.choose(view, prompt, rng)
    amount = amount and min(view.mine.highest_bid, max(view.minimums[contract], amount))
    return f"bid {contract} {amount}" if amount else "bid none"


def _reader(model: Player, view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    """Ask the model three times what it would bid in the first rival's place, and go 1 over the middle answer."""
    seat, amounts = next(iter(view.rivals())), []
    for _ in range(3):
        state = imagine(view, rng)
        state.corporations[seat].orders = Orders()
        last_word = model(view_of(state, seat), prompt, rng).split()[-1]
        amounts.append(0 if last_word == "none" else int(last_word))
    amount = sorted(amounts)[1] + 1
    too_soon = contract == "art" and view.round < 5
    return 0 if too_soon or amount > view.mine.highest_bid else amount


def _grower(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int | None:
    """Only factories for five rounds."""
    return 0 if view.round <= 5 else None


def _patient(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int | None:
    """Leave early art to the rival."""
    return 0 if contract == "art" and view.round < 7 else None


def _mixer(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    """Any amount up to most of its cash, but nothing on early art."""
    return 0 if contract == "art" and view.round < 7 else round(view.mine.cash * rng.uniform(0.1, 0.75))


def _half(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int:
    """A little over half of its cash, but nothing on early art."""
    return 0 if contract == "art" and view.round < 6 else view.mine.cash * 55 // 100


def _bully(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int | None:
    """Nearly all that a rival could pay, on early science and government and on late art."""
    wanted = (contract == "art") == (view.round > 6)
    return max(firm.band for firm in view.rivals().values()) + BAND_WIDTH // 2 if wanted else 0


def _baiter(view: View, contract: Contract, prompt: Prompt, rng: Random) -> int | None:
    """Seem to be a bidder of minimums for six rounds, then stop."""
    if view.round > 6:
        return None
    return 0 if contract == "art" else view.minimums[contract]


# The rest is release 1.0.0's `cpu`. It is a yardstick, so do not improve it.

_FINAL_FACTORY_WORTH = 5.5  # in final cash: it earns no more, but counts in the race for most factories
_REINVESTED = 0.7  # the share of income that compounds; the rest goes on bids
# These two were tuned by self-play. Raising them makes the player thriftier.
_PRESTIGE_AT_END = 7.0
_PRESTIGE_PER_ROUND = 2.6


@cache
def unit_worths(rounds_left: int, science: int) -> tuple[float, float]:
    """The worth of 1 cash and of one factory as a round closes, in cash of the last round."""
    earnings = MEAN_BASE * max(0.5, 1 + science / HIT_ODDS)
    cash, factory, spendable = 1.0, _FINAL_FACTORY_WORTH, 1.0
    for _ in range(rounds_left):
        cash = spendable
        factory += earnings * cash
        spendable += _REINVESTED * max(0.0, factory / FACTORY_COST - spendable)
    return cash, factory


def prestige_of_wealth(view: View) -> float:
    """The prestige still to be had for each e-fold of wealth: at auction it is the ratio to rivals that counts."""
    return _PRESTIGE_AT_END + _PRESTIGE_PER_ROUND * (view.rounds - view.round)


def expected_prestige(view: View, cash: int, factories: int, science: int) -> float:
    """The prestige that a corporation may expect its wealth to bring. Only differences mean anything."""
    per_cash, per_factory = unit_worths(view.rounds - view.round, science)
    wealth = max(1.0, cash * per_cash + factories * per_factory)  # a debt has no logarithm
    return prestige_of_wealth(view) * math.log(wealth)


def factories_to_buy(view: View, cash: int, science: int) -> int:
    """All that the cash will buy, as long as a factory is worth more than its price."""
    per_cash, per_factory = unit_worths(view.rounds - view.round, science)
    return max(0, cash) // FACTORY_COST if per_factory > FACTORY_COST * per_cash else 0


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


_GUESSES = 100  # shared among the rivals, which bounds the work


def choose_bid(view: View, rng: Random) -> SealedBid | None:
    mine = view.mine
    contracts = view.affordable()
    if not contracts:
        return None
    worlds = guess_worlds(view, _GUESSES // len(view.rivals()), rng)
    best, best_worth = None, _prestige_after_bid(view, mine.seat, mine.cash)
    for contract, minimum in contracts.items():
        to_beat = sorted((rival_to_beat(view, world, contract) for world in worlds), key=amount_of)
        prices = [amount_of(rival) for rival in to_beat]
        denied = [0.0, *accumulate(_worth_of_outbidding(view, rival) for rival in to_beat)]
        for amount in sorted({max(minimum, min(price + 1, mine.highest_bid)) for price in prices}):
            beaten = bisect_left(prices, amount)
            won = _prestige_after_bid(view, mine.seat, mine.cash, amount, contract)
            lost = _prestige_after_bid(view, mine.seat, mine.cash, amount)
            worth = (beaten * won + denied[beaten] + (len(worlds) - beaten) * lost) / len(worlds)
            if worth > best_worth:
                best, best_worth = SealedBid(contract, amount), worth
    return best


def _worth_of_outbidding(view: View, rival: Guess | None) -> float:
    """What it is worth that a rival loses a bid. Less than nothing, if they were about to overpay."""
    if rival is None or rival.bid is None:
        return 0.0
    contract, amount = rival.bid
    won = _prestige_after_bid(view, rival.seat, rival.cash, amount, contract)
    lost = _prestige_after_bid(view, rival.seat, rival.cash, amount)
    return (won - lost) / len(view.rivals())


def _prestige_after_bid(view: View, seat: int, cash: int, held: int = 0, won: Contract | None = None) -> float:
    """How a seat stands after holding money for a bid and investing the rest. A losing bid lies idle for a round."""
    firm = view.holdings[seat]
    science = firm.contracts["science"]
    bought = factories_to_buy(view, cash - held, science)
    left, factories = cash - bought * FACTORY_COST - (held if won else 0), firm.factories + bought
    expected = expected_prestige(view, left, factories, science + (won == "science"))
    if won == "government":
        # A tax costs one rival about what losing a science contract would cost oneself.
        harm = expected - expected_prestige(view, left, factories, science - 1)
        expected += harm / len(view.rivals())
    return expected + (PRESTIGE[won] if won else 0)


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


def release1(view: View, prompt: Prompt, rng: Random) -> str:
    """Tax the strongest rival; then bid, and on being asked again, buy."""
    if view.phase == "target":
        return f"target {who(_strongest_rival(view, rng))}"
    mine, last_round = view.mine, view.round == view.rounds
    if not mine.orders.bid_given:
        bid = choose_last_orders(view, rng)[0] if last_round else choose_bid(view, rng)
        return f"bid {bid.contract} {bid.amount}" if bid else "bid none"
    if last_round:
        return f"buy {choose_last_orders(view, rng)[1]}"
    science = view.holdings[mine.seat].contracts["science"]
    return f"buy {factories_to_buy(view, mine.cash - mine.orders.held_for_bid, science)}"


def _strongest_rival(view: View, rng: Random) -> int:
    def strength(seat: int) -> tuple[float, float]:
        firm = view.holdings[seat]
        future = expected_prestige(view, firm.band + BAND_WIDTH // 2, firm.factories, firm.contracts["science"])
        return contract_prestige(firm.contracts) + future, rng.random()

    return max(view.rivals(), key=strength)


OPPONENTS: dict[str, Player] = {
    "release1": release1,
    "prompted": prompted,
    "reader": partial(_script, partial(_reader, cpu.choose)),
    "reader1": partial(_script, partial(_reader, release1)),
    "grower": partial(_script, _grower),
    "patient": partial(_script, _patient),
    "mixer": partial(_script, _mixer),
    "half": partial(_script, _half),
    "bully": partial(_script, _bully),
    "baiter": partial(_script, _baiter),
}
