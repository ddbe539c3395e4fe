"""The bid of any round but the last: prestige now, against the growth that its price would have bought."""

from bisect import bisect_left
from itertools import accumulate
from random import Random

from gm_bot.games.simcapitalism.players.guesses import Guess, amount_of, imagine, to_beat
from gm_bot.games.simcapitalism.players.worth import factories_to_buy, prospects
from gm_bot.games.simcapitalism.prompts import affordable
from gm_bot.games.simcapitalism.scoring import PRESTIGE
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, SealedBid
from gm_bot.games.simcapitalism.view import View

_GUESSES = 100  # shared among the rivals, which bounds the work


def choose_bid(view: View, rng: Random) -> SealedBid | None:
    books = view.mine
    contracts = affordable(books, view.offer, view.minimums)
    if not contracts:
        return None
    worlds = imagine(view, _GUESSES // len(view.rivals()), rng)
    best, best_worth = None, _outlook(view, books.seat, books.cash)
    for contract, minimum in contracts.items():
        hurdles = sorted((to_beat(view, world, contract) for world in worlds), key=amount_of)
        prices = [amount_of(hurdle) for hurdle in hurdles]
        denied = [0.0, *accumulate(_denial(view, hurdle) for hurdle in hurdles)]
        for amount in sorted({max(minimum, min(price + 1, books.highest_bid)) for price in prices}):
            beaten = bisect_left(prices, amount)
            won = _outlook(view, books.seat, books.cash, amount, contract)
            lost = _outlook(view, books.seat, books.cash, amount)
            worth = (beaten * won + denied[beaten] + (len(worlds) - beaten) * lost) / len(worlds)
            if worth > best_worth:
                best, best_worth = SealedBid(contract, amount), worth
    return best


def _denial(view: View, rival: Guess | None) -> float:
    """What it is worth that a rival loses a bid. Less than nothing, if they were about to overpay."""
    if rival is None or rival.bid is None:
        return 0.0
    contract, amount = rival.bid
    gain = _outlook(view, rival.seat, rival.cash, amount, contract) - _outlook(view, rival.seat, rival.cash, amount)
    return gain / len(view.rivals())


def _outlook(view: View, seat: int, cash: int, held: int = 0, won: Contract | None = None) -> float:
    """How a seat stands after holding money for a bid and investing the rest. A losing bid lies idle for a round."""
    firm = view.holdings[seat]
    science = firm.contracts["science"]
    bought = factories_to_buy(view, cash - held, science)
    left, factories = cash - bought * FACTORY_COST - (held if won else 0), firm.factories + bought
    outlook = prospects(view, left, factories, science + (won == "science"))
    if won == "government":
        # A tax costs one rival about what losing a science contract would cost oneself.
        harm = outlook - prospects(view, left, factories, science - 1)
        outlook += harm / len(view.rivals())
    return outlook + (PRESTIGE[won] if won else 0)
