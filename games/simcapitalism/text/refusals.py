"""The refusals that several rules share. The view is that of the seat that sent the move."""

from collections.abc import Sequence

from gm_bot.api import Refusal
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract
from gm_bot.games.simcapitalism.text import events
from gm_bot.games.simcapitalism.view import Secrets, View


def waiting_for_taxes(cause: str, holders: Sequence[int]) -> Refusal:
    return Refusal(f"{cause} I will message you once {events.choosing_targets(holders)}.")


def bad_bid(view: View, cause: str) -> Refusal:
    return Refusal(f"{cause}{_what_stands(view.mine)}")


def bid_too_high(view: View, contract: Contract, amount: int) -> Refusal:
    funds = _funds(view.mine.cash, view.mine.orders.held_for_factories, "factories")
    return bad_bid(view, f"You cannot bid {amount} on {contract}: {funds}.")


def too_many_factories(view: View, count: int) -> Refusal:
    mine = view.mine
    cost = f"{count} factories cost {count * FACTORY_COST}" if count > 1 else f"A factory costs {FACTORY_COST}"
    return Refusal(f"{cost} and {_funds(mine.cash, mine.orders.held_for_bid, 'bid')}.{_what_stands(mine)}")


def _funds(cash: int, held: int, purpose: str) -> str:
    if not held:
        return f"you have only cash {cash}"
    free = f"only {cash - held}" if cash > held else "none"
    return f"{free} of your cash {cash} is free ({held} is held for your {purpose})"


def _what_stands(mine: Secrets) -> str:
    bid, factories = mine.orders.bid, mine.orders.factories
    if bid and factories:
        return " Your bid and purchase stand."
    return " Your bid stands." if bid else " Your purchase stands." if factories else ""
