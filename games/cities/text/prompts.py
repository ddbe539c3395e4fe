"""What a seat is asked, and what a time-out would do."""

from collections.abc import Iterable

from gm_bot.api import Prompt, who
from gm_bot.games.cities.players import investing
from gm_bot.games.cities.rules import decisions, income, setup
from gm_bot.games.cities.rules.board import Board
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN
from gm_bot.games.cities.rules.odds import READINGS, city_odds, ranked
from gm_bot.games.cities.rules.routes import forfeited, own_offers
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import a_roll, gains, odds_named, plan_named, rolls


def ask(view: State, prompt: Prompt) -> str:
    seat = prompt.seat
    earned = view.windfalls.get(seat)
    news = f"Rivals' rolls paid you {earned}." if earned else ""
    match prompt.decision:
        case decisions.PLACE:
            sites = odds_of_sites(view.board, setup.first_city_sites(view))
            return f"{rolls(view)}: your free city can go on {sites}."
        case decisions.PICK:
            has = f" (has {view.gold[seat]}, with {earned} from rivals' rolls)" if earned else ""
            return f"{who(seat)}{has} rolls {view.dice[0]},{view.dice[1]}: which way round?"
        case decisions.BUILD:
            return " ".join(filter(None, [f"{who(seat)}, you have {view.gold[seat]} gold.", news, _saving_for(view)]))
        case decisions.ANSWER:
            offer = decisions.offer_asked_about(view, prompt)
            shares = dict(offer.terms.shares)
            own = shares.pop(seat)
            terms = f"{own:+} gold ({gains(shares)}) for {' with '.join(offer.terms.cities)}"
            return f"{who(seat)}, {who(offer.proposer)} offers you {terms}. {news}".strip()
        case _:
            return f"{who(seat)}, your offer? {news}".strip()


def default(view: State, prompt: Prompt) -> str:
    match prompt.decision:
        case decisions.PLACE:
            return f"I will put your city on {setup.first_city_sites(view)[0]}."
        case decisions.PICK:
            assignment = income.richer_pick(view)
            return f"I will {income.pick_command(assignment)} for you ({gains(income.payout(view.board, assignment))})."
        case decisions.BUILD:
            return f"Your turn will end, and you will keep your {view.gold[prompt.seat]} gold."
        case decisions.ANSWER:
            deal = decisions.offer_asked_about(view, prompt).terms
            is_forfeit = forfeited(view, deal.shares, deal.partner)
            return f"Offer {prompt.key} will close, and pay {'you nothing' if is_forfeit else 'nobody'}."
        case _:
            lapse = ", and any that is still open will lapse" if own_offers(view, prompt.seat) else ""
            return f"You will make no more offers this round{lapse}."


def odds_of_sites(board: Board, sites: Iterable[str]) -> str:
    (best, squares), *others = ranked(sites, lambda site: city_odds(board, site))
    rest = (f"{' '.join(alike)} ({odds.readings} in {READINGS}, {a_roll(odds.gold)})" for odds, alike in others)
    return ", ".join([f"{' '.join(squares)} (pays on {odds_named(best)})", *rest])


def awaited(state: State, seat: int | None) -> str:
    """What the table is doing, for a seat that has nothing to decide."""
    prompts = decisions.waiting(state)
    if not prompts or any(prompt.seat == seat for prompt in prompts):
        return ""
    return f"Waiting for {who(prompts[0].seat)} to {prompts[0].decision}."


def _saving_for(state: State) -> str:
    gold = state.gold[state.mover]
    if not (plan := investing.best_buy(state)):
        is_final = state.is_last_round or gold >= GOLD_TO_WIN
        return "It is counted at the end of this round." if is_final else f"It is time to save toward {GOLD_TO_WIN}."
    return f"{plan_named(plan).capitalize()} would take {plan.cost}." if plan.cost > gold else ""
