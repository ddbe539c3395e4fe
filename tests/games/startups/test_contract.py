from gm_bot.games.startups import Startups
from gm_bot.testing import GameContract


class TestStartups(GameContract):
    rules = Startups
    games = 6
    option_sets = ({}, {"rounds": "10"})
