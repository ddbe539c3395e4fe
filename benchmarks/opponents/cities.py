"""Scripts that try to exploit the computer players of Cities. Each plays as normal does, but for one habit."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities import Cities
from gm_bot.games.cities.players import bargaining, investing, levels
from gm_bot.games.cities.rules import decisions
from gm_bot.games.cities.rules.building import new_partners
from gm_bot.games.cities.rules.plans import next_city
from gm_bot.games.cities.state import View


def _normal(view: View, prompt: Prompt, rng: Random) -> str:
    return next(levels.candidates(view, prompt, rng))


def prompted(view: View, prompt: Prompt, rng: Random) -> str:
    """Always sends the prompt's first example."""
    return Cities().choices(view, prompt)[0].command


def refuser(view: View, prompt: Prompt, rng: Random) -> str:
    """Never trades."""
    if view.phase == "trade":
        return f"reject {prompt.key}" if prompt.decision == decisions.ANSWER else "done"
    return _normal(view, prompt, rng)


def freeloader(view: View, prompt: Prompt, rng: Random) -> str:
    """Lets rivals pay for any link: it builds only cities that make none."""
    if prompt.decision != decisions.BUILD:
        return _normal(view, prompt, rng)
    board, seat = view.board, prompt.seat
    for _, plan, repaid in investing.ranked_plans(view):
        if (
            plan.city
            and repaid < investing.rounds_left(view)
            and not new_partners(board, plan.carried_out(board, seat), seat)
        ):
            return plan.command if plan.cost <= view.gold[seat] else "done"
    return "done"


def hermit(view: View, prompt: Prompt, rng: Random) -> str:
    """Never links or trades."""
    return (refuser if view.phase == "trade" else freeloader)(view, prompt, rng)


def miser(view: View, prompt: Prompt, rng: Random) -> str:
    """Pays for no link, and trades only for the larger share."""
    if prompt.decision == decisions.ANSWER:
        is_larger = decisions.offer_asked_about(view, prompt).terms.shares[prompt.seat] > 1
        return f"{'accept' if is_larger else 'reject'} {prompt.key}"
    if prompt.decision == decisions.TRADE:
        offers = bargaining.welcome_offers(view, prompt.seat)
        return next((route.command(keep) for route, keep in offers if keep > 1), "done")
    return freeloader(view, prompt, rng)


def embargo(view: View, prompt: Prompt, rng: Random) -> str:
    """Trades only while a rival has as many cities."""
    counts = [cities.bit_count() for cities in view.board.holdings]
    is_ahead = counts.pop(prompt.seat) > max(counts)
    return (refuser if is_ahead else _normal)(view, prompt, rng)


def six_cities(view: View, prompt: Prompt, rng: Random) -> str:
    """Builds the nearest city until it has six, and then saves."""
    if prompt.decision != decisions.BUILD:
        return _normal(view, prompt, rng)
    plan, has_enough = next_city(view.board, prompt.seat), len(view.board.cities_of(prompt.seat)) >= 6
    return plan.command if plan and not has_enough and plan.cost <= view.gold[prompt.seat] else "done"


OPPONENTS = {each.__name__: each for each in (prompted, refuser, freeloader, hermit, miser, embargo, six_cities)}
