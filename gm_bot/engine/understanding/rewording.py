"""Puts a player's words into the form in which commands and choices name things."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import dropwhile

from gm_bot.engine.understanding.vocabulary import ASSENT, DISSENT, NOISE, PLACES, Token, tokens_of

_SENTENCE_END = re.compile(r"(?<=\w)(?:[.?!]+| -+) ")
_DRAWN_OUT = re.compile(r"(?<=[a-z])([aoy])\1{2,}\b")  # "gooo"
_HYPHENED_SQUARE = re.compile(r"(?i)\b([a-z])-(?=\d)")
_MULTIPLES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000}
_AXES = frozenset({"column", "col", "file", "row", "rank"})
_COMPUTERS = frozenset({"computer", "bot", "cpu", "ai"})
_COURTESIES = frozenset({"please", "pls", "plz", "thanks", "thx", "cheers"})
_OPENS_A_CLAUSE = frozenset({"so", "but", "because", "cos", "since", "otherwise"})


def reworded(text: str, names: Sequence[str], fold: Callable[[str], str], known: Collection[str]) -> list[Token]:
    """The tokens, with each thing that was typed as two words made one: `five hundred`, `cpu 2`, `d five`."""
    text = _SENTENCE_END.sub(", ", text.lstrip("!/. ")).replace("=", " ")
    tokens = tokens_of(_HYPHENED_SQUARE.sub(r"\1", _DRAWN_OUT.sub(r"\1", text)), names, fold)
    found: list[Token] = []
    for token in tokens:
        word = _as_one_word(found[-1], token, names, known) if found and not token.follows_comma else None
        if word:
            (whole,) = tokens_of(word, names, fold)
            found[-1] = Token(whole.typed, whole.word, whole.sense, found[-1].follows_comma)
        elif not (token.word in _AXES and _names_axes(tokens)) and not _is_a_stand_in(token, found):
            found.append(token)
    return found


def clauses_of(tokens: Sequence[Token]) -> list[list[Token]]:
    """An opening "yes" or "no" is a clause of its own."""
    clauses: list[list[Token]] = [[]]
    for at, token in enumerate(tokens):
        is_after_answer = at == 1 and tokens[0].word in ASSENT | DISSENT
        if token.follows_comma or token.word in _OPENS_A_CLAUSE or is_after_answer:
            clauses.append([])
        if token.word not in _OPENS_A_CLAUSE:
            clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def without_wrapping(name: list[Token]) -> list[Token]:
    """What is left of "(call) it Goo, please" or "(its name) will be Goo"."""
    inner = list(dropwhile(lambda token: token.typed in NOISE, name)) or name
    return inner[:-1] if inner[1:] and inner[-1].word in _COURTESIES else inner


def _as_one_word(first: Token, second: Token, names: Sequence[str], known: Collection[str]) -> str | None:
    if second.word in _MULTIPLES and (first.sense.isdecimal() or first.word == "a"):
        return str(int(first.sense if first.sense.isdecimal() else 1) * _MULTIPLES[second.word])
    if first.word in PLACES and second.word in _COMPUTERS:
        return name if (name := f"cpu{PLACES[first.word] + 1}") in names else None
    if not second.sense.isdecimal():
        return None
    if first.word in _COMPUTERS:
        return name if (name := f"cpu{second.sense}") in names else None
    if first.word.isalpha() and second.word.isalpha() and first.sense.isdecimal():
        tens, units = int(first.sense), int(second.sense)
        return str(tens + units) if tens >= 20 and units < 10 else None
    is_a_letter = len(first.word) == 1 and first.word.isalpha()
    return square if is_a_letter and (square := first.word + second.sense) in known else None


def _names_axes(tokens: Sequence[Token]) -> bool:
    return sum(token.word in _AXES for token in tokens) == 2


def _is_a_stand_in(token: Token, before: Sequence[Token]) -> bool:
    """The last word of "the art one" is no amount."""
    return token.word == "one" and len(before) > 1 and before[-2].word == "the" and before[-1].word not in NOISE
