"""A simple player to measure others against: the richer pick, the next city, and any trade that pays."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities.rules import decisions, income, setup
from gm_bot.games.cities.rules.plans import Plan, next_city
from gm_bot.games.cities.view import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    match prompt.decision:
        case decisions.PLACE:
            return f"place {setup.roomiest_first_site(view)}"
        case decisions.PICK:
            return income.pick_command(income.richer_pick(view))
        case decisions.BUILD:
            return _build(view, prompt.seat)
        case decisions.ANSWER:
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
