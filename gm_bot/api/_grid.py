"""Boards of squares named like a chessboard's: a letter for the column, a number for the row."""

import re
from random import Random
from string import ascii_lowercase

from gm_bot.api._arguments import Argument, Doubt, quoted
from gm_bot.api._words import Words

_SIDES = ((1, 0), (0, 1), (0, -1), (-1, 0))
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))


class Grid:
    """The geometry of a board. A square is its name, such as "c7"; columns and rows count from 1."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self._names = {
            (column, row): f"{ascii_lowercase[column - 1]}{row}"
            for row in range(1, height + 1)
            for column in range(1, width + 1)
        }
        self._places = {name: place for place, name in self._names.items()}
        self.squares = tuple(self._places)
        """Every square, by row and then by column."""
        self._beside = {square: self._around(square, _SIDES) for square in self.squares}
        self._touching = {square: self._around(square, _SIDES + _CORNERS) for square in self.squares}

    def __contains__(self, square: str) -> bool:
        return square in self._places

    def at(self, column: int, row: int) -> str | None:
        """The square there, or None off the board."""
        return self._names.get((column, row))

    def place(self, square: str) -> tuple[int, int]:
        """The square's column and row."""
        return self._places[square]

    def beside(self, square: str) -> tuple[str, ...]:
        """The squares that share an edge with it: next column, next row, previous row, previous column."""
        return self._beside[square]

    def touching(self, square: str) -> tuple[str, ...]:
        """The squares that share an edge or a corner with it."""
        return self._touching[square]

    def distance(self, start: str, end: str) -> int:
        """Steps along rows and columns."""
        (x1, y1), (x2, y2) = self._places[start], self._places[end]
        return abs(x1 - x2) + abs(y1 - y2)

    def _around(self, square: str, offsets: tuple[tuple[int, int], ...]) -> tuple[str, ...]:
        column, row = self._places[square]
        return tuple(found for dx, dy in offsets if (found := self.at(column + dx, row + dy)))


class Square(Argument):
    """A square of a grid: `c7`, or `c 7` as a phone may write it."""

    def __init__(self, grid: Grid, label: str = "SQUARE") -> None:
        self.label = label
        self._grid = grid

    def read(self, words: Words) -> str | None:
        word = words.take().lower()
        if len(word) == 1 and word != "a" and words.peek().isdecimal():  # "a" is also a filler word
            word += words.take()
        return word if word in self._grid else None

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(self._grid.squares)

    def gap(self, typed: object, legal: object) -> int:
        if isinstance(typed, str) and isinstance(legal, str) and typed in self._grid and legal in self._grid:
            return self._grid.distance(typed, legal)
        return super().gap(typed, legal)

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if word in self._grid or not re.fullmatch(r"[a-z]\d+|\d+[a-z]", word):
            return None
        turned = word[-1] + word[:-1]
        cause = f"{quoted(word)} is not a square: they run from a1 to {self._grid.squares[-1]}."
        return Doubt(cause, turned if turned in self._grid else None)
