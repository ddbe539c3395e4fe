"""What the awaited seat might do, best first. The first is normal's move, the hint and a prompt's example."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_bot.games.startups.players import bargaining
from gm_bot.games.startups.players.evaluation import log_odds
from gm_bot.games.startups.state import Deal, State

_OUT_OF_THE_QUESTION = -1.5  # a loss in log odds that no error of the estimate explains
_WORTH_ASKING = 0.05  # a bid that gains less is not worth holding up the game for
_MOMENTS = {"pass": "buy", "hire": "done", "accept": "answer", "counter": "answer"}
_MOMENTS |= dict.fromkeys(("takeover", "swap", "buyout"), "roll")


class Plan(NamedTuple):
    word: str  # of its command
    deal: Deal | None = None
    field: str = ""
    hires: int = 0


def ranked(state: State) -> list[Plan]:
    seat = state.awaited
    if deal := state.deal:
        gains = dict(_answers(state, deal, seat))
    else:
        gains = dict({"roll": _before_rolling, "buy": _purchases, "done": _hires}[state.phase](state, seat))
    best = max(gains.values())
    return [plan for plan in sorted(gains, key=lambda plan: -gains[plan]) if gains[plan] > best + _OUT_OF_THE_QUESTION]


def advised(state: State, seat: int, word: str) -> Plan | None:
    """The seat's best plan, if it is of that kind."""
    if seat != state.awaited or state.ending or _MOMENTS[word] != ("answer" if state.request else state.phase):
        return None
    return best if (best := ranked(state)[0]).word == word else None


def _answers(state: State, deal: Deal, seat: int) -> Iterator[tuple[Plan, float]]:
    penalty = state.penalty(deal)
    yield Plan("reject"), 0
    yield Plan("accept"), (gain := bargaining.gain(state, deal, seat, penalty))
    if state.may_counter and gain <= 0 and bargaining.can_both_gain(state):
        closed = state.after_penalty(deal, penalty)
        if counter := bargaining.counter_offer(closed, deal, seat):
            yield Plan("counter", counter), bargaining.gain(closed, counter, seat, 0)


def _before_rolling(state: State, seat: int) -> Iterator[tuple[Plan, float]]:
    """Staff earn nothing until a rival moves, so hires wait until the seat's own rolls are over."""
    yield Plan("roll"), 0
    offers, targets = list(bargaining.offers(state, seat)), state.buyout_targets(seat)
    before = log_odds(state)[seat] if offers or targets else 0
    for deal in offers:
        gain = log_odds(bargaining.answered(state, deal, deal.other(seat)))[seat] - before
        wanted = _WORTH_ASKING if state.penalty(deal) else bargaining.MARGIN
        yield Plan("takeover" if deal.swap is None else "swap", deal), gain - wanted
    for square in targets:
        deal = state.deal_for(seat, square, state.buyout_price(square))
        yield Plan("buyout", deal), log_odds(state.after_deal(deal))[seat] - before


def _purchases(state: State, seat: int) -> Iterator[tuple[Plan, float]]:
    yield Plan("buy"), log_odds(state.after_purchase(state.squares[seat], seat))[seat]
    yield Plan("pass"), log_odds(state)[seat]


def _hires(state: State, seat: int) -> Iterator[tuple[Plan, float]]:
    yield Plan("done"), log_odds(state)[seat]
    for field, most in state.affordable_hires(seat).items():
        for hires in range(1, most + 1):
            yield Plan("hire", None, field, hires), log_odds(state.after_hires(seat, field, hires))[seat]
