"""The computer player that `bots=N` seats."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.simcapitalism.players.bidding import choose_bid
from gm_bot.games.simcapitalism.players.last_round import choose_last_orders
from gm_bot.games.simcapitalism.players.worth import expected_prestige, factories_to_buy
from gm_bot.games.simcapitalism.rules.scoring import contract_prestige
from gm_bot.games.simcapitalism.state import BAND_WIDTH
from gm_bot.games.simcapitalism.view import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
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
