"""The parts of commands. Types are still the words that were typed, because parsing sees no game."""

import re
from collections.abc import Callable
from random import Random
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict

from gm_bot.api import (
    After,
    Argument,
    Doubt,
    Keyword,
    Listed,
    Number,
    Phrase,
    Player,
    Record,
    Refusal,
    Words,
    listed,
    nearest,
    who,
)
from gm_bot.games.technopoly.rules.cards import CARD_KEYS, Card, card_key, cards_meant, typed

Quantity = int | Literal["all"]
LARGEST_NUMBER = 10**15
MOST_ITEMS = 8
# After "and" or a comma these begin a second command, which the host cuts off once this one fails to parse.
VERBS = frozenset(
    {"invent", "discover", "play", "pass", "choose", "name", "build", "mine", "make", "create", "activate", "use",
     "run", "attack", "replicate", "monitor", "feed", "care", "draw", "replace", "done", "end", "trade", "accept",
     "reject"}
)  # fmt: skip
STOPS = frozenset(
    {"all", "and", "as", "get", "give", "hidden", "into", "my", "note", "nothing", "off", "on", "once", "please",
     "share", "surrender", "then", "to", "using", "via", "with"}
)  # fmt: skip
_MEANT_AS_NUMBER = re.compile(r"(?!\d+[a-z]+$)[-+.$]*\d")  # "3d" begins a name
_NUMBER = Number(low=1, high=LARGEST_NUMBER)
_SIGNS: dict[str, Literal[-1, 1]] = {"+": 1, "+10": 1, "-": -1, "-10": -1}


class _Kind(Phrase):
    def read(self, words: Words) -> str | None:
        if in_quotes := words.quoted():
            return in_quotes
        words.accept("my")
        return super().read(words)


KIND = _Kind("TYPE", STOPS, ("robots", "#1", "#2"))
KINDS = Listed(KIND, MOST_ITEMS, VERBS)


def is_plain(name: str) -> bool:
    """Whether a name is read back whole, without quotes, wherever a command has it."""
    words = Words(name)
    if re.search(r'[{}";]', name) or words.peek() in (*VERBS, "card") or _MEANT_AS_NUMBER.match(words.peek()):
        return False
    return _NUMBER.read(Words(name)) is None and KIND.read(words) == name


class _Count(Argument):
    """A number or "all", before a name. A number alone is a name, since an invention may be called Seven."""

    label = "N|all"

    def read(self, words: Words) -> Quantity | None:
        count = None if words.quoted() else _quantity(words)
        start = words.position
        is_before_name, words.position = KIND.read(words) is not None, start
        return count if is_before_name else None

    def sample(self, seats: int, rng: Random) -> str:
        return rng.choice(("1", "3", "all"))


class _Crew(_Count):
    """How many Robots do it: "with 5", "with a robot", "with all my robots"."""

    label = "with N|all"

    def read(self, words: Words) -> Quantity | None:
        if not words.accept("with") or not (count := _quantity(words) or int(words.accept("a"))):
            return None
        words.accept("my")
        words.accept("robot", "robots")
        return count

    def write(self, value: object) -> str:
        return f"with {value}"

    def sample(self, seats: int, rng: Random) -> str:
        return self.write(super().sample(seats, rng))


def _quantity(words: Words) -> Quantity | None:
    if words.accept("all"):
        words.accept("of")
        return "all"
    start, word = words.position, words.peek()
    if count := _NUMBER.read(words):
        return count
    words.position = start
    if _MEANT_AS_NUMBER.match(word):
        raise Refusal(f'A count is a whole number from 1 to {LARGEST_NUMBER:,}, or "all".')
    return None


class _CardName(Argument):
    label = "CARD"

    def read(self, words: Words) -> Card | None:
        fitting = cards_meant(self._typed(words))
        return fitting[0] if len(fitting) == 1 else None

    def write(self, value: object) -> str | None:
        return typed(value) if isinstance(value, Card) else None

    def sample(self, seats: int, rng: Random) -> str:
        return typed(rng.choice(list(Card)))

    def doubt(self, word: str, words: Words) -> Doubt | None:
        start = words.position
        text, words.position = self._typed(words)[:30], start
        if not text:
            return None
        if fitting := cards_meant(text):
            return Doubt(f'"{text}" could be {listed(fitting[:6], "or")}.')
        near = nearest(card_key(text), CARD_KEYS)
        return Doubt(f'No card is called "{text}".', near and typed(CARD_KEYS[near]))

    def _typed(self, words: Words) -> str:
        return re.sub(r"(?i)^card | card$", "", KIND.read(words) or "")


COUNT, CREW, CARD = _Count(), _Crew(), _CardName()


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Batch(Part):
    count: Annotated[Quantity | None, COUNT] = None
    kind: Annotated[str, KIND]


class CardPlay(Part):
    card: Annotated[Card, CARD]
    instead: Annotated[Card | None, After("as", CARD)] = None  # the plain cost that it is played as
    fuels: Annotated[tuple[str, ...], After("on", KINDS)] = ()


class UnitsItem(Part):
    units: Annotated[Batch, Record(Batch)]


class RightsItem(Part):
    surrender: Annotated[bool, Keyword("share|surrender", {"share": False, "surrender": True})]
    rights: Annotated[str, KIND]


class CardItem(Part):
    card: Annotated[Card | None, CARD] = None
    claim: Annotated[Card | None, After("as", CARD)] = None
    hidden: Annotated[bool, Keyword("hidden", {"hidden": True})] = False


Item = UnitsItem | RightsItem | CardItem
CARD_PLAY = Record(CardPlay)
Using = Annotated[tuple[str, ...], After("using", KINDS)]


