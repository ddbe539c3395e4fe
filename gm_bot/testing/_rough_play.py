"""Random play with the accidents of a real table: moves out of turn, time-outs and deadlines."""

from gm_bot.api import Move, Prompt, Refusal
from gm_bot.engine.match import Action
from gm_bot.engine.selfplay import PlayedStep, SelfPlay


class RoughPlay(SelfPlay):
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

    resigned: frozenset[int] = frozenset()

    def seated(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.resigned]

    def resign(self, seat: int) -> PlayedStep:
        self.resigned |= {seat}
        return self.perform(Action(kind="leave", seat=seat))
