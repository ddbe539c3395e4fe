"""What money, factories and contracts are worth with rounds still to play."""

import math
from functools import cache

from gm_bot.games.simcapitalism.rules.production import HIT_ODDS, MEAN_BASE
from gm_bot.games.simcapitalism.state import FACTORY_COST
from gm_bot.games.simcapitalism.view import View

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
