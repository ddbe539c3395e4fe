"""What a seat is asked, and what a time-out would answer."""

from gm_bot.api import Prompt, bold, counted, listed, who
from gm_bot.games.titanomachia.rules import drafts, outlook
from gm_bot.games.titanomachia.rules.board import SIDES, rival_of
from gm_bot.games.titanomachia.rules.ending import held_objectives
from gm_bot.games.titanomachia.rules.firing import guns
from gm_bot.games.titanomachia.rules.forecast import free_objectives, range_gap
from gm_bot.games.titanomachia.state import Draft
from gm_bot.games.titanomachia.state.battlefield import Titan
from gm_bot.games.titanomachia.text.announcements import harm_text
from gm_bot.games.titanomachia.text.names import moves_left, round_name
from gm_bot.games.titanomachia.text.purchases import draft_text
from gm_bot.games.titanomachia.text.warnings import outlook_text, what_done_does
from gm_bot.games.titanomachia.view import View


def ask(view: View, prompt: Prompt) -> str:
    seat = prompt.seat
    if view.my_draft:
        return _ask_to_buy(view.my_draft, seat)
    news = f"{bold('You were hit')}: {harm_text(view.my_news, seat)}." if view.my_news else ""
    parts = [_ask_to_bid(view, seat)] if view.phase == "bidding" else _ask_to_act(view, seat)
    return " ".join(filter(None, [news, *parts]))


def default(view: View, prompt: Prompt) -> str:
    seat = prompt.seat
    if view.my_draft:
        if drafts.fault(view.my_draft, seat):
            return "Your draft cannot be played, so you will get the set that it began as."
        return "Your draft will be locked as it stands."
    if view.phase == "bidding":
        return "You will bid 0." if view.my_bid is None else f"Your bid of {view.my_bid} stands."
    end = outlook.after_turn(view, view.field, seat, view.actions > 0)
    text = "Your turn will end and your orders stand" if view.actions else "You will pass"
    return f"{text}, which {outlook_text(end, seat)}." if end else f"{text}, keeping your AP."


def _ask_to_buy(draft: Draft, seat: int) -> str:
    fault = drafts.fault(draft, seat) or ""
    return f"You are {SIDES[seat]}, buying in secret from the catalogue. {draft_text(draft, seat)} {fault}".strip()


def _standing(view: View, seat: int) -> str:
    mine, theirs = view.scores[seat], view.scores[rival_of(seat)]
    if not mine and not theirs:
        return ""
    return f", you {'lead' if mine > theirs else 'trail' if mine < theirs else 'are level at'} {mine} to {theirs}"


def _ask_to_bid(view: View, seat: int) -> str:
    rival = rival_of(seat)
    return (
        f"{round_name(view.round, view.options)}{_standing(view, seat)}. {bold('Bid')} in secret to go first: "
        f"from 0 to {view.reserves[seat]} ({who(rival)} has {view.reserves[rival]})."
    )


def _ask_to_act(view: View, seat: int) -> list[str]:
    field, rival = view.field, rival_of(seat)
    able = [titan for titan in field.crewed(seat) if titan.ap]
    if view.actions:
        parts = [f"{'; '.join(map(_ap_left, able))}."]
    else:
        enemies = listed(titan.core for titan in field.crewed(rival) or field.titans_of(rival))
        gap = min((range_gap(field, titan, titan.core) or 0 for titan in able if guns(titan)), default=0)
        distance = f", {counted(gap, 'square')} out of range" if gap else ""
        parts = [
            f"{bold('Your turn')}{_standing(view, seat)}.",
            f"{'; '.join(map(_condition, able))}; {who(rival)} is on {enemies}{distance}.",
        ]
    return [*parts, _stakes(view, seat)]


def _ap_left(titan: Titan) -> str:
    return f"Titan {titan.number} has {titan.ap} AP" if titan.number else f"{titan.ap} AP left"


def _condition(titan: Titan) -> str:
    holder = f"Titan {titan.number} is" if titan.number else "You are"
    return f"{holder} on {titan.core} with {titan.ap} AP and {moves_left(titan)}"


def _stakes(view: View, seat: int) -> str:
    """What objectives mean just now: one to hold, or one that would lose the game."""
    field, acted = view.field, view.actions > 0
    end, held = outlook.at_close(view, field, seat, acted), listed(held_objectives(field, seat))
    if end and not outlook.after_turn(view, field, seat, acted):  # otherwise "done" carries the warning
        return f"{f'Staying on {held}' if held else 'This position'} {outlook_text(end, seat)}."
    if end:
        return f"Stopping now {what_done_does(view, field, seat, acted)}." if end.loses else ""
    if held:
        return f"Stay on {held} until the round closes, to score it."
    for titan in [titan for titan in field.crewed(seat) if titan.moves_left and not acted]:
        for square in free_objectives(field, titan)[:1]:
            if (end := outlook.on_achieving(view, seat, titan.number, square)) and end.loses:
                return "Taking an objective now would lose you the game: score by shooting first."
    return ""
