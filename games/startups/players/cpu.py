"""The normal player: it takes the choice after which its odds of winning look best."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.startups.players import bargaining
from gm_bot.games.startups.players.evaluation import log_odds
from gm_bot.games.startups.players.staffing import best_hires
from gm_bot.games.startups.view import View

_DOUBT_OF_PASSING = 0.1  # in log odds: the formula does not see that a rival will buy what is left


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    seat = prompt.seat
    if deal := view.deal:
        return bargaining.answer(view, deal, seat, rng)
    if view.phase == "buy":
        bought = view.after_purchase(view.squares[seat], seat)
        return "buy" if log_odds(bought)[seat] >= log_odds(view)[seat] - _DOUBT_OF_PASSING else "pass"
    if view.phase == "roll":
        # Staff earn nothing until a rival moves, so the cash stays in hand until its own rolls are over.
        return bargaining.request(view, seat, rng) or bargaining.buyout(view, seat) or "roll"
    return best_hires(view, seat)
