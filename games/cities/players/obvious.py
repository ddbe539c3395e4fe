"""A simple player to measure others against: the richer pick, the next city, and any trade that pays."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities.rules import decisions, income, setup
from gm_bot.games.cities.rules.plans import Plan, next_city
from gm_bot.games.cities.state import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    match prompt.decision:
        case decisions.PLACE:
            return f"place {max(setup.first_city_sites(view), key=view.board.site_yield)}"
        case decisions.PICK:
            return income.pick_command(income.richer_pick(view))
        case decisions.BUILD if plan := next_city(view.board, prompt.seat):
            step = Plan(plan.roads[:1]) if plan.roads else plan
            return step.command if step.cost <= view.gold[prompt.seat] else "done"
        case decisions.ANSWER:
            offer = decisions.offer_asked_about(view, prompt)
            return f"{'accept' if offer.terms.shares[prompt.seat] else 'reject'} {offer.number}"
        case _:
            return "done"
