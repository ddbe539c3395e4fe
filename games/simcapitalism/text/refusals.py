"""Why a move is refused, and a command that would work. The view is that of the seat that sent the move."""

from collections.abc import Sequence

from gm_bot.api import Refusal, counted, listed, who
from gm_bot.games.simcapitalism.choices import line_with
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, SealedBid
from gm_bot.games.simcapitalism.text import events, names, prompts
from gm_bot.games.simcapitalism.view import Secrets, View

ONE_TYPE_A_ROUND = "You may bid on only one type a round."


def commands_run_together() -> Refusal:
    return Refusal('Put ";" between two commands, as in "bid art 12; buy 1".')


def contract_not_for_sale(contract: object, price: object) -> Refusal:
    return Refusal(f'Only factories are bought; contracts go to bids. Did you mean "bid {contract} {price}"?')


def resigned() -> Refusal:
    return Refusal('You have resigned from this game. "status" shows how it is going.')


def taxes_first(view: View) -> Refusal:
    return Refusal(f"Taxes come before bids and purchases. {prompts.try_targets(view)}")


def bidding_not_open(number: int, holders: Sequence[int]) -> Refusal:
    return _wait_for(holders, f"Round {number}'s contracts are not on offer yet.")


def bid_is_final(view: View) -> Refusal:
    stands = names.bidding(view.mine.orders.bid)
    return Refusal(f"A bid is final in this game, and you have {stands}. {prompts.next_step(view)}")


def not_on_offer(view: View, contract: Contract) -> Refusal:
    return _with_nearest_bid(view, f"There is no {contract} this round. {events.on_offer(view.offer, view.minimums)}")


def type_missing(view: View, amount: int | str | None) -> Refusal:
    cause = f"Bid on which type? {events.on_offer(view.offer, view.minimums)}"
    highest = view.mine.highest_bid
    fitting = []
    for contract, minimum in view.affordable().items():
        price = {"min": minimum, "max": highest}[amount] if isinstance(amount, str) else amount or 0
        if minimum <= price <= highest:
            fitting.append(line_with(view, SealedBid(contract, price)))
    if fitting:
        return Refusal(f"{cause}{_what_stands(view.mine)} Try {prompts.one_of(fitting)}.")
    return _with_nearest_bid(view, cause)


def amount_missing(view: View, contract: Contract) -> Refusal:
    return _with_nearest_bid(view, f"Say how much: the minimum for {contract} is {view.minimums[contract]}.", contract)


def bid_too_low(view: View, contract: Contract) -> Refusal:
    cause = f"The minimum bid for {contract} is {view.minimums[contract]} this round."
    return _with_nearest_bid(view, cause, contract)


def bid_too_high(view: View, contract: Contract, amount: int) -> Refusal:
    funds = _funds(view.mine.cash, view.mine.orders.held_for_factories, "factories")
    return _with_nearest_bid(view, f"You cannot bid {amount} on {contract}: {funds}.", contract, amount)


def factories_not_sold() -> Refusal:
    return Refusal('Factories cannot be sold. "buy 0" buys none.')


def too_many_factories(view: View, count: int) -> Refusal:
    mine = view.mine
    cost = f"{count} factories cost {count * FACTORY_COST}" if count > 1 else f"A factory costs {FACTORY_COST}"
    funds = _funds(mine.cash, mine.orders.held_for_bid, "bid")
    return Refusal(f'{cost} and {funds}.{_what_stands(mine)} Try "buy {mine.most_factories}".')


def targeting_not_open(view: View) -> Refusal:
    holder = view.holdings[view.mine.seat].contracts["government"] > 0
    cause = "Taxes are aimed at the start of a round" if holder else "You need a government contract to tax"
    return Refusal(f"{cause}; now it is time to bid and buy. {prompts.try_orders(view)}")


def no_government_contract(holders: Sequence[int]) -> Refusal:
    return _wait_for(holders, "You hold no government contract.")


def victim_resigned(view: View) -> Refusal:
    playing = listed(map(who, view.playing()), "or")
    return Refusal(f"Only those still playing can be taxed: {playing}. {prompts.try_targets(view)}")


def too_many_victims(victims: Sequence[int], taxes: int) -> Refusal:
    held, fitting = names.government_contracts(taxes), " ".join(map(who, victims[:taxes]))
    return Refusal(f'You hold {held}, so you may name {counted(taxes, "player")}. Try "target {fitting}".')


def _wait_for(holders: Sequence[int], cause: str) -> Refusal:
    return Refusal(f'{cause} I will message you once {events.choosing_targets(holders)}; "status" shows the table.')


def _with_nearest_bid(view: View, cause: str, contract: Contract | None = None, amount: int = 0) -> Refusal:
    """A refusal that ends with the legal line nearest to the bid that was wanted."""
    mine, minimums, affordable = view.mine, view.minimums, view.affordable()
    bid = next((SealedBid(*lot) for lot in affordable.items()), None)
    if contract and minimums[contract] <= mine.cash:
        highest = mine.highest_bid if contract in affordable else mine.cash
        bid = SealedBid(contract, min(max(amount, minimums[contract]), highest))
    return Refusal(f'{cause}{_what_stands(mine)} Try "{line_with(view, bid)}".')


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
