"""A baseline: it buys all that it stops on and hires at once. It neither asks for takeovers nor agrees to them."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.startups.view import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    if view.phase == "buy" and not view.request:
        return "buy"
    if hires := view.affordable_hires(prompt.seat):
        # The cheapest field comes first, and returns the most in fees for each pound.
        field, most = next(iter(hires.items()))
        return f"hire {field} {most}"
    return "reject" if view.request else "roll"
