"""The one parser of game commands. It forgives form, and suggests rather than guesses."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Self

from pydantic import ValidationError

from gm_bot.api import Move, Query, Refusal, Rules, Words, who
from gm_bot.api._arguments import quoted
from gm_bot.api._commands import Misread

Form = type[Move] | type[Query]
_OPENING_WORDS = frozenset(
    {",", "and", "then", "i", "i'll", "i'd", "will", "would", "like", "want", "to", "ok", "okay", "please", "pls",
     "let's", "lets", "now", "just", "show", "my", "me", "the"}
)  # fmt: skip
_PLAIN_COMMAND = re.compile(r"([a-z]+)(?: ([a-z0-9](?:[a-z0-9 ]*[a-z0-9])?))?")
_JOINER = re.compile(r"(?:[,.&]| (?:and|then))+ ", re.IGNORECASE)
_UP_TO_A_SEMICOLON = re.compile(r'(?:(?<= )"[^"]*"|[^;])*')  # but not one in a quoted argument
_EXAMPLE_RIVALS = ("bob", "cy")
_EXAMPLE_RIVAL = re.compile(rf"\b(?:{'|'.join(_EXAMPLE_RIVALS)})\b")


@cache
def forms_by_word(commands: tuple[Form, ...]) -> dict[str, list[Form]]:
    index: dict[str, list[Form]] = {}
    for command in commands:
        for word in (command.word, *command.aliases):
            index.setdefault(word, []).append(command)
    return index


@lru_cache(maxsize=8)  # routing and parsing each ask about the same text
def split_head(text: str) -> tuple[str, str]:
    """A command's own word and the rest, passing over "please" and the like. `2 move e4` is `move 2 e4`."""
    if (plain := _PLAIN_COMMAND.fullmatch(text)) and plain[1] not in _OPENING_WORDS:
        return plain[1], plain[2] or ""
    words = Words(text.lstrip("!/. "))
    while words.peek(1) and words.accept(*_OPENING_WORDS):
        pass
    number = words.take() if words.peek().isdecimal() and words.peek(1) else ""
    head = words.take().lower()
    return head, f"{number} {words.rest()}".strip()


@dataclass(slots=True)
class Parser:
    """Reads one game's commands for one sender."""

    commands: tuple[Form, ...]
    names: Sequence[str]
    seat: int | None
    fold: Callable[[str], str] = str.lower

    @classmethod
    def for_marks(cls, rules: Rules[Any, Any, Any], seat: int) -> Self:
        """For commands that the game itself wrote, in which every seat is a `who` mark."""
        return cls(tuple(rules.commands), [who(each) for each in range(rules.max_players)], seat)

    def parse(self, text: str) -> Move | Query:
        """Read a single command, or raise a `Refusal` that shows one that would be understood."""
        head, rest = split_head(text)
        forms = forms_by_word(self.commands).get(head)
        if not forms:
            raise Refusal(f"I don't know the command {quoted(head)}.", cures=["help"])
        refusals: list[tuple[Form, Refusal]] = []
        for form in forms:
            try:
                return self._read(form, rest)
            except Refusal as refusal:
                refusals.append((form, refusal))
        raise self._explain(head, rest, refusals)

    def attempt(self, text: str) -> Move | Query | None:
        """The command that the text is, if any. It spends nothing on explaining a failure."""
        head, rest = split_head(text)
        if not (forms := forms_by_word(self.commands).get(head)):
            return None
        words = Words(rest, self.names, self.seat, self.fold)
        words._explains = False
        for form in forms:
            words.position = 0
            try:
                return form.parse(words)
            except (Refusal, ValidationError):
                continue
        return None

    def next_command(self, line: str) -> tuple[str, str]:
        """Cut the first command off a line: at `;`, or at an "and" that a second command follows."""
        if ";" not in line and not _JOINER.search(line):
            return line.strip(), ""
        first = _UP_TO_A_SEMICOLON.match(line)[0]  # type: ignore[index]  # it matches anything
        later = line[len(first) + 1 :]
        forms = forms_by_word(self.commands)
        keywords = {form.free_text_after for form in forms.get(split_head(first)[0], ())}
        if later and keywords & set(first.lower().replace(":", " ").split()):
            return line, ""
        joints = [joint for joint in _JOINER.finditer(first) if split_head(first[joint.end() :])[0] in forms]
        if joints and not self.understands(first):
            for joint in joints[:3]:
                if self.understands(first[: joint.start()]):
                    return first[: joint.start()], line[joint.end() :].strip()
        return first.strip(), later.strip()

    def understands(self, text: str) -> bool:
        return self.attempt(text) is not None

    def names_a_player(self, text: str) -> bool:
        words = Words(text, self.names, self.seat, self.fold)
        return words.seat_named(words.take()) is not None

    def examples(self, form: Form) -> list[str]:
        """A command's examples with the sender's own rivals in them, less any that need more rivals than there are."""
        rivals = [who(seat) for seat in range(len(self.names)) if seat != self.seat]
        cast = dict(zip(_EXAMPLE_RIVALS, rivals, strict=False))
        return [
            _EXAMPLE_RIVAL.sub(lambda name: cast[name[0]], example)
            for example in form.examples
            if all(name in cast for name in _EXAMPLE_RIVAL.findall(example))
        ] or list(form.examples)

    def _read(self, form: Form, arguments: str) -> Move | Query:
        try:
            return form.parse(Words(arguments, self.names, self.seat, self.fold))
        except ValidationError as error:
            raise Misread(f"{error.errors()[0]['msg']}.", 0) from None

    def _explain(self, head: str, rest: str, refusals: list[tuple[Form, Refusal]]) -> Refusal:
        def nearness(entry: tuple[Form, Refusal]) -> tuple[float, bool, int]:
            form, refusal = entry
            if not isinstance(refusal, Misread):
                return (float("inf"), False, 0)
            return (refusal.progress, refusal.correction is not None, len(form.model_fields))

        form, refusal = max(refusals, key=nearness)
        if not isinstance(refusal, Misread):
            return refusal if refusal.cures or refusal.offer else Refusal(refusal.cause, cures=self.examples(form)[:1])
        if refusal.correction:
            typed, meant = refusal.correction
            guess = f"{head} {rest.lower().replace(typed, meant, 1)}"
            if self.understands(guess):
                return Refusal(refusal.cause, offer=guess)
        return Refusal(refusal.cause, cures=self.examples(form)[:1])
