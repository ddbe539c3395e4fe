"""Arguments made of other arguments."""

from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from pydantic import BaseModel

from gm_bot.api._arguments import FILLERS, Argument, Doubt, written
from gm_bot.api._refusal import Refusal
from gm_bot.api._words import Words


@cache
def arguments_of(model: type[BaseModel]) -> dict[str, Argument]:
    return {
        name: item
        for name, field in model.model_fields.items()
        for item in field.metadata
        if isinstance(item, Argument)
    }


def attempt(argument: Argument, words: Words) -> object:
    """Read a value, leaving the cursor alone if there is none."""
    start = words.position
    value = argument.read(words) if words else None
    if value is None:
        words.position = start
    return value


def _after_fillers(argument: Argument, words: Words) -> object:
    start = words.position
    while (value := attempt(argument, words)) is None:
        if not words.accept(*FILLERS):
            words.position = start
            break
    return value


def best_doubt(arguments: Sequence[Argument], word: str, words: Words) -> Doubt | None:
    doubts = [doubt for argument in arguments if (doubt := argument.doubt(word, words))]
    return min(doubts, key=lambda doubt: doubt.meant is None, default=None)


class _Compound(Argument):
    def __init__(self, label: str, parts: Sequence[Argument]) -> None:
        self.label = label
        self._parts = parts

    def doubt(self, word: str, words: Words) -> Doubt | None:
        return best_doubt(self._parts, word, words)

    def gap(self, typed: object, legal: object) -> int:
        return self._parts[0].gap(_first_part(typed), _first_part(legal))


def _first_part(value: object) -> object:
    return value[0] if value and isinstance(value, tuple | list) else value


class Either(_Compound):
    """The first of several argument types that fits."""

    def __init__(self, *choices: Argument, label: str | None = None) -> None:
        super().__init__(label or "|".join(choice.label for choice in choices), choices)

    def read(self, words: Words) -> object:
        return next((value for choice in self._parts if (value := attempt(choice, words)) is not None), None)

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(self._parts).sample(seats, rng)

    def write(self, value: object) -> str | None:
        return next((text for choice in self._parts if (text := choice.write(value)) is not None), None)


class Many(_Compound):
    """One or more of an argument type, as a list."""

    def __init__(self, item: Argument) -> None:
        super().__init__(f"{item.label} ...", [item])

    def read(self, words: Words) -> list[object] | None:
        values = []
        while (value := _after_fillers(self._parts[0], words)) is not None:
            values.append(value)
        return values or None

    def sample(self, seats: int, rng: Random) -> str:
        return " ".join(self._parts[0].sample(seats, rng) for _ in range(rng.choice((1, 1, 2))))

    def write(self, value: object) -> str | None:
        return " ".join(written(each, self._parts[0]) for each in value) if isinstance(value, tuple | list) else None


class Group(_Compound):
    """Several argument types in a fixed order, as a tuple."""

    def __init__(self, *parts: Argument) -> None:
        super().__init__(" ".join(part.label for part in parts), parts)

    def read(self, words: Words) -> tuple[object, ...] | None:
        values = tuple(_after_fillers(part, words) for part in self._parts)
        return None if None in values else values

    def sample(self, seats: int, rng: Random) -> str:
        return " ".join(part.sample(seats, rng) for part in self._parts)

    def write(self, value: object) -> str | None:
        return " ".join(map(written, value, self._parts)) if isinstance(value, tuple | list) else None


class After(_Compound):
    """An argument that a keyword brings in, as in `from a3`."""

    def __init__(self, keyword: str, value: Argument) -> None:
        super().__init__(f"{keyword} {value.label}", [value])
        self._keyword = keyword

    def read(self, words: Words) -> object:
        return _after_fillers(self._parts[0], words) if words.accept(self._keyword) else None

    def sample(self, seats: int, rng: Random) -> str:
        return f"{self._keyword} {self._parts[0].sample(seats, rng)}"

    def write(self, value: object) -> str:
        return f"{self._keyword} {written(value, self._parts[0])}"


class Listed(Many):
    """Up to `most` values with a comma or "and" between them, as a list. No later one begins with a word in `until`.

    Give `until` the game's verbs if a value is a `Phrase`, or a second command on the line would be read as one.
    """

    def __init__(self, item: Argument, most: int = 8, until: Iterable[str] = ()) -> None:
        super().__init__(item)
        self.label = f"{item.label}, ..."
        self._most = most
        self._until = frozenset(until)

    def read(self, words: Words) -> list[object] | None:
        values: list[object] = []
        end = words.position
        while (value := attempt(self._parts[0], words)) is not None:
            values.append(value)
            if len(values) > self._most:
                raise Refusal(f"A list has at most {self._most} items.")
            end = words.position
            while words.accept(",", "and"):
                pass
            if words.position == end or words.peek() in self._until:
                break
        words.position = end
        return values or None

    def write(self, value: object) -> str | None:
        return ", ".join(written(each, self._parts[0]) for each in value) if isinstance(value, tuple | list) else None


class Record(_Compound):
    """A pydantic model whose fields are `Annotated` with arguments, read in order. One with a default is optional."""

    def __init__(self, model: type[BaseModel]) -> None:
        self._model = model
        self._arguments = arguments_of(model)
        self._required = {name for name in self._arguments if model.model_fields[name].is_required()}
        labels = (each.label if name in self._required else f"[{each.label}]" for name, each in self._arguments.items())
        super().__init__(" ".join(labels), list(self._arguments.values()))

    def read(self, words: Words) -> BaseModel | None:
        values = {}
        for name, argument in self._arguments.items():
            if (value := attempt(argument, words)) is not None:
                values[name] = value
            elif name in self._required:
                return None
        return self._model.model_validate(values)

    def write(self, value: object) -> str | None:
        if not isinstance(value, self._model):
            return None
        given = (name for name in self._arguments if name in value.model_fields_set)
        return " ".join(written(getattr(value, name), self._arguments[name]) for name in given)

    def sample(self, seats: int, rng: Random) -> str:
        parts = (each for name, each in self._arguments.items() if name in self._required or rng.random() < 0.3)
        return " ".join(part.sample(seats, rng) for part in parts)
