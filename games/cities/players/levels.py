"""What the shared search weighs. The first candidate is the rule of thumb, which is all that the normal level tries."""

from collections.abc import Iterator
from random import Random

from gm_bot.api import Prompt, Search, imagined
from gm_bot.games.cities.players import bargaining, investing
from gm_bot.games.cities.players.race import ODDS
from gm_bot.games.cities.rules import decisions, income
from gm_bot.games.cities.rules.routes import may_put_off
from gm_bot.games.cities.state import Imagined, State, View

# Playouts long enough to show what a move is worth drown it in dice, so each is judged at once, before the next roll.
HARD = Search(steps=1, depth=1, width=12)
LEVELS = {"cpu": Search(width=1), "easy": Search(steps=1, depth=1, width=4, noise=0.04, slips=0.1)}


def imagine(view: View, rng: Random) -> State:
    return imagined(view, view.viewer, rng, Imagined)


def candidates(view: State, prompt: Prompt, rng: Random) -> Iterator[str]:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            yield from (f"place {site}" for site in investing.first_sites(view))
        case decisions.PICK:
            yield from map(income.pick_command, investing.picks(view))
        case decisions.BUILD:
            plan = investing.best_buy(view, is_sociable=True)
            if plan and plan.cost <= view.gold[seat]:
                yield plan.command
            yield "done"
            ranked = investing.ranked_plans(view, is_sociable=True)
            yield from (plan.command for _, plan, _ in ranked if plan.cost <= view.gold[seat])
        case decisions.ANSWER:
            offer = decisions.offer_asked_about(view, prompt)
            shares, is_welcome = offer.terms.shares, bargaining.accepts(view, seat, offer.terms)
            yield f"{'accept' if is_welcome else 'reject'} {offer.number}"
            if is_welcome and _is_favourite(view, seat):
                yield f"reject {offer.number}"
            elif shares[seat] > 0 and bargaining.takes_turns(view, seat, shares):
                yield f"accept {offer.number}"
        case decisions.TRADE if may_put_off(view, seat):
            yield "later"  # a computer answers at once, and would take the cities before a person could type
        case decisions.TRADE:
            best = bargaining.best_offer(view, seat)
            yield best[0].command(best[1]) if best else "done"
            for route, keep in bargaining.welcome_offers(view, seat):
                if bargaining.takes_turns(view, seat, route.shares(seat, keep)):
                    yield route.command(keep)
            if _is_favourite(view, seat):
                yield "done"


def playout_move(state: State, prompt: Prompt, rng: Random) -> str | None:
    return next(candidates(state, prompt, rng), None)


def _is_favourite(state: State, seat: int) -> bool:
    """Only the likeliest winner thinks of refusing a fair trade, since equal gold does more for those behind."""
    chances = ODDS.chances(state)
    return chances[seat] == max(chances.values())
