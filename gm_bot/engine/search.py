"""One search for every game: try each candidate in worlds that agree with the view, and keep the best half.

Worlds are drawn by `Rules.imagine`, and every candidate meets the same worlds and dice, so luck cancels out.
The budget is counted in moves played, so that a seeded search repeats.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from gm_bot.api import Play, Prompt, Refusal, Rules, Search
from gm_bot.api._rules import follows_from_the_state
from gm_bot.engine.choices import has_choices
from gm_bot.engine.guessed_odds import GuessedOdds, guessed_odds
from gm_bot.engine.match import AnyRules
from gm_bot.engine.playouts import Playouts, share_of_win

# With guessed odds, worlds are played as far as leaves about so many for each candidate.
_WORLDS, _LEAST_DEPTH = 24, 5


def can_imagine(rules: AnyRules) -> bool:
    kind = type(rules)
    is_meant = kind.view is Rules.view or bool(rules.levels)  # a view made by hand may not hold all of the state
    return kind.imagine is not Rules.imagine or (is_meant and follows_from_the_state(rules))


def can_search(rules: AnyRules) -> bool:
    return can_imagine(rules) and (has_choices(rules) or type(rules).candidates is not Rules.candidates)


class Searcher:
    def __init__(self, rules: AnyRules, level: Search) -> None:
        self._rules = rules
        self._level = level
        self._playouts = Playouts(rules)

    @cached_property
    def _guess(self) -> GuessedOdds | None:
        """For a game that leaves both its playouts and their judging to the search."""
        rules, kind = self._rules, type(self._rules)
        has_judgement = rules.fitted or kind.evaluate is not Rules.evaluate or self._level.depth != Search().depth
        is_random = kind.playout_move is Rules.playout_move and "cpu" not in rules.players
        return guessed_odds(rules) if is_random and not has_judgement else None

    def choose(self, view: Any, prompt: Prompt, rng: Random) -> str:
        level, commands = self._level, self._candidates(view, prompt, rng)
        if len(commands) == 1:
            return commands[0]
        if level.slips and rng.random() < level.slips:
            final = {choice.command for choice in self._rules.choices(view, prompt) if choice.ends_game}
            return rng.choice([command for command in commands if command not in final] or commands[:1])
        errors = {command: rng.gauss(0, level.noise) if level.noise else 0.0 for command in commands}
        values: dict[str, list[float]] = {command: [] for command in commands}
        depth = max(_LEAST_DEPTH, level.steps // (_WORLDS * len(commands))) if self._guess else level.depth
        favourite, alive, steps = commands[0], commands, 0
        rounds = math.ceil(math.log2(len(commands)))
        for finished in range(1, rounds + 1):
            while True:
                world = rng.getrandbits(64)
                for command in dict.fromkeys([favourite, *alive]):
                    value, played = self._try(view, prompt.seat, command, world, depth)
                    values[command].append(value + errors[command])
                    steps += played
                if steps >= level.steps * finished / rounds:
                    break
            alive = sorted(alive, key=lambda command: -sum(values[command]))[: math.ceil(len(alive) / 2)]
            if steps >= level.steps:
                break
        return alive[0] if self._is_better(values[alive[0]], values[favourite]) else favourite

    def _candidates(self, view: Any, prompt: Prompt, rng: Random) -> list[str]:
        offered, width = self._rules.candidates(view, prompt, rng), self._level.width
        found: dict[str, None] = {}
        for command in offered:
            found[command] = None
            if len(found) == width and not isinstance(offered, Sequence):
                break
        first, *others = found
        return [first, *(rng.sample(others, width - 1) if len(found) > width else others)]

    def _is_better(self, best: list[float], favourite: list[float]) -> bool:
        """The game's own first choice gives way only to a lead that chance does not explain."""
        leads = [one - other for one, other in zip(best, favourite, strict=True)]
        count, mean = len(leads), sum(leads) / len(leads)
        error = math.sqrt(sum((lead - mean) ** 2 for lead in leads) / (count - 1) / count) if count > 1 else 0
        return mean > self._level.doubt * error

    def _try(self, view: Any, seat: int, command: str, world: int, depth: int) -> tuple[float, int]:
        """What the seat's position comes to in one world, and how many moves that took."""
        rules, rng, play = self._rules, Random(world), Play.scratch(Random(world + 1))
        state = rules.imagine(view, rng)
        try:
            rules.apply(state, seat, self._playouts.move(seat, command), play)
        except Refusal:
            return 0.0, 1
        evaluate = self._guess.evaluate if self._guess else rules.evaluate
        result, played = self._playouts.play_on(state, depth - 1, play, rng)
        return evaluate(state, seat) if result is None else share_of_win(result, seat), played + 1
