"""Test helpers for any game's author. These names stay compatible from release to release."""

from gm_bot.testing._contract import GameContract
from gm_bot.testing._table import Said, Table

__all__ = ["GameContract", "Said", "Table"]
