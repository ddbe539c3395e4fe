from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.commands.trades import Cancel
from gm_bot.games.technopoly.commands.work import Activate, Care, Evaporate, Feed, Monitor, Replace, Replicate
from gm_bot.testing import GameContract
from tests.games.technopoly.positions import StockedTechnopoly


class TestStocked(GameContract):
    rules = StockedTechnopoly
    games = 3
    option_sets = (
        {"counters": "20", "anyfuel": "yes"},
        Technopoly.variants["house"].options,
        {"cardless": "yes", "randomfuel": "yes", **Technopoly.variants["original"].options},
    )
    twin_share = 0.05
    rare_moves = (Cancel,)  # random players answer an offer before it can be withdrawn


class TestTechnopoly(GameContract):
    rules = Technopoly
    games = 1
    twin_share = 0.05
    rare_moves = (Activate, Cancel, Care, Evaporate, Feed, Monitor, Replace, Replicate)  # `TestStocked` makes most
