"""Phrases that announcements, prompts and refusals share."""

from collections.abc import Iterable, Mapping

from gm_bot.api import Offer, listed, who
from gm_bot.games.cities.board import Board
from gm_bot.games.cities.state import Deal, State


def typed(command: str) -> str:
    """A command to copy. With its "!" it works in the channel as well as in private."""
    return f'"!{command}"'


def either(*commands: str) -> str:
    return listed(map(typed, commands), "or")


def names(seats: Iterable[int]) -> str:
    return listed(map(who, seats))


def city_name(board: Board, city: str, reader: int) -> str:
    owner = board.owners[city]
    return f"your city on {city}" if owner == reader else f"{who(owner)}'s city on {city}"


def rolls(state: State) -> str:
    return f"{who(state.mover)} rolls {state.dice[0]},{state.dice[1]}"


def gains(gold: Mapping[int, int]) -> str:
    return ", ".join(f"{who(seat)} +{amount}" for seat, amount in gold.items()) or "nobody earns"


def gains_and_totals(state: State, gold: Mapping[int, int]) -> str:
    paid = (f"{who(seat)} +{amount} (has {state.gold[seat]})" for seat, amount in gold.items())
    return ", ".join(paid) or "nobody earns"


def offer_terms(offer: Offer[Deal]) -> str:
    deal = offer.terms
    via = f" via {names(deal.via)}" if deal.via else ""
    cities = f"{who(offer.proposer)}'s {deal.cities[0]} with {who(deal.partner)}'s {deal.cities[1]}{via}"
    return f"Offer {offer.number}: {cities}, paying {gains(deal.shares)}."
