"""One search for every game: try each candidate in worlds that agree with the view, and keep the best half.

Worlds are drawn by `Rules.imagine`, and every candidate meets the same worlds and dice, so luck cancels out.
The budget is counted in moves played, so that a seeded search repeats.
"""

import math
from random import Random
from statistics import fmean, stdev
from typing import Any

from gm_bot.api import Move, Play, Prompt, Refusal, Rules, Search
from gm_bot.engine.choices import has_choices
from gm_bot.engine.match import AnyRules
from gm_bot.engine.parser import Parser

_MOST_PARSED = 20_000


def can_search(rules: AnyRules) -> bool:
    kind = type(rules)
    return kind.imagine is not Rules.imagine and (has_choices(rules) or kind.candidates is not Rules.candidates)


class Searcher:
    def __init__(self, rules: AnyRules, budget: Search) -> None:
        self._rules = rules
        self._budget = budget
        self._parsed: dict[tuple[int, str], Move] = {}

    def choose(self, view: Any, prompt: Prompt, rng: Random) -> str:
        commands = list(dict.fromkeys(self._rules.candidates(view, prompt, rng)))
        if len(commands) > self._budget.width:
            commands = [commands[0], *rng.sample(commands[1:], self._budget.width - 1)]
        values: dict[str, list[float]] = {command: [] for command in commands}
        favourite, alive = commands[0], commands
        rounds = math.ceil(math.log2(len(commands)))
        for _ in range(rounds):
            steps = 0
            while steps < self._budget.steps / rounds:
                world = rng.getrandbits(64)
                for command in dict.fromkeys([favourite, *alive]):
                    value, played = self._play_out(view, prompt.seat, command, Random(world))
                    values[command].append(value)
                    steps += played
            alive = sorted(alive, key=lambda command: -fmean(values[command]))[: math.ceil(len(alive) / 2)]
        return alive[0] if self._is_better(values[alive[0]], values[favourite]) else favourite

    def _is_better(self, best: list[float], favourite: list[float]) -> bool:
        """The game's own first choice gives way only to a lead that chance does not explain."""
        leads = [one - other for one, other in zip(best, favourite, strict=True)]
        noise = stdev(leads) / math.sqrt(len(leads)) if len(leads) > 1 else 0
        return bool(leads) and fmean(leads) > self._budget.doubt * noise

    def _play_out(self, view: Any, seat: int, command: str, rng: Random) -> tuple[float, int]:
        """What the seat's position comes to, and how many moves that took."""
        rules = self._rules
        state, play = rules.imagine(view, rng), Play.scratch(Random(rng.getrandbits(64)))
        try:
            rules.apply(state, seat, self._move(seat, command), play)
        except Refusal:
            return 0.0, 1
        for played in range(1, self._budget.depth + 1):
            if result := rules.result(state):
                return (1 / len(result.winners) if seat in result.winners else 0.0), played
            if played == self._budget.depth:
                break
            prompts = rules.waiting(state)
            prompt = next((each for each in prompts if each.provoked or each.hidden), prompts[0])
            move = rules.playout_move(state, prompt, rng)
            try:
                if move is None:
                    rules.on_timeout(state, prompt, play)
                else:
                    rules.apply(
                        state, prompt.seat, self._move(prompt.seat, move) if isinstance(move, str) else move, play
                    )
            except Refusal:  # it may have left the state half changed, so this world ends here
                break
        return rules.evaluate(state, seat), played

    def _move(self, seat: int, command: str) -> Move:
        if (seat, command) not in self._parsed:
            if len(self._parsed) >= _MOST_PARSED:
                self._parsed.clear()
            move = Parser.for_marks(self._rules, seat).parse(command)
            if not isinstance(move, Move):
                raise Refusal("That is a query, not a move.")
            self._parsed[seat, command] = move
        return self._parsed[seat, command]
