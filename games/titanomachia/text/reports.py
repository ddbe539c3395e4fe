"""Answers to `status` and the queries: the score, a preview, a Titan and a square."""

from collections.abc import Sequence
from random import Random

from gm_bot.api import Move, Play, Query, Refusal, copied, counted, listed, who
from gm_bot.games.titanomachia.commands.buying import DraftChange
from gm_bot.games.titanomachia.commands.moves import Done, Order
from gm_bot.games.titanomachia.commands.queries import Look, Preview, ShowBoard, ShowCatalogue, ShowDraft, ShowTitan
from gm_bot.games.titanomachia.rules import buying, drafts, outlook
from gm_bot.games.titanomachia.rules.board import SEATS, SIDES, objective_owner
from gm_bot.games.titanomachia.rules.catalogue import STACKS, TERRAINS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS
from gm_bot.games.titanomachia.rules.orders import play_order
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.state.battlefield import OBJECTIVE, Battlefield, Marker, Titan
from gm_bot.games.titanomachia.text.announcements import order_text, verdict_text
from gm_bot.games.titanomachia.text.board import board_lines
from gm_bot.games.titanomachia.text.names import moves_left, round_name, titan_name
from gm_bot.games.titanomachia.text.purchases import catalogue_lines, draft_text, total_text
from gm_bot.games.titanomachia.text.warnings import outlook_text, what_done_does
from gm_bot.games.titanomachia.view import View


def status(view: View) -> list[str]:
    if view.phase == "buying":
        ready = "".join(f" {who(seat)} is ready." for seat in view.ready)
        locked = _draft(view) if view.seat in view.ready else []  # an open draft is in the prompt, which the host adds
        return [f"Titans and missions are being bought in secret.{ready}", *locked]
    if view.verdict:
        headline = verdict_text(view.verdict, view.field, view.reserves)
    else:
        doing = "sealed bids" if view.active is None else f"{who(view.active)}'s turn"
        headline = f"{round_name(view.round, view.options)}, {doing}."
    if view.my_bid is not None:
        headline += f" You have bid {view.my_bid}."
    if not view.field.titans:
        return [headline]
    # The host continues the last line, where it would look like part of a Titan.
    return [*map(titan_line, view.field.titans), f"{headline} {_standings(view)}"]


def answer(view: View, query: Query) -> list[str]:
    if isinstance(query, ShowCatalogue):
        return catalogue_lines(query.section, view.seat, view.options)
    if isinstance(query, ShowDraft) or (isinstance(query, ShowTitan) and view.my_draft and query.seat == view.seat):
        return _draft(view)
    if not view.field.titans:
        cure = "draft" if view.my_draft else "catalogue"
        raise Refusal("Nothing is on the board until both players have bought.", cures=[cure])
    match query:
        case ShowBoard():
            return board_lines(view.field, view.seat)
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
        raise Refusal("You have no draft: nothing is being bought.", cures=["titan"])
    advice = drafts.fault(view.my_draft, view.seat) or 'Lock it with "ready".'
    return [f"{draft_text(view.my_draft, view.seat)} {'It is locked.' if view.seat in view.ready else advice}"]


def foresee(view: View, move: Move) -> str:
    if isinstance(move, DraftChange) and view.my_draft and view.seat is not None:
        state = State(options=view.options, drafts={view.seat: view.my_draft.model_copy(deep=True)})
        buying.change_draft(state, view.seat, move, Play.scratch(Random(0)))
        draft = state.drafts[view.seat]
        return f"{total_text(draft, view.seat)} {drafts.fault(draft, view.seat) or ''}".strip()
    return _preview(view, [move]).removeprefix("Preview: ") if isinstance(move, Order) else ""


def _preview(view: View, orders: Sequence[Order | Done]) -> str:
    """Play the orders on a copy, by the real rules."""
    seat, field = view.seat, copied(view.field)
    if seat is None or view.verdict:
        raise Refusal("Only a player in a running game has orders to preview.", cures=["titan"])
    my_turn = view.active == seat
    acted = my_turn and view.actions > 0
    said = ["Preview:" if my_turn else "Preview, were it your turn:"]
    for order in orders:
        if isinstance(order, Done):
            said.append(f'"done" {what_done_does(view, field, seat, acted) if my_turn else "ends it"}.')
            break
        try:
            outcome = play_order(field, seat, order, view.options)
        except Refusal as refusal:
            raise Refusal(" ".join([*said, str(refusal)])) from None
        acted = True
        said.append(order_text(outcome, preview=True))
        if (end := outlook.after_order(view, field, seat)) and (my_turn or not end.scores):
            said.append(f"That {outlook_text(end, seat)}.")
            break
        said.append(f"{outcome.titan.ap} AP left.")
        if my_turn and not field.action_points(seat):
            said.append(f"That {what_done_does(view, field, seat, acted)}.")
            break
    return " ".join(said)


def titan_line(titan: Titan) -> str:
    crew = titan.crew
    condition = f"AP {titan.ap}/{crew.skill}, {moves_left(titan)}" if crew else "wreck"
    parts = [f"{titan_name(titan)} {titan.name} {titan.core} {condition}"]
    for stack in STACKS:
        markers = ", ".join(map(_brief, titan.stacks[stack])) or "empty"
        parts.append(f"{stack} {titan.squares[stack]}{' (fired)' if stack in titan.fired else ''}: {markers}")
    if titan.targets:
        parts.append("targets " + " ".join(f"{square}x{gain}" for square, gain in titan.targets))
    return " | ".join(parts)


def _brief(marker: Marker) -> str:
    return f"{marker.label}({marker.wounds})" if marker.wounds else marker.label


def square_line(field: Battlefield, square: str) -> str:
    heading = square
    if standing := field.stack_on(square):
        heading += f", the {standing[1]} stack of {titan_name(standing[0])}"
    pile = ", ".join(_in_full(marker, square) for marker in field.pile(square))
    sentences = [f"{heading}, top down: {pile}." if pile else f"{heading}: empty."]
    sentences += [
        f"Target of {titan_name(titan)}, Gain {target.gain}."
        for titan in field.titans
        for target in titan.targets
        if target.square == square
    ]
    blasts = [blast for blast in field.blasts if blast.square == square]
    sentences += [
        f"{counted(blasts.count(blast), 'lingering blast')} from {who(blast.seat)}, Attack {blast.attack}"
        + (f", Area {blast.area}." if blast.area else ".")
        for blast in dict.fromkeys(blasts)
    ]
    return " ".join(sentences)


def _in_full(marker: Marker, square: str) -> str:
    facts = [f"Armour {marker.armour}"]
    if marker.wounds:
        facts.append(f"{marker.wounds}/{FATAL_WOUNDS} wounds")
    if terrain := TERRAINS.get(marker.name):
        facts += [f"Interference {terrain.interference}", f"Difficulty {terrain.difficulty}"]
    name = f"{who(objective_owner(square))}'s objective" if marker.name == OBJECTIVE else marker.label
    return f"{name} ({', '.join(facts)})"
