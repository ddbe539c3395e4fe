"""Argument types. One annotates each field of a command, and reads, explains and samples its value."""

import difflib
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from random import Random

from gm_bot.api._text import listed, who
from gm_bot.api._words import Words

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBER_WORDS = {word: value for value, word in enumerate(_UNITS.split())} | {
    word: 20 + 10 * index for index, word in enumerate(_TENS.split())
}
_DIGITS = re.compile(r"[$£€x]?(\d{1,40}|\d{1,3}(?:,\d{3}){1,12})[$£€x]?")
_THOUSANDS = re.compile(r"[$£€]?(\d{1,12})(?:\.(\d{1,3}))?k")
_MEANT_AS_NUMBER = re.compile(r"[$£€]?[-+.]?[$£€]?\d")
_SHORTEST_PREFIX = 3
FILLERS = frozenset({",", "a", "an", "and", "at", "for", "of", "on", "please", "pls", "the", "thanks", "to", "with"})


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why a word is not a value of some argument, and the word that was probably meant."""

    cause: str
    meant: str | None = None


def quoted(word: str) -> str:
    return f'"{word[:24]}..."' if len(word) > 27 else f'"{word}"'


def nearest(word: str, candidates: Iterable[str]) -> str | None:
    matches = difflib.get_close_matches(word[:40], list(candidates), n=1, cutoff=0.65)
    return matches[0] if matches else None


class Argument(ABC):
    """The type of one argument. It sees words only: whether a value is legal now is for the rules to say."""

    label: str
    """How help writes it, such as "AMOUNT"."""

    @abstractmethod
    def read(self, words: Words) -> object:
        """Take a value from the next words, or return None. The caller puts the cursor back after None."""

    @abstractmethod
    def sample(self, seats: int, rng: Random) -> str:
        """Words for a random value."""

    def doubt(self, word: str, words: Words) -> Doubt | None:
        """Explain a word that nothing could read, if it looks meant for this argument."""
        return None


class Number(Argument):
    """A whole number in digits or words: `12`, `$12`, `1,200`, `40k`, `twenty-one`."""

    def __init__(self, label: str = "N", low: int = 0, high: int = 1_000_000_000) -> None:
        self.label = label
        self._low = low
        self._high = high

    def read(self, words: Words) -> int | None:
        word = words.take().lower()
        if digits := _DIGITS.fullmatch(word):
            value = int(digits[1].replace(",", ""))
        elif thousands := _THOUSANDS.fullmatch(word):
            value = int(thousands[1] + (thousands[2] or "").ljust(3, "0"))
        else:
            tens, hyphen, units = word.partition("-")
            if tens not in _NUMBER_WORDS:
                return None
            value = _NUMBER_WORDS[tens]
            if value >= 20 and 1 <= _NUMBER_WORDS.get(units if hyphen else words.peek(), 0) <= 9:
                value += _NUMBER_WORDS[units if hyphen else words.take().lower()]
            elif hyphen:
                return None
        return value if self._low <= value <= self._high else None

    def sample(self, seats: int, rng: Random) -> str:
        return str(rng.randint(self._low, min(self._high, self._low + 20)))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if (_MEANT_AS_NUMBER.match(word) or word in _NUMBER_WORDS) and self.read(Words(word)) is None:
            return Doubt(f"{quoted(word)} is not a whole number from {self._low} to {self._high:,}.")
        return None


class Choice(Argument):
    """One of some names, or a prefix of three letters or more that fits only one.

    A mapping gives the value of each spelling, and a spelling may have several words.
    """

    def __init__(self, label: str, names: Iterable[str] | Mapping[str, object]) -> None:
        self.label = label
        values = names if isinstance(names, Mapping) else {name: name for name in names}
        self._values: dict[str, object] = {name.lower(): value for name, value in values.items()}
        self._longest = max(len(name.split()) for name in self._values)
        self._first_names: dict[object, str] = {}
        for name, value in self._values.items():
            self._first_names.setdefault(value, name)

    def read(self, words: Words) -> object:
        for length in range(self._longest, 0, -1):
            phrase = " ".join(words.peek(ahead) for ahead in range(length))
            if phrase in self._values:
                words.position += length
                return self._values[phrase]
        word = words.take().lower()
        if word.endswith("s") and word[:-1] in self._values and len(word) > _SHORTEST_PREFIX:
            return self._values[word[:-1]]
        if len(word) < _SHORTEST_PREFIX or word in FILLERS:
            return None
        fitting = {value for name, value in self._values.items() if name.startswith(word)}
        return fitting.pop() if len(fitting) == 1 else None

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(list(self._first_names.values()))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if _MEANT_AS_NUMBER.match(word) or word in self._values:
            return None
        names = self._first_names.values()
        known = listed(names, "or") if len(names) <= 12 else f"a {self.label.lower()} that I know"
        return Doubt(f"{quoted(word)} is not {known}.", nearest(word, self._values))


class Player(Argument):
    """A player's nick, or "me". Its value is the seat number."""

    def __init__(self, label: str = "NICK") -> None:
        self.label = label

    def read(self, words: Words) -> int | None:
        return words.seat_named(words.take())

    def sample(self, seats: int, rng: Random) -> str:
        return who(rng.randrange(seats))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if _MEANT_AS_NUMBER.match(word) or words.seat_named(word) is not None:
            return None
        names = [name.lower() for name in words._names]
        return Doubt(f"{quoted(word)} is not playing: the players are {listed(words._names)}.", nearest(word, names))
