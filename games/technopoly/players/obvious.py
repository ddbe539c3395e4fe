"""The plan that anyone would think of first: invent one plain Fuel, double the Robots through round 9, then mine."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.technopoly.commands.design import Choose, Name
from gm_bot.games.technopoly.commands.writing import write_creation
from gm_bot.games.technopoly.rules import decisions, upkeep
from gm_bot.games.technopoly.rules.work.creating import most_made
from gm_bot.games.technopoly.view import View

LAST_DOUBLING_ROUND = 9


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    match prompt.decision:
        case decisions.TURN:
            return _work(view, prompt.seat)
        case decisions.ANSWER:
            return f"reject {who(view.offer_asked(prompt).proposer)}"
        case decisions.ADD | decisions.NAME:
            return next(Name.legal(view, prompt.seat)).command
        case decisions.AIM | decisions.NOMINATE:
            return rng.choice(list(Choose.legal(view, prompt.seat))).command
    return "pass"


def _work(view: View, seat: int) -> str:
    board = upkeep.after_unstoppable(view.board)
    fuel = next((kind for kind in board.finished if kind.inventor == seat), None)
    if fuel is None:
        return "invent" if board.ready_robots else "done"
    product = board.robot if board.round <= LAST_DOUBLING_ROUND else fuel
    return write_creation(product, "all") if most_made(board, product) else "done"
