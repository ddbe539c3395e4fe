"""Telling a player what to type next. Every command quoted here would be accepted as it stands."""

from collections.abc import Mapping

from gm_bot.api import counted, listed, who
from gm_bot.games.simcapitalism import text
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract
from gm_bot.games.simcapitalism.view import Books, View

ByContract = Mapping[Contract, int]


def ask_for_orders(view: View) -> str:
    """Scripts rely on "cash N"."""
    books = view.mine
    label = text.round_label(view.round, view.rounds) + (" (the last)" if view.round == view.rounds else "")
    parts = [
        f"{label}: cash {books.cash}, {text.factories(view.holdings[books.seat].factories)}.",
        text.on_offer(view.offer, view.minimums),
    ]
    if books.orders.begun:
        return " ".join([*parts, standing_orders(books), next_step(books, view.offer, view.minimums)])
    if view.round == 1:
        parts.append(f"You may make one sealed bid and buy factories at {FACTORY_COST} each.")
    return " ".join([*parts, try_orders(books, view.offer, view.minimums)])


def ask_for_targets(view: View) -> str:
    held = view.holdings[view.mine.seat].contracts["government"]
    return (
        f"{text.round_label(view.round, view.rounds)}: you hold {counted(held, 'government contract')}. "
        f"Whose income will you tax, in secret? {try_targets(view)}"
    )


def standing_orders(books: Books) -> str:
    orders = books.orders
    given = [text.bidding(orders.bid)] if orders.bid_given else []
    given += [text.buying(orders.factories)] if orders.purchase_given else []
    return f"You {listed(given)}."


def affordable(books: Books, offer: ByContract, minimums: ByContract) -> dict[Contract, int]:
    """The minimum of each type on offer that the player could bid on now."""
    return {contract: minimums[contract] for contract in offer if minimums[contract] <= books.highest_bid}


def try_orders(books: Books, offer: ByContract, minimums: ByContract) -> str:
    commands = _a_bid(books, offer, minimums) + _a_purchase(books)
    if commands:
        return f"Try {_one_of([*commands, 'done'])}."
    return f'You can afford nothing {"more" if books.orders.escrow else "this round"}: say "done".'


def next_step(books: Books, offer: ByContract, minimums: ByContract) -> str:
    orders = books.orders
    if orders.finished:
        return "Your orders are in; you may change them until everyone has finished."
    commands = _a_purchase(books) or ["buy 0"] if orders.bid_given else _a_bid(books, offer, minimums) or ["bid none"]
    return f"That leaves {books.cash - orders.escrow} free. Now {_one_of([*commands, 'done'])} to finish."


def try_targets(view: View) -> str:
    # In seat order from the player's left, so that the example does not set everybody on one rival.
    me = view.mine.seat
    rivals = [who(seat) for seat in sorted(view.rivals(), key=lambda seat: (seat < me, seat))]
    commands = [f"target {rivals[0]}"]
    if len(rivals) > 1 and view.holdings[me].contracts["government"] > 1:
        commands.append(f"target {rivals[0]} {rivals[1]}")
    return f"Try {_one_of([*commands, 'target none'])}."


def _a_bid(books: Books, offer: ByContract, minimums: ByContract) -> list[str]:
    return [f"bid {contract} {minimum}" for contract, minimum in affordable(books, offer, minimums).items()][:1]


def _a_purchase(books: Books) -> list[str]:
    most = books.most_factories
    return [f"buy {count}" for count in sorted({1, most})] if most else []


def _one_of(commands: list[str]) -> str:
    return listed((f'"{command}"' for command in commands), "or")
