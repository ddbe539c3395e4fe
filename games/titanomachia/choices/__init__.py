"""Every move open to a seat. Buttons, prompts and the cures of refusals all come from this list."""

from gm_bot.api import Blank
from gm_bot.games.titanomachia.choices.buying import buying_choices
from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.choices.turn import turn_choices
from gm_bot.games.titanomachia.view import View

__all__ = ["Choice", "choices"]


def choices(view: View, seat: int) -> list[Choice]:
    if view.my_draft:
        return buying_choices(view.my_draft, seat, view.options)
    if view.phase != "bidding":
        return turn_choices(view, seat)
    amount = Blank("Points", low=0, high=view.reserves[seat])
    return [
        Choice("bid 0", "Bid nothing", clues="none zero pass"),
        Choice(f"bid {min(1, view.reserves[seat])}", "Bid", pattern="bid {}", blanks=[amount], clues="points"),
    ]
