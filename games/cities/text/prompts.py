"""What a seat is asked, and what a time-out would do."""

from collections.abc import Iterable

from gm_bot.api import Prompt, who
from gm_bot.games.cities.commands.turns import is_time_to_save
from gm_bot.games.cities.rules import decisions, income, setup
from gm_bot.games.cities.rules.board import Board
from gm_bot.games.cities.rules.numbers import COST, GOLD_TO_WIN
from gm_bot.games.cities.rules.odds import READINGS, city_odds, ranked
from gm_bot.games.cities.rules.plans import next_city
from gm_bot.games.cities.rules.routes import own_offers
from gm_bot.games.cities.state import State
from gm_bot.games.cities.text.names import a_roll, gains, odds_named, rolls


def ask(state: State, prompt: Prompt) -> str:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE:
            return (
                f"{rolls(state)}: your free city can go on {odds_of_sites(state.board, setup.first_city_sites(state))}."
            )
        case decisions.PICK:
            return f"{rolls(state)}: which way round?"
        case decisions.BUILD:
            return f"{who(seat)}, you have {state.gold[seat]} gold. {_saving_for(state, seat)}".strip()
        case decisions.ANSWER:
            offer = decisions.offer_asked_about(state, prompt)
            return f"{who(seat)}, {offer.terms.shares[seat]:+} gold for you."
        case _:
            return f"{who(seat)}, your offer?"


def default(state: State, prompt: Prompt) -> str:
    match prompt.decision:
        case decisions.PLACE:
            return f"I will put your city on {setup.first_city_sites(state)[0]}."
        case decisions.PICK:
            assignment = income.richer_pick(state)
            return (
                f"I will {income.pick_command(assignment)} for you ({gains(income.payout(state.board, assignment))})."
            )
        case decisions.BUILD:
            return f"Your turn will end, and you will keep your {state.gold[prompt.seat]} gold."
        case decisions.ANSWER:
            return f"Offer {prompt.key} will close, and pay nobody."
        case _:
            lapse = ", and any that is still open will lapse" if own_offers(state, prompt.seat) else ""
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


def _saving_for(state: State, seat: int) -> str:
    if is_time_to_save(state) or not (nearest := next_city(state.board, seat)):
        is_final = state.is_last_round or state.gold[seat] >= GOLD_TO_WIN
        return "It is counted at the end of this round." if is_final else f"It is time to save toward {GOLD_TO_WIN}."
    is_short = not nearest.roads and nearest.cost > state.gold[seat]
    return f"A city on {nearest.city} takes {COST['city']}." if is_short else ""
