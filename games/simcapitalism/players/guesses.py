"""What the public record says of a rival: about how much cash they have, and how they tend to bid."""

import math
from collections import Counter
from dataclasses import dataclass
from random import Random

from gm_bot.games.simcapitalism.rules.production import MEAN_BASE, factory_yield
from gm_bot.games.simcapitalism.state import (
    BAND_WIDTH,
    FACTORY_COST,
    MINIMUM_RISE,
    STARTING_CASH,
    STARTING_FACTORIES,
    Contract,
    RoundRecord,
    SealedBid,
)
from gm_bot.games.simcapitalism.view import View

_WEIGHT_DECAY = 0.75  # how much less a round says about a rival than the one after it
_OTHER_TYPE_WEIGHT = 0.4  # the same, for a type that is not on offer this round
_DOUBT = 1.0  # the weight of past bids at which a steady habit is half believed
_ERRATIC = 0.3  # the spread of boldness at which there is no habit to speak of


@dataclass(frozen=True, slots=True)
class PastBid:
    contract: Contract
    boldness: float | None  # from 0, the minimum, to 1, all the cash; None for no bid
    weight: float


class Rival:
    def __init__(self, view: View, seat: int) -> None:
        self._view, self._firm = view, view.holdings[seat]
        self._past: list[PastBid] = []
        cash, factories, won = float(STARTING_CASH), STARTING_FACTORIES, Counter[Contract]()
        taxes = 0.0
        for age, record in zip(range(len(view.history), 0, -1), view.history, strict=True):
            sale = next((sale for sale in record.sales if sale.seat == seat), None)
            spent = (record.factories[seat] - factories) * FACTORY_COST + (sale.price if sale else 0)
            kept = _within(record.bands[seat], cash - spent)
            self._note(record, seat, age, kept + spent, kept)
            factories = record.factories[seat]
            won.update([sale.contract] if sale else [])
            taxers = sum(each.contract == "government" and each.seat != seat for each in record.sales)
            taxes += taxers / (len(view.holdings) - 1)
            cash = kept
            if age > 1 or view.phase == "bid":
                cash += factories * MEAN_BASE * factory_yield(won["science"], taxes)
        self._cash = cash

    def cash(self, quantile: float) -> int:
        """A guess: the least likely amount at 0, and the most at 1."""
        spread = min(BAND_WIDTH / 2, 2.5 * math.sqrt(self._firm.factories * len(self._view.history) / 2))
        middle = _within(self._firm.band, self._cash)
        low, high = _within(self._firm.band, middle - spread), _within(self._firm.band, middle + spread)
        return round(low + quantile * (high - low))

    def steadiness(self) -> float:
        """The chance that they will bid as they have before."""
        if len(self._past) < 2:
            return 0.0
        total = sum(bid.weight for bid in self._past)
        mean = sum(bid.weight * (bid.boldness or 0) for bid in self._past) / total
        spread = math.sqrt(sum(bid.weight * ((bid.boldness or 0) - mean) ** 2 for bid in self._past) / total)
        return total / (total + _DOUBT) * max(0.0, 1 - spread / _ERRATIC)

    def usual_bid(self, cash: int, rng: Random) -> SealedBid | None:
        """A bid like one of their past ones, or any bid if there is none."""
        view = self._view
        contracts = [contract for contract in view.offer if view.minimums[contract] <= cash]
        if not contracts:
            return None
        unknown = [PastBid(rng.choice(contracts), rng.random(), 1)]
        [past] = rng.choices(self._past, [bid.weight for bid in self._past]) if self._past else unknown
        if past.boldness is None:
            return None
        contract = past.contract if past.contract in contracts else rng.choice(contracts)
        minimum = view.minimums[contract]
        return SealedBid(contract, min(cash, minimum + round((cash - minimum) * past.boldness * rng.uniform(0.9, 1.1))))

    def _note(self, record: RoundRecord, seat: int, age: int, cash: float, kept: float) -> None:
        minimums = {contract: self._view.minimums[contract] - MINIMUM_RISE * age for contract in record.offer}
        if sale := next((sale for sale in record.sales if sale.seat == seat), None):
            contract, amount = sale.contract, float(sale.price)
        else:
            # A losing bid is secret, but it was no more than the cash kept, nor than the last winner paid.
            sold = Counter(sale.contract for sale in record.sales)
            prices = {
                sale.contract: sale.price for sale in record.sales if sold[sale.contract] == record.offer[sale.contract]
            }
            contract = max(record.offer, key=lambda contract: prices.get(contract, 0))
            amount = min(prices.get(contract, 0), kept - FACTORY_COST / 4)
        room = cash - minimums[contract]
        if room >= FACTORY_COST / 2:  # with less, there was no choice to learn from
            boldness = (amount - minimums[contract]) / room if amount >= minimums[contract] else None
            weight = _WEIGHT_DECAY ** (age - 1) * (1 if contract in self._view.offer else _OTHER_TYPE_WEIGHT)
            self._past.append(PastBid(contract, boldness, weight))


def _within(band: int, cash: float) -> float:
    return min(band + BAND_WIDTH - 1, max(band, cash))
