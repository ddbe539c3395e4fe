from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.technopoly import Technopoly
from gm_bot.games.technopoly.commands.moves import Activate, Cancel, Feed, Monitor, Replace, Replicate
from gm_bot.games.technopoly.rules.cards import Card
from gm_bot.games.technopoly.state import TechnopolyOptions
from gm_bot.testing import GameContract
from tests.games.technopoly.positions import StockedTechnopoly


class TestStocked(GameContract):
    rules = StockedTechnopoly
    games = 4
    option_sets = ({"counters": "20"}, {"anyfuel": "yes"}, {}, {"cardless": "yes", "randomfuel": "yes"})
    twin_share = 0.12


class TestTechnopoly(GameContract):
    rules = Technopoly
    games = 2
    twin_share = 0.12
    rare_moves = (Activate, Cancel, Feed, Monitor, Replace, Replicate)  # `TestStocked` makes them


def random_game(rules, seats, seed):
    return SelfPlay(rules, ["random"] * seats, TechnopolyOptions(), seed)


def test_random_play_from_the_usual_opening_plays_every_card():
    unplayed = set(Card)
    for seed in range(40):
        game = random_game(Technopoly(), 8, seed)
        for _step in game.steps():
            if design := game.match.state.board.design:
                unplayed -= set(design.spent)
            if not unplayed:
                return
    raise AssertionError(f"never played: {unplayed}")
