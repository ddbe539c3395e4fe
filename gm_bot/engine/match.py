"""One game in progress: rules, state and dice, stepped by actions that happen whole or not at all."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Self

from gm_bot.api import Dice, LegalMove, Move, Options, Play, Prompt, Refusal, Result, Rules, Timer, call, who
from gm_bot.api._commands import declared_choices
from gm_bot.api._dice import SeededDice
from gm_bot.api._play import Message
from gm_bot.engine.actions import Action, Snapshot
from gm_bot.engine.choices import advice, advised, nearest_uses
from gm_bot.engine.parser import Parser
from gm_bot.engine.trail import AGAINST_COMPUTERS, PastStep, Trail

__all__ = [
    "Action",
    "AnyRules",
    "Match",
    "Outcome",
    "Snapshot",
    "is_demanded",
    "seating",
    "seed_hash",
    "takes_leavers_out",
]

AnyRules = Rules[Any, Any, Any]


@dataclass(slots=True)
class Outcome:
    messages: list[Message] = field(default_factory=list)
    reveals: list[tuple[str, int | None]] = field(default_factory=list)

    @property
    def lines(self) -> list[tuple[int | None, str]]:
        """What a record keeps of the messages, each with its audience."""
        return [(message.seat, message.text) for message in self.messages if not (message.block or message.hint)]


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def seating(rules: AnyRules, seed: bytes, seats: int) -> list[int]:
    """For each seat, the place in the list of names of the player who gets it."""
    order = list(range(seats))
    return SeededDice(seed, "seating", {}).shuffled(order) if rules.random_seating else order


def takes_leavers_out(rules: AnyRules) -> bool:
    """If not, a computer plays a resigned seat on."""
    return type(rules).on_leave is not Rules.on_leave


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
        self.trail: Trail | None = None  # set where moves may be undone
        self._choices: dict[object, Sequence[LegalMove]] = {}  # of this position, since one line may ask many times

    def begin(self, seats: int, options: Options) -> Outcome:
        play = self.new_play()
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
        self._choices = {}

    def new_play(self) -> Play:
        return Play(self.stream)

    def stream(self, name: str) -> Dice:
        return SeededDice(self.seed, name, self.counters)

    def move(self, seat: int, move: Move, action: Action | None = None) -> Outcome:
        """`action` is the same move in its stored form, for a caller that has it already."""
        action = action or (Action.of_move(seat, move) if self.trail else None)
        return self._step(lambda play: self.rules.apply(self.state, seat, move, play), action, move.undoable)

    def accepts(self, seat: int, move: Move) -> bool:
        return self.refusal_of(seat, move) is None and self.result is None

    def refusal_of(self, seat: int, move: Move) -> Refusal | None:
        """What the rules would say against the move. Nothing is changed."""
        try:
            state = self.rules.state_type.model_validate_json(self.snapshot.state)
            self.rules.apply(state, seat, move, Play.scratch(Random(0)))
        except Refusal as refusal:
            return refusal
        return None

    def perform(self, action: Action) -> Outcome:
        seat = action.seat
        if action.kind == "timer":
            if self.timer is None:
                raise Refusal("No deadline is running.")
            return self._step(lambda play: self.rules.on_timer(self.state, play), action)
        if action.kind == "position":
            self.load(Snapshot(action.arguments["version"], json.dumps(action.arguments["state"]), {}))
            return Outcome()
        if seat is None:
            raise Refusal("The action names no seat.")
        if action.kind == "leave":
            return self._step(lambda play: self.rules.on_leave(self.state, seat, play), action)
        if action.kind == "move":
            return self.move(seat, self.move_of(action), action)
        if action.kind == "undo":
            return self._undo(seat, action.name == AGAINST_COMPUTERS)
        prompt = next((p for p in self.prompts_of(seat) if (p.decision, p.key) == (action.name, action.key)), None)
        if prompt is None:
            raise Refusal(f"Nobody was waiting for that seat to {action.name}.")
        return self._step(lambda play: self.rules.on_timeout(self.state, prompt, play), action)

    def move_of(self, action: Action) -> Move:
        for command in self.rules.commands:
            if command.__name__ == action.name and issubclass(command, Move):
                return command.model_validate(action.arguments)
        raise Refusal(f"{self.rules.title} has no move {action.name}.")

    def view(self, seat: int | None) -> Any:
        return self.rules.view(self.state, seat)

    def prompts_of(self, seat: int) -> list[Prompt]:
        return [prompt for prompt in self.prompts.values() if prompt.seat == seat]

    def choices(self, prompt: Prompt) -> Sequence[LegalMove]:
        """What the seat may do about one prompt, the most useful first."""
        key = prompt.seat, prompt.decision, prompt.key
        if key not in self._choices:
            self._choices[key] = self.rules.choices(self.view(prompt.seat), prompt)
        return self._choices[key]

    def anytime(self, seat: int) -> Sequence[LegalMove]:
        """What a seat that is still playing may do although no prompt asks for it."""
        if seat not in self._choices:
            asked = {form for prompt in self.prompts_of(seat) for form in prompt.moves}
            moves = [form for form in self.rules.commands if issubclass(form, Move) and form.unprompted]
            moves = [form for form in moves if form not in asked and not self.result]
            self._choices[seat] = declared_choices(self.view(seat), seat, moves) if moves else ()
        return self._choices[seat]

    def choices_of(self, seat: int) -> list[LegalMove]:
        """All that a seat may do now: about each of its prompts, and then with none."""
        prompted = (choice for prompt in self.prompts_of(seat) for choice in self.choices(prompt))
        return list({(each.command, each.pattern): each for each in [*prompted, *self.anytime(seat)]}.values())

    def question(self, prompt: Prompt) -> str:
        """A prompt's words for a page, where its choices are buttons."""
        return self.rules.ask(self.view(None if _is_public(prompt) else prompt.seat), prompt)

    def ask(self, prompt: Prompt) -> Message:
        """A prompt's words for chat: the question, and some commands that answer it."""
        question = self.question(prompt)
        if not _is_public(prompt):
            return Message(prompt.seat, f"{question} {self._advice(prompt)}".strip())
        commands = "" if self.rules.has_secrets else self._advice(prompt)  # they would show what the seat holds
        return Message(None, f"{question.replace(who(prompt.seat), call(prompt.seat))} {commands}".strip())

    def cured(self, refusal: Refusal, seat: int, move: Move | None = None) -> Refusal:
        """The refusal, with commands that would work if it has none: the nearest to the move, or else the prompt's."""
        if refusal.cures or refusal.offer:
            return refusal
        parser = Parser.for_marks(self.rules, seat)
        near = {each: parser.attempt(each) for each in nearest_uses(move, self.choices_of(seat))} if move else {}
        if cures := [each for each, other in near.items() if isinstance(other, Move) and self.accepts(seat, other)]:
            return Refusal(refusal.cause, cures=cures)
        usual = [each for prompt in self.prompts_of(seat)[:1] for each in advised(self.choices(prompt))]
        safe = [each for each in usual if not each.ends_game]
        warning = " Your next move may end the game." if usual and not safe else ""
        return Refusal(refusal.cause + warning, cures=[each.command for each in safe or usual])

    def _step(self, change: Callable[[Play], None], action: Action | None, undoable: bool = False) -> Outcome:
        if self.result:
            raise Refusal("The game is over.", cures=["rematch"])
        play, before, prompts = self.new_play(), self.snapshot, self.prompts
        try:
            change(play)
            self.settle()
        except Exception:
            self.state = self.rules.state_type.model_validate_json(self.snapshot.state)
            self.counters = dict(self.snapshot.counters)
            raise
        if self.trail and action:
            noticed_by = {message.seat for message in play._messages}
            for key in self.prompts.keys() - prompts.keys():
                noticed_by.add(self.prompts[key].seat)
            final = _why_final(undoable, self.counters != before.counters, bool(play._reveals))
            self.trail.add(PastStep(before, action, frozenset(noticed_by), final))
        return Outcome([self._with_commands(each) if each.hint else each for each in play._messages], play._reveals)

    def _with_commands(self, hint: Message) -> Message:
        prompts = [] if hint.seat is None or ' Try "' in hint.text else self.prompts_of(hint.seat)
        return replace(hint, text=f"{hint.text} {self._advice(prompts[0])}".strip()) if prompts else hint

    def _advice(self, prompt: Prompt) -> str:
        """A game that writes its choices out by hand also quotes them itself."""
        choices = self.choices(prompt)
        return advice(choices) if any(choice.form for choice in choices) else ""

    def _undo(self, seat: int, against_computers: bool) -> Outcome:
        if self.result or self.trail is None:
            raise Refusal("No move can be taken back now.")
        undone, since = self.trail.take_back(seat, against_computers)
        self.load(undone.before)
        if against_computers or None in undone.noticed_by:
            messages = [Message(None, f"{who(seat)} takes back a move.")]
        else:
            messages = [Message(seat, "Your last move is taken back.")]
            told = sorted(other for other in undone.noticed_by if other is not None and other != seat)
            messages += [Message(other, f"{who(seat)} takes that back.") for other in told]
        for action in since:
            try:
                self.perform(action)
            except Refusal:
                lost = f"{who(seat)} took back a move, and your last one no longer fits, so it is void too."
                messages += [Message(action.seat, lost)] if action.kind == "move" else []
        return Outcome(messages)


def _why_final(undoable: bool, rolled: bool, revealed: bool) -> str:
    if not undoable:
        return "a move of that kind cannot be taken back"
    return "it showed a secret" if revealed else "dice were rolled" if rolled else ""


def _is_public(prompt: Prompt) -> bool:
    return prompt.public and not prompt.hidden


def is_demanded(prompt: Prompt) -> bool:
    """Whether the game itself, and no rival, brought the prompt about."""
    return not (prompt.provoked or prompt.hidden)


def _prompt_id(prompt: Prompt, turn: str) -> str:
    return f"{prompt.seat}|{prompt.decision}|{prompt.key}|{turn if is_demanded(prompt) else ''}"
