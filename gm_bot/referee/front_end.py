"""What the referee needs of each way in which people reach it."""

from enum import Enum, auto
from typing import Protocol

from gm_bot.referee.change import Change
from gm_bot.referee.table import Table


class Contact(Enum):
    """How things stand between a front end and the player whom a prompt is for."""

    ARRIVED = auto()  # they have all that they need to answer, and their answer would be heard
    DELAYED = auto()  # not yet, or not now, through no doing of theirs
    ABSENT = auto()  # they are out of reach by their own doing, or do not play this way


class FrontEnd(Protocol):
    def prepare(self, change: Change) -> None:
        """Add to `change.lines` what must be said. Whatever is to follow goes in `change.on_saved`."""

    def refreshed(self, table: Table) -> None:
        """Something about the table may be different, such as a clock."""

    def obstacle(self, table: Table) -> str | None:
        """Why the game cannot go on through this front end, for its players."""

    def contact(self, table: Table, key: str, seat: int | None) -> Contact:
        """`key` is that of a clock, or empty for any; `seat` is None for the table's own timer."""

    def is_attended(self, table: Table, seat: int) -> bool:
        """Whether that player is here, so far as can be told, and needs no notice."""

    def is_showing(self, table: Table, seat: int) -> bool:
        """Whether that player is following the game here, so that other front ends can spare their lines."""

    def has_heard_all(self, table: Table, overdue: float) -> bool:
        """Whether all that players sent up to `overdue` seconds ago is known to be in. If not, it finds out."""

    def is_behind(self, table: Table) -> bool:
        """Whether it should catch up before computers play on."""
