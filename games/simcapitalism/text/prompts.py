"""What a seat is asked, with advice. Every command quoted here would be accepted as it stands."""

from collections.abc import Mapping

from gm_bot.api import listed, who
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract
from gm_bot.games.simcapitalism.text import events, names
from gm_bot.games.simcapitalism.view import Secrets, View

# Records keep these with each time-out.
ORDERS_DECISION = "bid and buy"
TARGETS_DECISION = "choose whom to tax"


def ask(view: View) -> str:
    return _ask_for_targets(view) if view.phase == "target" else _ask_for_orders(view)


def _ask_for_orders(view: View) -> str:
    """Scripts rely on "cash N"."""
    mine = view.mine
    label = names.round_label(view.round, view.rounds) + (" (the last)" if view.round == view.rounds else "")
    parts = [
        f"{label}: cash {mine.cash}, {names.factories(view.holdings[mine.seat].factories)}.",
        events.on_offer(view.offer, view.minimums),
    ]
    if mine.orders.begun:
        return " ".join([*parts, standing_orders(mine), next_step(mine, view.affordable())])
    if view.round == 1:
        parts.append(f"You may make one sealed bid and buy factories at {FACTORY_COST} each.")
    return " ".join([*parts, try_orders(view)])


def _ask_for_targets(view: View) -> str:
    held = view.holdings[view.mine.seat].contracts["government"]
    return (
        f"{names.round_label(view.round, view.rounds)}: you hold {names.government_contracts(held)}. "
        f"Whose income will you tax, in secret? {try_targets(view)}"
    )


def standing_orders(mine: Secrets) -> str:
    orders = mine.orders
    given = [names.bidding(orders.bid)] if orders.bid_given else []
    given += [names.buying(orders.factories)] if orders.purchase_given else []
    return f"You {listed(given)}."


def try_orders(view: View) -> str:
    mine = view.mine
    commands = _example_bid(view.affordable()) + _example_purchases(mine)
    if commands:
        return f"Try {_one_of([*commands, 'done'])}."
    return f'You can afford nothing {"more" if mine.orders.held else "this round"}: say "done".'


def next_step(mine: Secrets, affordable: Mapping[Contract, int]) -> str:
    orders = mine.orders
    if orders.finished:
        return "Your orders are in; you may change them until everyone has finished."
    purchases, bids = _example_purchases(mine) or ["buy 0"], _example_bid(affordable) or ["bid none"]
    commands = purchases if orders.bid_given else bids
    return f"That leaves {mine.cash - orders.held} free. Now {_one_of([*commands, 'done'])} to finish."


def try_targets(view: View) -> str:
    # In seat order from the seat's left, so that the example does not set everybody on one rival.
    me = view.mine.seat
    rivals = [who(seat) for seat in sorted(view.rivals(), key=lambda seat: (seat < me, seat))]
    commands = [f"target {rivals[0]}"]
    if len(rivals) > 1 and view.holdings[me].contracts["government"] > 1:
        commands.append(f"target {rivals[0]} {rivals[1]}")
    return f"Try {_one_of([*commands, 'target none'])}."


def _example_bid(affordable: Mapping[Contract, int]) -> list[str]:
    return [f"bid {contract} {minimum}" for contract, minimum in affordable.items()][:1]


def _example_purchases(mine: Secrets) -> list[str]:
    most = mine.most_factories
    return [f"buy {count}" for count in sorted({1, most})] if most else []


def _one_of(commands: list[str]) -> str:
    return listed((f'"{command}"' for command in commands), "or")
