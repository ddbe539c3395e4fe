"""Finds what a question is about among a game's named things."""

import re
from collections.abc import Mapping, Sequence

from gm_bot.engine.understanding.vocabulary import NOISE, QUESTION_WORDS, Token, is_one_slip_from, senses_in

_SUPPOSING = re.compile(r"\b(?:if|happens|(?:have|need) to|do (?:i|you|they) (?:get|need|lose|pay))\b")


def look_up(tokens: Sequence[Token], entries: Mapping[str, str]) -> str | None:
    """The entry whose name the words hold best: whole before in part, and spelt right before nearly."""
    said = [token.sense for token in tokens if token.word not in NOISE | QUESTION_WORDS | {"much", "many"}]

    def closeness(word: str) -> float:
        if word in said:
            return 1
        is_near = (
            len(each) > 3
            and len(word) > 3
            and (word.startswith(each) or each.startswith(word) or (len(each) > 4 and is_one_slip_from(each, word)))
            for each in said
        )
        return 0.7 * any(is_near)

    def merit(name: str) -> tuple[float, float, int]:
        """Of two that are both named, the one whose entry speaks of the other is the subject."""
        scores = [closeness(word) for word in senses_in(name) if word not in NOISE] or [0]
        mentions = len(set(said).intersection([*senses_in(entries[name]), *senses_in(name)])) if any(scores) else 0
        return sum(scores), sum(scores) / len(scores), mentions

    best = max(entries, key=merit, default=None)
    if best is not None and merit(best)[0]:
        return entries[best]
    # A word that means nothing in an order, such as "turn", can still be the whole subject of a question.
    return entries.get(tokens[-1].word) if tokens and not said else None


def is_about_the_rules(tokens: Sequence[Token]) -> bool:
    """Whether it asks what would happen or what must be done, and not how things stand."""
    text = " ".join(token.word for token in tokens)
    return _SUPPOSING.search(text) is not None
