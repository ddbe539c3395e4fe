"""The offer of contracts, and the settling of everybody's orders."""

from gm_bot.api import Play
from gm_bot.games.simcapitalism.state import CONTRACTS, NO_ORDERS, Contract, Sale, SettledBid, State, Verdict, band_of


def draw_offer(state: State, play: Play) -> dict[Contract, int]:
    """One contract fewer than there were players when the round began."""
    players = sum([firm.resigned_in in (None, state.round) for firm in state.corporations])
    dice = play.dice("offer", state.round)
    drawn = [dice.choice(CONTRACTS) for _ in range(players - 1)]
    return {contract: drawn.count(contract) for contract in CONTRACTS if contract in drawn}


def winning_bids(state: State, play: Play) -> list[Sale]:
    """Each type's contracts go to its bidders, from the highest down."""
    bids = [Sale(seat, *bid) for seat, firm in enumerate(state.corporations) if (bid := firm.orders.bid)]
    if len(bids) > 1 or play.is_heard:
        # Every seat is shuffled, bidder or not, so that a losing bid cannot change who wins a tie.
        tie_order = play.dice("tie", state.round).shuffled(range(len(state.corporations)))
        bids.sort(key=lambda bid: (-bid.price, tie_order.index(bid.seat)))
    lots = state.offer.items() if bids else ()
    return [sale for contract, count in lots for sale in [bid for bid in bids if bid.contract == contract][:count]]


def settle(state: State, sales: list[Sale], play: Play) -> None:
    """Winners pay their own bid, losers pay nothing, and the factories arrive."""
    for seat, firm in state.playing().items():
        bid, before = firm.orders.bid, firm.cash
        firm.last_bid = SettledBid(bid=bid, verdict=_verdict(Sale(seat, *bid), sales)) if bid else None
        if bid and Sale(seat, *bid) in sales:
            firm.cash -= bid.amount
            firm.contracts[bid.contract] += 1
            play.reveal(f"bid/{seat}")
        if firm.orders.factories:
            firm.cash -= firm.orders.held_for_factories
            firm.factories += firm.orders.factories
            play.reveal(f"purchase/{seat}")
        if firm.cash != before and firm.band != band_of(before):
            play.reveal(f"cash/{seat}")
        firm.orders = NO_ORDERS


def _verdict(bid: Sale, sales: list[Sale]) -> Verdict:
    if bid in sales:
        return "won"
    # Only a tie with a winner counts: to speak of one between losers would give away a losing bid.
    tied = any((sale.contract, sale.price) == (bid.contract, bid.price) for sale in sales)
    return "lost tie" if tied else "outbid"
