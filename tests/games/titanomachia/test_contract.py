from dataclasses import replace

from gm_bot.games.titanomachia import Titanomachia
from gm_bot.testing import GameContract


class Capped(Titanomachia):
    """Random players need about a hundred rounds to end a game that has no last round."""

    variants = {
        name: replace(variant, options={**variant.options, "rounds": "3"})
        for name, variant in Titanomachia.variants.items()
    }


class TestTitanomachia(GameContract):
    rules = Capped
    games = 5
    option_sets = (
        {"rounds": "4"},
        {"custom": "yes", "rounds": "2"},
        {"titans": "2", "rounds": "2", "mission": "city"},
        {"variant": "original", "titans": "2", "rounds": "2"},
        {"custom": "yes", "south": "atlas", "north": "hyperion", "mission": "relay", "rounds": "3"},
    )
