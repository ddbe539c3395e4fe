from gm_bot.games.cities import Cities
from gm_bot.testing import GameContract


class TestCities(GameContract):
    rules = Cities
    games = 7
    # Six players and many rounds make a long game, but random roads need time to link rivals for a trade.
    option_sets = ({"rounds": "10"}, {"rounds": "10"}, {"rounds": "1"}, {"rounds": "7"}, {"rounds": "6"})
