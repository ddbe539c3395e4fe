"""Random play with the accidents of a real table: moves out of turn, time-outs and deadlines."""

from contextlib import suppress
from random import Random

from gm_bot.api import Move, Prompt, Refusal
from gm_bot.api._commands import blind_sample
from gm_bot.engine.match import Action, Match
from gm_bot.engine.selfplay import PlayedStep, SelfPlay


class RoughPlay(SelfPlay):
    resigned: frozenset[int] = frozenset()

    def step(self, prompt: Prompt) -> PlayedStep:
        luck = self.rng.random()
        if luck < 0.03:
            return self.perform(Action.of_timeout(self.rng.choice(self.match.prompts_of(prompt.seat))))
        if luck < 0.04 and self.match.timer:
            return self.perform(Action(kind="timer"))
        if luck < 0.25:
            seat = self.rng.choice(self.seated())
            moves = [form for form in self.rules.commands if issubclass(form, Move)]
            if text := self.sample(seat, self.rng.choice(moves), self.rng):
                try:
                    return self.send(seat, text)
                except Refusal:
                    pass
        return super().step(prompt)

    def guess(self, match: Match, seat: int, rng: Random) -> str:
        """A move to try. A move's `legal` or `sample` may give only legal ones, so that is one source of several."""
        form = rng.choice([form for form in self.rules.commands if issubclass(form, Move)])
        seats, luck = len(self.players), rng.random()
        if luck < 0.4:
            with suppress(NotImplementedError):  # an argument that the game's own `sample` never asks
                return blind_sample(form, seats, rng)
        if luck < 0.5 and form.examples:
            return rng.choice(form.examples)
        holder = rng.choice(self.seated()) if luck < 0.7 else seat  # a rival's move names what the rival holds
        return self.sample_in(match, holder, form, rng) or ""

    def seated(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.resigned]

    def resign(self, seat: int) -> PlayedStep:
        self.resigned |= {seat}
        return self.perform(Action(kind="leave", seat=seat))
