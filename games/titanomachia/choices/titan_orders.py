"""How one Titan's order becomes a choice, with a warning if it may end the game."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any, Self

from gm_bot.api import LegalMove, Move, copied
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, SCAN_AP, ordered_titan
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.rules.outlook import Outlook
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan
from gm_bot.games.titanomachia.text.warnings import outlook_text
from gm_bot.games.titanomachia.view import View

# The priorities of choices. An order that is advised has ADVISED or a little more.
ADVISED, ENDS_TURN, POINTLESS, HARMFUL, LOSING = 2, 1, -1, -2, -3
MAY_END = "The game may end with this order."


class TitanOrders:
    """One Titan's uses of one move."""

    def __init__(self, move: type[Move], view: View, titan: Titan) -> None:
        self._move, self._view, self._field, self._titan = move, view, view.field, titan

    @classmethod
    def of_each(cls, move: type[Move], view: View, seat: int) -> Iterator[Self]:
        """For each Titan that has AP, the one last given an order first."""
        in_use = ordered_titan(view.field, seat, None)
        titans = sorted((titan for titan in view.field.crewed(seat) if titan.ap), key=lambda titan: titan is not in_use)
        return (cls(move, view, titan) for titan in titans)

    def _choice(self, label: str, preview: str, end: Outlook | None, **more: Any) -> LegalMove:
        more["actor"] = self._titan.core
        return _made(self._move, self._titan.seat, self._titan.number, label, preview, end, **more)

    def _at_each_square(self, label: str, preview: str, end: Outlook | None, **more: Any) -> dict[str, LegalMove]:
        more["actor"] = self._titan.core
        return _at_each_square(self._move, self._titan.seat, self._titan.number, label, preview, end, **more)

    def _after(self, action: Callable[[Battlefield, Titan], object]) -> Outlook | None:
        field = copied(self._field)
        action(field, field.titan(self._titan.seat, self._titan.number))
        return outlook.after_order(self._view, field, self._titan.seat)

    def _after_spending(self, ap: int) -> Outlook | None:
        """For an order that changes no score and no objective."""
        if self._field.action_points(self._titan.seat) > ap:
            return None
        return self._after(lambda _field, titan: setattr(titan, "ap", 0))

    @cached_property
    def _after_one_ap(self) -> Outlook | None:
        return self._after_spending(SCAN_AP)

    @cached_property
    def _after_missing(self) -> Outlook | None:
        return self._after_spending(FIRE_AP)


def _made(
    move: type[Move], seat: int, titan: int | None, label: str, preview: str, end: Outlook | None, **more: Any
) -> LegalMove:
    if end:
        more["ends"] = f"This {outlook_text(end, seat)}."
        more["priority"] = LOSING if end.loses else more.get("priority", 0)
    more["menu"] = (*[f"Titan {titan}"] * bool(titan), move.word.title(), *more.get("menu", ()))
    return move.as_choice(f"Titan {titan}: {label}" if titan else label, preview, titan=titan, **more)


@lru_cache(maxsize=64)  # a hundred choices that seldom differ from one prompt to the next
def _at_each_square(
    move: type[Move], seat: int, titan: int | None, label: str, preview: str, end: Outlook | None, **more: Any
) -> dict[str, LegalMove]:
    return {
        at: _made(
            move, seat, titan, f"{label} {at}", preview, end, **more, squares=(at,), square=at, priority=POINTLESS
        )
        for at in GRID.squares
    }
