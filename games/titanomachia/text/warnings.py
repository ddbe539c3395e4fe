"""Words for what the end of a turn, or of the game, would bring. Each ends a sentence about a move."""

from gm_bot.api import who
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.board import rival_of
from gm_bot.games.titanomachia.rules.outlook import AT_CLOSE, IF_RIVAL_PASSES, Outlook
from gm_bot.games.titanomachia.rules.turns import next_turn
from gm_bot.games.titanomachia.state.battlefield import Battlefield
from gm_bot.games.titanomachia.view import View


def outlook_text(end: Outlook, seat: int) -> str:
    text = f"{'wins' if end.wins else 'loses' if end.loses else 'draws'} the game"
    if end.scores:
        mine, theirs = end.scores
        text += f" {mine} to {theirs}{' on Reserve' if mine == theirs and (end.wins or end.loses) else ''}"
    conditions = {IF_RIVAL_PASSES: f" if {who(rival_of(seat))} passes", AT_CLOSE: " when the round closes"}
    return text + conditions.get(end.when, "")


def what_done_does(view: View, field: Battlefield, seat: int, acted: bool) -> str:
    if end := outlook.after_turn(view, field, seat, acted):
        return outlook_text(end, seat)
    turn = outlook.turn_after(view, field, seat, acted)
    if turn is None:
        return "closes the round"
    text = "ends your turn" if acted else "passes"
    if turn.seat != seat:
        return text
    again = "once more" if next_turn(turn, True, field, view.options) is None else "twice more"
    return f"{text}, and {again} closes the round"
