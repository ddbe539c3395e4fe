"""Why the advised move is good, for `hint`."""

from gm_bot.api import Move, Offer, Prompt, who
from gm_bot.games.cities.commands.trading import Accept, Later, Reject, Trade
from gm_bot.games.cities.commands.turns import Build, Pick, Place
from gm_bot.games.cities.players import bargaining, investing
from gm_bot.games.cities.rules import decisions, ending, income, outlook
from gm_bot.games.cities.rules.building import new_partners
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN, TRADE_GOLD
from gm_bot.games.cities.rules.odds import city_odds
from gm_bot.games.cities.rules.plans import Plan
from gm_bot.games.cities.rules.routes import forfeited
from gm_bot.games.cities.state import Deal, View
from gm_bot.games.cities.text.names import a_roll, gains, names, odds_named, plan_named


def reason(view: View, prompt: Prompt, move: Move) -> str:
    seat = prompt.seat
    match move:
        case Place(square=square):
            return f"No site pays more: it pays on {odds_named(city_odds(view.board, square))}."
        case Pick(square=square):
            chosen = income.assignment_activating(view, square)
            paid, other = (gains(income.payout(view.board, each)) for each in (chosen, (chosen[1], chosen[0])))
            return f"It does the most for you against your rivals: {paid}. The other way: {other}."
        case Build(pieces=pieces):
            city = next((square for piece, square in pieces if piece == "city"), None)
            return _why_build(view, seat, Plan(tuple(square for piece, square in pieces if piece == "road"), city))
        case Trade(keep=keep, via=via):
            terms = (
                "all get a share" if via else f"you offer the {'smaller' if 2 * keep > TRADE_GOLD else 'larger'} share"
            )
            return f"A trade makes {TRADE_GOLD} new gold: you keep {keep}, and {terms}."
        case Later():
            return "Hearing the others first may bring you the larger share, and you can still offer afterwards."
        case Accept() | Reject():
            return _why_answer(view, seat, decisions.offer_asked_about(view, prompt), isinstance(move, Accept))
        case _ if prompt.decision != decisions.BUILD:
            return "Any offer would favour a rival, or go to someone who is unlikely to take it."
        case _ if plan := investing.best_buy(view):
            return f"Your best buy is {plan_named(plan)}, for {plan.cost} in all, so save up for it."
        case _:
            return f"Nothing is likely to repay its cost before the game ends, so save toward {GOLD_TO_WIN}."


def _why_build(view: View, seat: int, plan: Plan) -> str:
    after = plan.carried_out(view.board, seat)
    gain = after.yields[seat] - view.board.yields[seat]
    if rivals := new_partners(view.board, after, seat):
        paid = f" The link pays you {view.link_gold} at once." if view.link_gold else ""
        return f"It lets you trade with {names(rivals)}, and each trade makes {TRADE_GOLD} gold.{paid}"
    if plan.city or gain > 0:
        return f"It costs {plan.cost} and adds {a_roll(gain)} gold to your average roll, whoever makes it."
    if any(
        new < old for other, (new, old) in enumerate(zip(after.yields, view.board.yields, strict=True)) if other != seat
    ):
        return "It takes land from a rival's cities."
    return "It leads toward a rival, who can then finish a link for trading."


def _why_answer(view: View, seat: int, offer: Offer[Deal], accepts: bool) -> str:
    shares = offer.terms.shares
    if accepts and forfeited(view, shares, offer.terms.partner):
        return f"It pays you {shares[seat]}, which would otherwise go to {who(offer.proposer)}."
    if accepts:
        return f"It pays you {shares[seat]}, and " + (
            "nobody gets more." if shares[seat] == max(shares.values()) else "your next trade can even that out."
        )
    if shares[seat] <= 0:
        return "You would gain nothing by it."
    end = outlook.after_round(view, outlook.gold_after(view, shares))
    if end and seat not in end.leaders:
        return f"It would leave {names(end.leaders)} winning."
    rival = max((other for other in shares if other != seat), key=lambda other: (shares[other], view.gold[other]))
    if ending.winners(view, ending.gold_by_seat(view)) == [seat]:
        return f"You are winning as it is, and it would let {who(rival)} gain on you."
    if not bargaining.takes_turns(view, seat, shares):
        return f"It would put {who(rival)} well ahead over all your trades together."
    leader = max(
        (other for other in shares if shares[other] >= shares[seat] and other != seat), key=view.gold.__getitem__
    )
    return f"It would help {who(leader)}, who already has {view.gold[leader]} gold."
