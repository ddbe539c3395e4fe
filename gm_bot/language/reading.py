"""What goes into the reader besides the text, and what comes out."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Reading:
    command: str
    """A spelt-out command, or several joined by `;`, with seats written by `who`."""
    is_certain: bool
    """If not, it may only be offered."""
    others: tuple[str, ...] = ()
    """What else the words could mean."""
    detail: str = ""
    """What the command would do, to be shown with the offer."""
    is_refused: bool = False
    """The order is clear but not legal now, so sending it brings only the rules' reason."""


@dataclass(frozen=True, slots=True)
class Earlier:
    """The command that a correction would mend: the last that the player sent or was offered."""

    command: str
    fate: Literal["offered", "refused", "made"]
