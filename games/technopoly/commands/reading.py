"""Reads the parts of commands from words."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from itertools import pairwise
from typing import TypeVar

from gm_bot.api import Number, Refusal, Words, listed
from gm_bot.games.technopoly.commands.arguments import (
    LARGEST_NUMBER,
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
from gm_bot.games.technopoly.rules.naming import quoted
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.text.names import short_list

T = TypeVar("T")

MOST_ITEMS = 8
_MOST_ORDINARY_WORDS = 4
_NUMBER = Number(low=0, high=LARGEST_NUMBER)
_MEANT_AS_NUMBER = re.compile(r"(?!\d+[a-z]+$)[-+.$]*\d")  # "3d" begins a name
_IN_QUOTES = re.compile(r'"(.+?)"(?![^\s,.!?;:])')
_AFTER_JOINER = re.compile(r"(?:[,.&]|\s(?:and|then))\s+$", re.IGNORECASE)
_KEYWORDS = frozenset(
    {",", "all", "and", "as", "card", "get", "give", "hidden", "into", "my", "note", "nothing", "off", "on", "once",
     "share", "surrender", "to", "using", "via", "with"}
)  # fmt: skip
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


def read_quoted(words: Words) -> str:
    """What stands between the next pair of double quotes, or "" if no quote is next."""
    found = _IN_QUOTES.match(_as_typed(words))
    if not found:
        return ""
    inside = Words(found[0])
    while inside.take():
        words.take()
    return found[1].strip()


def read_words(words: Words) -> str:
    """A phrase in quotes, or else everything up to the next comma or keyword."""
    if phrase := read_quoted(words):
        return phrase
    taken: list[str] = []
    while not _ends_a_name(words) or (words.peek() == "card" and taken and taken[-1].lower() not in ("a", "draw")):
        taken.append(words.take())
    return " ".join(taken)


def is_plain(name: str) -> bool:
    """Whether a name is read back whole, without quotes, wherever a command has it."""
    words = Words(name)
    if re.search(r'[{}";]', name) or words.peek() in _VERBS or _MEANT_AS_NUMBER.match(words.peek()):
        return False
    return _NUMBER.read(Words(name)) is None and read_words(words) == name


def read_name(words: Words, is_command: Callable[[Words], bool]) -> str:
    """A new name or measure. A few ordinary words are one name, whatever quotes and full stops lie among them."""
    start, whole = words.position, _as_typed(words)
    in_quotes, after_quotes = read_quoted(words), words.position
    words.position = start
    taken: list[str] = []
    reads_as_two = False
    while words and not (taken and _brings_in_measure(words)):
        place = words.position
        reads_as_two |= bool(_AFTER_JOINER.search(whole.removesuffix(_as_typed(words)))) and is_command(words)
        words.position = place
        taken.append(words.take())
    if _are_ordinary(taken) and words.position > after_quotes:
        return " ".join(taken)
    if in_quotes:
        words.position = after_quotes
        return in_quotes
    if whole.count('"') == 1 and whole.startswith('"'):
        raise BareRefusal("That name has no closing quote.")
    if reads_as_two:
        raise BareRefusal("That reads as two commands. If it is all one name, put it in double quotes.")
    return re.sub(r"(?: ,)+(?: please| pls| thanks)?$", "", " ".join(taken)).replace(" ,", ",")


def _brings_in_measure(words: Words) -> bool:
    """The capital in "Power Unit Mk2" makes that word part of the name."""
    return words.peek() == "unit" and bool(words.peek(1)) and not _as_typed(words).startswith("Unit")


def _are_ordinary(taken: list[str]) -> bool:
    lower = [word.lower() for word in taken]
    is_joined = any(word == "then" and following in _VERBS for word, following in pairwise(lower))
    return len(taken) <= _MOST_ORDINARY_WORDS and not is_joined and _KEYWORDS.isdisjoint(lower) and "&" not in lower


def accept_only(words: Words, *padding: str) -> bool:
    """Move past the remaining words if they are all padding."""
    start = words.position
    while words.accept(*padding):
        pass
    if words:
        words.position = start
    return not words


def read_kind(words: Words) -> str:
    if name := read_quoted(words):
        return name
    words.accept("my")
    if kind := read_words(words):
        return kind
    raise BareRefusal("Say which type of Object.")


def read_card(words: Words) -> Card:
    words.accept("my")
    words.accept("card")
    text = re.sub(r"(?i) card$", "", read_words(words))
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
    if name := read_quoted(words):
        return Batch(count=default, kind=name)
    count = read_quantity(words)
    if count and count != "all" and _ends_a_name(words) and words.peek() != "my" and not _is_quoted(words):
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
    start, is_quoted = words.position, _is_quoted(words)
    whole = read_words(words)
    end, words.position = words.position, start
    owner = read_seat(words)
    if is_quoted:
        kind, words.position = whole if owner is None else whole.partition(" ")[2], end
    else:
        if owner is not None:
            words.accept("own")
        kind = read_words(words)
    if owner is None and not kind:
        raise BareRefusal("Say what to aim at.")
    into = read_kind(words) if words.accept("into") else ""
    return Aim(owner=owner, kind=kind, whole=whole if owner is not None else "", into=into)


def read_aim(words: Words, depth: int = 0) -> Aim:
    """An ability's arguments, after any "on"."""
    if words.accept("to"):
        if depth == MOST_ITEMS:
            raise BareRefusal(f"An order has at most {MOST_ITEMS} Manipulators in a row.")
        return Aim(task=_read_task(words, depth + 1))
    if words.peek() in _SIGNS:
        return Aim(sign=1 if _SIGNS[words.take()] > 0 else -1)
    return read_target(words)


def read_activation(words: Words, kind: str, depth: int = 0) -> Task:
    ability = read_card(words) if words.accept("as") else None
    aim = read_aim(words, depth) if words.peek() == "to" or words.accept("on") else None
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


def _read_task(words: Words, depth: int) -> Task:
    if words.accept("invent", "discover"):
        return Task(verb="invent", opening=None if _ends_a_name(words) else read_card_play(words))
    if words.accept("attack"):
        return Task(verb="attack", aim=read_target(words))
    verb = words.take().lower()
    if verb not in ("build", "mine", "make", "activate", "use"):
        raise BareRefusal('After "to" comes invent, build, mine, activate or attack.')
    if (words.peek() == "all" or _MEANT_AS_NUMBER.match(words.peek())) and not _is_quoted(words):
        raise BareRefusal('The order after "to" takes no count: it uses every Manipulator that you run.')
    if verb in ("activate", "use"):
        return read_activation(words, read_kind(words), depth)
    return Task(verb="create", kind=read_kind(words))


def _ends_a_name(words: Words) -> bool:
    word = words.peek()
    return not word or word in _KEYWORDS or (word == "then" and words.peek(1) in _VERBS)


def _as_typed(words: Words) -> str:
    start, text = words.position, words.rest()
    words.position = start
    return text


def _is_quoted(words: Words) -> bool:
    return bool(_IN_QUOTES.match(_as_typed(words)))
