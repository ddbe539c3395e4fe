from dataclasses import replace

from gm_bot.games.startups import Startups
from gm_bot.games.startups.commands.deals import Buyout
from gm_bot.testing import GameContract

ORIGINAL = Startups.variants["original"]
ALL_OPTIONS = {"rounds": "10", "takeovers": "anytime", "deals": "yes", "buyout": "20000", "penalty": "25"}


class CappedStartups(Startups):
    """Players who never complete a field gain more from laps than they pay in fees, and would play for ever."""

    variants = {**Startups.variants, "original": replace(ORIGINAL, options={**ORIGINAL.options, "rounds": "30"})}


class TestStartups(GameContract):
    rules = CappedStartups
    games = 4
    rare_moves = (Buyout,)
    option_sets = ({}, {"rounds": "10"}, {"rounds": "10", "takeovers": "anytime"}, ALL_OPTIONS)
