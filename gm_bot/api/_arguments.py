"""Argument types. One annotates each field of a command, and reads, writes, explains and samples its value."""

import difflib
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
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
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000}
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
    """The candidate that a misspelt word was most likely meant to be, if any is close."""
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

    def write(self, value: object) -> str | None:
        """The words that are read as that value, or None if it is written just as it prints."""
        return None

    def gap(self, typed: object, legal: object) -> int:
        """How far a legal value is from the one that was typed, so that a refusal can suggest the nearest."""
        return int(typed != legal)


def written(value: object, argument: Argument | None = None) -> str:
    """A value as words. Where the argument has no spelling for it, a tuple is written part by part."""
    if argument and (text := argument.write(value)) is not None:
        return text
    return " ".join(filter(None, map(written, value))) if isinstance(value, tuple | list) else str(value)


def _small_number(words: Words) -> int | None:
    """A number up to any "hundred" or "thousand"."""
    word = words.take().lower()
    if digits := _DIGITS.fullmatch(word):
        return int(digits[1].replace(",", ""))
    if thousands := _THOUSANDS.fullmatch(word):
        return int(thousands[1] + (thousands[2] or "").ljust(3, "0"))
    tens, hyphen, units = word.partition("-")
    if (value := _NUMBER_WORDS.get(tens)) is None:
        return None
    if value >= 20 and 1 <= _NUMBER_WORDS.get(units if hyphen else words.peek(), 0) <= 9:
        return value + _NUMBER_WORDS[units if hyphen else words.take().lower()]
    return None if hyphen else value


class Number(Argument):
    """A whole number in digits or words: `12`, `$12`, `1,200`, `40k`, `twenty-one`, `two hundred`, `20 grand`."""

    def __init__(self, label: str = "N", low: int = 0, high: int = 1_000_000_000) -> None:
        self.label = label
        self._low = low
        self._high = high

    def read(self, words: Words) -> int | None:
        value = _small_number(words)
        while value and (scale := _SCALES.get(words.peek())) and value < scale and value * scale <= self._high:
            if words.peek() in ("k", "grand") and words.peek(1) not in ("", *FILLERS):
                break  # "2 grand pianos" are two
            words.take()
            value, start = value * scale, words.position
            words.accept("and")
            if words.peek() in _NUMBER_WORDS and (rest := Number(high=scale - 1).read(words)):
                value += rest
            else:
                words.position = start
        return value if value is not None and self._low <= value <= self._high else None

    def write(self, value: object) -> str | None:
        return str(value) if isinstance(value, int) else None

    def gap(self, typed: object, legal: object) -> int:
        return abs(typed - legal) if isinstance(typed, int) and isinstance(legal, int) else super().gap(typed, legal)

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

    def write(self, value: object) -> str | None:
        return self._first_names.get(value)

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(list(self._first_names.values()))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if _MEANT_AS_NUMBER.match(word) or word in self._values:
            return None
        names = self._first_names.values()
        known = listed(names, "or") if len(names) <= 12 else f"a {self.label.lower()} that I know"
        return Doubt(f"{quoted(word)} is not {known}.", nearest(word, self._values))


class Keyword(Argument):
    """One of a few exact words, each with its value. Unlike `Choice`, it takes no prefix and claims no misspelling."""

    def __init__(self, label: str, values: Mapping[str, object]) -> None:
        self.label = label
        self._values = values

    def read(self, words: Words) -> object:
        return self._values.get(words.take().lower())

    def write(self, value: object) -> str | None:
        return next((word for word, each in self._values.items() if each == value), None)

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(list(self._values))


class Phrase(Argument):
    """A name that players made up: any text in double quotes, or else the words up to a comma or one of `stops`."""

    def __init__(self, label: str, stops: Iterable[str] = (), examples: Sequence[str] = ("it",)) -> None:
        self.label = label
        self._stops = frozenset({"", ",", *stops})
        self._examples = examples

    def read(self, words: Words) -> str | None:
        if in_quotes := words.quoted():
            return in_quotes
        taken = []
        while words.peek() not in self._stops:
            taken.append(words.take())
        return " ".join(taken) or None

    def write(self, value: object) -> str | None:
        if not isinstance(value, str):
            return None
        return value if self._stops.isdisjoint(value.lower().replace(",", " , ").split()) else f'"{value}"'

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(self._examples)


class Player(Argument):
    """A player's nick, as it is or as "bob's", or "me". Its value is the seat number."""

    def __init__(self, label: str = "NICK") -> None:
        self.label = label

    def read(self, words: Words) -> int | None:
        word = words.take()
        return words.seat_named(word.removesuffix("'s")) if (seat := words.seat_named(word)) is None else seat

    def write(self, value: object) -> str | None:
        return who(value) if isinstance(value, int) else None

    def sample(self, seats: int, rng: Random) -> str:
        return who(rng.randrange(seats))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        if _MEANT_AS_NUMBER.match(word) or words.seat_named(word) is not None:
            return None
        names = [name.lower() for name in words._names]
        return Doubt(f"{quoted(word)} is not playing: the players are {listed(words._names)}.", nearest(word, names))
