"""Taking a player's orders: each is checked, stored and read back."""

from gm_bot.api import Play, Refusal, counted, listed, who
from gm_bot.games.simcapitalism import prompts, text
from gm_bot.games.simcapitalism.commands import Bid, Buy
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, SealedBid, State
from gm_bot.games.simcapitalism.view import Books, books_of, view_of


def place_bid(state: State, seat: int, move: Bid, play: Play) -> None:
    _require_bidding(state, seat)
    books = books_of(state, seat)
    contract = _contract_meant(state, books, move)
    minimum = state.minimums()[contract]
    if move.amount is None:
        raise _bid_refused(state, books, f"Say how much: the minimum for {contract} is {minimum}.", contract)
    amount = move.amount
    if isinstance(amount, str):
        amount = minimum if amount == "min" else max(minimum, books.highest_bid)
    if amount < minimum:
        raise _bid_refused(state, books, f"The minimum bid for {contract} is {minimum} this round.", contract)
    if amount > books.highest_bid:
        funds = _funds(books.cash, books.orders.held_for_factories, "factories")
        raise _bid_refused(state, books, f"You cannot bid {amount} on {contract}: {funds}.", contract, amount)
    bid = SealedBid(contract, amount)
    _store(state, seat, play, text.bidding(bid), bid=bid, bid_given=True)


def decline_to_bid(state: State, seat: int, play: Play) -> None:
    _require_bidding(state, seat)
    _store(state, seat, play, text.bidding(None), bid=None, bid_given=True)


def buy_factories(state: State, seat: int, move: Buy, play: Play) -> None:
    _require_bidding(state, seat)
    books = books_of(state, seat)
    count = books.most_factories if move.count == "max" else move.count
    if count < 0:
        raise Refusal('Factories cannot be sold. "buy 0" buys none.')
    if count > books.most_factories:
        cost = f"{count} factories cost {count * FACTORY_COST}" if count > 1 else f"A factory costs {FACTORY_COST}"
        funds = _funds(books.cash, books.orders.held_for_bid, "bid")
        raise Refusal(f'{cost} and {funds}.{_what_stands(books)} Try "buy {books.most_factories}".')
    _store(state, seat, play, text.buying(count), factories=count, purchase_given=True)


def finish(state: State, seat: int, play: Play) -> None:
    """Keep the orders given and leave the rest empty."""
    _require_bidding(state, seat)
    orders = state.corporations[seat].orders
    if orders.bid_given == orders.purchase_given:
        deed = text.both_orders(orders)
    else:  # the other order has had its own receipt
        deed = text.buying(0) if orders.bid_given else text.bidding(None)
    _store(state, seat, play, deed, bid_given=True, purchase_given=True)


def finish_late(state: State, seat: int, play: Play) -> None:
    """What a time-out does: the same as "done"."""
    firm = state.corporations[seat]
    firm.orders = firm.orders.model_copy(update={"bid_given": True, "purchase_given": True})
    play.tell(seat, f"Round {state.round}: time is up, so you {text.both_orders(firm.orders)}.")


def aim_taxes(state: State, seat: int, victims: list[int], play: Play) -> None:
    _require_targeting(state, seat)
    firm = state.corporations[seat]
    taxes = firm.contracts["government"]
    if any(victim not in state.playing() for victim in victims):
        others = listed(map(who, state.playing()), "or")
        raise Refusal(f"Only those still playing can be taxed: {others}. {prompts.try_targets(view_of(state, seat))}")
    if len(victims) > taxes:
        fitting = " ".join(map(who, victims[:taxes]))
        held = counted(taxes, "government contract")
        raise Refusal(f'You hold {held}, so you may name {counted(taxes, "player")}. Try "target {fitting}".')
    firm.targets, firm.must_target = list(victims), False
    aimed = state.taxes_from(seat)
    unused = f", leaving {text.taxes(taxes - len(aimed))} unused" if 0 < len(aimed) < taxes else ""
    play.tell(seat, f"Round {state.round}: you tax {text.victims(aimed, seat)}{unused}.")


