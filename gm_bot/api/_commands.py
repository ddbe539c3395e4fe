"""A command is declared once; parsing, help, the reference and random play all come from the declaration."""

import inspect
from functools import cache
from random import Random
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from gm_bot.api._arguments import FILLERS, Argument, quoted
from gm_bot.api._combinators import attempt, best_doubt
from gm_bot.api._refusal import Refusal
from gm_bot.api._words import Words


class Misread(Refusal):
    """A command whose words fit no declaration."""

    def __init__(self, cause: str, progress: int, correction: tuple[str, str] | None = None) -> None:
        super().__init__(cause)
        self.progress = progress  # arguments read: of several forms, the one that got furthest explains
        self.correction = correction  # the word typed, and the word probably meant


class Command(BaseModel):
    """What `Move` and `Query` share. The docstring is the help; each field is `Annotated` with an `Argument`.

    Arguments may be typed in any order, and a field with a default may be left out. Several commands may
    share a word: the first whose arguments fit is taken.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    word: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    synonyms: ClassVar[tuple[str, ...]] = ()
    """Everyday verbs for it, of one or two words, such as "shoot". Help omits them; real commands come first."""
    examples: ClassVar[tuple[str, ...]]
    """Whole commands by ann, whose rivals are bob and cy; a player sees their own rivals' names instead.

    The first is shown when the command is misread.
    """
    fillers: ClassVar[tuple[str, ...]] = ()
    """Words to pass over, besides "the", "on", "please" and the like."""
    free_text_after: ClassVar[str | None] = None
    """A keyword after which `;` is text and joins nothing."""

    @classmethod
    def usage(cls) -> str:
        """The command's shape, for help. Override it along with `parse`."""
        labels = (
            argument.label if cls.model_fields[name].is_required() else f"[{argument.label}]"
            for name, argument in arguments_of(cls).items()
        )
        return " ".join([cls.word, *labels])

    @classmethod
    def parse(cls, words: Words) -> Self:
        """Read all the words after the command's own, or raise `Refusal`. Override it for a richer grammar."""
        unread = dict(arguments_of(cls))
        values: dict[str, object] = {}
        while words:
            for name, argument in unread.items():
                if (value := attempt(argument, words)) is not None:
                    values[name] = value
                    del unread[name]
                    break
            else:
                if not words.accept(*FILLERS, *cls.fillers):
                    raise _unreadable(cls, list(unread.values()), words, len(values))
        for name, argument in unread.items():
            if cls.model_fields[name].is_required():
                raise Misread(f'{argument.label.removesuffix(" ...")} is missing from "{cls.usage()}".', len(values))
        return cls.model_validate(values)

    @classmethod
    def sample(cls, view: Any, seats: int, rng: Random) -> str | None:
        """A random use of the command by the view's seat, or None if there is none now.

        Refused samples are drawn again. Override it where blind guesses would seldom be legal.
        """
        return blind_sample(cls, seats, rng)


class Move(Command):
    """A command that changes the game, carried out by `Rules.apply`. The class name is stored in game records."""

    secret: ClassVar[bool] = False
    """Whether others must not see it. Typed in a channel, it is not counted."""
    anytime: ClassVar[bool] = False
    """Whether it means the same in any turn, so that it cannot arrive too late for the one it was meant for."""
    undoable: ClassVar[bool] = False
    """Whether `undo` may take it back among people. Leave it unset if it can show anyone a secret, such as a card."""


class Query(Command):
    """A command that only asks, answered by `Rules.answer` from a view."""

    personal: ClassVar[bool] = False
    """Whether it is for players only, and always answered in private."""


@cache
def arguments_of(command: type[Command]) -> dict[str, Argument]:
    return {
        name: item
        for name, field in command.model_fields.items()
        for item in field.metadata
        if isinstance(item, Argument)
    }


def blind_sample(command: type[Command], seats: int, rng: Random) -> str:
    parts = (
        argument.sample(seats, rng)
        for name, argument in arguments_of(command).items()
        if command.model_fields[name].is_required() or rng.random() < 0.7
    )
    return " ".join([command.word, *parts])


def help_of(command: type[Command]) -> str:
    return " ".join(inspect.cleandoc(command.__doc__ or "").split())


def _unreadable(command: type[Command], unread: list[Argument], words: Words, progress: int) -> Misread:
    word = words.peek()
    doubt = best_doubt(unread or list(arguments_of(command).values()), word, words)
    if doubt is None:
        return Misread(f'{quoted(word)} does not fit "{command.usage()}".', progress)
    return Misread(doubt.cause, progress, (word, doubt.meant) if doubt.meant else None)
