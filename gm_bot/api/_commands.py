"""A command is declared once; parsing, help, choices, forms, random play and cures all come from the declaration."""

import inspect
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict

from gm_bot.api._arguments import FILLERS, Argument, quoted, written
from gm_bot.api._choices import Blank, LegalMove
from gm_bot.api._combinators import arguments_of, attempt, best_doubt
from gm_bot.api._refusal import Refusal
from gm_bot.api._words import Words

# While a choice is written, a private-use character stands for each of its blanks.
_FIRST_BLANK = 0xF000
_BLANK = re.compile("[\uf000-\uf0ff]")
_SUBJECTS = ("square", "card")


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
                raise Misread(f'{argument.label.rstrip(", .")} is missing from "{cls.usage()}".', len(values))
        return cls.model_validate(values)

    @classmethod
    def written(cls, **values: Any) -> str:
        """The command with those values of its fields, in the order given. Override it along with `parse`."""
        arguments = arguments_of(cls)
        given = (written(value, arguments.get(name)) for name, value in values.items() if value not in (None, "", ()))
        return " ".join([cls.word, *given])

    @classmethod
    def sample(cls, view: Any, seats: int, rng: Random) -> str | None:
        """A random use of the command by the view's seat, or None if there is none now.

        Refused samples are drawn again. Random play needs it only for a move that has no `legal`.
        """
        return blind_sample(cls, seats, rng)


class Move(Command):
    """A command that changes the game, carried out by `Rules.apply`. The class name is stored in game records."""

    secret: ClassVar[bool | str] = False
    """Whether others must not see it, or the `Secret.fact` that it sets. Typed in a channel, it is not counted."""
    anytime: ClassVar[bool] = False
    """Whether it means the same in any turn, so that it cannot arrive too late for the one it was meant for."""
    undoable: ClassVar[bool] = False
    """Whether `undo` may take it back among people. Leave it unset if it can show anyone a secret, such as a card."""
    unprompted: ClassVar[bool] = False
    """Whether it can be open to a seat while no prompt asks for it, as an offer of a trade may be."""
    consequence: ClassVar[Literal["", "ends turn", "accepts", "attacks"]] = ""
    """Set it if one of these fits: the host never offers such a move on a guess at what a player meant."""

    @classmethod
    def legal(cls, view: Any, seat: int) -> Iterable[LegalMove]:
        """The uses of the move that are open to the seat now, each made by `as_choice`, from the seat's own view.

        It is asked only while one of the seat's prompts lists the move or, if the move is `unprompted`, at any time.
        """
        return ()

    @classmethod
    def as_choice(
        cls,
        label: str,
        preview: str,
        /,
        *,
        word: str = "",
        ends: str = "",
        priority: int = 0,
        aside: str = "",
        follow: str = "",
        clues: str = "",
        key: str = "",
        routine: bool = False,
        menu: Sequence[str] = (),
        actor: str = "",
        marks: Mapping[str, str] | None = None,
        harm: str = "",
        **values: Any,
    ) -> LegalMove:
        """One use of the move. `values` are its fields, with a `Blank` for each part that the player fills in.

        `ends` is a warning that it would or may end the game, and `word` is an alias to write it with. `square`
        and `card` also say what it concerns on the page, and need not be fields. The rest is as in `LegalMove`.
        """
        square, card = (values.get(name) if name in _fields(cls) else values.pop(name, "") for name in _SUBJECTS)
        blanks: list[Blank] = []
        command = cls.written(**{name: _marked(value, blanks) for name, value in values.items()})
        command = command.replace(cls.word, word, 1) if word else command
        pattern = _BLANK.sub("{}", command) if blanks else ""
        if blanks:
            marked = {mark: blanks[ord(mark) - _FIRST_BLANK] for mark in _BLANK.findall(command)}
            command, blanks = _BLANK.sub(lambda mark: str(marked[mark[0]].first), command), list(marked.values())
        preview = f"{preview} {harm}".strip()
        if ends:
            preview = f"{preview} {ends}".strip()
            aside = "; ".join(filter(None, [aside, ends[0].lower() + ends[1:].rstrip(".")]))
        return LegalMove(
            command,
            label,
            pattern=pattern,
            blanks=blanks,
            square=_subject(square),
            card=_subject(card),
            menu=menu,
            actor=actor,
            marks=marks or {},
            harm=harm,
            clues=clues,
            preview=preview,
            routine=routine,
            ends_game=bool(ends),
            priority=priority,
            aside=aside,
            follow=follow,
            key=key,
            form=cls,
            values=values,
        )


class Query(Command):
    """A command that only asks, answered by `Rules.answer` from a view."""

    personal: ClassVar[bool] = False
    """Whether it is for players only, and always answered in private."""


@cache
def is_declared(move: type[Move]) -> bool:
    """Whether the move lists its own legal uses."""
    return inspect.getattr_static(move, "legal") is not inspect.getattr_static(Move, "legal")


def declared_choices(view: Any, seat: int, moves: Iterable[type[Move]], key: str | None = None) -> list[LegalMove]:
    """The most useful first. With a key, those that answer another prompt are left out."""
    found = (choice for move in moves for choice in move.legal(view, seat) if key is None or choice.key in ("", key))
    return sorted(found, key=lambda choice: -choice.priority)


@cache  # pydantic works `model_fields` out afresh each time
def _fields(move: type[Move]) -> frozenset[str]:
    return frozenset(move.model_fields)


def _marked(value: object, blanks: list[Blank]) -> object:
    if isinstance(value, Blank):
        blanks.append(value)
        return chr(_FIRST_BLANK + len(blanks) - 1)
    return tuple(_marked(part, blanks) for part in value) if isinstance(value, tuple | list) else value


def _subject(value: object) -> str:
    return str(value) if isinstance(value, str | int) else ""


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
    if not words._explains:
        return Misread("", progress)
    word = words.peek()
    doubt = best_doubt(unread or list(arguments_of(command).values()), word, words)
    if doubt is None:
        return Misread(f'{quoted(word)} does not fit "{command.usage()}".', progress)
    return Misread(doubt.cause, progress, (word, doubt.meant) if doubt.meant else None)
