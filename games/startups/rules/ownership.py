"""What buying, hiring and takeovers have in common."""

from gm_bot.api import Play, Refusal, who
from gm_bot.games.startups.board import SQUARE_NAMES, STARTUPS, Startup
from gm_bot.games.startups.state import State


def startup_on(square: int) -> Startup:
    if square not in STARTUPS:
        raise Refusal(f'{SQUARE_NAMES.get(square, "That")} is not a start-up. "!board" lists them.')
    return STARTUPS[square]


def hand_over(state: State, startup: Startup, buyer: int, play: Play) -> None:
    state.owners[startup.square] = buyer
    state.rejections = [past for past in state.rejections if past.square != startup.square]
    if not state.missing(buyer, startup.field):
        play.announce(f"{who(buyer)} now owns all of {startup.field}, so its fees double and hiring opens.")
