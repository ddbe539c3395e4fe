"""What all of a Titan's actions share: who takes the order, working systems, and action points."""

from typing import TypeVar

from gm_bot.api import Refusal
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan

T = TypeVar("T")
MOVE_AP = SCAN_AP = SHIELD_AP = 1
FIRE_AP = 2  # one for the munition, one for its weapon


class ImpossibleOrder(Refusal):
    """An order that no rewording would mend. It gives the cause; what can be done instead is added later."""


def ordered_titan(field: Battlefield, seat: int, number: int | None) -> Titan:
    """The Titan with that number; with none, the one used last, unless it has since been wrecked."""
    titans = field.titans_of(seat)
    if number is None:
        last = titans[field.last_used[seat] - 1]
        return last if last.crew else next(iter(field.crewed(seat)), last)
    if not 1 <= number <= len(titans):
        raise ImpossibleOrder(
            f'You have no Titan {number}. A number in an order names a Titan; two steps north is "nn".'
        )
    if not titans[number - 1].crew:
        raise ImpossibleOrder(f"Titan {number} is a wreck: its Crew is destroyed.")
    return titans[number - 1]


def require_working(system: T | None, kind: str) -> T:
    if system is None:
        raise ImpossibleOrder(f"Your {kind} is destroyed.")
    return system


def require_ap(titan: Titan, cost: int, action: str) -> None:
    if titan.ap < cost:
        holder = f"Titan {titan.number} has" if titan.number else "you have"
        raise ImpossibleOrder(f"{action} takes {cost} AP and {holder} {titan.ap}.")
