"""The best player: it imagines the position after each choice, and takes the one that it values highest.

It never imagines more than a few dozen positions, nor looks more than two rolls ahead in any.
"""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.startups.players.evaluation import position_value, staffing_value
from gm_bot.games.startups.rules.board import STARTUPS
from gm_bot.games.startups.view import View

_ROUNDS_PER_REJECTION = 5  # how long to wait before asking again


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    seat = prompt.seat
    if request := view.request:
        sold = view.after_sale(request.terms.square, request.proposer)
        return "accept" if position_value(sold, seat) > position_value(view, seat) else "reject"
    if view.phase == "buy":
        bought = view.after_sale(view.squares[seat], seat)
        return "buy" if position_value(bought, seat) >= position_value(view, seat) else "pass"
    if view.phase == "roll":
        # Staff earn nothing until a rival moves, so the cash stays in hand until its own rolls are over.
        return _best_takeover(view, seat) or "roll"
    return _best_hires(view, seat) or "done"


def _best_takeover(view: View, seat: int) -> str | None:
    """Only the last start-up of a field is worth a premium: a rival could sell the others and still block it."""
    values = {
        square: position_value(view.after_sale(square, seat), seat)
        for square in view.takeover_targets(seat)
        if view.completes_field(seat, square) and _may_ask_again(view, seat, square)
    }
    if not values or max(values.values()) <= position_value(view, seat):
        return None
    return f"takeover {STARTUPS[max(values, key=values.__getitem__)].key}"


def _may_ask_again(view: View, seat: int, square: int) -> bool:
    past = view.rejection(seat, square)
    return past is None or view.round >= past.round + _ROUNDS_PER_REJECTION * past.times


def _best_hires(view: View, seat: int) -> str | None:
    values = {
        f"hire {field} {count}": staffing_value(view.after_hires(seat, field, count), seat)
        for field, most in view.affordable_hires(seat).items()
        for count in range(1, most + 1)
    }
    best = max(values, key=values.__getitem__)
    return best if values[best] > staffing_value(view, seat) else None
