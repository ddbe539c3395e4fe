"""Titanomachia: a duel of giant war machines on a 10x10 board, with sealed bids and no dice."""

from gm_bot.games.titanomachia.game import Titanomachia

__all__ = ["Titanomachia"]