def finish_targeting(state: State, seat: int, play: Play) -> None:
    """Keep the targets named this round, if any."""
    firm = state.corporations[seat]
    if firm.must_target or not firm.contracts["government"]:
        aim_taxes(state, seat, [], play)
    else:
        play.tell(seat, f"Round {state.round}: you tax {text.victims(state.taxes_from(seat), seat)}.")


def repeat_targets(state: State, seat: int, play: Play) -> None:
    """What a time-out does: last round's targets, else none."""
    state.corporations[seat].must_target = False
    play.tell(seat, f"Round {state.round}: time is up, so you tax {text.victims(state.taxes_from(seat), seat)}.")


def _store(state: State, seat: int, play: Play, deed: str, **changes: object) -> None:
    firm = state.corporations[seat]
    half_given = firm.orders.bid_given != firm.orders.purchase_given
    firm.orders = firm.orders.model_copy(update=changes)
    # The second of the two orders often shares a line with the first, which has named the round.
    second = half_given and firm.orders.finished
    play.tell(seat, f"You {deed}." if second else f"Round {state.round}: you {deed}.")
    play.hint(seat, prompts.next_step(books_of(state, seat), state.offer, state.minimums()))


def _require_bidding(state: State, seat: int) -> None:
    if state.phase == "bid":
        return
    if state.corporations[seat].must_target:
        raise Refusal(f"Taxes come before bids and purchases. {prompts.try_targets(view_of(state, seat))}")
    raise _too_early(state, f"Round {state.round}'s contracts are not on offer yet.")


def _require_targeting(state: State, seat: int) -> None:
    holder = state.corporations[seat].contracts["government"] > 0
    if state.phase == "target":
        if not holder:
            raise _too_early(state, "You hold no government contract.")
        return
    cause = "Taxes are aimed at the start of a round" if holder else "You need a government contract to tax"
    orders = prompts.try_orders(books_of(state, seat), state.offer, state.minimums())
    raise Refusal(f"{cause}; now it is time to bid and buy. {orders}")


def _too_early(state: State, cause: str) -> Refusal:
    opening = text.choosing_targets(state.awaited())
    return Refusal(f'{cause} {opening} I will message you then; "status" shows the table.')


def _contract_meant(state: State, books: Books, move: Bid) -> Contract:
    if move.contract in state.offer:
        return move.contract
    if move.contract is None and len(state.offer) == 1:
        return next(iter(state.offer))
    offer = text.on_offer(state.offer, state.minimums())
    if move.contract:
        raise _bid_refused(state, books, f"There is no {move.contract} this round. {offer}")
    affordable = prompts.affordable(books, state.offer, state.minimums())
    amount = move.amount
    fitting = [
        f'"bid {contract} {amount}"'
        for contract, minimum in affordable.items()
        if amount is not None and (isinstance(amount, str) or minimum <= amount <= books.highest_bid)
    ]
    if fitting:
        raise Refusal(f"Bid on which type? {offer}{_what_stands(books)} Try {listed(fitting, 'or')}.")
    raise _bid_refused(state, books, f"Bid on which type? {offer}")


def _bid_refused(state: State, books: Books, cause: str, contract: Contract | None = None, amount: int = 0) -> Refusal:
    """A refusal that ends with the legal command nearest to the bid that was wanted."""
    minimums = state.minimums()
    affordable = prompts.affordable(books, state.offer, minimums)
    if contract in affordable:
        cure = f"bid {contract} {min(max(amount, minimums[contract]), books.highest_bid)}"
    elif contract and minimums[contract] <= books.cash:
        price = min(max(amount, minimums[contract]), books.cash)
        cure = f"buy {(books.cash - price) // FACTORY_COST}; bid {contract} {price}"
    else:
        cure = next((f"bid {other} {minimum}" for other, minimum in affordable.items()), "bid none")
    return Refusal(f'{cause}{_what_stands(books)} Try "{cure}".')


def _funds(cash: int, held: int, purpose: str) -> str:
    if not held:
        return f"you have only cash {cash}"
    free = f"only {cash - held}" if cash > held else "none"
    return f"{free} of your cash {cash} is free ({held} is held for your {purpose})"


def _what_stands(books: Books) -> str:
    bid, factories = books.orders.bid, books.orders.factories
    if bid and factories:
        return " Your bid and purchase stand."
    return " Your bid stands." if bid else " Your purchase stands." if factories else ""
