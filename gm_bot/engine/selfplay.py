"""Plays a game with nobody at the table, for simulations and for the contract tests."""

import hashlib
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from inspect import getattr_static
from random import Random

from gm_bot.api import Move, Options, Prompt, Refusal
from gm_bot.api._text import fill_names
from gm_bot.engine.choices import filled_at_random
from gm_bot.engine.match import Action, AnyRules, Match, Outcome
from gm_bot.engine.parser import Form, Parser
from gm_bot.engine.players import Player, player_named, random_command

NAMES = ("ann", "bob", "cy", "dee", "eve", "fay", "gus", "hal", "ivy", "jo", "kit", "lou")
RANDOM = "random"
_RANDOM_TRIES = 40
_MOST_STEPS = 50_000


class SelfPlayError(Exception):
    """The game or one of its computer players misbehaved."""


@dataclass(frozen=True, slots=True)
class PlayedStep:
    action: Action
    text: str  # the command as typed, if it was one
    outcome: Outcome


def seed_from(number: int) -> bytes:
    return hashlib.sha256(f"self-play {number}".encode()).digest()


def _has_own_sample(form: Form) -> bool:
    return getattr_static(form, "sample") is not getattr_static(Move, "sample")


class SelfPlay:
    def __init__(
        self, rules: AnyRules, players: Sequence[str], options: Options, seed: int, scripts: Mapping[str, Player] = {}
    ) -> None:
        """`scripts` are further players by name."""
        self._scripts = scripts
        self.rules = rules
        self.players = players
        self.options = options
        self.names = NAMES[: len(players)]
        self.rng = Random(f"players {seed}")
        self.match = Match(rules, seed_from(seed))
        self.opening = self.match.begin(len(players), options)
        self.slowest_decision = 0.0  # seconds of processor time
        self._has_samples = any(_has_own_sample(form) for form in rules.commands if issubclass(form, Move))
        self.rules.check(self.match.state)

    def steps(self) -> Iterator[PlayedStep]:
        """Play to the end, one step at a time."""
        for _ in range(_MOST_STEPS):
            if self.match.result:
                return
            step = self.step(self.next_prompt())
            self.rules.check(self.match.state)
            yield step
        raise SelfPlayError(f"stopped after {_MOST_STEPS:,} moves with no ending; if it has no cap, give it one")

    def next_prompt(self) -> Prompt:
        if not self.match.prompts:
            raise SelfPlayError(f"the game is not over, yet waits for nobody ({self.spelt(self.match.turn)})")
        prompts = list(self.match.prompts.values())
        seat = self.rng.choice([prompt for prompt in prompts if prompt.provoked or prompt.hidden] or prompts).seat
        return self.match.prompts_of(seat)[0]

    def step(self, prompt: Prompt) -> PlayedStep:
        player = self.players[prompt.seat]
        choose = None if player == RANDOM else self._scripts.get(player) or player_named(self.rules, player)
        if choose is None:
            return self._random_step(prompt)
        started = time.thread_time()
        text = choose(self.match.view(prompt.seat), prompt, self.rng)
        self.slowest_decision = max(self.slowest_decision, time.thread_time() - started)
        try:
            return self.send(prompt.seat, text)
        except Refusal as refusal:
            raise SelfPlayError(self.spelt(f'{player} sent "{text}" and was refused: {refusal}')) from None

    def send(self, seat: int, text: str) -> PlayedStep:
        move = self.parser(seat).parse(text)
        if not isinstance(move, Move):
            raise Refusal("That is a query, not a move.")
        return PlayedStep(Action.of_move(seat, move), text, self.match.move(seat, move))

    def perform(self, action: Action) -> PlayedStep:
        return PlayedStep(action, "", self.match.perform(action))

    def sample(self, seat: int | None, form: Form, rng: Random) -> str | None:
        return self.sample_in(self.match, seat, form, rng)

    def sample_in(self, match: Match, seat: int | None, form: Form, rng: Random) -> str | None:
        """A random use of a command: a legal one if it has any now, and otherwise one that may be refused."""
        view = match.view(seat)
        if seat is not None and issubclass(form, Move):
            is_open = form.unprompted or any(form in prompt.moves for prompt in match.prompts_of(seat))
            if is_open and not match.result and (uses := list(form.legal(view, seat))):
                return filled_at_random(rng.choice(uses), rng)
        return form.sample(view, len(self.players), rng)

    def parser(self, seat: int | None) -> Parser:
        return Parser(tuple(self.rules.commands), self.names, seat)

    def spelt(self, text: str) -> str:
        return fill_names(text, self.names.__getitem__)

    def _random_step(self, prompt: Prompt) -> PlayedStep:
        for _ in range(_RANDOM_TRIES):
            if self._has_samples:  # they reach moves that `choices`, which may be a selection, leaves out
                text = self.sample(prompt.seat, self.rng.choice(prompt.moves), self.rng)
            else:
                text = random_command(self.rules, self.match.view(prompt.seat), prompt, len(self.players), self.rng)
            if text:
                try:
                    return self.send(prompt.seat, text)
                except Refusal:
                    continue
        return self.perform(Action.of_timeout(prompt))
