"""What a seat can do now, as data: for prompts, buttons, hints and the parser's sense of context."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import TYPE_CHECKING

from gm_bot.api._text import listed

if TYPE_CHECKING:
    from gm_bot.api._commands import Move


@dataclass(frozen=True, slots=True)
class Blank:
    """A part of a command that the player fills in: a number from `low` to `high`, one of `words`, or else any text."""

    label: str
    _: KW_ONLY
    low: int | None = None
    high: int | None = None
    words: Sequence[str] = ()
    value: int | str | None = None
    """What it holds at first, where that is not `low` or the first of `words`."""
    step: int | None = None
    """How far a page's buttons move a number. Without it, they take round steps that suit the range."""
    shown: Mapping[str, str] = field(default_factory=dict, compare=False)
    """What a page shows in place of any of `words`."""
    is_quoted: bool = False
    """Whether a page sends the text in double quotes, so that none of it is read as a keyword."""

    @property
    def first(self) -> int | str:
        """What it holds at first."""
        if self.value is not None:
            return self.value
        return self.low if self.low is not None else next(iter(self.words), "")


@dataclass(frozen=True, slots=True)
class LegalMove:
    """One thing that a seat may do now. `Move.as_choice` makes one, and writes its command, pattern and blanks."""

    command: str
    """A complete command that would be accepted, with seats written by `who`."""
    label: str
    """A few words for a button."""
    _: KW_ONLY
    pattern: str = ""
    """The command with `{}` for each blank, where it stands for a family of moves: "bid gold {}"."""
    blanks: Sequence[Blank] = ()
    """A lone number must be legal over its whole range. Of several blanks, the rules may refuse a combination."""
    square: str = ""
    """The square that it concerns. On the page, tapping the shape with that `data_square` offers it."""
    card: str = ""
    """The key, or else the title, of the `Card` that it concerns."""
    menu: Sequence[str] = ()
    """The menus that lead to it on a page, such as ("Titan 1", "Fire"). Without any, it goes by its command's word."""
    actor: str = ""
    """The square of the piece that makes the move. A page keeps it in view, and draws an arrow from it to `square`."""
    marks: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The squares that it affects, each with a few characters or none, which a page draws there: {"c3": "+2"}."""
    harm: str = ""
    """A sentence on what it does to the player's own side. It ends `preview`, and a page stresses it and asks first."""
    clues: str = ""
    """Other words by which a player might pick it out, such as "north 2" or a rival's `who`."""
    preview: str = ""
    """What it will do and cost, in whole sentences. It is shown before the move is made."""
    routine: bool = False
    """The other choices are seldom worth a thought here, so `auto on` makes this one, as it does a sole choice."""
    ends_game: bool = False
    """It would, or may, end the game at once. The player is shown `preview` and asked first."""
    priority: int = 0
    """Choices are listed from the highest down. A prompt names those above 0, and nothing suggests those below."""
    aside: str = ""
    """A few words that chat puts in brackets where it names the command."""
    follow: str = ""
    """A further command that chat suggests on the same line."""
    key: str = ""
    """The `Prompt.key` that it answers, where a seat may have several prompts for one kind of move."""
    form: "type[Move] | None" = None
    """The kind of move."""
    values: Mapping[str, object] = field(default_factory=dict, compare=False)
    """The value, or the `Blank`, of each field that it sets."""


def by_kind(choices: Iterable[LegalMove]) -> dict[str, list[LegalMove]]:
    kinds: dict[str, list[LegalMove]] = {}
    for choice in choices:
        kinds.setdefault(choice.command.partition(" ")[0], []).append(choice)
    return kinds


def varied(choices: Sequence[LegalMove], rng: Random) -> list[str]:
    """The first command of each kind, and then the rest at random, with a few more values for each lone number."""
    rest = [choice.command for choice in choices]
    for choice in choices:
        if len(choice.blanks) == 1 and (low := choice.blanks[0].low) is not None and (high := choice.blanks[0].high):
            rest += [choice.pattern.format(number) for number in (low, high, *rng.choices(range(low, high + 1), k=4))]
    return [*(kind[0].command for kind in by_kind(choices).values()), *rng.sample(rest, len(rest))]


def suggested(choices: Iterable[LegalMove], most: int = 3) -> str:
    """`"roll" or "done"`: the first choices, quoted, one of each command before a second of any."""
    kinds = by_kind(choice for choice in choices if not choice.ends_game).values()
    ranked = sorted(
        (place, order, choice.command) for order, kind in enumerate(kinds) for place, choice in enumerate(kind[:most])
    )
    shown = sorted(ranked[:most], key=lambda entry: entry[1])
    return listed((f'"{command}"' for _, _, command in shown), "or")
