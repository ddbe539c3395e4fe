"""The best computer player. It plans a whole turn, gives the first order, and plans again."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.titanomachia.players.buying import buying_move
from gm_bot.games.titanomachia.players.danger import Danger
from gm_bot.games.titanomachia.players.planner import Planner
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.view import View

_BID_PER_WORTH = (0.15, 0.45)  # drawn from this range, so that the bid cannot be read


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    if view.my_draft:
        return buying_move(view.my_draft, prompt.seat)
    if view.phase == "bidding":
        return f"bid {_bid(view, prompt.seat, rng)}"
    for titan in view.field.crewed(prompt.seat):
        if titan.ap and (order := Planner(view, titan).first_order(rng)):
            return order
    return "done"


def _bid(view: View, seat: int, rng: Random) -> int:
    """The first turn is worth more, the more that either side could destroy with it."""
    if view.round == 1:
        return 0  # the Titans are far apart, and the Reserve is better kept
    stake = sum(_at_risk(view, side) for side in SEATS)
    sure_to_win = view.reserves[rival_of(seat)] + 1
    return min(round(stake * rng.uniform(*_BID_PER_WORTH)), view.reserves[seat], sure_to_win)


def _at_risk(view: View, seat: int) -> float:
    enemies = view.field.crewed(rival_of(seat))
    losses = (
        Danger(seat, [titan.stacks], enemies, last_round=True).losses_on(titan.core)[0]
        for titan in view.field.crewed(seat)
    )
    return max(losses, default=0)
