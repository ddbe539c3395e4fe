"""The move that a prompt names first and `hint` gives, and why it is good."""

from dataclasses import replace
from random import Random

from gm_bot.api import LegalMove, Move, Prompt, counted, who
from gm_bot.games.simcapitalism.commands import Bid, Buy, Done, NoBid, Target
from gm_bot.games.simcapitalism.players.levels import Level, strongest_rival
from gm_bot.games.simcapitalism.players.mixing import Mix, Skill
from gm_bot.games.simcapitalism.rules.production import factory_earnings
from gm_bot.games.simcapitalism.rules.scoring import MOST_CASH, MOST_FACTORIES, PRESTIGE
from gm_bot.games.simcapitalism.state import BAND_WIDTH, FACTORY_COST, Contract, SealedBid
from gm_bot.games.simcapitalism.text import names
from gm_bot.games.simcapitalism.view import View

# Every prompt waits for this, so it has a small budget. It wavers a little, so that its bids are not all alike.
_ADVISER = Level(Skill(amounts=6, cash_guesses=1, work=300, thrift=(0.7, 1.6), thrift_in_a_crowd=(0.8, 2.0)))


def choices(view: View, prompt: Prompt) -> list[LegalMove]:
    first = replace(_advised(view), priority=3)
    others = (each for move in prompt.moves for each in move.legal(view, prompt.seat))
    others = (each for each in others if each.command != first.command and each.label != first.label)
    return sorted([first, *others], key=lambda choice: -choice.priority)


def _advised(view: View) -> LegalMove:
    mine = view.mine
    rng = Random(f"{view.round} {mine.seat} {mine.cash}")  # one position always gets the same advice
    if view.phase == "target":
        return Target.choice_for(view, strongest_rival(view, rng))
    if not (mine.orders.begun or mine.most_factories or view.affordable()):
        return next(Done.legal(view, mine.seat))
    if mine.orders.bid_given:
        return Buy.choice_for(view, _ADVISER.purchase(view, rng))
    bid = Mix(view, _ADVISER.skill, rng).commonest_bid() if view.affordable() else None
    choice = Bid.choice_for(view, *bid) if bid else NoBid.choice_for(view)
    if mine.orders.purchase_given:
        return choice
    after = view.model_copy(update={"books": mine.model_copy(update={"orders": mine.orders.with_bid(bid)})})
    return replace(choice, follow=_advised(after).command)


def reason(view: View, prompt: Prompt, move: Move) -> str:
    match move:
        case Target(victims=[victim, *_]):
            firm = view.holdings[victim]
            assets = f"{names.factories(firm.factories)} and {firm.total_prestige} prestige"
            place = "seems the strongest of your rivals" if len(view.rivals()) > 1 else "is your only rival"
            return f"{who(victim)}, with {assets}, {place}."
        case Bid(contract=str(contract), amount=int(amount)):
            return f"{_gain(view, contract)}. {_price(view, SealedBid(contract, amount))}"
        case Done():
            return "Your cash reaches neither a factory's price nor any minimum bid."
        case NoBid() if not view.affordable():
            return "Your free cash does not reach any minimum bid."
        case NoBid():
            least = min(view.affordable().values())
            use = "factories and later bids" if view.round < view.rounds else "the bonuses for factories and cash"
            return f"A contract would cost you at least {least}, which seems better kept for {use}."
        case Buy(count=int(count)):
            return _for_buying(view, count)
    return ""


def _gain(view: View, contract: Contract) -> str:
    scores = f"{contract.capitalize()} scores {PRESTIGE[contract]}"
    if contract == "art" or view.round == view.rounds:
        return scores
    if contract == "government":
        return f"{scores} and gives you a tax on a rival's income in every later round"
    factories = view.holdings[view.mine.seat].factories
    more = factories * (_earnings(view, more_science=1) - _earnings(view))
    return f"{scores} and adds about {more:.0f} a round to what you earn from {names.factories(factories)}"


def _price(view: View, bid: SealedBid) -> str:
    """What the bands say about who could match it."""
    reach = {
        seat: firm.band + BAND_WIDTH - 1 if view.history else view.mine.cash for seat, firm in view.rivals().items()
    }
    able = [seat for seat, most in reach.items() if most >= bid.amount]
    if not able:
        return f"No rival can bid {bid.amount}, so it is sure to win."
    if len(able) < view.offer[bid.contract]:
        return f"Too few rivals can bid {bid.amount} to take all {view.offer[bid.contract]}, so it is sure to win."
    richest, left = max(able, key=reach.__getitem__), view.mine.highest_bid - bid.amount
    kept = f"{bid.amount} leaves you {left} free" if left else f"{bid.amount} is all that you can bid"
    return f"{who(richest)} could bid up to {reach[richest]}, but {kept}, and a losing bid is not paid."


def _for_buying(view: View, count: int) -> str:
    rounds_left, mine = view.rounds - view.round, view.mine
    if not mine.most_factories:
        return f"Your free cash does not reach a factory's price of {FACTORY_COST}."
    kept = mine.cash - mine.orders.held_for_bid - count * FACTORY_COST
    if not rounds_left:
        owned, most = view.holdings[mine.seat].factories + count, max(each.factories for each in view.rivals().values())
        return (
            f"You will have {names.factories(owned)} and at least {kept} cash, and no rival has more than "
            f"{names.factories(most)} yet. Most factories scores {MOST_FACTORIES}, and most cash {MOST_CASH}."
        )
    taxed = f", under {names.taxes(mine.taxes_borne)} as now," if mine.taxes_borne else ""
    each, rounds = round(_earnings(view), 1), counted(rounds_left, "more round")
    earns = f"Each factory{taxed} earns you about {each:g} a round for {rounds}"
    if count < mine.most_factories:
        return f"{earns}, at a price of {FACTORY_COST}. This keeps {kept} for bids."
    return f"{earns}, and most factories scores {MOST_FACTORIES}."


def _earnings(view: View, more_science: int = 0) -> float:
    science = view.holdings[view.mine.seat].contracts["science"] + more_science
    return factory_earnings(science, view.mine.taxes_borne, view.losses)
