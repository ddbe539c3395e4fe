"""Why a move does not belong now."""

from gm_bot.api import Move, who
from gm_bot.games.titanomachia.commands.buying import DraftChange, Ready
from gm_bot.games.titanomachia.commands.moves import Bid
from gm_bot.games.titanomachia.rules.board import rival_of
from gm_bot.games.titanomachia.state import State


def wrong_moment(state: State, seat: int, move: Move) -> str:
    rival = who(rival_of(seat))
    if state.phase == "buying":
        waiting = f" {rival} is not ready." if seat in state.ready else ""
        return f"Play begins when both players have bought.{waiting}"
    if isinstance(move, DraftChange | Ready):
        cause = (
            "Buying is over. " if state.options.custom else "Nothing is bought in this game (custom=yes allows it). "
        )
    else:
        cause = "This round's bids are settled. " if isinstance(move, Bid) else ""
    if state.active == seat:
        return f"{cause}It is your turn."
    if state.active is not None:
        return f"{cause}It is {rival}'s turn."
    if seat in state.bids:
        return f"{cause}The round begins when {rival} has bid."
    return f"{cause}The round opens with a bid for the first turn."
