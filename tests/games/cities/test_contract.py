from gm_bot.games.cities import Cities
from gm_bot.games.cities.commands.trading import Withdraw
from gm_bot.games.cities.commands.turns import PickDice
from gm_bot.testing import GameContract


class TestCities(GameContract):
    rules = Cities
    games = 5
    rare_moves = (PickDice, Withdraw)  # random play answers an offer before its proposer moves again
    # Six players and many rounds make a long game, but random roads need time to link rivals for a trade.
    option_sets = (
        {"rounds": "10"},
        {"rounds": "10"},
        {"rounds": "1"},
        {"rounds": "7", "variant": "house"},
        {"rounds": "6", "withdraw": "yes", "fees": "any"},
    )
