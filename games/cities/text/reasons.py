"""Why a move that the computer would make is good, for `hint`."""

from gm_bot.api import Move, Prompt, who
from gm_bot.games.cities.commands.trading import Accept, Later, Reject, Trade
from gm_bot.games.cities.commands.turns import Build, Pick, Place
from gm_bot.games.cities.players import cpu, investing
from gm_bot.games.cities.rules import decisions, income, outlook
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN, TRADE_GOLD
from gm_bot.games.cities.rules.odds import city_odds
from gm_bot.games.cities.rules.plans import Plan
from gm_bot.games.cities.rules.routes import partners
from gm_bot.games.cities.text.names import a_roll, gains, names, odds_named
from gm_bot.games.cities.view import View


def reason(view: View, prompt: Prompt, move: Move) -> str:
    seat = prompt.seat
    match move:
        case Place(square=square):
            return f"No site pays more: it pays on {odds_named(city_odds(view.board, square))}."
        case Pick(square=square):
            paid = income.payout(view.board, income.assignment_activating(view, square))
            return f"It does the most for you against your rivals: {gains(paid)}."
        case Build(pieces=pieces):
            cities = [square for piece, square in pieces if piece == "city"]
            roads = tuple(square for piece, square in pieces if piece == "road")
            return _why_build(view, seat, Plan(roads, cities[0] if cities else None))
        case Trade(keep=keep):
            return f"A trade makes {TRADE_GOLD} gold from nothing, and keeping {keep} is fair enough to be accepted."
        case Later():
            return "Hearing the others first may bring you the larger share, and you can still offer afterwards."
        case Accept(number=number) | Reject(number=number):
            offer = next(offer for offer in view.offers.awaiting(seat) if number in (None, offer.number))
            return _why_answer(view, seat, offer.terms.shares, isinstance(move, Accept))
        case _ if prompt.decision == decisions.BUILD:
            if plans := investing.repaying_plans(view, seat, cpu.link_worth(view)):
                plan = min(plans, key=plans.__getitem__)
                aim = f"a city on {plan.city}" if plan.city else f"roads on {' '.join(plan.roads)}"
                return f"Your best buy is {aim}, for {plan.cost} in all, so save up for it."
            return f"Nothing would repay its cost before the game ends, so save toward {GOLD_TO_WIN}."
        case _:
            return "No offer is left that would be good for you and for a willing partner."


def _why_build(view: View, seat: int, plan: Plan) -> str:
    board = view.board
    after, gain = plan.carried_out(board, seat), plan.gain(board, seat)
    if not plan.city and (new := partners(after, seat) - partners(board, seat)):
        return f"It lets you trade with {names(sorted(new))}, and each trade makes {TRADE_GOLD} gold."
    if gain > 0:
        return f"It adds {a_roll(gain)} gold a roll on average, with time left to repay its cost of {plan.cost}."
    return "It leads toward a rival, who can then finish a link for trading."


def _why_answer(view: View, seat: int, shares: dict[int, int], accepts: bool) -> str:
    if accepts:
        return f"It pays you {shares[seat]}, and lets no rival gain much on you."
    if shares[seat] <= 0:
        return "You would gain nothing by it."
    end = outlook.after_round(view, outlook.gold_after(view, shares))
    if end and seat not in end.leaders:
        return f"It would leave {names(end.leaders)} winning."
    rival = max((other for other in shares if other != seat), key=lambda other: (shares[other], view.gold[other]))
    return f"It would help {who(rival)} more than you can afford."
