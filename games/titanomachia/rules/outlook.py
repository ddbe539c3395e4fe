"""Whether a position is about to end the game, and how. For warnings, so it works from a view."""

from typing import NamedTuple

from gm_bot.api import copied
from gm_bot.games.titanomachia.rules import ending
from gm_bot.games.titanomachia.rules.board import rival_of
from gm_bot.games.titanomachia.rules.turns import Turn, next_turn
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.view import View

NOW, IF_RIVAL_PASSES, AT_CLOSE = range(3)


class Outlook(NamedTuple):
    """An ending, as one seat sees it."""

    when: int
    wins: bool
    loses: bool
    scores: tuple[int, int] | None  # the seat's and the rival's; None if the Crews decide


def at_close(view: View, field: Battlefield, seat: int, acted: bool, when: int = AT_CLOSE) -> Outlook | None:
    """The ending that would come if the round closed on that position."""
    closed = copied(field)
    ending.achieve_objectives(closed)
    limit = ending.time_limit(view.options, view.round, view.round if acted else view.last_order_round)
    if not (verdict := ending.verdict_at_close(closed, view.reserves, limit)):
        return None
    rival = rival_of(seat)
    return Outlook(
        when, verdict.winners == [seat], verdict.winners == [rival], (closed.score(seat), closed.score(rival))
    )


def turn_after(view: View, field: Battlefield, seat: int, acted: bool) -> Turn | None:
    return next_turn(Turn(seat, view.after_pass, view.passes), not acted, field, view.options)


def after_turn(view: View, field: Battlefield, seat: int, acted: bool) -> Outlook | None:
    """The ending that could come before the seat has another turn, if this one ended on that position."""
    turn, when = turn_after(view, field, seat, acted), NOW
    while turn and turn.seat != seat:
        turn, when = next_turn(turn, True, field, view.options), IF_RIVAL_PASSES
    return None if turn else at_close(view, field, seat, acted, when)


def after_order(view: View, field: Battlefield, seat: int) -> Outlook | None:
    """Likewise after an order, which ends the turn if it took the last AP."""
    if verdict := ending.verdict_on_crews(field, view.options):
        return Outlook(NOW, verdict.winners == [seat], verdict.winners == [rival_of(seat)], None)
    return None if field.action_points(seat) else after_turn(view, field, seat, acted=True)


def on_achieving(view: View, seat: int, number: int | None, square: str) -> Outlook | None:
    """The ending that would come if the round closed with that Titan's core on the square."""
    field = copied(view.field)
    field.titan(seat, number).core = square
    return at_close(view, field, seat, acted=True)
