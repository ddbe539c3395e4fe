"""The normal computer player."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities.players import bargaining, investing
from gm_bot.games.cities.rules import decisions, income
from gm_bot.games.cities.view import View

_ROOM_SPARED = 3  # squares of free ground that it gives up to vary its first city


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            room = investing.first_sites(view, seat)
            return f"place {rng.choice([site for site in room if room[site] >= max(room.values()) - _ROOM_SPARED])}"
        case decisions.PICK:
            return income.pick_command(best_pick(view, seat))
        case decisions.BUILD:
            return investing.build_command(view, seat, link_worth(view), rng)
        case decisions.ANSWER:
            return bargaining.answer(view, seat, bargaining.is_fair)
        case _:
            return bargaining.offer(view, seat, bargaining.is_fair)


def link_worth(view: View) -> float:
    """It likes to trade, and holds little of a partner's share against a link; more, if that is its only rival."""
    return 0.4 if len(view.playing) == 2 else 0.55


def best_pick(view: View, seat: int) -> income.Assignment:
    """The pick that gains most on the rivals and, between equals, pays more."""
    weights = investing.gold_weights(view, seat)

    def merit(assignment: income.Assignment) -> tuple[float, int]:
        gold = income.payout(view.board, assignment)
        return sum(weights[earner] * amount for earner, amount in gold.items()), gold.get(seat, 0)

    return max(income.assignments(view.dice), key=merit)
