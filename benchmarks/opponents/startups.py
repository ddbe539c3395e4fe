"""Opponents for Startups. Each script has one trick, and leaves its other decisions to the normal player."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.startups.commands.deals import proposal
from gm_bot.games.startups.players import cpu
from gm_bot.games.startups.players.odds import STOPS_PER_TURN, turns_left
from gm_bot.games.startups.players.staffing import bankruptcy_cost, best_hires
from gm_bot.games.startups.rules.board import CTO_LEVEL, FIELDS, STARTUPS
from gm_bot.games.startups.state import Position
from gm_bot.games.startups.view import View


def release1(view: View, prompt: Prompt, rng: Random) -> str:
    """The computer of 1.0.0. It weighs any terms put to it, but never names a price, swaps or buys out."""
    seat, value = prompt.seat, _release1_value(view, prompt.seat)
    if deal := view.deal:
        return "accept" if _release1_value(view.after_deal(deal), seat) > value else "reject"
    if view.phase == "buy":
        return "buy" if _release1_value(view.after_purchase(view.squares[seat], seat), seat) >= value else "pass"
    if view.phase == "done":
        return best_hires(view, seat)
    values = {"roll": value}
    for square in view.takeover_targets(seat):
        past, startup = view.rejection(seat, square), STARTUPS[square]
        if view.completes_field(seat, square) and (past is None or view.round >= past.round + 5 * past.times):
            sold = view.after_deal(view.deal_for(seat, square, startup.takeover_price))
            values[f"takeover {startup.key}"] = _release1_value(sold, seat)
    return max(values, key=values.__getitem__)


def _release1_value(position: Position, seat: int) -> float:
    values = [position.worth(each) + _future_fees(position, each) for each in position.seats]
    own = values.pop(seat)
    return own - sum(values) / len(values) - bankruptcy_cost(position, seat)


def _future_fees(position: Position, seat: int) -> float:
    """Base fees, plus each field's fees when fully staffed, weighed by the chance of coming to own all of it."""
    income = 0.0
    for field, squares in FIELDS.items():
        lacking = position.lacking(seat, field)
        base = sum(STARTUPS[square].fees[0] for square in squares if square not in lacking)
        in_reach = all(position.owners[square] is None for square in lacking)
        chance = len(position.seats) ** -len(lacking) if in_reach else 0
        income += base + chance * (sum(STARTUPS[square].fees[CTO_LEVEL] for square in squares) - base)
    return income * STOPS_PER_TURN * sum(turns_left(position, rival) for rival in position.seats if rival != seat)


def miser(view: View, prompt: Prompt, rng: Random) -> str:
    """Makes no deal, and waits to be bought out."""
    if view.request:
        return "reject"
    return "roll" if view.phase == "roll" else cpu.choose(view, prompt, rng)


def raider(view: View, prompt: Prompt, rng: Random) -> str:
    """Buys out its first field as soon as it can."""
    targets = view.buyout_targets(prompt.seat)
    if targets and not view.whole_fields(prompt.seat):
        return f"buyout {STARTUPS[targets[0]].key}"
    return cpu.choose(view, prompt, rng)


def haggler(view: View, prompt: Prompt, rng: Random) -> str:
    """Asks for all that it can in every turn, bidding more each time, to find the lowest price that is taken."""
    seat = prompt.seat
    for square in view.takeover_targets(seat):
        if len(view.lacking(seat, STARTUPS[square].field)) < len(FIELDS[STARTUPS[square].field]) and view.round < 15:
            past = view.rejection(seat, square)
            price = STARTUPS[square].takeover_price + (8_000 * past.times if past and view.allows_deals else 0)
            if price <= view.cash[seat]:
                return proposal(view.deal_for(seat, square, price), seat)
    return cpu.choose(view, prompt, rng)


def swapper(view: View, prompt: Prompt, rng: Random) -> str:
    """Hands over a dear field for a cheaper one, which is quicker to staff, and asks for the rival's cash too."""
    seat = prompt.seat
    for given, wanted in [] if view.request else view.swaps(seat):
        deal = view.deal_for(seat, wanted, 0, given)
        if wanted < given and view.field_won(deal, seat) and view.round < 15:
            cash = rng.randint(0, view.cash[deal.seller] // 1000) * 1000
            return proposal(deal.at(-cash), seat)
    return cpu.choose(view, prompt, rng)


def gouger(view: View, prompt: Prompt, rng: Random) -> str:
    """Answers every request to sell by asking for nearly all of the buyer's cash."""
    deal = view.deal
    if deal and view.may_counter and deal.seller == prompt.seat and view.cash[deal.buyer] > 80_000:
        return f"counter {view.cash[deal.buyer] * 9 // 10}"
    return cpu.choose(view, prompt, rng)


OPPONENTS = {
    "release1": release1,
    "miser": miser,
    "raider": raider,
    "haggler": haggler,
    "swapper": swapper,
    "gouger": gouger,
}
