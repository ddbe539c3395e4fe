"""What the bot gives a game that wrote none of it."""

import os
import subprocess

import pytest
from eights import CrazyEights

from gm_bot.api import Rules, Search
from gm_bot.engine.guessed_odds import guessed_odds
from gm_bot.engine.simulation import Simulation
from gm_bot.testing import Table
from tests.api.liars_dice import LiarsDice
from tests.support.programs import GM_BOT, clean_environment


class Hasty(CrazyEights):
    name, search = "hasty", Search(steps=400)


class OnlyChoices(CrazyEights):
    name, imagine = "listing", Rules.imagine

    def on_timeout(self, state, prompt, play):
        raise AssertionError("a computer found no move")


class Bare(OnlyChoices):
    name, choices = "bare", Rules.choices

    def ask(self, view, prompt):
        return "Play or draw."


@pytest.mark.parametrize("game", ["hasty", "listing", "bare"])
def test_every_level_plays_any_game(make_world, caplog, game):
    world = make_world(games=[Hasty(), OnlyChoices(), Bare()])
    world.referee.computers.think_elsewhere = None
    ann = world.enter("ann")
    for level in ("easy", "normal", "hard"):
        ann.send(f"start {game} bots=1 level={level} cards=2; draw")
        assert world.table().record.level == level and world.table().match.state.turns == 2
        ann.send("abort")
    assert "failed" not in caplog.text


def test_the_shared_search_beats_random_play():
    simulation = Simulation(Hasty(), ["cpu", "random"], {"cards": "1"})
    report = simulation.report([simulation.play(seed) for seed in range(16)])
    assert report["errors"] == 0 and report["by_player"][0]["low"] > 0.5


def test_a_game_with_no_evaluator_learns_what_wins_and_doubts_a_wild_bid():
    rules = LiarsDice()
    table = Table(rules, dice=3)
    table.send("ann", "bid 6 1")
    table.state.cups = [[1, 1, 1], [2, 3]]
    assert guessed_odds(rules).evaluate(table.state, 0) > 0.6
    table.state.cups, table.state.bid = [[1, 1, 1], [2, 3, 4]], (4, 5)
    assert [table.choice_of("cpu", "bob", seed) for seed in range(3)] == ["liar"] * 3


def test_the_lower_of_two_losing_scores_is_rated_higher(world):
    ann, bob, cy = world.enter("ann", "bob", "cy")
    ann.send("start eights bob cy")
    for player in (ann, bob, cy):
        player.send("draw")
    match = world.table().match
    match.state.hands.held, match.state.suit = [["8C"], ["KD", "KH"], ["2D"]], "clubs"
    match.settle()
    ann.send("play 8c")
    assert world.table().record.result.scores == [0, 20, 2]
    top = ann.send("top eights")
    assert top.index("ann") < top.index("cy") < top.index("bob")


def test_a_computer_plays_a_resigned_seat_on_and_the_win_goes_to_whoever_stayed(world):
    ann, bob = world.enter("ann", "bob")
    ann.send("start eights bob; draw")
    bob.send("draw")
    bob.send("resign confirm")
    assert "A computer plays that seat on" in world.public
    world.restart()
    match, told = world.table().match, len(bob.private)
    match.state.hands.held[1] = ["8C"]
    match.state.hands.stock = []
    match.state.hands.held[0] = ["8D", "2C"]
    match.settle()
    ann.send("play 8d")
    assert world.table().record.result.winners == [1] and "You hold" not in " ".join(bob.private[told:])
    top = ann.send("top eights")
    assert top.index("ann") < top.index("bob") and top.count("(1/1 won)") == 1


FAULTY = """
from eights import CrazyEights

class Faulty(CrazyEights):
    name = "faulty"

    def apply(self, state, seat, move, play):
        return {}["the missing key"]
"""


@pytest.mark.parametrize("arguments", ["demo faulty", "simulate faulty --ladder --games 1"])
def test_an_author_is_shown_the_whole_exception(tmp_path, arguments):
    (tmp_path / "faulty.py").write_text(FAULTY)
    (info := tmp_path / "faulty-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[gm_bot.games]\nfaulty = faulty:Faulty\nunloadable = faulty:Missing\n")
    path = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [GM_BOT, *arguments.split()], input="draw\n", capture_output=True, text=True, timeout=100,
        env=clean_environment(PYTHONPATH=path),
    )  # fmt: skip
    shown = done.stdout + done.stderr
    assert "KeyError: 'the missing key'" in shown and 'faulty.py", line 8, in apply' in shown
    assert "unloadable cannot be loaded: Traceback" in shown
