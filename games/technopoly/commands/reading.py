"""Reads the parts of commands from words."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import TypeVar

from gm_bot.api import Number, Refusal, Words, listed
from gm_bot.games.technopoly.commands.arguments import (
    Aim,
    Batch,
    CardItem,
    CardPlay,
    Item,
    Quantity,
    RightsItem,
    Task,
    UnitsItem,
)
from gm_bot.games.technopoly.rules.cards import Card, typed
from gm_bot.games.technopoly.rules.naming import RESERVED_WORDS, quoted
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.text.names import short_list

T = TypeVar("T")

LARGEST_NUMBER = 10**15
MOST_ITEMS = 8
_NUMBER = Number(low=0, high=LARGEST_NUMBER)
_MEANT_AS_NUMBER = re.compile(r"[-+.$]*\d")
# After "and", "then" or a comma these begin a second command, which the host cuts off once this one fails to parse.
_VERBS = frozenset(
    {"invent", "discover", "play", "pass", "choose", "name", "build", "mine", "make", "activate", "use", "attack",
     "replicate", "monitor", "feed", "care", "draw", "replace", "done", "end", "trade", "accept", "reject"}
)  # fmt: skip
_SIGNS = {"+": 1, "+10": 1, "-": -1, "-10": -1}


def _card_key(text: str) -> str:
    return re.sub(r"^(?:the |an? )|[\s:-]| please$", "", text.lower()).removeprefix("fuel").replace("z", "s")


_CARDS = {_card_key(card): card for card in Card} | {"converter": Card.CONVERTOR}


def cards_meant(text: str) -> list[Card]:
    key = _card_key(text)
    if key in _CARDS:
        return [_CARDS[key]]
    return sorted({card for name, card in _CARDS.items() if key and name.startswith(key)})


def read_words(words: Words) -> str:
    """Everything up to the next comma or reserved word."""
    taken = []
    while words and not _ends_a_name(words):
        taken.append(words.take())
    return " ".join(taken)


def read_name(words: Words) -> str:
    """A new name, with any reserved words left in so that the refusal can point them out."""
    taken = []
    while words and words.peek() != "unit" and not (words.peek() == "then" and words.peek(1) in _VERBS):
        taken.append(words.take())
    return " ".join(taken)


def accept_only(words: Words, *padding: str) -> bool:
    """Move past the remaining words if they are all padding."""
    start = words.position
    while words.accept(*padding):
        pass
    if words:
        words.position = start
    return not words


def read_kind(words: Words) -> str:
    words.accept("my")
    if kind := read_words(words):
        return kind
    raise BareRefusal("Say which type of Object.")


def read_card(words: Words) -> Card:
    words.accept("my")
    words.accept("card")
    text = read_words(words)
    words.accept("card")
    fitting = cards_meant(text)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise BareRefusal(f"{quoted(text)} could be {short_list(fitting, last='or')}.")
    if not text:
        raise BareRefusal('Say which card: "hand" shows yours.')
    near = get_close_matches(_card_key(text)[:30], _CARDS, n=1)
    hint = f"Did you mean {typed(_CARDS[near[0]])}?" if near else '"hand" shows yours.'
    raise BareRefusal(f"No card is called {quoted(text)}. {hint}")


def read_list(words: Words, read: Callable[[Words], T]) -> tuple[T, ...]:
    return (read(words), *read_more(words, read))


def read_more(words: Words, read: Callable[[Words], T]) -> tuple[T, ...]:
    """The items of a list after its first."""
    items: list[T] = []
    while True:
        start = words.position
        while words.accept(",", "and"):
            pass
        if words.position == start or words.peek() in (*_VERBS, "", "then", "please"):
            words.position = start
            return tuple(items)
        if words.peek() in ("give", "get", "note", "using"):
            return tuple(items)
        if len(items) + 1 == MOST_ITEMS:
            raise BareRefusal(f"A list has at most {MOST_ITEMS} items.")
        items.append(read(words))


def read_quantity(words: Words) -> Quantity | None:
    if words.accept("all"):
        words.accept("of")
        return "all"
    start, word = words.position, words.peek()
    count = _NUMBER.read(words)
    if count:
        return count
    words.position = start
    if count == 0 or _MEANT_AS_NUMBER.match(word):
        raise BareRefusal(f'{quoted(word)} is not a whole number from 1 to {LARGEST_NUMBER:,}, or "all".')
    return None


def read_batch(words: Words, default: Quantity = 1) -> Batch:
    start = words.position
    count = read_quantity(words)
    if count and count != "all" and _ends_a_name(words) and words.peek() != "my":
        words.position = start
        if words.peek()[0].isalpha():  # somebody has called their invention Seven
            return Batch(count=default, kind=read_kind(words))
        raise BareRefusal("Say which type of Object after the number.")
    return Batch(count=count or default, kind=read_kind(words))


def read_workforce(words: Words) -> Quantity | None:
    """The count in a closing "with 5 robots"."""
    if not words.accept("with"):
        return None
    count = read_quantity(words)
    if count is None and words.peek() not in ("a", "robot"):
        raise BareRefusal('After "with", say how many Robots.')
    words.accept("a", "my")
    words.accept("robot", "robots")
    return count or 1


def read_using(words: Words) -> tuple[str, ...]:
    return read_list(words, read_kind) if words.accept("using") else ()


def read_seat(words: Words) -> int | None:
    word = words.peek()
    seat = words.seat_named("me" if word == "my" else word) if word else None
    if seat is None and word.endswith("'s"):
        seat = words.seat_named(word.removesuffix("'s"))
    if seat is not None:
        words.take()
    return seat


def require_seat(words: Words) -> int:
    if (seat := read_seat(words)) is None:
        raise BareRefusal(f"{quoted(words.peek())} is not playing." if words else "Say which player.")
    return seat


def read_partner(words: Words) -> int | None:
    """The nick, if any, in "accept", "accept bob's offer" or "accept the offer from bob"."""
    while (seat := read_seat(words) if words.peek() != "my" else None) is None:
        if not words.accept("the", "my", "offer", "trade", "it", "from", "to"):
            break
    words.accept("offer", "trade")
    return seat


def read_card_play(words: Words) -> CardPlay:
    card = read_card(words)
    instead = read_card(words) if words.accept("as") else None
    return CardPlay(card=card, instead=instead, fuels=read_list(words, read_kind) if words.accept("on") else ())


def read_target(words: Words) -> Aim:
    start = words.position
    whole = read_words(words)
    words.position = start
    owner = read_seat(words)
    if owner is not None:
        words.accept("own")
    kind = read_words(words)
    if owner is None and not kind:
        raise BareRefusal("Say what to aim at.")
    into = read_kind(words) if words.accept("into") else ""
    return Aim(owner=owner, kind=kind, whole=whole if owner is not None else "", into=into)


def read_aim(words: Words, *, nested: bool = False) -> Aim:
    """An ability's arguments, after any "on"."""
    if words.accept("to"):
        if nested:
            raise BareRefusal("A Manipulator cannot run a Manipulator.")
        return Aim(task=_read_task(words))
    if words.peek() in _SIGNS:
        return Aim(sign=1 if _SIGNS[words.take()] > 0 else -1)
    return read_target(words)


