"""Opponents for Startups: short scripts that might beat the normal player, and an explorer for fitting the odds."""

from functools import partial
from random import Random

from gm_bot.api import Prompt
from gm_bot.games.startups.commands.deals import proposal
from gm_bot.games.startups.players import obvious
from gm_bot.games.startups.players.computer import candidates
from gm_bot.games.startups.rules.board import HIRE_COSTS, LEAST_OFFER, STARTUPS
from gm_bot.games.startups.view import View


def normal(view: View, prompt: Prompt, rng: Random) -> str:
    return next(candidates(view, prompt, rng))


def careful(view: View, prompt: Prompt, rng: Random) -> str:
    """Buys everything and refuses everything, but hires only after rolling, and keeps the dearest fee in hand."""
    if view.request or view.phase != "done":
        return "reject" if view.request else view.phase
    field, most = next(iter(view.affordable_hires(prompt.seat).items()))
    hires = min(most, (view.cash[prompt.seat] - max(view.fees_payable(prompt.seat))) // HIRE_COSTS[field])
    return f"hire {field} {hires}" if hires > 0 else "done"


def bidder(share: float, multiple: float, view: View, prompt: Prompt, rng: Random) -> str:
    """Bids a share of its cash for whatever completes a field, and sells anything for a multiple of its price."""
    seat = prompt.seat
    if deal := view.deal:
        is_enough = deal.swap is None and deal.seller == seat and deal.price >= multiple * STARTUPS[deal.square].price
        return "accept" if is_enough else "reject"
    for square in view.takeover_targets(seat) if view.phase == "roll" else ():
        if view.completes_field(seat, square):
            return proposal(view, view.deal_for(seat, square, int(share * view.cash[seat])), seat)
    return careful(view, prompt, rng)


def raider(view: View, prompt: Prompt, rng: Random) -> str:
    """Buys out its first field as soon as it can."""
    targets = view.buyout_targets(prompt.seat)
    if targets and not view.whole_fields(prompt.seat):
        return f"buyout {STARTUPS[targets[0]].key}"
    return normal(view, prompt, rng)


def haggler(view: View, prompt: Prompt, rng: Random) -> str:
    """Asks for all that it can in every turn, bidding more each time, to find the lowest price that is taken."""
    seat = prompt.seat
    for square in view.takeover_targets(seat) if view.round < 15 else ():
        past = view.rejection(seat, square)
        price = STARTUPS[square].takeover_price + (8_000 * past.times if past and view.allows_deals else 0)
        if price <= view.cash[seat] and len(view.lacking(seat, STARTUPS[square].field)) < 3:
            return proposal(view, view.deal_for(seat, square, price), seat)
    return normal(view, prompt, rng)


def swapper(view: View, prompt: Prompt, rng: Random) -> str:
    """Hands over a dear field for a cheaper one, which is quicker to staff, and asks for the rival's cash too."""
    seat = prompt.seat
    for given, wanted in [] if view.request else view.swaps(seat):
        deal = view.deal_for(seat, wanted, 0, given)
        if wanted < given and view.field_won(deal, seat) and view.round < 15:
            cash = rng.randint(0, view.cash[deal.seller] // 1000) * 1000
            return proposal(view, deal.at(-cash), seat)
    return normal(view, prompt, rng)


def gouger(view: View, prompt: Prompt, rng: Random) -> str:
    """Offers to sell for nearly all of the buyer's cash, wherever the normal player would refuse."""
    deal, usual = view.deal, normal(view, prompt, rng)
    if (
        usual != "accept"
        and deal
        and view.may_counter
        and deal.seller == prompt.seat
        and view.cash[deal.buyer] > 80_000
    ):
        return f"counter {view.cash[deal.buyer] * 9 // 10}"
    return usual


def explorer(view: View, prompt: Prompt, rng: Random) -> str:
    """Often strays from the normal player's move, so that the odds are also fitted to what it would avoid."""
    seat = prompt.seat
    if rng.random() > 0.25:
        return normal(view, prompt, rng)
    if view.request:
        return rng.choice(["accept", "reject"])
    if view.phase != "roll":
        return rng.choice(["done" if view.phase == "done" else "pass", obvious.choose(view, prompt, rng)])
    wanted = [square for square in view.takeover_targets(seat) if view.completes_field(seat, square)]
    if not wanted or not view.allows_deals:
        return normal(view, prompt, rng)
    return proposal(view, view.deal_for(seat, rng.choice(wanted), rng.randint(LEAST_OFFER, view.cash[seat])), seat)


OPPONENTS = {
    "careful": careful,
    "all-in": partial(bidder, 1.0, 4),
    "half": partial(bidder, 0.5, 3),
    "cheap": partial(bidder, 0.25, 2),
    "raider": raider,
    "haggler": haggler,
    "swapper": swapper,
    "gouger": gouger,
    "explorer": explorer,
}
