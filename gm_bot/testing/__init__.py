"""Test helpers for any game's author. What the manual shows of them stays compatible."""

from gm_bot.testing._contract import GameContract
from gm_bot.testing._table import Said, Table

__all__ = ["GameContract", "Said", "Table"]