class Aim(Part):
    """What an attack or an ability is pointed at."""

    owner: int | None = None
    kind: str = ""
    whole: str = ""  # the words with the owner's nick left in, for where it is really part of a name
    into: str = ""
    sign: Literal[-1, 0, 1] = 0
    task: "Task | None" = None

    def target(self, name: Callable[[str], str]) -> str:
        """Its words, with each type spelt by `name`."""
        return " ".join(filter(None, ["" if self.owner is None else who(self.owner), self.kind and name(self.kind)]))

    def clause(self, name: Callable[[str], str]) -> str:
        """Its words after those of an ability."""
        if self.task:
            return f"to {self.task.order(name)}"
        if self.sign:
            return "on +" if self.sign > 0 else "on -"
        return f"on {self.target(name)}" + (f" into {name(self.into)}" if self.into else "")


class Task(Part):
    """One of a Robot's tasks, without its count."""

    verb: Literal["invent", "create", "activate", "attack"]
    kind: str = ""
    ability: Card | None = None
    aim: Aim | None = None
    opening: CardPlay | None = None

    def activation(self, name: Callable[[str], str]) -> str:
        """The words of an activation, after its count."""
        ability = f" as {typed(self.ability)}" if self.ability else ""
        return name(self.kind) + ability + (f" {self.aim.clause(name)}" if self.aim else "")

    def order(self, name: Callable[[str], str]) -> str:
        if self.verb == "activate":
            return f"activate {self.activation(name)}"
        if self.verb == "attack" and self.aim:
            return f"attack {self.aim.target(name)}"
        if self.verb == "create":
            return f"make {name(self.kind)}"
        return f"invent {typed(self.opening.card)}" if self.opening else "invent"


Aim.model_rebuild()


def _as_typed(kind: str) -> str:
    return KIND.write(kind) or kind


class Target(Argument):
    """A stack, after its owner's nick if need be."""

    label = "[NICK] TYPE"

    def read(self, words: Words) -> Aim | None:
        words.accept("of")
        start = words.position
        whole, end = words.quoted(), words.position
        words.position = start
        owner = words.seat_named("me") if words.accept("my") else Player().read(words)
        if whole:
            kind, words.position = whole if owner is None else whole.partition(" ")[2], end
        elif owner is None:
            words.position = start
            kind = KIND.read(words) or ""
        else:
            words.accept("own")
            kind, end = KIND.read(words) or "", words.position
            words.position = start
            whole, words.position = "" if words.peek() == "my" else KIND.read(words) or "", end
        if owner is None and not kind:
            return None
        into = KIND.read(words) if words.accept("into") else ""
        return None if into is None else Aim(owner=owner, kind=kind, whole="" if owner is None else whole, into=into)

    def write(self, value: object) -> str | None:
        return value.target(_as_typed) if isinstance(value, Aim) else None

    def gap(self, typed: object, legal: object) -> int:
        pair = typed, legal
        owners = {each.owner for each in pair if isinstance(each, Aim)} - {None}
        kinds = {each.kind.lower().rstrip("s") for each in pair if isinstance(each, Aim)} - {""}
        return len(owners) + len(kinds) - 2

    def sample(self, seats: int, rng: Random) -> str:
        return f"{who(rng.randrange(seats))} {KIND.sample(seats, rng)}"


class AnyAim(Target):
    """A stack, a sign, or a task for a Manipulator, which may itself be to run a Machine."""

    label = "AIM"

    def read(self, words: Words, depth: int = 0) -> Aim | None:
        if words.peek() in _SIGNS:
            return Aim(sign=_SIGNS[words.take()])
        if not words.accept("to"):
            return super().read(words)
        if depth == MOST_ITEMS:
            raise Refusal(f"An order has at most {MOST_ITEMS} Manipulators in a row.")
        task = self._task(words, depth + 1)
        return Aim(task=task) if task else None

    def write(self, value: object) -> str | None:
        return value.clause(_as_typed).removeprefix("on ") if isinstance(value, Aim) else None

    def _task(self, words: Words, depth: int) -> Task | None:
        verb, start = words.take().lower(), words.position
        if verb in ("invent", "discover"):
            opening = CARD_PLAY.read(words)
            words.position = words.position if opening else start
            return Task.model_validate({"verb": "invent", "opening": opening})
        if verb == "attack":
            return Task(verb="attack", aim=aim) if (aim := super().read(words)) else None
        if verb not in ("build", "mine", "make", "activate", "use"):
            raise Refusal('After "to" comes invent, build, mine, activate or attack.')
        if (words.peek() == "all" or _MEANT_AS_NUMBER.match(words.peek())) and not words.quoted():
            raise Refusal('The order after "to" takes no count: it uses every Manipulator that you run.')
        words.position = start
        if verb in ("activate", "use"):
            return Activation().read(words, depth)
        return Task(verb="create", kind=kind) if (kind := KIND.read(words)) else None


class Activation(Argument):
    """A Machine, with its ability and its aim."""

    label = "TYPE [as ABILITY] [on AIM | to TASK]"

    def read(self, words: Words, depth: int = 0) -> Task | None:
        if not (kind := KIND.read(words)):
            return None
        ability = aim = None
        if words.accept("as") and not (ability := CARD.read(words)):
            raise Refusal('After "as" comes one of the Machine\'s abilities.')
        if (words.peek() == "to" or words.accept("on")) and not (aim := AnyAim().read(words, depth)):
            raise Refusal("The Machine's aim is missing.")
        return Task(verb="activate", kind=kind, ability=ability, aim=aim)

    def write(self, value: object) -> str | None:
        return value.activation(_as_typed) if isinstance(value, Task) else None

    def sample(self, seats: int, rng: Random) -> str:
        return f"{KIND.sample(seats, rng)} on {KIND.sample(seats, rng)}"
