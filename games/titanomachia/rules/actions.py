"""What all of a Titan's actions share: who takes the order, working systems, and action points."""

from collections.abc import Mapping
from typing import TypeVar

from gm_bot.api import Refusal
from gm_bot.games.titanomachia.rules.catalogue import Item, Stack
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan

T = TypeVar("T", bound=Item)
MOVE_AP = SCAN_AP = SHIELD_AP = 1
FIRE_AP = 2  # one for the munition, one for its weapon


def ordered_titan(field: Battlefield, seat: int, number: int | None) -> Titan:
    """The Titan with that number; with none, the one used last, unless it has since been wrecked."""
    titans = field.titans_of(seat)
    if number is None:
        last = titans[field.last_used[seat] - 1]
        return last if last.crew else next(iter(field.crewed(seat)), last)
    if not 1 <= number <= len(titans):
        raise Refusal(f"You have no Titan {number}: a number in an order names a Titan.")
    if not titans[number - 1].crew:
        raise Refusal(f"Titan {number} is a wreck: its Crew is destroyed.")
    return titans[number - 1]


def require_working(titan: Titan, kind: Mapping[str, T], noun: str, stack: Stack | None = None) -> dict[Stack, T]:
    """The Titan's working systems of a kind: all of them, or the one in that stack."""
    working = {place: system for place, system in titan.working(kind).items() if stack in (None, place)}
    if working:
        return working
    if any(name in kind for place, names in titan.build.items() if stack in (None, place) for name in names):
        raise Refusal(f"Your {noun} is destroyed.")
    raise Refusal(f"Your {f'{stack} stack' if stack else 'Titan'} was built with no {noun}.")


def require_ap(titan: Titan, cost: int, action: str) -> None:
    if titan.ap < cost:
        holder = f"Titan {titan.number} has" if titan.number else "you have"
        raise Refusal(f"{action} takes {cost} AP and {holder} {titan.ap}.")
