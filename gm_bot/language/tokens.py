"""Cuts a line into plain words: in lower case, with numbers in digits and players as their marks."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from gm_bot.api import Number, Words, nearest, who
from gm_bot.api._text import marked_seat
from gm_bot.language.english import ASKING, BREAKS, CONTRACTIONS, GLUE, NOTHING, ORDINALS, SPELLINGS, words

Line = tuple[str, ...]

MOST_WORDS = 32  # in a line that is read as anything but a command
_NUMBER = Number(high=10**15)
_EMOTICON = re.compile(r"(?<!\w)[:;=][-']?[()dpo/|]+(?!\w)")
_PIECE = re.compile(r"[$£€]?\d{1,3}(?:,\d{3})+\b|(?:[^\s,;.!?:()\"*=]|(?<=\d)[.:](?=\d))+|[,;.!?:()]")
_CONTRACTED = re.compile(rf"(.+?)({'|'.join(CONTRACTIONS)}|'s)")
_PLURAL = re.compile(r"(?<=..)ies$|(?:(?<=x)|(?<=[cs]h))es$|(?<=..[^s])s$")
_SQUARE = re.compile(r"[a-z]\d{1,2}")
_PRONOUNS = ASKING | words("it that there he she here")
_POINTING = words("the this that which other wrong") | ORDINALS.keys()
_LONGEST_SPELLING = max(map(len, SPELLINGS))


def scan(text: str, names: Sequence[str] = (), fold: Callable[[str], str] = str.lower) -> Line:
    """Every stop but "?" becomes a comma."""
    seats = {fold(name): who(seat) for seat, name in enumerate(names)}
    pieces: list[str] = []
    for piece in _PIECE.findall(_EMOTICON.sub(" ", text.lower().lstrip("!/. ").replace(" - ", ", "))):
        name = piece.lstrip("@+%~")
        if seat := seats.get(fold(name)):
            pieces.append(seat)
        elif seat := seats.get(fold(name.removesuffix("s").removesuffix("'"))):  # phones make the apostrophe a chore
            pieces += [seat, "'s"]
        else:
            pieces += _expanded(piece.strip("'"))
    line = _with_numbers(_respelt(pieces), seats)
    while line and line[-1] == ",":
        line.pop()
    return tuple(line)


@lru_cache(maxsize=8192)  # each line is held against the same choices and verbs
def scanned(text: str) -> Line:
    """For text that a game wrote."""
    return scan(text)


@lru_cache(maxsize=8192)
def sense(word: str) -> str:
    """The same for a singular and its plural, and for all the words for none."""
    return "0" if word in NOTHING else _PLURAL.sub(lambda found: "y" * (found[0] == "ies"), word)


def slip_for(typed: str, known: list[str]) -> str | None:
    """The known word that one slip would turn into this one. An ending, as in "attacks", is no slip."""

    def is_close(word: str) -> bool:
        if word[:1] != typed[:1] or typed in (f"{word}s", f"{word}d", f"{word}r"):
            return False
        shared = sum(block.size for block in SequenceMatcher(None, typed, word).get_matching_blocks())
        return shared + 1 >= max(len(word), len(typed))

    return nearest(typed, filter(is_close, known))


def is_seat(word: str) -> bool:
    return marked_seat(word) is not None


def is_square(word: str) -> bool:
    return _SQUARE.fullmatch(word) is not None


def is_datum(word: str) -> bool:
    """Whether it is a number, a square or a player, which no reading may pass over."""
    return is_seat(word) or (any(map(str.isdigit, word)) and word not in ORDINALS)


def content(line: Sequence[str]) -> Line:
    return tuple(word for word in line if word not in GLUE)


def after(verb: Line, line: Line) -> Line | None:
    """What is left of a line once its verb is taken out, as from "turn it down". None if it lacks some of the verb."""
    rest, at = list(line[1:]), 0
    for word in verb[1:]:
        while at < len(rest) and rest[at] != word and rest[at] in GLUE:
            at += 1
        if at == len(rest) or sense(rest.pop(at)) != sense(word):
            return None
    return tuple(rest)


def clauses(line: Line) -> list[Line]:
    found: list[Line] = [()]
    for word in line:
        if word in BREAKS or word == "?":
            found.append(())
        else:
            found[-1] += (word,)
    return [clause for clause in found if clause]


def _expanded(piece: str) -> list[str]:
    if piece in ",;.!:()":
        return [","] if piece else []
    if (piece,) not in SPELLINGS and (found := _CONTRACTED.fullmatch(piece)):
        return [found[1], CONTRACTIONS.get(found[2], "is" if found[1] in _PRONOUNS else "'s")]
    return [piece] if piece.isascii() or any(map(str.isalnum, piece)) or is_seat(piece) else []


def _respelt(pieces: list[str]) -> list[str]:
    """Single words go first, so that an idiom is found however its words were spelt."""
    pieces = [word for piece in pieces for word in SPELLINGS.get((piece,), [piece])]
    found, at = [], 0
    while at < len(pieces):
        length = next((n for n in range(_LONGEST_SPELLING, 1, -1) if tuple(pieces[at : at + n]) in SPELLINGS), 0)
        found += SPELLINGS[tuple(pieces[at : at + length])] if length else [pieces[at]]
        at += length or 1
    return found


def _with_numbers(pieces: list[str], seats: dict[str, str]) -> list[str]:
    found: list[str] = []
    at = 0
    while at < len(pieces):
        word, ahead = pieces[at], Words(" ".join(pieces[at : at + 5]))
        number = _NUMBER.read(ahead) if word[-1].isalnum() or word[0].isdigit() else None
        if word == "one" and _POINTING.intersection(found[-2:]) and not content(pieces[at + 1 : at + 2]):
            found.append("that")  # "the art one" holds no amount
        elif number is None:
            found.append(re.sub(r"^(\d)s$|^([a-z])-(?=\d+$)", r"\1\2", word))  # "4s", "d-5"
        elif found and (seat := seats.get(f"{found[-1]}{number}")):  # "cpu 2"
            found[-1] = seat
        else:
            found.append(str(number))
        at += 1 if number is None else ahead.position
    return found
