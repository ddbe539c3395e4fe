"""How commands, seats, pieces, gold and offers are spelt."""

from collections.abc import Iterable, Mapping, Sequence

from gm_bot.api import Offer, listed, who
from gm_bot.games.cities.rules.board import Board
from gm_bot.games.cities.rules.numbers import Piece
from gm_bot.games.cities.rules.odds import READINGS, SiteOdds
from gm_bot.games.cities.rules.plans import Plan
from gm_bot.games.cities.state import Deal, State


def names(seats: Iterable[int]) -> str:
    return listed(map(who, seats))


def city_name(board: Board, city: str, seat: int) -> str:
    owner = board.owner(city)
    return f"your city on {city}" if owner is None or owner == seat else f"{who(owner)}'s city on {city}"


def rolls(state: State) -> str:
    return f"{who(state.mover)} rolls {state.dice[0]},{state.dice[1]}"


def gains(gold: Mapping[int, int]) -> str:
    return ", ".join(f"{who(seat)} {amount:+}" for seat, amount in gold.items()) or "nobody earns"


def gains_and_totals(state: State, gold: Mapping[int, int]) -> str:
    paid = (f"{who(seat)} +{amount} (has {state.gold[seat]})" for seat, amount in gold.items())
    return ", ".join(paid) or "nobody earns"


def totals(state: State, seats: Iterable[int]) -> str:
    """`ann has 4, bob 9`."""
    first, *others = seats
    return ", ".join([f"{who(first)} has {state.gold[first]}", *(f"{who(seat)} {state.gold[seat]}" for seat in others)])


def a_roll(gold: int, sign: str = "") -> str:
    """Gold summed over every reading of the dice, as an average."""
    return f"{gold / READINGS:{sign}.2f}"


def odds_named(odds: SiteOdds) -> str:
    return f"{odds.readings} rolls in {READINGS}, averaging {a_roll(odds.gold)} gold a roll"


def offer_title(offer: Offer[Deal]) -> str:
    return f"Offer {offer.number}, {offer.terms.cities[0]} with {offer.terms.cities[1]}"


def offer_terms(offer: Offer[Deal]) -> str:
    deal = offer.terms
    via = f" via {names(deal.via)}" if deal.via else ""
    return f"{offer_title(offer)}{via}: {gains(deal.shares)}."


def open_offer(offer: Offer[Deal]) -> str:
    return f"{offer_terms(offer)} It awaits {names(offer.awaited)}."


def pieces_named(pieces: Sequence[tuple[Piece, str]]) -> str:
    phrases = []
    for kind, several in (("road", "roads"), ("city", "cities")):
        if squares := [square for piece, square in pieces if piece == kind]:
            phrases.append(f"{several if len(squares) > 1 else kind} {' '.join(squares)}")
    return listed(phrases)


def plan_named(plan: Plan) -> str:
    """`a road on c3 and a city on d3`."""
    roads = f"{'roads' if len(plan.roads) > 1 else 'a road'} on {' '.join(plan.roads)}"
    return listed([roads] * bool(plan.roads) + [f"a city on {plan.city}"] * bool(plan.city))


def round_of_cap(state: State) -> str:
    cap = f" of at most {state.last_round}" if state.last_round else ""
    return f"Round {state.round}{cap}" if state.round else "Set-up"


def turn_label(state: State) -> str:
    stage = f"Round {state.round}" if state.round else "Set-up"
    if state.phase == "over":
        return f"{stage}, game over"
    return f"{stage}, trading" if state.phase == "trade" else f"{stage}, {who(state.mover)}'s turn"
