"""The computer player that `bots=N` seats."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities.players import bargaining, investing
from gm_bot.games.cities.rules import decisions, income
from gm_bot.games.cities.rules.routes import may_put_off
from gm_bot.games.cities.view import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            return f"place {investing.best_first_site(view, seat)}"
        case decisions.PICK:
            return income.pick_command(_best_pick(view, seat))
        case decisions.BUILD:
            plan = investing.best_plan(view, seat)
            return plan.command if plan and plan.cost <= view.gold[seat] else "done"
        case decisions.ANSWER:
            offer = view.offers.awaiting(seat)[0]
            return f"{'accept' if bargaining.would_accept(view, seat, offer.terms.shares) else 'reject'} {offer.number}"
        case _ if may_put_off(view, seat):
            return "later"  # a computer answers at once, and would take the cities before a person could type
        case _:
            return bargaining.best_offer(view, seat) or "done"


def _best_pick(view: View, seat: int) -> income.Assignment:
    """The pick that gains most on the rivals and, between equals, pays more."""
    weights = investing.gold_weights(view, seat)

    def merit(assignment: income.Assignment) -> tuple[float, int]:
        gold = income.payout(view.board, assignment)
        return sum(weights[earner] * amount for earner, amount in gold.items()), gold.get(seat, 0)

    return max(income.assignments(view.dice), key=merit)
