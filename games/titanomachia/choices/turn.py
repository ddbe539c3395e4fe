"""The orders open to the mover: those that are advised first, and those that would lose last."""

from gm_bot.games.titanomachia.choices.attacks import Attacks
from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.choices.moves import Moves
from gm_bot.games.titanomachia.choices.shields import Shields
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import ordered_titan
from gm_bot.games.titanomachia.state.battlefield import Titan
from gm_bot.games.titanomachia.text.warnings import what_done_does
from gm_bot.games.titanomachia.view import View


def turn_choices(view: View, seat: int) -> list[Choice]:
    field, acted = view.field, view.actions > 0
    in_use = ordered_titan(field, seat, None)
    titans = sorted((titan for titan in field.crewed(seat) if titan.ap), key=lambda titan: titan is not in_use)
    orders = [choice for titan in titans for choice in _orders(view, titan)]
    end = outlook.after_turn(view, field, seat, acted)
    done = Choice(
        "done",
        "End turn" if acted else "Pass",
        preview=f"This {what_done_does(view, field, seat, acted)}." if end else "",
        ends_game=end is not None,
        loses=bool(end and end.loses),
    )
    listing = [*(each for each in orders if each.advice), done, *(each for each in orders if not each.advice)]
    return sorted(listing, key=lambda choice: choice.loses)


def _orders(view: View, titan: Titan) -> list[Choice]:
    """Attacks on empty ground come last, so that a bare square is first read as a move."""
    attacks = Attacks(view, titan)
    return [*attacks.aimed(), *Moves(view, titan).all(), *Shields(view, titan).all(), *attacks.others()]
