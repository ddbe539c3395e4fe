"""What a computer player goes by, and what it comes to."""

from collections.abc import Sequence
from typing import NamedTuple

from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.state import Board


class Position(NamedTuple):
    """The part of a seat's view that its turns and designs depend on. It is quick to take from an imagined state."""

    board: Board
    seat: int
    hand: Sequence[Card]
    hand_sizes: Sequence[int]


Advice = tuple[str, str]
"""A legal command and the reason for it. The rule that picks a move words its reason, so that a hint is true."""
