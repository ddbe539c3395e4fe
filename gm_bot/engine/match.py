"""One game in progress: rules, state and dice, stepped by actions that happen whole or not at all."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from pydantic import BaseModel

from gm_bot.api import Dice, Move, Options, Play, Prompt, Refusal, Result, Rules, Timer, call, who
from gm_bot.api._dice import SeededDice
from gm_bot.api._play import Message

AnyRules = Rules[Any, Any, Any]


class Action(BaseModel):
    """One input to the rules, as the journal keeps it."""

    kind: Literal["move", "timeout", "timer", "leave"]
    seat: int | None = None
    name: str = ""  # a move's class, or the decision that timed out
    key: str = ""  # of the prompt that timed out
    arguments: dict[str, Any] = {}

    @classmethod
    def of_move(cls, seat: int, move: Move) -> Self:
        return cls(kind="move", seat=seat, name=type(move).__name__, arguments=move.model_dump(mode="json"))

    @classmethod
    def of_timeout(cls, prompt: Prompt) -> Self:
        return cls(kind="timeout", seat=prompt.seat, name=prompt.decision, key=prompt.key)


@dataclass(frozen=True, slots=True)
class Snapshot:
    version: int
    state: str
    counters: dict[str, int]


@dataclass(frozen=True, slots=True)
class Outcome:
    messages: list[Message] = field(default_factory=list)
    reveals: list[tuple[str, int | None]] = field(default_factory=list)


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def seating(rules: AnyRules, seed: bytes, seats: int) -> list[int]:
    """For each seat, the place in the list of names of the player who gets it."""
    order = list(range(seats))
    return SeededDice(seed, "seating", {}).shuffled(order) if rules.random_seating else order


class Match:
    """Starts with `begin` or `load`."""

    state: Any
    snapshot: Snapshot
    turn: str
    result: Result | None
    prompts: dict[str, Prompt]  # by an id that changes whenever the seat must be asked again
    timer: Timer | None

    def __init__(self, rules: AnyRules, seed: bytes) -> None:
        self.rules = rules
        self.seed = seed
        self.counters: dict[str, int] = {}

    def begin(self, seats: int, options: Options) -> Outcome:
        play = Play(self.stream)
        self.state = self.rules.setup(seats, options, play)
        self.settle()
        return Outcome(play._messages, play._reveals)

    def load(self, snapshot: Snapshot) -> Self:
        text = snapshot.state
        if snapshot.version > self.rules.state_version:
            raise ValueError(f"it was stored by a newer release of {self.rules.name}")
        for version in range(snapshot.version, self.rules.state_version):
            text = json.dumps(self.rules.upgrade(json.loads(text), version))
        self.state = self.rules.state_type.model_validate_json(text)
        self.counters = dict(snapshot.counters)
        self.settle()
        return self

    def settle(self) -> None:
        """Take in a changed state. Nothing is kept unless all of it can be worked out."""
        rules, state = self.rules, self.state
        snapshot = Snapshot(rules.state_version, state.model_dump_json(), dict(self.counters))
        turn, result = rules.turn(state), rules.result(state)
        prompts = {} if result else {_prompt_id(prompt, turn): prompt for prompt in rules.waiting(state)}
        timer = None if result else rules.timer(state)
        self.snapshot, self.turn, self.result, self.prompts, self.timer = snapshot, turn, result, prompts, timer

    def stream(self, name: str) -> Dice:
        return SeededDice(self.seed, name, self.counters)

    def move(self, seat: int, move: Move) -> Outcome:
        return self._step(lambda play: self.rules.apply(self.state, seat, move, play))

    def perform(self, action: Action) -> Outcome:
        seat = action.seat
        if action.kind == "timer":
            if self.timer is None:
                raise Refusal("No deadline is running.")
            return self._step(lambda play: self.rules.on_timer(self.state, play))
        if seat is None:
            raise Refusal("The action names no seat.")
        if action.kind == "leave":
            return self._step(lambda play: self.rules.on_leave(self.state, seat, play))
        if action.kind == "move":
            return self.move(seat, self.move_of(action))
        prompt = next((p for p in self.prompts_of(seat) if (p.decision, p.key) == (action.name, action.key)), None)
        if prompt is None:
            raise Refusal(f"Nobody was waiting for that seat to {action.name}.")
        return self._step(lambda play: self.rules.on_timeout(self.state, prompt, play))

    def move_of(self, action: Action) -> Move:
        for command in self.rules.commands:
            if command.__name__ == action.name and issubclass(command, Move):
                return command.model_validate(action.arguments)
        raise Refusal(f"{self.rules.title} has no move {action.name}.")

    def view(self, seat: int | None) -> Any:
        return self.rules.view(self.state, seat)

    def prompts_of(self, seat: int) -> list[Prompt]:
        return [prompt for prompt in self.prompts.values() if prompt.seat == seat]

    def ask(self, prompt: Prompt) -> Message:
        if prompt.public and not prompt.hidden:
            text = self.rules.ask(self.view(None), prompt)
            return Message(None, text.replace(who(prompt.seat), call(prompt.seat)))
        return Message(prompt.seat, self.rules.ask(self.view(prompt.seat), prompt))

    def _step(self, change: Callable[[Play], None]) -> Outcome:
        if self.result:
            raise Refusal('The game is over. "rematch" starts another.')
        play = Play(self.stream)
        try:
            change(play)
            self.settle()
        except Exception:
            self.state = self.rules.state_type.model_validate_json(self.snapshot.state)
            self.counters = dict(self.snapshot.counters)
            raise
        return Outcome(play._messages, play._reveals)


def is_demanded(prompt: Prompt) -> bool:
    """Whether the game itself, and no rival, brought the prompt about."""
    return not (prompt.provoked or prompt.hidden)


def _prompt_id(prompt: Prompt, turn: str) -> str:
    return f"{prompt.seat}|{prompt.decision}|{prompt.key}|{turn if is_demanded(prompt) else ''}"
