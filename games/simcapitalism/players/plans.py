"""The orders worth weighing for a corporation, and where each would leave it."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from gm_bot.games.simcapitalism.players.worth import Outlook, Standing
from gm_bot.games.simcapitalism.rules.production import factory_yield
from gm_bot.games.simcapitalism.rules.scoring import PRESTIGE, contract_prestige
from gm_bot.games.simcapitalism.state import BAND_WIDTH, FACTORY_COST, SealedBid, may_save
from gm_bot.games.simcapitalism.view import View

_LAST_ROUND_PURCHASES = 4


class Plan(NamedTuple):
    bid: SealedBid | None
    purchase: int
    if_lost: Standing
    if_won: Standing


class Planner:
    """Plans for one seat, supposing that it has this much cash."""

    def __init__(self, view: View, seat: int, cash: int, outlook: Outlook) -> None:
        self._view, self._cash, self._firm = view, cash, view.holdings[seat]
        self._rivals = [firm for other, firm in view.playing().items() if other != seat]
        self._outlook = outlook
        self._prestige = contract_prestige(self._firm.contracts)
        taxes = sum(firm.contracts["government"] for firm in self._rivals) / len(self._rivals)
        science = self._firm.contracts["science"]
        self._yield = factory_yield(science, taxes)
        # Only ratios count, so a tax on a rival is put down as a gain of one's own.
        rival_science = sum(firm.contracts["science"] for firm in self._rivals) / len(self._rivals)
        before, after = (
            factory_yield(rival_science, (self._firm.contracts["government"] + new) / len(self._rivals))
            for new in (0, 1)
        )
        self._yield_with = {
            "art": self._yield,
            "science": factory_yield(science + 1, taxes),
            "government": self._yield * before / after,
        }

    def spread(self, amounts: int, rng: Random) -> list[Plan]:
        """No bid, and about that many bids, spaced at random so that no amount can be foreseen."""
        view = self._view
        contracts = [contract for contract in view.offer if view.minimums[contract] <= self._cash]
        # No rival can bid past the top of their band, so there is no use in bidding more.
        ceiling = min(self._cash, max(firm.band for firm in self._rivals) + BAND_WIDTH)
        bids: list[SealedBid | None] = [None]
        for contract in contracts:
            minimum = view.minimums[contract]
            count = max(4, amounts // len(contracts))
            bids += [SealedBid(contract, amount) for amount in _spaced(minimum, max(minimum, ceiling), count, rng)]
        return [plan for bid in bids for plan in self.with_bid(bid, self._purchases(bid, rng))]

    def with_bid(self, bid: SealedBid | None, purchases: Iterable[int]) -> list[Plan]:
        plans = []
        for purchase in purchases:
            cash, factories = self._cash - purchase * FACTORY_COST, self._firm.factories + purchase
            lost = won = self._outlook.standing(self._prestige, cash, factories, self._yield)
            if bid:
                prestige, yields = self._prestige + PRESTIGE[bid.contract], self._yield_with[bid.contract]
                won = self._outlook.standing(prestige, cash - bid.amount, factories, yields)
            plans.append(Plan(bid, purchase, lost, won))
        return plans

    def most_factories(self, bid: SealedBid | None) -> int:
        return max(0, self._cash - (bid.amount if bid else 0)) // FACTORY_COST

    def _purchases(self, bid: SealedBid | None, rng: Random) -> list[int]:
        most = self.most_factories(bid)
        if self._view.round == self._view.rounds:
            return _spaced(0, most, _LAST_ROUND_PURCHASES, rng)
        return sorted({0, most}) if may_save(self._view.round, self._view.rounds) else [most]


def _spaced(low: int, high: int, count: int, rng: Random) -> list[int]:
    """Both ends, and one number from each equal part of what lies between."""
    parts = count - 2
    return sorted({low, high, *(low + round((high - low) * (part + rng.random()) / parts) for part in range(parts))})
