import re

from gm_bot.api import Move, Refusal
from gm_bot.engine.selfplay import SelfPlay
from gm_bot.games.technopoly.cards import ABILITIES, Card
from gm_bot.games.technopoly.state import TechnopolyOptions
from gm_bot.testing import GameContract
from tests.games.technopoly.furnished import Furnished


class TestTechnopoly(GameContract):
    rules = Furnished
    games = 4
    option_sets = ({"counters": "20"}, {"anyfuel": "yes"}, {}, {"cardless": "yes", "randomfuel": "yes"})
    twin_share = 0.2


def random_games(most):
    for seed in range(most):
        yield SelfPlay(Furnished(), ["random"] * (3 + 2 * (seed % 3)), TechnopolyOptions(), seed)


def test_random_play_reaches_every_card_ability_and_command():
    moves = {form.__name__ for form in Furnished.commands if issubclass(form, Move)} - {"Cancel"}  # never prompted for
    cards, abilities = set(Card), set(ABILITIES)
    for game in random_games(40):
        for step in game.steps():
            moves.discard(step.action.name)
            board = game.match.state.board
            cards -= set(board.design.spent if board.design else ())
            if step.action.name == "Activate":
                abilities.discard(step.action.arguments["task"]["ability"])
                if step.action.arguments["task"]["kind"] == "rig6":
                    abilities -= set(next(kind for kind in board.kinds if kind.name == "Rig6").cards)
        if not (moves or cards or abilities):
            break
    assert (moves, cards, abilities) == (set(), set(), set())


def test_every_command_that_a_prompt_suggests_works():
    tried = 0
    for game in random_games(1):
        for _step in game.steps():
            match, saved = game.match, game.match.snapshot
            for prompt in list(match.prompts.values()):
                for command in re.findall(r'"([^"]+)"', match.ask(prompt).text) if not prompt.hidden else ():
                    try:
                        game.send(prompt.seat, command)
                    except Refusal as refusal:
                        raise AssertionError(f"{command}: {refusal}") from None
                    match.load(saved)
                    tried += 1
    assert tried > 100
