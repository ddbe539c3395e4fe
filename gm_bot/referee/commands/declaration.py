"""A host command is declared once, on the function that carries it out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, Generic, TypeVar

from gm_bot.engine.reserved import RESERVED_WORDS
from gm_bot.engine.understanding.vocabulary import NOISE, Token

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
) -> Callable[[Callable[[Context, str], Result]], HostCommand[Context, Result]]:
    shown = examples or usage.split()[:1]
    return lambda run: HostCommand(run, usage, help, shown, aliases, sayings, cues, needs_seat, personal)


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
        words = {token.word for token in tokens}
        found = [
            (len(set(cue.split())), each) for each in self._commands for cue in each.cues if words >= set(cue.split())
        ]
        return max(found, key=lambda entry: entry[0])[1] if found else None


def declared_in(*modules: ModuleType) -> list[HostCommand[Any, Any]]:
    """Not those that a module only imports."""
    return [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, HostCommand) and each.run.__module__ == module.__name__
    ]
