"""Technopoly, by Kevan Davis and Ben Wray: invent things, and have Robots make them."""

from gm_bot.games.technopoly.game import Technopoly

__all__ = ["Technopoly"]
