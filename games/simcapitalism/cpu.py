"""The computer player."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.prompts import affordable
from gm_bot.games.simcapitalism.scoring import PRESTIGE
from gm_bot.games.simcapitalism.view import View


def cpu(view: View, prompt: Prompt, rng: Random) -> str:
    books = view.mine
    if view.phase == "target":
        rivals = view.rivals()
        return f"target {who(max(rivals, key=lambda seat: rivals[seat].factories))}"
    if books.orders.bid_given:
        return f"buy {books.most_factories}"
    contracts = affordable(books, view.offer, view.minimums)
    if not contracts or view.round <= view.rounds // 3:
        return "bid none"
    contract = max(contracts, key=PRESTIGE.__getitem__)
    return f"bid {contract} {rng.randint(contracts[contract], books.highest_bid)}"
