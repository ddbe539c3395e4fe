"""A host command is declared once, on the function that carries it out."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import TypedDict, Unpack

from gm_bot.commands import table_choice
from gm_bot.commands.request import Request
from gm_bot.commands.table_choice import Fits
from gm_bot.referee.table import Table

Run = Callable[[Request, str], None]  # it is given the words after the command's own
RunAtTable = Callable[[Request, Table, str], None]


class Traits(TypedDict, total=False):
    examples: Sequence[str]
    aliases: Sequence[str]
    sayings: Sequence[str]
    cues: Sequence[str]
    is_timely: Callable[[Request], bool]
    text: str
    personal: bool
    acts: bool
    by_link: bool
    is_for_a_table: bool


@dataclass(frozen=True)
class HostCommand:
    run: Run
    module: str
    usage: str
    help: str
    examples: Sequence[str] = ()
    aliases: Sequence[str] = ()
    sayings: Sequence[str] = ()  # what people say for it, as their whole message
    cues: Sequence[str] = ()  # sets of words that call for it wherever they stand in a message
    is_timely: Callable[[Request], bool] = lambda _request: True  # whether its sayings and cues count just now
    text: str = ""  # a pattern: if it fits what follows the word, all the rest of the line is text, `;` and all
    personal: bool = False  # its refusals are never given in the open
    acts: bool = False  # it changes something, so it is never carried out on a guess
    by_link: bool = False  # a seat's link is proof enough for it
    is_for_a_table: bool = False

    @property
    def word(self) -> str:
        """With the next, if that is fixed too, as in "my games"."""
        return self.usage if self.usage.replace(" ", "").isalpha() and self.usage.islower() else self.usage.split()[0]

    @property
    def takes_arguments(self) -> bool:
        return self.usage != self.word


def host_command(usage: str, help: str, **traits: Unpack[Traits]) -> Callable[[Run], HostCommand]:
    traits.setdefault("examples", usage.split()[:1])
    return lambda run: HostCommand(run, run.__module__, usage, help, **traits)


def table_command(
    usage: str, help: str, *, needs_seat: bool = True, fits: Fits = table_choice.has_begun, **traits: Unpack[Traits]
) -> Callable[[RunAtTable], HostCommand]:
    """It is run at the one table that it `fits`: of the sender's own or, unless it `needs_seat`, of those in sight."""
    traits.setdefault("examples", usage.split()[:1])
    traits.setdefault("by_link", True)
    traits["is_for_a_table"] = True
    choose = table_choice.own_table if needs_seat else table_choice.table_in_sight

    def declare(run: RunAtTable) -> HostCommand:
        def at_its_table(request: Request, arguments: str) -> None:
            run(request, choose(request, fits), arguments)

        return HostCommand(at_its_table, run.__module__, usage, help, **traits)

    return declare


class Catalogue:
    def __init__(self, modules: Iterable[ModuleType]) -> None:
        self._commands = [
            each
            for module in modules
            for each in vars(module).values()
            if isinstance(each, HostCommand) and each.module == module.__name__  # not those that it only imports
        ]
        self.by_word = {word: command for command in self._commands for word in (command.word, *command.aliases)}
        # The word must open the line, so that "I'd say 10 on art" is passed to nobody.
        forms = "|".join(f"{each.word}(?:[:,]? {each.text}|$)" for each in self._commands if each.text)
        self.with_text = re.compile(f"(?is)[!/. ]*(?:please )?(?={forms})(?P<word>[a-z]+)[:,]? *(?P<text>.*)")

    def __iter__(self) -> Iterator[HostCommand]:
        return iter(self._commands)
