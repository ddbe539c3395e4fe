"""A beginner: it hoards cash, hires one at a time, and takes a quick profit without asking what the buyer gains."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.startups.rules.board import STARTUPS
from gm_bot.games.startups.state import Deal
from gm_bot.games.startups.view import View

_COMFORT = 70_000  # cash that it hates to go below
_WHIM = 0.25  # the chance that it passes on a start-up that it could well afford
_HIRING = 0.5
_ASKING = 0.3
_SELLING = 0.6


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    seat, spare = prompt.seat, view.cash[prompt.seat] - _COMFORT
    if deal := view.deal:
        return "accept" if _looks_good(view, deal, seat) and rng.random() < _SELLING else "reject"
    if view.phase == "buy":
        square = view.squares[seat]
        is_tempted = STARTUPS[square].price <= spare and rng.random() > _WHIM
        return "buy" if is_tempted or view.completes_field(seat, square) else "pass"
    if view.phase == "done":
        is_hiring = spare > 0 and rng.random() < _HIRING
        return f"hire {rng.choice(list(view.affordable_hires(seat)))} 1" if is_hiring else "done"
    wanted = [s for s in view.takeover_targets(seat) if view.completes_field(seat, s) and not view.rejection(seat, s)]
    return f"takeover {STARTUPS[rng.choice(wanted)].key}" if wanted and rng.random() < _ASKING else "roll"


def _looks_good(view: View, deal: Deal, seat: int) -> bool:
    """It goes by list prices, though it would pay double to complete a field, and never breaks one up."""
    gained, given = deal.gained_by(seat), deal.gained_by(deal.other(seat))
    if given is not None and not view.lacking(seat, STARTUPS[given].field):
        return False
    allowance = STARTUPS[gained].price if gained is not None and view.field_won(deal, seat) else 0
    return view.after_deal(deal).worth(seat) + allowance > view.worth(seat)
