"""Why a move does not belong now, and what to try instead of an order that was refused."""

from gm_bot.api import Move, suggested, who
from gm_bot.games.titanomachia.choices import choices
from gm_bot.games.titanomachia.commands.moves import Bid, DraftChange, Fire, MoveTitan, Order, Ready, Scan
from gm_bot.games.titanomachia.rules.board import GRID, rival_of
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.view import View


def wrong_moment(state: State, seat: int, move: Move) -> str:
    rival = who(rival_of(seat))
    if state.phase == "buying":
        waiting = f' {rival} is not ready. "draft" shows yours.' if seat in state.ready else ""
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
        return f'{cause}It is {rival}\'s turn. Meanwhile "board" shows the map.'
    if seat in state.bids:
        return f'{cause}The round begins when {rival} has bid. Meanwhile "board" shows the map.'
    return f"{cause}The round opens with a bid for the first turn."


def cure(view: View, seat: int, move: Move) -> str:
    """The nearest safe choice of the same kind, or else the best of any kind."""
    safe = [choice for choice in choices(view, seat) if not choice.ends_game]
    offered = [choice for choice in safe if choice.advice or choice.verb == "done"] or safe[:1]
    if isinstance(move, Order):
        alike = [
            choice for choice in safe if choice.verb == move.word and (choice.wounds > 0 or not isinstance(move, Fire))
        ]
        named = [move.where] if isinstance(move, MoveTitan) else move.squares if isinstance(move, Scan | Fire) else []
        if named and named[0] in GRID:
            alike = sorted(
                (each for each in alike if each.square), key=lambda each: GRID.distance(each.square, named[0])
            )
        offered = sorted(alike, key=lambda choice: choice.titan != (move.titan or choice.titan))[:1] or offered
    return f"Try {suggested(offered)}." if offered else '"moves" lists what you can do.'
