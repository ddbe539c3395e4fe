"""How one Titan's order becomes a choice, with a warning if it may end the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from gm_bot.games.titanomachia.choices.choice import Choice
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, SCAN_AP
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.rules.outlook import Outlook
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan
from gm_bot.games.titanomachia.text.warnings import outlook_text
from gm_bot.games.titanomachia.view import View


class TitanOrders:
    """What the lists of one Titan's orders share."""

    def __init__(self, view: View, titan: Titan) -> None:
        self._view, self._field, self._titan = view, view.field, titan
        self._prefix = f"{titan.number} " if titan.number else ""
        self._whose = f"Titan {titan.number}: " if titan.number else ""

    def _choice(self, order: str, label: str, end: Outlook | None, preview: str = "", **more: Any) -> Choice:
        return made(self._prefix + order, self._whose + label, end, self._titan.seat, preview, **more)

    def _after(self, action: Callable[[Battlefield, Titan], object]) -> Outlook | None:
        field = self._field.copied()
        action(field, field.titans_of(self._titan.seat)[(self._titan.number or 1) - 1])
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


def made(command: str, label: str, end: Outlook | None, seat: int, preview: str, **more: Any) -> Choice:
    if end is None:
        return Choice(command, label, preview=preview, **more)
    warning = f"{preview} This {outlook_text(end, seat)}.".strip()
    return Choice(
        command, label, preview=warning, ends_game=True, loses=end.loses, ending=outlook_text(end, seat), **more
    )


def advised(choice: Choice, effect: str) -> Choice:
    return replace(choice, advice=f"{effect}, and {choice.ending}" if choice.ending else effect)


def may_end_game(choice: Choice) -> Choice:
    return replace(choice, preview=f"{choice.preview} The game may end with this order.".strip(), ends_game=True)


@lru_cache(maxsize=64)  # a hundred choices that seldom differ from one prompt to the next
def at_each_square(command: str, label: str, end: Outlook | None, seat: int, preview: str) -> dict[str, Choice]:
    return {at: made(command.format(at), label.format(at), end, seat, preview, square=at) for at in GRID.squares}
