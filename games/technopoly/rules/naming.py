"""What a type may be called, and which type some words mean."""

import re
import unicodedata
from difflib import get_close_matches

from gm_bot.api import Refusal
from gm_bot.games.technopoly.rules.refusal import BareRefusal
from gm_bot.games.technopoly.state import Board, Kind
from gm_bot.games.technopoly.text.names import short_list

_RESERVED = "all and as card get give hidden into my note nothing off on once share surrender to unit using via with"
RESERVED_WORDS = frozenset(_RESERVED.split())
LONGEST_NAME = 30
MOST_WORDS = 4
_DEFAULT_NAME = re.compile(r"(fuel|machine|waste)-\d+(e?s)?", re.IGNORECASE)
_PADDING = re.compile(r"^(?:(?:.+? )?of |(?:an?|the|some|more) )+| (?:please|pls|thanks)$")
_JOINERS = "\u200c\u200d"  # some scripts need them inside words


def quoted(text: str) -> str:
    return f'"{text[:LONGEST_NAME]}..."' if len(text) > LONGEST_NAME + 3 else f'"{text}"'


def require_well_formed(name: str, what: str) -> None:
    """Check a new name or measure."""
    words = name.casefold().split()
    if not 1 <= len(words) <= MOST_WORDS or len(name) > LONGEST_NAME:
        fault = f"has 1 to {MOST_WORDS} words and at most {LONGEST_NAME} characters"
    elif not name[0].isalpha() or not all(map(_may_be_in_a_name, name)):
        fault = "starts with a letter, and has only letters, digits, hyphens and apostrophes"
    elif reserved := [word for word in words if word in RESERVED_WORDS]:
        fault = f'cannot contain "{reserved[0]}", which commands use'
    elif _DEFAULT_NAME.fullmatch(name):
        fault = "of that form is kept for things that nobody names"
    else:
        return
    raise Refusal(f'A {what} {fault}. For example: "name Moon Rock" or "name Granite unit tonne".')


def kind_named(board: Board, name: str) -> Kind | None:
    """The kind with that name, give or take a plural."""
    wanted = name.casefold()
    return next((kind for kind in board.finished if _alike(kind.name.casefold(), wanted)), None)


def find_kind(board: Board, phrase: str) -> Kind:
    fitting = kinds_meant(board, phrase)
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        options = short_list((f"{kind.name} ({kind.tag})" for kind in fitting), last="or")
        raise BareRefusal(f"{quoted(phrase)} could be {options}.")
    names = {kind.name.casefold(): kind.name for kind in board.finished}
    near = get_close_matches(phrase.casefold()[:LONGEST_NAME], names, n=1)
    hint = f"Did you mean {names[near[0]]}?" if near else '"objects" lists what has been invented.'
    raise BareRefusal(f"Nothing is called {quoted(phrase)}. {hint}")


def kinds_meant(board: Board, phrase: str) -> list[Kind]:
    if tag := re.fullmatch(r"#([0-9]{1,6})", phrase):
        return [kind for kind in board.kinds[int(tag[1]) :][:1] if kind.name]
    whole = phrase.casefold()
    for wanted in filter(None, (whole, _PADDING.sub("", whole))):
        if kind := kind_named(board, wanted):
            return [kind]
        if fitting := [kind for kind in board.finished if kind.name.casefold().startswith(wanted)]:
            return fitting
    return []


def _alike(name: str, other: str) -> bool:
    shorter, longer = sorted((name, other), key=len)
    return longer in (shorter, f"{shorter}s", f"{shorter}es")


def _may_be_in_a_name(character: str) -> bool:
    return character.isalnum() or character in f" -'{_JOINERS}" or unicodedata.category(character) in ("Mn", "Mc")
