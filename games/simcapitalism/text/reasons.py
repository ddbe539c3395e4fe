"""Why a move that the computer would make is good."""

from gm_bot.api import Move, counted, who
from gm_bot.games.simcapitalism.commands import Bid, Buy, NoBid, Target
from gm_bot.games.simcapitalism.rules.production import HIT_ODDS, MEAN_BASE
from gm_bot.games.simcapitalism.state import FACTORY_COST
from gm_bot.games.simcapitalism.text import names
from gm_bot.games.simcapitalism.view import View


def reason(view: View, move: Move) -> str:
    match move:
        case Target(victims=[victim, *_]):
            firm = view.holdings[victim]
            assets = f"{names.factories(firm.factories)} and {firm.total_prestige} prestige"
            return f"{who(victim)}, with {assets}, has the best prospects of your rivals."
        case Bid():
            return _for_bidding(view, move)
        case NoBid() if not view.affordable():
            return "Your free cash does not reach any minimum bid."
        case NoBid():
            return "A winning bid would probably cost more than the contract is worth to you now."
        case Buy():
            return _for_buying(view, move)
    return ""


def _for_bidding(view: View, move: Bid) -> str:
    if move.contract == "art":
        gain = "Art scores 5"
    elif view.round == view.rounds:
        gain = "It scores 2"
    elif move.contract == "science":
        gain = "Science scores 2 and adds about a quarter to your income"
    else:
        gain = "Government scores 2 and cuts a rival's income by about a quarter"
    return f"{gain}, and {move.amount} is a fair price given what your rivals can pay."


def _for_buying(view: View, move: Buy) -> str:
    rounds_left = view.rounds - view.round
    if not view.mine.most_factories:
        return f"Your free cash does not reach a factory's price of {FACTORY_COST}."
    if not move.count:
        return "This late, cash does more for you than factories: it wins bids, and the most of it scores 2."
    if not rounds_left:
        return "Most factories scores 5 and fewest -2, against only 2 and -1 for cash."
    earnings = MEAN_BASE * (1 + view.holdings[view.mine.seat].contracts["science"] / HIT_ODDS)
    return (
        f"Each factory earns you about {earnings:.0f} a round for {counted(rounds_left, 'more round')}, "
        "and most factories scores 5."
    )
