"""Which terms a seat would take, and so which are worth proposing. A gain is a rise in its log odds of winning."""

from bisect import bisect_left
from collections.abc import Iterator

from gm_bot.games.startups.players.evaluation import log_odds
from gm_bot.games.startups.rules.board import LEAST_OFFER, STARTUPS
from gm_bot.games.startups.state import Deal, State

MARGIN = 0.3  # wanted of a deal that is free to refuse, since whoever proposes it may have found an error in the odds
_ROUNDS_PER_REFUSAL = 3  # before it asks again, where asking earns nothing


def gain(state: State, deal: Deal, seat: int, penalty: int) -> float:
    """What the seat gains if the deal is made rather than refused, less the margin that it wants."""
    refused = state.after_penalty(deal, penalty) if penalty else state
    return log_odds(state.after_deal(deal))[seat] - log_odds(refused)[seat] - (0 if penalty else MARGIN)


def can_both_gain(state: State) -> bool:
    """In a duel, whatever one gains the other loses, so only a penalty can bring a deal about."""
    return len(state.cash) > 2


def answered(state: State, deal: Deal, seat: int) -> State:
    """The cash and owners that the seat's answer would leave."""
    penalty = state.penalty(deal)
    return state.after_deal(deal) if gain(state, deal, seat, penalty) > 0 else state.after_penalty(deal, penalty)


def offers(state: State, seat: int) -> Iterator[Deal]:
    """For each start-up that would complete a field, the least that its owner would take, and the most that they
    would pay to refuse."""
    for square in state.askable(seat):
        if not state.completes_field(seat, square):
            continue
        past = state.rejection(seat, square)
        is_due = not past or state.round >= past.round + _ROUNDS_PER_REFUSAL * past.times
        bid, cash = state.deal_for(seat, square, STARTUPS[square].takeover_price), state.cash[seat]
        if state.penalty_percent or (is_due and can_both_gain(state)):
            low, high = (LEAST_OFFER, cash) if state.allows_deals else (bid.price, min(bid.price, cash))
            taken, refused = turning_point(state, bid, bid.seller, low, high)
            yield from [taken] if taken else []
            yield from [refused] if refused and state.penalty(refused) else []
        for given in state.unlocked_startups(seat) if is_due and state.allows_deals and can_both_gain(state) else ():
            swap = state.deal_for(seat, square, 0, given)
            if state.field_won(swap, seat) and state.field_won(swap, swap.seller):
                taken, _ = turning_point(state, swap, swap.seller, -state.cash[swap.seller], cash)
                yield from [taken] if taken else []


def counter_offer(state: State, deal: Deal, seat: int) -> Deal | None:
    """The hardest price that the other party would take, if there is one. `state` is as the refusal leaves it."""
    taken, _ = turning_point(state, deal, deal.other(seat), LEAST_OFFER, state.cash[deal.buyer])
    return taken if taken != deal else None


def turning_point(state: State, deal: Deal, seat: int, low: int, high: int) -> tuple[Deal | None, Deal | None]:
    """The exchange at the worst price that the seat would take, and at the best that it would not, by bisection."""
    prices = range(low if low > 0 else -(-low // LEAST_OFFER) * LEAST_OFFER, high + 1, LEAST_OFFER)
    if seat == deal.buyer:
        prices = prices[::-1]

    def is_taken(price: int) -> bool:
        terms = deal.at(price)
        return gain(state, terms, seat, 0 if state.request else state.penalty(terms)) > 0

    first = bisect_left(prices, True, key=is_taken)
    return deal.at(prices[first]) if first < len(prices) else None, deal.at(prices[first - 1]) if first else None
