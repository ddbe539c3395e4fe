"""A table for testing one rule at a time."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from gm_bot.api import Dice, LegalMove, Move, Prompt, Refusal, Result
from gm_bot.api._play import Message, without_stale_hints
from gm_bot.api._text import fill_names, unstyled
from gm_bot.engine.match import Action, AnyRules, Match
from gm_bot.engine.options import options_for, spell_value
from gm_bot.engine.parser import Parser
from gm_bot.engine.players import player_named
from gm_bot.engine.selfplay import NAMES, seed_from
from gm_bot.engine.typing_noise import clean


@dataclass(frozen=True)
class Said:
    """What the bot said in one step, new prompts included, as plain text with names filled in."""

    public: str
    private: dict[str, str]
    """By name; "" for a player who was told nothing."""


class _RiggedDice(Dice):
    def __init__(self, faces: deque[int], fair: Dice) -> None:
        self._faces = faces
        self._fair = fair

    def roll(self, sides: int) -> int:
        if not self._faces:
            return self._fair.roll(sides)
        assert 1 <= self._faces[0] <= sides, f"a die of {sides} sides was rigged to show {self._faces[0]}"
        return self._faces.popleft()


class _RiggedMatch(Match):
    def __init__(self, rules: AnyRules, seed: bytes) -> None:
        super().__init__(rules, seed)
        self.faces: defaultdict[str, deque[int]] = defaultdict(deque)

    def stream(self, name: str) -> Dice:
        return _RiggedDice(self.faces[name.partition("/")[0]], super().stream(name))


class Table:
    """A game whose seats are ann, bob, cy, dee, eve, fay, gus and hal, in that order.

    `state` may be edited between steps to set up a position. Read it afresh after a refusal, which restores it.
    """

    def __init__(self, rules: type[AnyRules] | AnyRules, players: int = 2, *, seed: int = 0, **options: object) -> None:
        rules = rules() if isinstance(rules, type) else rules
        self._names = NAMES[:players]
        self._match = _RiggedMatch(rules, seed_from(seed))
        given = options_for(rules, {name: spell_value(value) for name, value in options.items()})
        self.opening = self._said(self._match.begin(players, given).messages, set())
        """What was said as the game began."""

    @property
    def state(self) -> Any:
        return self._match.state

    @property
    def result(self) -> Result | None:
        return self._match.rules.result(self.state)

    def view(self, name: str | None = None) -> Any:
        return self._match.view(self._seat(name))

    def prompts(self, name: str | None = None) -> list[Prompt]:
        """The decisions awaited from one player, or from all."""
        self._match.settle()
        return [prompt for prompt in self._match.prompts.values() if name in (None, self._names[prompt.seat])]

    def prompt(self, name: str) -> str:
        """The words of a player's most pressing prompt."""
        return self._plain(self._match.ask(self.prompts(name)[0]).text)

    def choices(self, name: str) -> list[LegalMove]:
        """What the player may do about their most pressing prompt, with names filled in."""
        return self._with_names(self._match.choices(self.prompts(name)[0]))

    def anytime(self, name: str) -> list[LegalMove]:
        """What the player may do although no prompt asks for it, with names filled in."""
        self._match.settle()
        return self._with_names(self._match.anytime(self._names.index(name)))

    def rig(self, purpose: str, *faces: int) -> None:
        """Make the next rolls for that purpose show these faces. The lowest value or first choice is face 1."""
        self._match.faces[purpose].extend(faces)

    def send(self, name: str, line: str) -> Said:
        """Make a move, or several joined by `;`. Raises `Refusal` at the first that is refused."""
        seat, line = self._names.index(name), clean(line)
        self._match.settle()
        asked, messages = set(self._match.prompts), []
        while line:
            text, line = self._parser(name).next_command(line)
            move = self._parser(name).parse(text)
            assert isinstance(move, Move), f'"{text}" is a query: use Table.ask'
            try:
                messages += self._match.move(seat, move).messages
            except Refusal as refusal:
                raise self._match.cured(refusal, seat, move) from None
        return self._said(messages, asked)

    def refusal(self, name: str, line: str) -> str:
        """Send a move that must be refused, and return the reason."""
        try:
            said = self.send(name, line)
        except Refusal as refusal:
            return self._plain(str(refusal))
        raise AssertionError(f'"{line}" was accepted: {said}')

    def ask(self, name: str | None, line: str) -> list[str]:
        """The answer to `status` or a query, for a player or with None for a spectator."""
        rules, view = self._match.rules, self.view(name)
        if line == "status":
            return [self._plain(text) for text in rules.status(view)]
        query = self._parser(name).parse(clean(line))
        assert not isinstance(query, Move), f'"{line}" is a move: use Table.send'
        return [self._plain(text) for text in rules.answer(view, query)]

    def timeout(self, name: str | None = None, decision: str | None = None) -> Said:
        """Run out a player's most pressing prompt, or the one named; with no name, the table's timer."""
        if name is None:
            return self._perform(Action(kind="timer"))
        prompts = [prompt for prompt in self.prompts(name) if decision in (None, prompt.decision)]
        assert prompts, f"the game is not waiting for {name} to {decision or 'do anything'}"
        return self._perform(Action.of_timeout(prompts[0]))

    def resign(self, name: str) -> Said:
        return self._perform(Action(kind="leave", seat=self._names.index(name)))

    def choice_of(self, player: str, name: str, seed: int = 0) -> str:
        """The command that a computer player would send in that seat."""
        choose = player_named(self._match.rules, player)
        assert choose is not None, f"there is only random play for {player}"
        return self._plain(choose(self.view(name), self.prompts(name)[0], Random(seed)))

    def _perform(self, action: Action) -> Said:
        self._match.settle()
        asked = set(self._match.prompts)
        return self._said(self._match.perform(action).messages, asked)

    def _said(self, messages: list[Message], asked: set[str]) -> Said:
        messages = messages + [self._match.ask(p) for key, p in self._match.prompts.items() if key not in asked]
        messages = without_stale_hints(messages)

        def heard_by(seat: int | None) -> str:
            return self._plain(" ".join(message.text for message in messages if message.seat == seat))

        return Said(heard_by(None), {name: heard_by(seat) for seat, name in enumerate(self._names)})

    def _with_names(self, choices: Sequence[LegalMove]) -> list[LegalMove]:
        return [replace(each, command=self._plain(each.command), label=self._plain(each.label)) for each in choices]

    def _seat(self, name: str | None) -> int | None:
        return None if name is None else self._names.index(name)

    def _parser(self, name: str | None) -> Parser:
        return Parser(tuple(self._match.rules.commands), self._names, self._seat(name))

    def _plain(self, text: str) -> str:
        return unstyled(fill_names(text, self._names.__getitem__))
