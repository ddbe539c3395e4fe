"""What must be true after every step, and the secrets that lie in no one field."""

from collections.abc import Iterator
from itertools import permutations
from random import Random

from gm_bot.api import Move, Twin, copied
from gm_bot.games.simcapitalism.commands import NoTarget, Target
from gm_bot.games.simcapitalism.state import CONTRACTS, NO_ORDERS, STARTING_FACTORIES, Corporation, Orders, State


def check(state: State) -> None:
    playing = state.playing()
    assert 1 <= state.round <= state.rounds
    assert bool(state.offer) == (state.phase == "bid"), "contracts are on offer exactly while bidding is open"
    assert sum(state.offer.values()) < len(state.corporations), "there are fewer contracts than players"
    if state.phase == "over":
        assert len(playing) == 1 or len(state.history) == state.rounds, "the game ended early"
    else:
        assert len(playing) > 1 and state.awaited(), "the game goes on with nobody to wait for"
        assert len(state.history) == state.round - 1, "each closed round has one record"
    won = [dict.fromkeys(CONTRACTS, 0) for _ in state.corporations]
    for record in state.history:
        unsold = dict(record.offer)
        for sale in record.sales:
            assert unsold.get(sale.contract), "more was sold than offered"
            unsold[sale.contract] -= 1
            won[sale.seat][sale.contract] += 1
        assert len({sale.seat for sale in record.sales}) == len(record.sales), "one bid wins at most one contract"
    for seat, firm in enumerate(state.corporations):
        assert firm.contracts == won[seat], "contracts come only from the auction"
        assert firm.factories == (state.history[-1].factories[seat] if state.history else STARTING_FACTORIES)
        assert len(firm.targets) <= firm.contracts["government"], "each target takes a government contract"
        if seat not in playing:
            assert firm.orders == NO_ORDERS and not firm.targets, "resigning drops orders and taxes"
        elif state.phase != "over":
            _check_orders(state, firm)


def _check_orders(state: State, firm: Corporation) -> None:
    orders = firm.orders
    assert firm.cash >= 0 or state.losses, "only a factory's loss makes a debt"
    assert 0 <= orders.held <= max(0, firm.cash), "no money is spent twice"
    assert state.phase == "bid" or orders == NO_ORDERS, "orders do not outlive their round"
    assert not firm.must_target or (state.phase == "target" and firm.contracts["government"])
    assert orders.purchase_given or not orders.factories
    if orders.bid:
        assert orders.bid_given and orders.bid.contract in state.offer
        assert orders.bid.amount >= state.minimums()[orders.bid.contract]


def twins(state: State, viewer: int | None, mover: int | None, move: Move | None, rng: Random) -> Iterator[Twin[State]]:
    rivals = {seat: firm for seat, firm in state.playing().items() if seat != viewer}
    for seat, firm in rivals.items():
        # That a player has not finished is public; how far they have got is not.
        if state.phase == "bid" and not firm.orders.finished and seat != mover:
            twin = copied(state)
            twin.corporations[seat].orders = rng.choice(
                [NO_ORDERS, Orders(bid_given=True), Orders(purchase_given=True)]
            )
            yield Twin(f"progress/{seat}", twin)
    # Two holders trade targets. Everybody bears the same taxes, so not even a victim may notice.
    for one, other in permutations(() if state.taxes_are_public else rivals, 2):
        taxes, theirs = rivals[one].contracts["government"], rivals[other].targets
        if not taxes or taxes != rivals[other].contracts["government"] or other == mover:
            continue
        twin = copied(state)
        first, second = twin.corporations[one], twin.corporations[other]
        if one != mover and one < other:
            first.targets, second.targets = second.targets, first.targets
            yield Twin(f"taxer/{one}/{other}", twin)
        elif one == mover and isinstance(move, Target) and len(move.victims) <= taxes:
            second.targets = move.victims
            yield Twin(f"taxer/{one}/{other}", twin, Target(victims=theirs) if theirs else NoTarget(none=True))
