from gm_bot.games.titanomachia import Titanomachia
from gm_bot.testing import GameContract


class TestTitanomachia(GameContract):
    rules = Titanomachia
    games = 5
    option_sets = (
        {"rounds": "4"},
        {"custom": "yes", "rounds": "2"},
        {"titans": "2", "rounds": "2", "mission": "city"},
        {"custom": "yes", "titans": "2", "rounds": "2"},
        {"custom": "yes", "south": "atlas", "north": "hyperion", "mission": "relay", "rounds": "3"},
    )
