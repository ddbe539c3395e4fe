"""Cities: a game of dice, roads and bargaining."""

from gm_bot.games.cities.game import Cities

__all__ = ["Cities"]
