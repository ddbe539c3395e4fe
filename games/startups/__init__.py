"""Startups: buy start-ups, staff them, sell them to rivals, and finish richest."""

from gm_bot.games.startups.game import Startups

__all__ = ["Startups"]
