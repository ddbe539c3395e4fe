"""Which panels the page has in each phase."""

from gm_bot.api import Card, Cards, Panel, Sheet, who
from gm_bot.games.titanomachia.drawing.board import board_picture
from gm_bot.games.titanomachia.drawing.systems import systems_picture
from gm_bot.games.titanomachia.rules.board import SEATS, SIDES
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS
from gm_bot.games.titanomachia.text.announcements import verdict_text
from gm_bot.games.titanomachia.view import View


def draw(view: View) -> list[Panel]:
    if view.phase == "buying":
        return [_buyers(view), board_picture(view.field, "The battlefield, before deployment")]
    if view.verdict:
        board = board_picture(view.field, "Final position", verdict_text(view.verdict, view.field, view.reserves))
    else:
        board = board_picture(view.field, "The battlefield")
    if not view.field.titans:  # somebody resigned while buying
        return [board]
    return [board, _standings(view), *map(systems_picture, view.field.titans)]


def _buyers(view: View) -> Cards:
    cards = [
        Card(who(seat), SIDES[seat], tags=["Ready" if seat in view.ready else "Still buying"], seat=seat)
        for seat in SEATS
    ]
    return Cards("Buying in secret", cards, "Titans, terrain and objectives appear once both players are ready.")


def _standings(view: View) -> Sheet:
    field = view.field
    rows: list[list[str | int]] = [
        [
            who(seat),
            " ".join(field.objectives_of(seat)) or "none",
            " ".join(field.achieved[seat]) or "none",
            view.reserves[seat],
            view.scores[seat],
        ]
        for seat in SEATS
    ]
    caption = (
        f"An objective achieved scores {OBJECTIVE_POINTS}, and a destroyed enemy system its price. "
        "The Reserve pays for bids and breaks a tie."
    )
    return Sheet("Score", ["Player", "Objectives", "Achieved", "Reserve", "Score"], rows, caption)
