"""The strategy that anybody thinks of first, as a yardstick for the real computer player."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.prompts import affordable
from gm_bot.games.simcapitalism.scoring import PRESTIGE
from gm_bot.games.simcapitalism.view import View

_BUILDING_ROUNDS = 5


def obvious(view: View, prompt: Prompt, rng: Random) -> str:
    """Buy every factory that it can for five rounds, then bid all its cash on the best-scoring contract."""
    books = view.mine
    if view.phase == "target":
        rivals = view.rivals()
        return f"target {who(max(rivals, key=lambda seat: sum(rivals[seat].prestige.values())))}"
    if view.round <= _BUILDING_ROUNDS:
        return "done" if books.orders.purchase_given else f"buy {books.most_factories}"
    contracts = affordable(books, view.offer, view.minimums)
    if books.orders.bid_given or not contracts:
        return "done"
    return f"bid {max(contracts, key=PRESTIGE.__getitem__)} {books.highest_bid}"
