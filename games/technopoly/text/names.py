"""How things and amounts are spelt."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from gm_bot.api import listed
from gm_bot.games.technopoly.rules.cards import COSTS, Card, Use
from gm_bot.games.technopoly.state import ROBOT, Board, Kind

_PURPOSES: dict[Use, str] = {"creation": "to make", "activation": "to run", "upkeep": "a turn to keep"}


def plural(kind: Kind) -> str:
    """Invented names are left alone: nobody can say how they inflect."""
    return "Robots" if kind.id == ROBOT else kind.name


def amount(count: int, kind: Kind) -> str:
    if kind.measure != "unit":
        return f"{count:,} {kind.measure if count == 1 else _plural_measure(kind.measure)} of {kind.name}"
    return f"{count:,} {kind.name if count == 1 else plural(kind)}"


def amounts(board: Board, counts: Mapping[int, int]) -> str:
    return listed(amount(count, board.kinds[key]) for key, count in counts.items())


def short_list(items: Iterable[str], most: int = 6, last: str = "and") -> str:
    """A list cut short, so that no position can flood the channel."""
    every = list(items)
    return listed(every if len(every) <= most + 1 else [*every[:most], f"{len(every) - most} more"], last)


def creation_verb(kind: Kind) -> str:
    return "build" if kind.is_machine else "mine"


def category(kind: Kind) -> str:
    return "Machine" if kind.is_machine else "Fuel"


def traits(board: Board, kind: Kind) -> str:
    """A kind's cards, with the Fuels that they name: "Copier, Slow; 2 Coal to make"."""
    cards = ", ".join(with_tie(board, kind, card) for card in kind.cards if card not in COSTS)
    return "; ".join(filter(None, [cards, *costs(board, kind)]))


def costs(board: Board, kind: Kind) -> list[str]:
    return [f"{price} {purpose}" for use, purpose in _PURPOSES.items() if (price := _price(board, kind, use))]


def described(board: Board, kind: Kind) -> str:
    details = traits(board, kind)
    return f"a {category(kind)} ({details})" if details else f"a plain {category(kind)}"


def with_tie(board: Board, kind: Kind, card: Card) -> str:
    return f"{card} for {_fuel_name(board, kind.ties[card])}" if card in kind.ties else card


def _plural_measure(measure: str) -> str:
    """English words take their plural. Symbols such as kg, and words of other scripts, stay as they are."""
    if not re.search(r"[aeiouy][a-z]*$", measure) or re.search(r"[^s]s$", measure):
        return measure
    if measure.endswith(("s", "x", "ch", "sh")):
        return f"{measure}es"
    irregular = re.sub(r"foot$", "feet", re.sub(r"(?<=[^aeiou])y$", "ies", measure))
    return f"{measure}s" if irregular == measure else irregular


def _price(board: Board, kind: Kind, use: Use) -> str:
    fuels = Counter(slot.fuel for slot in kind.slots_for(use))
    return " + ".join(f"{count} {_fuel_name(board, fuel)}" for fuel, count in fuels.items())


def _fuel_name(board: Board, fuel: int | None) -> str:
    return "Fuel yet to be set" if fuel is None else board.kinds[fuel].name
