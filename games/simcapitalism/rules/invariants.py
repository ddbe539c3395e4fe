"""What must be true after every step."""

from gm_bot.games.simcapitalism.state import CONTRACTS, STARTING_FACTORIES, Corporation, Orders, State

_NO_ORDERS = Orders()


def check_invariants(state: State) -> None:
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
            assert firm.orders == _NO_ORDERS and not firm.targets, "resigning drops orders and taxes"
        elif state.phase != "over":
            _check_orders(state, firm)


def _check_orders(state: State, firm: Corporation) -> None:
    orders = firm.orders
    assert firm.cash >= 0 or state.losses, "only a factory's loss makes a debt"
    assert 0 <= orders.held <= max(0, firm.cash), "no money is spent twice"
    assert state.phase == "bid" or orders == _NO_ORDERS, "orders do not outlive their round"
    assert not firm.must_target or (state.phase == "target" and firm.contracts["government"])
    assert orders.purchase_given or not orders.factories
    if orders.bid:
        assert orders.bid_given and orders.bid.contract in state.offer
        assert orders.bid.amount >= state.minimums()[orders.bid.contract]
