"""A host command is declared once, on the function that carries it out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, TypeVar

from gm_bot.engine.reserved import RESERVED_WORDS
from gm_bot.engine.understanding.vocabulary import NEGATIONS, NOISE, Token, is_everyday, switch_in

Context = TypeVar("Context")
Result = TypeVar("Result")


@dataclass(frozen=True)
class HostCommand(Generic[Context, Result]):
    run: Callable[[Context, str], Result]  # it is given the words after the command's own
    usage: str
    help: str
    examples: Sequence[str]
    aliases: Sequence[str]
    sayings: Sequence[str]  # what people say for it, as their whole message
    cues: Sequence[str]  # sets of words that call for it wherever they stand in a message
    needs_seat: bool
    personal: bool  # its answers and refusals are never given in the open
    acts: bool  # it changes something, so a cue among other words only offers it

    @property
    def word(self) -> str:
        return self.usage.split()[0]

    @property
    def title(self) -> str:
        """The word, with the next if that is fixed too."""
        return self.usage if self.usage.replace(" ", "").isalpha() and self.usage.islower() else self.word

    @property
    def words(self) -> tuple[str, ...]:
        return (self.word, *self.aliases)

    @property
    def yields(self) -> bool:
        """Whether a game's own command of the same name comes first."""
        return self.word not in RESERVED_WORDS

    def arguments_in(self, tokens: Sequence[Token]) -> str:
        """Those of a message that only cues it."""
        return switch_in(tokens) if "on|off" in self.usage else ""

    def is_plainly_cued_by(self, tokens: Sequence[Token]) -> bool:
        cue_words = {word for cue in self.cues for word in cue.split()}
        return all(token.word in cue_words or is_everyday(token.word) for token in tokens)


def host_command(
    usage: str,
    help: str,
    *,
    examples: Sequence[str] = (),
    aliases: Sequence[str] = (),
    sayings: Sequence[str] = (),
    cues: Sequence[str] = (),
    needs_seat: bool = False,
    personal: bool = False,
    acts: bool = False,
) -> Callable[[Callable[[Context, str], Result]], HostCommand[Context, Result]]:
    shown = examples or usage.split()[:1]
    return lambda run: HostCommand(run, usage, help, shown, aliases, sayings, cues, needs_seat, personal, acts)


class Catalogue(Generic[Context, Result]):
    def __init__(self, commands: Iterable[HostCommand[Context, Result]]) -> None:
        self._commands = list(commands)
        self.by_word = {word: command for command in self._commands for word in command.words}

    def __iter__(self) -> Iterator[HostCommand[Context, Result]]:
        return iter(self._commands)

    def said(self, tokens: Sequence[Token]) -> HostCommand[Context, Result] | None:
        """The command for which these words are a saying."""
        forms = [" ".join(token.word for token in tokens if token.word not in noise) for noise in ((), NOISE)]
        forms = [form for form in forms if form or not tokens]
        return next((command for form in forms for command in self._commands if form in command.sayings), None)

    def cued(self, tokens: Sequence[Token]) -> HostCommand[Context, Result] | None:
        """The command with the longest cue among these words."""
        words = Counter(token.word for token in tokens) | Counter(token.word.removesuffix("'s") for token in tokens)
        found = [
            (len(cue.split()), each)
            for each in self._commands
            for cue in each.cues
            if words >= Counter(cue.split()) and not (each.acts and _is_denied(cue, tokens))
        ]
        return max(found, key=lambda entry: entry[0])[1] if found else None


def _is_denied(cue: str, tokens: Sequence[Token]) -> bool:
    """As in "I won't give up"."""
    is_denied = False
    for token in tokens:
        is_denied = is_denied and not token.follows_comma
        if token.word in cue.split() and token.word not in NOISE:
            return is_denied
        is_denied = is_denied or token.sense in NEGATIONS
    return False


def declared_in(*modules: ModuleType) -> list[HostCommand[Any, Any]]:
    """Not those that a module only imports."""
    return [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, HostCommand) and each.run.__module__ == module.__name__
    ]
