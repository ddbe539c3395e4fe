"""Tells an order from a wish, a question or a remark, by how it opens."""

import re
from enum import IntEnum

from gm_bot.language.english import (
    ASKING,
    AUXILIARIES,
    CONDITIONS,
    COURTESIES,
    EVERYDAY,
    LIGHT_VERBS,
    NO,
    OKAY,
    YES,
    words,
)
from gm_bot.language.tokens import Line, clauses, is_datum, scan


class Mood(IntEnum):
    """What the opening words say of the rest. Of several, the last in this list holds."""

    BARE = 0  # "buy 2"
    FIRST_PERSON = 1  # "I buy 2", which with some verbs only tells how things are
    WILLED = 2  # "I'll buy 2"
    HEDGED = 3  # "maybe buy 2", which is only ever offered


_OPENINGS = [
    (mood, re.compile(f"(?:{pattern}) "))
    for mood, pattern in (
        (Mood.WILLED, "please|let (?:us|me)(?: have)?|(?:i|we) (?:will|shall)(?: have(?! to))?|give me"),
        (Mood.WILLED, "(?:(?:i am|we are) (?:just )?)?going to|(?:it is )?time to|i (?:just )?(?:want|wish|choose) to"),
        (Mood.WILLED, "(?:i )?would (?:like|love)(?: to)?|i want(?= (?:a|an|another|the|\\S*\\d\\S*) )|want to"),
        (Mood.HEDGED, "say|maybe|(?:i )?(?:might|may)(?! i)|i would(?: rather)?"),
        (
            Mood.HEDGED,
            "(?:i )?(?:have|need) to|i (?:want|must|prefer|fancy)|(?:i )?need|"
            "(?:i had )?better|time for|i am (?:ready|happy) to|let it be",
        ),
        (Mood.HEDGED, "(?:can|could|may) (?:i|we)(?: have)?|(?:can|could|would|will) you|(?:how|what) about"),
        (Mood.FIRST_PERSON, r"i am(?= (?:\w+ing|done|finished|all done|all set|ready) )|i(?! just)"),
        (Mood.BARE, "|".join(sorted(COURTESIES | {"so", "and", "then", "finally", "first(?! that)"}))),
    )
]
_APPROVED = re.compile(
    r"(.+) (?:maybe|it is|works(?: for me)?|(?:should|will|would) do|(?:is|looks|seems|sounds|(?:would|will) be) "
    r"(?:good|fine|nice|best|better|great|ok|enough|the that|my (?:pick|choice))(?: to me| for me)?) "
)
HOW_TO = re.compile(r"\bhow (?:(?:do|can|would) (?:i|you|we)|to) (.+)")
_SUBJECTS = words("i we you it that this there him they anyone anybody someone my the your")
_UNSURE = CONDITIONS | words("not never maybe")
_NO_VERBS = words("i i'll i'd my me the to like would will want let's lets just")
_DIGIT = re.compile(r"\d")
_QUOTED = re.compile(r'(?<= )"[^"]*"')
_WORD = re.compile(r"[\w']+|[?,]")


def opening(clause: Line) -> tuple[Mood, Line]:
    """The clause's mood, and what is left after the words that set it."""
    mood, text = Mood.BARE, " ".join(clause) + " "
    while found := next(((each, hit) for each, pattern in _OPENINGS if (hit := pattern.match(text))), None):
        mood, text = max(mood, found[0]), text[found[1].end() :]
    rest = text.split()
    if rest[:1] == ["my"] and rest[2:3] == ["is"]:  # "my bid is 5"
        return Mood.HEDGED, (rest[1], *rest[3:])
    if (approved := _APPROVED.fullmatch(text)) and (any(map(is_datum, rest)) or rest[-1] == "maybe"):
        return Mood.HEDGED, tuple(approved[1].split())
    return max(mood, Mood.WILLED if "please" in rest else Mood.BARE), tuple(rest)


def is_question(line: Line) -> bool:
    if "?" in line:
        return True
    for clause in clauses(line):
        first, second, *_ = (*(word for word in clause if word not in COURTESIES), "", "")
        is_inverted = first in AUXILIARIES and (second in _SUBJECTS or first in ("is", "are", "does", "did", "has"))
        if first in ASKING or (is_inverted and first not in ("do", "have")) or (first, second) == ("do", "i"):
            return clause != ("why", "not")
    return False


def answer_of(line: Line, agreeing: frozenset[str] = YES | OKAY) -> str | None:
    """The word "yes" or "no", if the line says that and nothing else, however many times."""
    answers = {_answer(clause, agreeing) for clause in clauses(line)} - {""}
    if answers == {"ok", "no"} or answers == {"ok", "yes"}:
        answers.remove("ok")
    answer = answers.pop() if len(answers) == 1 and "?" not in line else None
    return "yes" if answer == "ok" else answer


def answer_in(text: str) -> str | None:
    """The word "yes" or "no", if that is all that the text says. A game's command, such as `accept`, is neither."""
    return None if _DIGIT.search(text) else answer_of(scan(text))  # most commands fail that quick test


def is_order(text: str) -> bool:
    """Whether a line that parses as it stands is a command and nothing more, unlike `draw?` or `my bid 7`.

    It is asked of every line, so it is quick. What it turns down may still be an order in the player's own words.
    """
    said = _WORD.findall(_QUOTED.sub("", text.lower().lstrip("!/. ")))
    # "take the 5" and "buy a lot of art" parse, but may mean something else.
    is_vague = ("the" in said and said[0] in LIGHT_VERBS) or ("of" in said and "a" in said[1:2])
    tail = said[len(said) - said[::-1].index(",") :] if "," in said else []
    is_taken_back = EVERYDAY.issuperset(tail) and not _UNSURE.isdisjoint(tail)  # "build 2 robots, just kidding"
    return "?" not in said and _NO_VERBS.isdisjoint(said[:1]) and not (is_vague or is_taken_back)


def is_conditional(text: str) -> bool:
    """For a command that takes any words, and so would parse in spite of an "if" or a "not"."""
    return not _UNSURE.isdisjoint(scan(text))


def _answer(clause: Line, agreeing: frozenset[str]) -> str | None:
    """It is "" for a mere courtesy, and None for a clause that says something else."""
    plain = tuple(word for word in clause if word not in COURTESIES and word != "sorry")
    mood, rest = opening(plain)
    told = plain[2:] if plain[:2] in (("i", "am"), ("that", "is")) and plain[2:3] in (("not",), ("too",)) else plain
    for said in map(" ".join, (plain, told, rest) if mood is not Mood.HEDGED or rest == ("not",) else (plain, told)):
        if said in NO or said == "not":
            return "no"
        if said in agreeing:
            return "yes"
    if mood >= Mood.WILLED and rest in (("it",), ("that",), ("this",)) and "about" not in plain:  # "I'll have it"
        return "ok" if "ok" in agreeing else None
    if not plain:
        return "" if agreeing.isdisjoint(clause) else "ok"
    if len(plain) > 1 and (first := _answer(plain[:1], agreeing)) and first == _answer(plain[1:], agreeing):
        return first  # "yes do it"
    return None
