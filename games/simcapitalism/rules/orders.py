"""Bids and purchases: each order is checked, stored and read back."""

from gm_bot.api import Play, Refusal
from gm_bot.games.simcapitalism.commands import Bid, Buy
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, Orders, SealedBid, State, may_save
from gm_bot.games.simcapitalism.text import events, names, prompts, refusals
from gm_bot.games.simcapitalism.view import view_of


def place_bid(state: State, seat: int, move: Bid, play: Play) -> None:
    _require_open_bid(state, seat)
    firm = state.corporations[seat]
    contract = _contract_meant(state, seat, move)
    minimum, highest = state.minimums()[contract], firm.orders.highest_bid(firm.cash)
    amount = move.amount
    if amount is None:
        raise refusals.bad_bid(view_of(state, seat), f"How much? The minimum for {contract} is {minimum}.")
    if isinstance(amount, str):
        amount = minimum if amount == "min" else max(minimum, highest)
    if amount < minimum:
        raise refusals.bad_bid(view_of(state, seat), f"The minimum bid for {contract} is {minimum} this round.")
    if amount > highest:
        raise refusals.bid_too_high(view_of(state, seat), contract, amount)
    bid = SealedBid(contract, amount)
    _store(state, seat, play, names.bidding(bid), firm.orders.with_bid(bid))


def decline_to_bid(state: State, seat: int, play: Play) -> None:
    _require_open_bid(state, seat)
    _store(state, seat, play, names.bidding(None), state.corporations[seat].orders.with_bid(None))


def buy_factories(state: State, seat: int, move: Buy, play: Play) -> None:
    _require_bidding(state, seat)
    firm = state.corporations[seat]
    most = firm.orders.most_factories(firm.cash)
    count = most if move.count == "max" else move.count
    if count < 0:
        raise Refusal("Factories cannot be sold.")
    if count > most:
        raise refusals.too_many_factories(view_of(state, seat), count)
    _store(state, seat, play, names.buying(count), firm.orders.with_purchase(count))


def finish(state: State, seat: int, play: Play) -> None:
    """Keep the orders given and leave the rest empty."""
    _require_bidding(state, seat)
    orders = state.corporations[seat].orders
    if orders.bid_given == orders.purchase_given:
        wording = names.both_orders(orders)
    else:  # the other order has been read back already
        wording = names.buying(0) if orders.bid_given else names.bidding(None)
    _store(state, seat, play, wording, orders.completed())


def time_out(state: State, seat: int, play: Play) -> None:
    """The same as "done"."""
    firm = state.corporations[seat]
    firm.orders = firm.orders.completed()
    if play.is_heard:
        play.tell(seat, events.orders_timed_out(state.round, firm.orders))


def _store(state: State, seat: int, play: Play, wording: str, orders: Orders) -> None:
    firm = state.corporations[seat]
    half_given = firm.orders.bid_given != firm.orders.purchase_given
    firm.orders = orders
    if not play.is_heard:
        return
    play.tell(seat, events.order_taken(state.round, wording, completes=half_given and orders.finished))
    free = max(0, firm.cash - orders.held)
    if not orders.finished:
        # Where the advice needs no thought it is given here, which spares the host working out every choice.
        is_plain = orders.bid_given and not may_save(state.round, state.rounds)
        advice = f' Try "buy {free // FACTORY_COST}" or "done".' if is_plain else ""
        play.hint(seat, f"That leaves {free} free.{advice}")
        return
    if free >= FACTORY_COST and state.round < state.rounds:  # cash scores in the last round, so none is idle then
        play.tell(seat, f"That leaves {free} unspent.")
    play.hint(seat, f"Your orders are in; {prompts.what_may_change(state.has_final_bid(seat))}.")


def _require_bidding(state: State, seat: int) -> None:
    if state.phase == "bid":
        return
    if state.corporations[seat].must_target:
        raise Refusal("Taxes come before bids and purchases.")
    raise refusals.waiting_for_taxes(f"Round {state.round}'s contracts are not on offer yet.", state.awaited())


def _require_open_bid(state: State, seat: int) -> None:
    _require_bidding(state, seat)
    if state.has_final_bid(seat):
        raise Refusal(
            f"A bid is final in this game, and you have {names.bidding(state.corporations[seat].orders.bid)}."
        )


def _contract_meant(state: State, seat: int, move: Bid) -> Contract:
    if move.contract in state.offer:
        return move.contract
    if move.contract or len(state.offer) > 1:
        cause = f"There is no {move.contract} this round." if move.contract else "Bid on which type?"
        raise refusals.bad_bid(view_of(state, seat), f"{cause} {events.on_offer(state.offer, state.minimums())}")
    return next(iter(state.offer))
