"""How computer players buy."""

from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.rules.catalogue import TITAN_BUDGET, build_cost
from gm_bot.games.titanomachia.state import Draft


def buying_move(draft: Draft, seat: int) -> str:
    """Keep the draft. One taken over from a person may first need bringing within budget."""
    for number, build in enumerate(draft.builds, start=1):
        if build_cost(build) > TITAN_BUDGET:
            return f"use {number} hyperion"
    return "use crossroads" if drafts.overspending(draft, seat) else "ready"
