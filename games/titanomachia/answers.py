"""Answers to `status` and the queries, from a view alone."""

from collections.abc import Sequence

from gm_bot.api import Query, Refusal, listed, who
from gm_bot.games.titanomachia import drafts, endings
from gm_bot.games.titanomachia.commands import Done, Order
from gm_bot.games.titanomachia.geometry import SEATS, SIDES, opponent
from gm_bot.games.titanomachia.orders import carry_out
from gm_bot.games.titanomachia.queries import Look, Preview, ShowBoard, ShowCatalogue, ShowDraft, ShowTitan
from gm_bot.games.titanomachia.state import View
from gm_bot.games.titanomachia.text.board import board_lines, square_line, titan_line
from gm_bot.games.titanomachia.text.narration import narrate, points_left, verdict_text
from gm_bot.games.titanomachia.text.prompts import what_done_does
from gm_bot.games.titanomachia.text.shop import catalogue_lines, draft_text


def status(view: View) -> list[str]:
    if view.phase == "buying":
        ready = "".join(f" {who(seat)} is ready." for seat in view.ready)
        locked = _draft(view) if view.seat in view.ready else []  # an open draft is in the prompt, which the host adds
        return [f"Titans and missions are being bought in secret.{ready}", *locked]
    if view.verdict:
        headline = verdict_text(view.verdict, view.field, view.reserves)
    else:
        doing = "sealed bids" if view.active is None else f"{who(view.active)}'s turn"
        headline = f"Round {view.round} of {view.rounds}, {doing}."
    if view.my_bid is not None:
        headline += f" You have bid {view.my_bid}."
    if not view.field.titans:
        return [headline]
    # The host continues the last line, where it would look like part of a Titan.
    return [*map(titan_line, view.field.titans), f"{headline} {_standings(view)}"]


def answer(view: View, query: Query) -> list[str]:
    if isinstance(query, ShowCatalogue):
        return catalogue_lines(query.section, view.seat)
    if isinstance(query, ShowDraft) or (isinstance(query, ShowTitan) and view.my_draft and query.seat == view.seat):
        return _draft(view)
    if not view.field.titans:
        cure = '"draft" shows your purchase' if view.my_draft else '"catalogue" shows what can be bought'
        raise Refusal(f"Nothing is on the board until both players have bought. {cure}.")
    match query:
        case ShowBoard():
            return board_lines(view.field)
        case ShowTitan():
            return [titan_line(titan) for titan in view.field.titans if query.seat in (None, titan.seat)]
        case Look():
            return [square_line(view.field, query.square)]
        case Preview():
            return [_preview(view, query.orders)]
        case _:
            return [_standings(view)]


def _standings(view: View) -> str:
    field = view.field
    sides = []
    for seat in SEATS:
        achieved = f", achieved {listed(field.achieved[seat])}" if field.achieved[seat] else ""
        sides.append(
            f"{who(seat)} ({SIDES[seat]}): score {view.scores[seat]}, Reserve {view.reserves[seat]}, "
            f"objectives {' '.join(field.objectives_of(seat)) or 'none'}{achieved}."
        )
    return " ".join(sides)


def _draft(view: View) -> list[str]:
    if view.seat is None or view.my_draft is None:
        raise Refusal('You have no draft: nothing is being bought. "titan" shows what is on the board.')
    advice = drafts.overspending(view.my_draft, view.seat) or 'Lock it with "ready".'
    return [f"{draft_text(view.my_draft, view.seat)} {'It is locked.' if view.seat in view.ready else advice}"]


def _preview(view: View, orders: Sequence[Order | Done]) -> str:
    """Carry the orders out on a copy, by the real rules."""
    seat, field = view.seat, view.field.copied()
    if seat is None or view.verdict:
        raise Refusal('Only a player in a running game has orders to preview. "titan" shows the Titans.')
    my_turn = view.active == seat
    actions = view.actions if my_turn else 0
    said = ["Preview:" if my_turn else "Preview, were it your turn:"]
    for order in orders:
        if isinstance(order, Done):
            said.append(f'"done" {what_done_does(view, field, seat, actions) if my_turn else "ends it"}.')
            break
        try:
            deed = carry_out(field, seat, order)
        except Refusal as refusal:
            raise Refusal(" ".join([*said, str(refusal)])) from None
        actions += 1
        said.append(narrate(deed, preview=True))
        if verdict := endings.verdict_on_crews(field):
            lost, won = opponent(seat) in verdict.winners, seat in verdict.winners
            said.append(f"That would {'draw' if lost and won else 'win' if won else 'lose'} the game.")
            break
        said.append(points_left(deed.titan))
        if my_turn and not field.action_points(seat):
            said.append(f"That {what_done_does(view, field, seat, actions)}.")
            break
    return " ".join(said)
