"""Holds a player's words against the moves that they could make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gm_bot.api import Blank, LegalMove
from gm_bot.api._text import marked_seat
from gm_bot.engine.understanding.vocabulary import NEGATIONS, NO_AMOUNT, NOISE, Token, senses_in

_SHORTEST_PREFIX = 3
_MOST_NEAREST = 3


@dataclass(frozen=True, slots=True)
class Fit:
    choice: LegalMove
    command: str
    matched: int  # of the words typed
    unmatched: int
    unsaid: int  # words of the command, after its first, that were not typed
    is_guess: bool  # an amount or a blank was filled in for the player, or in an order that may not be theirs


def words_of(choice: LegalMove) -> set[str]:
    """A label's numbers are costs and the like, so they name nothing."""
    label = {sense for sense in senses_in(choice.label) if not sense.isdecimal() and sense not in NEGATIONS}
    return {*senses_in(choice.pattern or choice.command), *senses_in(choice.clues), *label}


def fit(choice: LegalMove, tokens: Sequence[Token]) -> Fit | None:
    known, filled = words_of(choice), dict[int, str]()
    said: set[str] = set()
    matched = unmatched = 0
    is_one_assumed = False
    has_amount = bool(choice.blanks) or any(
        word.isdecimal() or word in ("all", "none") for word in senses_in(choice.command)
    )
    for token in tokens:
        is_known = token.sense in known and not token.sense.isdecimal()
        place = None if is_known else _blank_for(token, choice.blanks, filled)
        if place is not None:
            filled[place] = _value(token, choice.blanks[place]) or ""
        elif word := _known_as(token, known):
            said.add(word)
            matched -= token.word in NOISE
        elif token.word in NOISE:
            continue
        elif token.sense == "1" and token.word.isalpha() and not has_amount:
            is_one_assumed = True
            continue
        elif token.sense in NEGATIONS or token.is_datum:
            return None  # to pass over either would change the meaning
        else:
            unmatched += 1
            continue
        matched += 1
    unsaid = set(senses_in(choice.pattern or choice.command)[1:]) - said - NOISE
    is_amount_unsaid = any(word.isdecimal() or word in NEGATIONS for word in unsaid)
    is_guess = len(filled) < len(choice.blanks) or len(choice.blanks) > 2 or is_amount_unsaid or is_one_assumed
    command = _filled_in(choice, filled)
    return None if command is None else Fit(choice, command, matched, unmatched, len(unsaid), is_guess)


def nearest_choices(choices: Sequence[LegalMove], named: Sequence[LegalMove], tokens: Sequence[Token]) -> list[str]:
    """The commands that share most with the words. `named` are the choices whose verb is among them."""
    said = [token for token in tokens if token.word not in NOISE]
    amounts = {token.sense for token in said if token.sense.isdecimal()}
    scores: dict[str, float] = {}
    for choice in choices:
        known = words_of(choice)
        shared = [token for token in said if _known_as(token, known)]
        # A player's name or a number turns up in any talk, so neither is a reason by itself.
        is_hinted = any(marked_seat(each.word) is None and not each.sense.isdecimal() for each in shared)
        is_priced = not amounts.isdisjoint(each for each in senses_in(choice.preview) if len(each) > 1)
        if is_hinted or is_priced or choice in named:
            blanks = [
                token for token in said if token not in shared and _blank_for(token, choice.blanks, {}) is not None
            ]
            if found := fit(choice, [*shared, *blanks[-len(choice.blanks) :]]):
                score = found.matched + (choice in named) + is_priced - found.unsaid / 10
                scores.setdefault(found.command, score)
    return [command for command, score in scores.items() if score >= max(scores.values())][:_MOST_NEAREST]


def _known_as(token: Token, known: set[str]) -> str | None:
    if token.sense in known:
        return token.sense
    if len(token.word) >= _SHORTEST_PREFIX and token.word.isalpha() and token.word not in NOISE:
        return next((word for word in sorted(known) if word.startswith(token.word)), None)
    return None


def _blank_for(token: Token, blanks: Sequence[Blank], filled: dict[int, str]) -> int | None:
    return next((at for at, blank in enumerate(blanks) if at not in filled and _value(token, blank) is not None), None)


def _value(token: Token, blank: Blank) -> str | None:
    if blank.low is not None:
        ends = {"none": 0 if blank.low == 0 and token.word in NO_AMOUNT else None, "all": blank.high, "min": blank.low}
        number = int(token.sense) if token.sense.isdecimal() else ends.get(token.sense)
        return None if number is None else str(number)
    return next((word for word in blank.words if token.sense in senses_in(word) and token.word not in NOISE), None)


def _filled_in(choice: LegalMove, filled: dict[int, str]) -> str | None:
    if not filled:
        return choice.command
    shape = re.fullmatch("(.*?)".join(map(re.escape, choice.pattern.split("{}"))), choice.command)
    if shape is None and len(filled) < len(choice.blanks):
        return None
    return choice.pattern.format(
        *(filled.get(at) or (shape[at + 1] if shape else "") for at in range(len(choice.blanks)))
    )
