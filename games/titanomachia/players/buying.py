"""How computer players buy."""

from gm_bot.games.titanomachia.rules import drafts
from gm_bot.games.titanomachia.state import Draft


def buying_move(draft: Draft, seat: int) -> str:
    """Keep the draft. One taken over from a person may first need mending."""
    for number, build in enumerate(draft.builds, start=1):
        if drafts.build_fault(build):
            return f"use {number} hyperion"
    return "use crossroads" if drafts.fault(draft, seat) else "ready"
