"""Which panels the page has in each phase. A seat's own secrets come first."""

from gm_bot.api import Card, Cards, Panel, Sheet, counted, listed, who
from gm_bot.games.titanomachia.drawing.board import board_picture
from gm_bot.games.titanomachia.drawing.buying import buying_panels
from gm_bot.games.titanomachia.drawing.systems import systems_picture
from gm_bot.games.titanomachia.rules.board import SEATS, SIDES
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS
from gm_bot.games.titanomachia.text.announcements import verdict_text
from gm_bot.games.titanomachia.view import View


def draw(view: View) -> list[Panel]:
    if view.my_draft and view.seat is not None:
        return [*buying_panels(view.my_draft, view.seat, view.seat in view.ready, view.options), _buyers(view)]
    if view.phase == "buying":
        return [_buyers(view), board_picture(view.field, None, "The battlefield, before deployment")]
    if view.verdict:
        verdict = verdict_text(view.verdict, view.field, view.reserves)
        board = board_picture(view.field, view.seat, "Final position", verdict)
    else:
        sides = " ".join(f"{SIDES[seat]} is {who(seat)}." for seat in SEATS)
        board = board_picture(view.field, view.seat, "The battlefield", sides)
    if not view.field.titans:  # somebody resigned while buying
        return [board]
    bid = [] if view.my_bid is None else [Cards("Your sealed bid", [Card(f"Bid {view.my_bid}", seat=view.seat)])]
    titans = sorted(view.field.titans, key=lambda titan: titan.seat != view.seat)
    return [*bid, board, _standings(view), *map(systems_picture, titans)]


def standing(view: View, seat: int) -> str:
    return "" if view.phase == "buying" else counted(view.scores[seat], "point")


def _buyers(view: View) -> Cards:
    cards = [
        Card(who(seat), SIDES[seat], tags=["Ready" if seat in view.ready else "Still buying"], seat=seat)
        for seat in SEATS
    ]
    return Cards("Buying in secret", cards, "Titans, terrain and objectives appear once both players are ready.")


def _standings(view: View) -> Sheet:
    rows: list[list[str | int]] = [[who(seat), view.scores[seat], view.reserves[seat]] for seat in SEATS]
    achieved = [
        f"{who(seat)} has achieved {listed(squares)}. " for seat, squares in enumerate(view.field.achieved) if squares
    ]
    caption = (
        f"{''.join(achieved)}An objective scores {OBJECTIVE_POINTS}, and a destroyed enemy system its price. "
        "The Reserve pays for bids and breaks a tie."
    )
    return Sheet("Score", ["Player", "Score", "Reserve"], rows, caption)
