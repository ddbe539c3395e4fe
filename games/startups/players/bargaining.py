"""Which deals to propose, accept and counter. A gain is a rise in a seat's log odds of winning."""

import math
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from gm_bot.games.startups.commands.deals import proposal
from gm_bot.games.startups.players.evaluation import log_odds
from gm_bot.games.startups.rules.board import LEAST_OFFER, STARTUPS
from gm_bot.games.startups.state import Deal, Position
from gm_bot.games.startups.text.names import typed

_MARGIN = 0.25  # wanted of a deal that makes or breaks a field, since the formula is rough
_MARGIN_FOR_A_FIELD = 0.6  # more, to sell a lone rival a field: the formula underrates that danger
_LEAST_FOR_A_FIELD = 2  # times the start-up's price
_SMALL_MARGIN = 0.01
_MARGIN_PER_ASKING = 0.05  # a rival who keeps asking will pay more, and must not find a weak moment by persistence
_INSULT = -0.6  # terms that cost the other party more are not worth their time
_FIRST_GREED = 0.5  # how much more of the gain it wants than it offers; halved by each refusal
_PRICES_TRIED = 7
_MOST_CASH_IN_SWAP = 70_000
_ROUNDS_PER_REFUSAL = {False: 5, True: 3}  # before it asks again, by whether it can change its terms


class Terms(NamedTuple):
    deal: Deal
    own_gain: float
    their_gain: float


def answer(position: Position, deal: Deal, seat: int, rng: Random) -> str:
    if is_acceptable(position, deal, seat, rng):
        return "accept"
    if not position.may_counter:
        return "reject"
    best = _best(position, weighed(position, [deal, *_mutual_swaps(position, seat)], seat, rng), seat, rng)
    if best is None or best == deal:
        return "reject"
    return f"counter {typed(best.price)}" if best.swap is None else proposal(best, seat)


def is_acceptable(position: Position, deal: Deal, seat: int, rng: Random) -> bool:
    gain = log_odds(position.after_deal(deal))[seat] - log_odds(position)[seat]
    return gain > margin(position, deal, seat) * rng.uniform(0.8, 1.2)


def request(position: Position, seat: int, rng: Random) -> str | None:
    best = _best(position, weighed(position, openings(position, seat), seat, rng), seat, rng)
    return best and proposal(best, seat)


def buyout(position: Position, seat: int) -> str | None:
    odds = {
        square: log_odds(position.after_deal(position.deal_for(seat, square, position.buyout_price(square))))[seat]
        for square in position.buyout_targets(seat)
    }
    if not odds or max(odds.values()) <= log_odds(position)[seat]:
        return None
    return f"buyout {STARTUPS[max(odds, key=odds.__getitem__)].key}"


def openings(position: Position, seat: int) -> list[Deal]:
    """The exchanges that would complete a field and are due to be asked for. It asks once a turn at most."""
    if position.requested_by(seat):
        return []
    targets = [square for square in position.takeover_targets(seat) if position.completes_field(seat, square)]
    deals = [position.deal_for(seat, square, STARTUPS[square].takeover_price) for square in targets]
    return [deal for deal in deals + _mutual_swaps(position, seat) if _is_due(position, deal)]


def weighed(position: Position, exchanges: list[Deal], seat: int, rng: Random) -> list[Terms]:
    """Each exchange at a spread of prices."""
    if not exchanges:
        return []
    before, terms = log_odds(position), []
    for exchange in exchanges:
        other = exchange.other(seat)
        for deal in map(exchange.at, _prices(position, exchange, rng)):
            after = log_odds(position.after_deal(deal))
            terms.append(Terms(deal, after[seat] - before[seat], after[other] - before[other]))
    return terms


def margin(position: Position, deal: Deal, seat: int) -> float:
    """The gain that the seat wants of a deal."""
    is_spare = seat == deal.seller and deal.swap is None and not position.completes_field(deal.buyer, deal.square)
    if is_spare and position.lacking(seat, STARTUPS[deal.square].field):
        return _MARGIN / 2 if position.buyout_premium else _SMALL_MARGIN
    wanted = _MARGIN + _MARGIN_PER_ASKING * min(4, _refusals(position, deal.other(seat), seat))
    if position.field_won(deal, deal.other(seat)) and not position.field_won(deal, seat):
        if deal.swap is None and deal.price < _LEAST_FOR_A_FIELD * STARTUPS[deal.square].price:
            return math.inf  # a trailing seat gains from any upset, but must not hand the game to whoever asks
        wanted += _MARGIN_FOR_A_FIELD / (len(position.seats) - 1) ** 2
    return wanted


def _best(position: Position, terms: list[Terms], seat: int, rng: Random) -> Deal | None:
    """The deal that best shares a gain. At a fixed price there is nothing to share, and asking costs nothing."""
    good = [each for each in terms if each.own_gain > margin(position, each.deal, seat)]
    if not position.allows_deals:
        return max(good, key=lambda each: each.own_gain).deal if good else None
    greed = _FIRST_GREED * rng.random()

    def appeal(each: Terms) -> float:
        return min(each.own_gain, each.their_gain + greed / (1 << _refusals(position, seat, each.deal.other(seat))))

    polite = [each for each in good if each.their_gain > _INSULT]
    return max(polite, key=appeal).deal if polite else None


def _prices(position: Position, deal: Deal, rng: Random) -> Iterable[int]:
    if not position.allows_deals:
        return [deal.price]
    low, high = STARTUPS[deal.square].price, position.cash[deal.buyer]
    if deal.swap is not None:
        low, high = -min(_MOST_CASH_IN_SWAP, position.cash[deal.seller]), min(_MOST_CASH_IN_SWAP, high)
    elif position.buyout_premium and position.completes_field(deal.buyer, deal.square):
        high = min(high, position.buyout_price(deal.square))
    offset = rng.random()
    prices = (low + (high - low) * (step + offset) / _PRICES_TRIED for step in range(_PRICES_TRIED))
    return dict.fromkeys(int(price / LEAST_OFFER) * LEAST_OFFER for price in prices) if low <= high else []


def _mutual_swaps(position: Position, seat: int) -> list[Deal]:
    swaps = [(given, wanted) for given, wanted in position.swaps(seat) if position.completes_field(seat, wanted)]
    deals = [position.deal_for(seat, wanted, 0, given) for given, wanted in swaps]
    return [deal for deal in deals if position.field_won(deal, seat) and position.field_won(deal, deal.seller)]


def _refusals(position: Position, asker: int, owner: int) -> int:
    """How often the owner has turned the asker down, over all that it still has."""
    return sum(p.times for p in position.rejections if p.buyer == asker and position.owners[p.square] == owner)


def _is_due(position: Position, deal: Deal) -> bool:
    """A rival who refuses often is asked seldom, for anything."""
    rounds = [p.round for p in position.rejections if (p.buyer, position.owners[p.square]) == (deal.buyer, deal.seller)]
    wait = _ROUNDS_PER_REFUSAL[position.allows_deals] * _refusals(position, deal.buyer, deal.seller)
    return position.round >= max(rounds, default=0) + wait