def read_activation(words: Words, kind: str, *, nested: bool = False) -> Task:
    ability = read_card(words) if words.accept("as") else None
    aim = read_aim(words, nested=nested) if words.peek() == "to" or words.accept("on") else None
    return Task(verb="activate", kind=kind, ability=ability, aim=aim)


def read_item(words: Words) -> Item | None:
    if words.accept("nothing"):
        return None
    if words.accept("0"):  # as the page writes a side with no units
        read_kind(words)
        return None
    if words.peek(1) == "card":
        words.accept("a", "any", "one", "1")
    if words.accept("card"):
        return CardItem(card=None) if _ends_a_name(words) else read_card_item(words)
    if words.peek() in ("share", "surrender"):
        surrender = words.take().lower() == "surrender"
        return RightsItem(rights=read_kind(words), surrender=surrender)
    return UnitsItem(units=read_batch(words))


def read_card_item(words: Words) -> CardItem:
    card = read_card(words)
    if words.accept("as"):
        return CardItem(card=card, claim=read_card(words))
    return CardItem(card=card, hidden=words.accept("hidden"))


def read_all(words: Words, read: Callable[[Words], T], examples: tuple[str, ...]) -> T:
    """Read a whole command, showing what one looks like if that fails."""
    try:
        value = read(words)
        while words.accept(",", "please", "pls", "thanks"):
            pass
        if words:
            raise BareRefusal(f"I can't make sense of {quoted(words.rest())} there.")
    except BareRefusal as cause:
        shown = listed((f'"{example}"' for example in examples[:2]), "or")
        raise Refusal(f"{cause} For example: {shown}.") from None
    return value


def _read_task(words: Words) -> Task:
    if words.accept("invent", "discover"):
        return Task(verb="invent", opening=None if _ends_a_name(words) else read_card_play(words))
    if words.accept("attack"):
        return Task(verb="attack", aim=read_target(words))
    verb = words.take().lower()
    if verb not in ("build", "mine", "make", "activate", "use"):
        raise BareRefusal('After "to" comes invent, build, mine, activate or attack.')
    if words.peek() == "all" or _MEANT_AS_NUMBER.match(words.peek()):
        raise BareRefusal('The order after "to" takes no count: it uses every Manipulator that you run.')
    if verb in ("activate", "use"):
        return read_activation(words, read_kind(words), nested=True)
    return Task(verb="create", kind=read_kind(words))


def _ends_a_name(words: Words) -> bool:
    word = words.peek()
    return word in ("", ",") or word in RESERVED_WORDS or (word == "then" and words.peek(1) in _VERBS)
