"""Buying: the offer of an ownerless start-up to the mover who stops on it."""

from gm_bot.api import Play, Refusal, who
from gm_bot.games.startups.commands.turns import Buy, Pass
from gm_bot.games.startups.rules.board import SQUARE_NAMES, STARTUPS, Startup
from gm_bot.games.startups.rules.payments import pay
from gm_bot.games.startups.rules.turns import awaits, finish_roll
from gm_bot.games.startups.state import State
from gm_bot.games.startups.text.names import balances, pounds
from gm_bot.games.startups.text.prompts import refusal


def buy(state: State, seat: int, move: Buy, play: Play) -> None:
    square, named = state.squares[seat], move.square
    if named is not None and named in state.takeover_targets(seat):
        wanted = STARTUPS[named]
        raise Refusal(f"{wanted.name} has an owner, whom you can ask to sell.", cures=[f"takeover {wanted.key}"])
    if not awaits(state, seat, "buy") or named not in (None, square):
        raise refusal(state, seat, "You can buy only an ownerless start-up that you have just stopped on.")
    startup = STARTUPS[square]
    pay(state, play, "purchase", seat, None, startup.price, square)
    if play.is_heard:
        play.announce(f"{who(seat)} buys {startup.name} for {pounds(startup.price)} {balances(state, seat)}.")
    change_owner(state, startup, seat, play)
    finish_roll(state)


def pass_offer(state: State, seat: int, move: Pass, play: Play) -> None:
    if not awaits(state, seat, "buy"):
        raise refusal(state, seat, "You have no offer to pass on.")
    play.announce(f"{who(seat)} passes on {SQUARE_NAMES[state.squares[seat]]}.")
    finish_roll(state)


def change_owner(state: State, startup: Startup, buyer: int, play: Play) -> None:
    state.owners[startup.square] = buyer
    if state.rejections:
        state.rejections = [past for past in state.rejections if past.square != startup.square]
    if play.is_heard and not state.lacking(buyer, startup.field):
        play.announce(f"That completes {startup.field}: its fees double.")
