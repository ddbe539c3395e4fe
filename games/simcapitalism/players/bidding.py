"""The bid of any round but the last: prestige now, against the growth that its price would have bought."""

from bisect import bisect_left
from itertools import accumulate
from random import Random

from gm_bot.games.simcapitalism.players.guesses import Guess, amount_of, guess_worlds, rival_to_beat
from gm_bot.games.simcapitalism.players.worth import expected_prestige, factories_to_buy
from gm_bot.games.simcapitalism.rules.scoring import PRESTIGE
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, SealedBid
from gm_bot.games.simcapitalism.view import View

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
