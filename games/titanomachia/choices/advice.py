"""Which order a prompt names first, and `hint` gives."""

from collections.abc import Sequence
from dataclasses import replace

from gm_bot.api import LegalMove
from gm_bot.games.titanomachia.choices.titan_orders import ADVISED, HARMFUL
from gm_bot.games.titanomachia.players.levels import PLANS_RANKED, ranked_plans
from gm_bot.games.titanomachia.view import View


def best_first(view: View, seat: int, choices: Sequence[LegalMove]) -> Sequence[LegalMove]:
    """It begins the computer's best plan, of those that neither lose the game nor harm the player's own side."""
    if view.phase != "acting":
        return choices
    sound = {choice.command: choice for choice in choices if choice.priority > HARMFUL and not choice.blanks}
    if not (plan := next((each for each in ranked_plans(view, seat, PLANS_RANKED) if each.orders[0] in sound), None)):
        return choices
    best, stops = sound[plan.orders[0]], [order.split()[-1] for order in plan.orders if "move" in order]
    aside = best.aside or (f"on the way to {stops[-1]}" if plan.moves_first and len(stops) > 1 else "")
    first = replace(best, priority=max(ADVISED, choices[0].priority + 1), aside=aside)
    return [first, *(each for each in choices if each is not best)]
