"""The easy computer player. Noise on the search would not make a beginner's mistakes, so it has its own."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.technopoly.commands.writing import write_creation
from gm_bot.games.technopoly.players import cpu
from gm_bot.games.technopoly.players.forecast import Plan
from gm_bot.games.technopoly.rules import decisions, inventing, upkeep
from gm_bot.games.technopoly.rules.cards import typed
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.view import View

_INVENTS_TOO_SOON = 0.35
_TRIES_ANY_CARD = 0.4
_MINES_TOO_SOON = 0.3
_OVERLOOKS = 0.5  # a response, a Machine, an offer or a draw


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    if prompt.decision == decisions.TURN and not view.board.turn.working and (slip := _impatience(view, prompt, rng)):
        return slip
    overlooked = [f"attack {who(rival)}" for rival in view.board.rivals(prompt.seat)]
    if rng.random() < _OVERLOOKS and prompt.decision in (decisions.TURN, decisions.RESPOND):
        overlooked += ["play ", "invent ", "activate ", "trade ", "draw"]
    return next(command for command, _ in cpu.preferences(view, prompt) if not command.startswith(tuple(overlooked)))


def _impatience(view: View, prompt: Prompt, rng: Random) -> str | None:
    """It wants points on the board long before they count."""
    board = upkeep.after_unstoppable(view.board)
    if fuels := Plan(board, prompt.seat).fuels:
        is_impatient = rng.random() < _MINES_TOO_SOON and most_made(board, fuels[0])
        return write_creation(fuels[0], "all") if is_impatient else None
    if board.ready_robots and inventing.inventions_left(board) and rng.random() < _INVENTS_TOO_SOON:
        return f"invent {typed(rng.choice(view.hand))}" if view.hand and rng.random() < _TRIES_ANY_CARD else "invent"
    return None
