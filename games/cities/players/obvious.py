"""The yardstick: take the richer pick, build toward the next city, and accept any trade that pays."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities import building, income, prompts
from gm_bot.games.cities.sites import Plan, next_city
from gm_bot.games.cities.view import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    match prompt.decision:
        case prompts.PLACE:
            return f"place {building.roomiest_first_site(view)}"
        case prompts.PICK:
            return income.pick_command(income.richer_pick(view))
        case prompts.BUILD:
            return _build(view, prompt.seat)
        case prompts.ANSWER:
            offer = view.offers.awaiting(prompt.seat)[0]
            return f"{'accept' if offer.terms.shares[prompt.seat] else 'reject'} {offer.number}"
        case _:
            return "done"


def _build(view: View, seat: int) -> str:
    plan = next_city(view.board, seat)
    if plan is None:
        return "done"
    step = Plan(plan.roads[:1]) if plan.roads else plan
    return step.command if step.cost <= view.gold[seat] else "done"
