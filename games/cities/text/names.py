"""How commands, seats, pieces, gold and offers are spelt."""

from collections.abc import Iterable, Mapping, Sequence

from gm_bot.api import Offer, listed, who
from gm_bot.games.cities.rules.board import Board, Piece
from gm_bot.games.cities.state import Deal, State


def quoted(command: str) -> str:
    """A command to copy."""
    return f'"{command}"'


def either(*commands: str) -> str:
    return listed(map(quoted, commands), "or")


def names(seats: Iterable[int]) -> str:
    return listed(map(who, seats))


def city_name(board: Board, city: str, seat: int) -> str:
    owner = board.owners[city]
    return f"your city on {city}" if owner == seat else f"{who(owner)}'s city on {city}"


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


def pieces_named(pieces: Sequence[tuple[Piece, str]]) -> str:
    phrases = []
    for kind, several in (("road", "roads"), ("city", "cities")):
        if squares := [square for piece, square in pieces if piece == kind]:
            phrases.append(f"{several if len(squares) > 1 else f'a {kind}'} on {' '.join(squares)}")
    return listed(phrases)


def turn_label(state: State) -> str:
    stage = f"Round {state.round}" if state.round else "Set-up"
    if state.phase == "over":
        return f"{stage}, game over"
    return f"{stage}, trading" if state.phase == "trade" else f"{stage}, {who(state.mover)}'s turn"
