"""A beginner: it loves art, pays round prices for it too soon, and leaves money idle."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.commands import bid_command
from gm_bot.games.simcapitalism.rules.scoring import PRESTIGE
from gm_bot.games.simcapitalism.state import SealedBid
from gm_bot.games.simcapitalism.view import View

_BIDS_ON = {"art": 0.8, "science": 0.2, "government": 0.15}  # the chance, when that is the best on offer
_ROUND_PRICE = 5
_SAVES = 0.85  # the chance that it buys only half the factories that it could


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    mine = view.mine
    if view.phase == "target":
        return f"target {who(rng.choice(list(view.rivals())))}"
    if not mine.orders.bid_given:
        return bid_command(_bid(view, rng))
    return f"buy {mine.most_factories // 2 if rng.random() < _SAVES else mine.most_factories}"


def _bid(view: View, rng: Random) -> SealedBid | None:
    contract = max(view.affordable(), key=PRESTIGE.__getitem__, default=None)
    if contract is None or rng.random() > _BIDS_ON[contract]:
        return None
    minimum = view.minimums[contract]
    amount = rng.randint(minimum, view.mine.highest_bid)
    return SealedBid(contract, max(minimum, amount - amount % _ROUND_PRICE))
