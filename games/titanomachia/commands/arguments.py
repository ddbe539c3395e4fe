"""The kinds of argument that moves take."""

import re
from random import Random
from typing import Annotated, Any

from gm_bot.api import After, Argument, Choice, Many, Move, Number, Square, Words
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.rules.catalogue import MUNITIONS, STACKS, WEAPONS, Stack

_COMPASS = {"north": "n", "south": "s", "east": "e", "west": "w"}


class Steps(Argument):
    """Headings as one string, from `nne`, `n n e` or `north, north, east`."""

    label = "STEPS"

    def read(self, words: Words) -> str | None:
        steps = ""
        while re.fullmatch("[nsew]+", heading := _COMPASS.get(words.peek(), words.peek())):
            steps += heading
            words.take()
            words.accept(",", "and", "then")
        return steps or None

    def sample(self, seats: int, rng: Random) -> str:
        return "".join(rng.choices("nsew", k=rng.randint(1, 3)))


SQUARE = Square(GRID)
STACK = Choice("STACK", {spelling: stack for stack in STACKS for spelling in (stack, stack[0])})
_GUNS = [*WEAPONS, *MUNITIONS, *(f"{weapon} {munition}" for weapon in WEAPONS for munition in MUNITIONS)]


class WeaponName(Choice):
    """A stack, a weapon with or without its munition, or a stack and then one of those: "left lance"."""

    def __init__(self) -> None:
        super().__init__("WEAPON", {name: name for name in (*STACKS, *_GUNS)} | {"l": "left", "r": "right"})

    def read(self, words: Words) -> object:
        name = super().read(words)
        if name in STACKS and words.peek() in _GUNS:
            return f"{name} {super().read(words)}"
        return name


# An order with no square is left for the rules to refuse, since they can suggest one that suits the board.
Squares = Annotated[tuple[str, ...], Many(SQUARE)]
FromStack = Annotated[Stack | None, After("from", STACK)]  # which of several systems of a kind
TitanNumber = Annotated[int | None, Number("TITAN", low=1, high=2)]


class TitanMove(Move):
    """A move for one of a side's Titans, whose number is written first: "2 move h3"."""

    @classmethod
    def written(cls, **values: Any) -> str:
        number = values.pop("titan", None)
        return f"{number} {super().written(**values)}" if number else super().written(**values)
