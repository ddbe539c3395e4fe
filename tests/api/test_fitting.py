"""Numbers fitted from self-play, and the levels that search with them."""

import json
import pickle
from collections import Counter
from importlib import import_module
from random import Random

import pytest

from gm_bot.api import Odds, Refusal, Search
from gm_bot.engine.players import player_named
from tests.api.race import Race, State
from tools.fit.fitting import refit


def features(state):
    return {
        seat: {"place": place, "luck": (place * 7 + seat) % 3, "shared": state.turn}
        for seat, place in enumerate(state.places)
    }


def race_with(**attributes):
    return type("Variant", (Race,), attributes)()


def any_die(view, prompt, rng):
    return f"run {rng.choice((2, 4, 8))}"


def test_odds_are_fitted_to_what_wins_and_the_file_repeats_its_recipe(tmp_path):
    odds = Odds(tmp_path / "odds.json", features)
    rules = race_with(fitted=(odds,), players={"cpu": any_die})
    ahead = State(places=[20, 8])
    assert rules.evaluate(ahead, 0) == 0.5

    first = refit(rules, odds, tables=["cpu,cpu", "cpu,cpu,cpu"], games=150, seed=3)

    test, weights = first["on games left out"], Odds(odds.file, features).weights
    assert test["log loss"] < test["log loss of even chances"] - 0.1
    assert weights["place"] > 0.1 > abs(weights["luck"]) and weights["shared"] == 0
    assert rules.evaluate(ahead, 0) > 0.85
    assert rules.evaluate(ahead, 0) + rules.evaluate(ahead, 1) == pytest.approx(1)
    assert refit(rules, odds) == first == json.loads(odds.file.read_text())
    assert refit(rules, odds, seed=4)["weights"] != weights


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"games": 2}, "at least 5"), ({"tables": ["cpu,nobody"]}, "no player"), ({"tables": ["cpu"]}, "2 to 3")],
)
def test_a_bad_recipe_is_refused_and_writes_nothing(tmp_path, changes, cause):
    odds = Odds(tmp_path / "odds.json", features)
    with pytest.raises(Refusal, match=cause):
        refit(race_with(players={"cpu": any_die}), odds, **changes)
    assert not odds.file.exists()


def choices_at(level, tmp_path, **attributes):
    odds = Odds(tmp_path / "odds.json", features, start={"place": 0.2})
    rules, state = race_with(fitted=(odds,), levels={"cpu": level}, **attributes), State(places=[0, 0])
    player = player_named(rules, "cpu")
    return Counter(player(state, rules.waiting(state)[0], Random(seed)) for seed in range(30))


def test_noise_and_slips_make_a_level_weaker(tmp_path):
    assert choices_at(Search(steps=60, depth=1), tmp_path)["run 8"] == 30
    assert len(choices_at(Search(steps=60, depth=1, noise=0.5), tmp_path)) == 3
    assert len(choices_at(Search(steps=60, depth=1, slips=1), tmp_path)) == 3


def test_a_generator_of_candidates_is_read_only_as_far_as_the_width(tmp_path):
    def candidates(self, view, prompt, rng):
        yield from ("run 1", "run 1", "run 8")
        raise AssertionError("a third candidate was worked out")

    assert choices_at(Search(steps=40, depth=1, width=2), tmp_path, candidates=candidates) == {"run 8": 30}


@pytest.mark.parametrize("game", ["cities", "simcapitalism", "startups", "technopoly", "titanomachia"])
def test_the_scripted_opponents_can_be_sent_to_a_worker(game):
    scripts = import_module(f"benchmarks.opponents.{game}").OPPONENTS
    assert pickle.loads(pickle.dumps(scripts)).keys() == scripts.keys()
