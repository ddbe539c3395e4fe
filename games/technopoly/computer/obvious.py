"""The plan that anyone would think of first: invent one plain Fuel, double the Robots through round 9, then mine."""

from random import Random

from gm_bot.api import Prompt, who
from gm_bot.games.technopoly import prompts, upkeep
from gm_bot.games.technopoly.computer.naming import fresh_name
from gm_bot.games.technopoly.creating import most_made
from gm_bot.games.technopoly.sampling import SAMPLERS
from gm_bot.games.technopoly.spelling import spell_creation
from gm_bot.games.technopoly.view import View

LAST_DOUBLING_ROUND = 9


def decide(view: View, prompt: Prompt, rng: Random) -> str:
    match prompt.decision:
        case prompts.TURN:
            return _work(view, prompt.seat)
        case prompts.ANSWER:
            return f"reject {who(next(offer.proposer for offer in view.offers if offer.key == prompt.key))}"
        case prompts.ADD | prompts.NAME:
            return f"name {fresh_name(view.board, rng)}"
        case prompts.AIM | prompts.NOMINATE:
            return SAMPLERS["choose"](view, prompt.seat, rng) or "pass"
    return "pass"


def _work(view: View, seat: int) -> str:
    board = upkeep.at_work(view.board)
    fuel = next((kind for kind in board.finished if kind.inventor == seat), None)
    if fuel is None:
        return "invent" if board.ready_robots else "done"
    product = board.robot if board.round <= LAST_DOUBLING_ROUND else fuel
    return spell_creation(product, "all") if most_made(board, product) else "done"
