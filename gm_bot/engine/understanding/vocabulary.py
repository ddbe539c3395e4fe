"""Everyday English as far as any game needs it: words that mean the same, and words that mean nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gm_bot.api import Number, Words, who
from gm_bot.api._text import marked_seat


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


ASSENT = _words(
    "accept yes y yeah yea yep yup aye ok okay k sure agree agreed deal fine alright confirm absolutely definitely "
    "certainly sounds_good why_not go_ahead go_on go_for_it do_it do_that take_it of_course "
    "want_it"
)
DISSENT = _words(
    "decline reject refuse no n nope nah nay no_thanks no_deal no_way not_interested never_mind forget_it leave_it"
)
FINISHED = _words(
    "done pass skip end finish finished ready stop next continue save stay wait hold stand enough nothing "
    "that's_all thats_all that's_it thats_it all_done all_set end_turn no_more nothing_else nothing_more move_on "
    "all_good i'm_good im_good that'll_do next_player"
)
HEDGES = _words("maybe perhaps might")
INTERJECTIONS = _words("wait stop hold")  # alone, they may be meant for the referee
# A game's command is also called by the other verbs of any group that holds its word.
VERB_GROUPS = (
    ASSENT,
    DISSENT,
    FINISHED,
    _words("buy purchase get take acquire grab order add"),
    _words("build make construct place put create produce lay erect"),
    _words("move go walk step run head advance travel march"),
    _words("trade offer swap exchange propose"),
    _words("pick choose select take go_with go_for"),
    _words("roll throw dice die spin go"),
    _words("play use add put apply"),
    _words("attack kill destroy hit shoot fire strike blast"),
    _words("cancel withdraw retract scrap abandon"),
    _words("bid offer wager bet pay"),
    _words("name call"),
)
NOISE = _words(
    "a an the and then i i'll i'd i'm im ill id will would like want wanna gonna going to please pls plz let's lets "
    "let me more now just my at for of on onto in into with from by it its it's that this those these thanks thank "
    "you thx ty is are am be do does did so well um uh hmm oh maybe think guess some there here we can could shall "
    "one's turn round time square squares space spaces tile steps over actually again too very really gm about as "
    "using worth but also plus instead them possible us any anything your rather "
    "try ooh lol haha cheers mate u ur gimme need have"
)
QUESTION_WORDS = _words(
    "what what's whats why how who who's whos whose where where's wheres when which can could should is are "
    "does did am may "
    "explain describe tell define how's hows if"
)
SHOWING = _words("show see view display list check look mean means got have has much many")
JOINTS = _words("and then but also plus")
VAGUE_AMOUNTS = _words("more some few several")
THE_RIVAL = _words("him her his enemy opponent rival computer bot cpu")
PLACES = {"first": 0, "1st": 0, "former": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "last": -1, "latter": -1}
CHOOSING = _words("pick choose select take go option choice")
DIRECTIONS = _words("north south east west")
NEGATIONS = _words("none")
NO_AMOUNT = _words("no none nothing zero 0")  # of the words that deny
_SAME = {
    word: meaning
    for meaning, words in {
        "none": "no not don't dont won't wont can't cant never nothing nobody noone zero 0 neither without",
        "all": "everything every everyone everybody max maximum rest remaining",
        "north": "up upward upwards n",
        "south": "down downward downwards s",
        "east": "right e",
        "west": "left w",
        "1": "another single",
        "2": "both",
        "min": "minimum lowest",
    }.items()
    for word in words.split()
}
# Two words that do not mean what they would apart.
_PAIRS = {
    "as many": "all", "as much": "all", "no one": "nobody", "a couple": "2", "right now": "now", "should like": "want",
    "be all": "done", "very well": "ok", "leave that": "skip", "leave this": "skip",
    **{f"{word} one": word for word in ("this", "that", "which", *PLACES)},
}  # fmt: skip
_DATUM = re.compile("[a-z]?[0-9]+|[\ue000-\ue1ff]")
_TOKEN = re.compile(r"[\ue000-\ue1ff]|[$£€]?\d[\d,.]*\d\w*|[^\W_]+(?:'[a-z]+)?")


@dataclass(frozen=True, slots=True)
class Token:
    typed: str
    word: str  # in lower case
    sense: str  # the same for words that mean the same: a number in digits, a seat's mark, a singular
    follows_comma: bool = False

    @property
    def is_datum(self) -> bool:
        """Whether it is a number, a square or a player."""
        return bool(_DATUM.fullmatch(self.sense))


def tokens_of(text: str, names: Sequence[str] = (), fold: Callable[[str], str] = str.lower) -> list[Token]:
    words, found, typed = Words(text, names, None, fold), [], ""
    while words:
        follows_comma, typed = typed == ",", words.take()
        if pair := _PAIRS.get(f"{typed.lower()} {words.peek()}"):
            typed = pair
            words.take()
        seat = words.seat_named(typed.removesuffix("'s"))
        if seat is not None:
            found.append(Token(who(seat), who(seat), who(seat), follows_comma))
        elif typed != ",":
            found.append(Token(typed, typed.lower(), sense_of(typed.lower()), follows_comma))
    return found


def lower_words(text: str) -> list[str]:
    """Much quicker than `tokens_of`, where their senses are not needed."""
    return [word.lower() for word in iter(Words(text).take, "") if word != ","]


def senses_in(text: str) -> list[str]:
    """For text that a game wrote."""
    return [sense_of(word) for word in _TOKEN.findall(text.lower())]


@lru_cache(maxsize=8192)  # one message is held against every word of every choice and topic
def sense_of(word: str) -> str:
    if (seat := marked_seat(word)) is not None:
        return who(seat)
    if word not in _SAME and (number := Number().read(Words(word))) is not None:
        word = str(number)
    if word in _SAME:
        return _SAME[word]
    word = word.removesuffix("'s")
    if len(word) > 4 and word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def is_question(text: str, tokens: Sequence[Token]) -> bool:
    is_marked = text.rstrip().endswith("?") and len(tokens) > 1 and tokens[0].word not in ("let's", "lets", "i'll")
    return is_marked or (bool(tokens) and tokens[0].word in QUESTION_WORDS)


def switch_in(tokens: Sequence[Token]) -> str:
    """Whether the words ask for something to be "on" or "off", or "" if they do not say."""
    words = {token.word for token in tokens} | {token.sense for token in tokens}
    if words & (_words("off stop disable enough hide") | NEGATIONS | DISSENT):
        return "off"
    return "on" if words & (_words("on start enable") | ASSENT) else ""


def with_distances_spelt_out(tokens: Sequence[Token]) -> list[str]:
    """The senses, with `up 2` or `2 squares up` as `north north`, so that a distance is taken for nothing else."""
    text = " ".join(
        "steps" if token.sense in ("square", "step", "space", "tile") else token.sense
        for token in tokens
        if token.word not in NOISE or token.sense in ("square", "step", "space", "tile")
    )
    way = "|".join(sorted(DIRECTIONS))
    text = re.sub(rf"\b([1-9]) steps ({way})\b", lambda found: f"{found[2]} " * int(found[1]), text)
    text = re.sub(rf"\b({way}) ([1-9])\b", lambda found: f"{found[1]} " * int(found[2]), text)
    return [word for word in text.split() if word != "steps"]


def is_one_slip_from(typed: str, word: str) -> bool:
    """One letter wrong, missing, added or swapped with its neighbour. Digits are never slips."""
    if typed == word or abs(len(typed) - len(word)) > 1 or max(len(typed), len(word)) < 3 or not typed.isalpha():
        return False
    same = next((at for at, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), min(len(typed), len(word)))
    left, right = typed[same:], word[same:]
    return left[1:] == right[1:] or left[1:] == right or left == right[1:] or left[1::-1] + left[2:] == right


def is_everyday(word: str) -> bool:
    """Such a word was typed on purpose, however near it is to a command."""
    return word in NOISE or word in QUESTION_WORDS or sense_of(word) in NEGATIONS or word == "one"


def slips_from(typed: str, words: Iterable[str]) -> list[str]:
    return [word for word in dict.fromkeys(words) if is_one_slip_from(typed, word)]
