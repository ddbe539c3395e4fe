"""What a seat is asked."""

from gm_bot.api import Prompt, listed
from gm_bot.games.simcapitalism.state import FACTORY_COST
from gm_bot.games.simcapitalism.text import events, names
from gm_bot.games.simcapitalism.view import Secrets, View

# Records keep these with each time-out.
ORDERS_DECISION = "bid and buy"
TARGETS_DECISION = "choose whom to tax"


def ask(view: View, prompt: Prompt) -> str:
    return _ask_for_targets(view) if view.phase == "target" else _ask_for_orders(view)


def default(view: View, prompt: Prompt) -> str:
    """What a time-out would do."""
    mine = view.mine
    if view.phase == "target":
        return f"You will tax {names.victims(mine.taxing, mine.seat)}."
    return f"You will {names.both_orders(mine.orders)}."


def _ask_for_orders(view: View) -> str:
    """Scripts rely on "cash N"."""
    mine = view.mine
    label = names.round_label(view.round, view.rounds) + (" (the last)" if view.round == view.rounds else "")
    parts = [
        f"{label}: cash {mine.cash}, {names.factories(view.holdings[mine.seat].factories)}.",
        events.on_offer(view.offer, view.minimums),
    ]
    if mine.orders.begun:
        return " ".join([*parts, standing_orders(mine), f"That leaves {mine.free} free."])
    if view.round == 1:
        parts.append(f"Bids are sealed{'' if view.rebid else ' and final'}; factories cost {FACTORY_COST}.")
    if not (view.affordable() or mine.most_factories):
        parts.append("You can afford nothing this round.")
    return " ".join(parts)


def _ask_for_targets(view: View) -> str:
    held = view.holdings[view.mine.seat].contracts["government"]
    label = names.round_label(view.round, view.rounds)
    return f"{label}: you have {names.taxes(held)} to aim. Whose income will you cut?"


def standing_orders(mine: Secrets) -> str:
    orders = mine.orders
    given = [names.bidding(orders.bid)] if orders.bid_given else []
    given += [names.buying(orders.factories)] if orders.purchase_given else []
    return f"You {listed(given)}."


def what_may_change(has_final_bid: bool) -> str:
    return f"you may change {'your purchase' if has_final_bid else 'either'} until everyone has finished"
