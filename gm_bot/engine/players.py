"""A computer player at each level for any game: its own if it has one, else the best that its rules allow."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, Literal

from gm_bot.api import Prompt, Search
from gm_bot.api._commands import declared_choices, is_declared
from gm_bot.engine.choices import filled_at_random
from gm_bot.engine.match import AnyRules
from gm_bot.engine.search import Searcher, can_search

Player = Callable[[Any, Prompt, Random], str]
Level = Literal["easy", "normal", "hard"]
PLAYER_OF_LEVEL: dict[Level, str] = {"easy": "easy", "normal": "cpu", "hard": "hard"}
_SLIPS = 0.35  # the share of an easy player's decisions that are any legal move
_NORMAL_BUDGET = 20  # times less than a hard player's
_UNTUNED = Search(steps=1200, doubt=0)  # normal, for a game that sets no budget


@cache
def player_named(rules: AnyRules, name: str) -> Player | None:
    """None where there is only random play, which needs the rules to try its moves."""
    if name in rules.players:
        return rules.players[name]
    if level := level_named(rules, name):
        return Searcher(rules, level).choose
    if name == "easy":
        normal = player_named(rules, "cpu")
        return normal and _with_slips(rules, normal)
    return rules.players.get("cpu")


def adviser(rules: AnyRules) -> Player | None:
    """The player that gives hints."""
    if rules.hints_first_choice:
        return lambda view, prompt, _rng: rules.choices(view, prompt)[0].command
    return player_named(rules, "cpu")


def level_named(rules: AnyRules, name: str) -> Search | None:
    """The search that plays at a level, if one does."""
    if name in rules.players or not can_search(rules):
        return None
    if name == "hard":
        return rules.search
    lesser = replace(rules.search, steps=max(1, rules.search.steps // _NORMAL_BUDGET))
    normal = rules.levels.get("cpu") or (_UNTUNED if rules.search == Search() else lesser)
    if name == "easy" and name not in rules.levels:
        return None if "cpu" in rules.players else replace(normal, slips=_SLIPS)
    return rules.levels.get(name, normal)


def random_command(rules: AnyRules, view: Any, prompt: Prompt, seats: int, rng: Random) -> str | None:
    """A guess, which the rules may refuse."""
    if all(map(is_declared, prompt.moves)):  # each kind of move is as likely as another, however many uses it has
        for move in rng.sample(prompt.moves, len(prompt.moves)):
            if uses := declared_choices(view, prompt.seat, [move], prompt.key):
                return filled_at_random(rng.choice(uses), rng)
    choices = rules.choices(view, prompt)
    if not choices:
        return rng.choice(prompt.moves).sample(view, seats, rng)
    if not (form := rng.choice(list(dict.fromkeys(choice.form for choice in choices)))):
        return rng.choice(choices).command
    return filled_at_random(rng.choice([choice for choice in choices if choice.form is form]), rng)


def _with_slips(rules: AnyRules, normal: Player) -> Player:
    def choose(view: Any, prompt: Prompt, rng: Random) -> str:
        choices = [each for each in rules.choices(view, prompt) if not each.ends_game] if rng.random() < _SLIPS else []
        return rng.choice(choices).command if choices else normal(view, prompt, rng)

    return choose
