"""Imagined games, played straight on the rules: nothing is stored, checked or said."""

from collections.abc import Sequence
from random import Random
from typing import Any

from gm_bot.api import Move, Play, Prompt, Refusal, Result
from gm_bot.engine.match import AnyRules
from gm_bot.engine.parser import Parser

_MOST_PARSED = 20_000


class Playouts:
    def __init__(self, rules: AnyRules) -> None:
        self._rules = rules
        self._parsed: dict[tuple[int, str], Move] = {}

    def move(self, seat: int, command: str) -> Move:
        if (move := self._parsed.get((seat, command))) is None:
            if len(self._parsed) >= _MOST_PARSED:
                self._parsed.clear()
            parsed = Parser.for_marks(self._rules, seat).parse(command)
            if not isinstance(parsed, Move):
                raise Refusal("That is a query, not a move.")
            move = self._parsed[seat, command] = parsed
        return move

    def play_on(self, state: Any, most: int, play: Play, rng: Random) -> tuple[Result | None, int]:
        """Make at most that many of the game's `playout_move`s. It gives the result, if any, and how many it made."""
        rules = self._rules
        result_of, waiting, choose, apply = rules.result, rules.waiting, rules.playout_move, rules.apply
        for played in range(most):
            if (result := result_of(state)) is not None:
                return result, played
            prompts = waiting(state)
            prompt = prompts[0] if len(prompts) == 1 else most_pressing(prompts)
            move = choose(state, prompt, rng)
            try:
                if move is None:
                    rules.on_timeout(state, prompt, play)
                else:
                    apply(state, prompt.seat, self.move(prompt.seat, move) if isinstance(move, str) else move, play)
            except Refusal:  # it may have left the state half changed, so this world ends here
                return None, played
        return result_of(state), most


def most_pressing(prompts: Sequence[Prompt]) -> Prompt:
    for prompt in prompts:
        if prompt.provoked or prompt.hidden:
            return prompt
    return prompts[0]


def share_of_win(result: Result, seat: int) -> float:
    return 1 / len(result.winners) if seat in result.winners else 0.0
