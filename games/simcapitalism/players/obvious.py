"""The strategy that anybody thinks of first, to measure `cpu` against."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.rules.scoring import PRESTIGE
from gm_bot.games.simcapitalism.view import View

_BUILDING_ROUNDS = 5


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    """Buy every factory that it can for five rounds, then bid all its cash on the best-scoring contract."""
    mine = view.mine
    if view.phase == "target":
        rivals = view.rivals()
        return f"target {who(max(rivals, key=lambda seat: sum(rivals[seat].prestige.values())))}"
    if view.round <= _BUILDING_ROUNDS:
        return "done" if mine.orders.purchase_given else f"buy {mine.most_factories}"
    contracts = view.affordable()
    if mine.orders.bid_given or not contracts:
        return "done"
    return f"bid {max(contracts, key=PRESTIGE.__getitem__)} {mine.highest_bid}"
