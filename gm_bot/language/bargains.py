"""Reads who would give what in an offer. The game then spells the command."""

import re

from gm_bot.api import Bargain
from gm_bot.api._text import marked_seat
from gm_bot.language.english import ASKING, BREAKS, CONDITIONS, COURTESIES, GLUE, NEGATIONS, words
from gm_bot.language.grammar import answer_of
from gm_bot.language.position import Position
from gm_bot.language.reading import Earlier, Reading
from gm_bot.language.tokens import Line, is_datum, is_seat

GIVES, GETS, UNSIDED = "gives", "gets", ""
_OTHER_SIDE = {GIVES: GETS, GETS: GIVES}
_SWAPPING = words("trade swap exchange")
_GIVING = words("give offer pay sell hand send propose bid throw") | _SWAPPING
_GETTING = words("get take want keep need buy ask receive have like request accept")
_COUNTERING = words("counter counteroffer counter-offer make how what raise split")
_PASSED_OVER = COURTESIES | GLUE | words(
    "will would can could shall let am going do about from off return deal close-the-deal maybe no nope nah sorry "
    "where willing happy prepared 's ? each other yes"
)  # fmt: skip
_MODALS = words("will would can could may shall to let")


def bargain(position: Position, line: Line, earlier: Earlier | None, is_sure: bool) -> Reading | None:
    """With `is_sure`, only words that could not be some other order: they name two sides, or the other party."""
    if not CONDITIONS.isdisjoint(word for word in line if word != "if"):
        return None
    line = line[line.index(",") + 1 :] if "," in line and answer_of(line[: line.index(",")]) == "no" else line
    line = _without_the_whole(line)
    terms = _Terms(position)
    if NEGATIONS.intersection(line) - {"no"}:
        return None
    if not terms.read(_without_remarks(position, line)) or len(terms.partners) > 1:
        return None
    gives, gets, unsided = (tuple(terms.items[side]) for side in (GIVES, GETS, UNSIDED))
    is_two_sided = bool(gives and gets)
    if ((terms.is_narrated or "if" in line) and not is_two_sided) or not (gives or gets or unsided):
        return None
    if is_sure and not (is_two_sided or terms.is_counter or (terms.is_addressed and not unsided)):
        return None
    if not is_sure and not any(map(str.isdecimal, line)):
        return None
    before = [word for word in position.scan(earlier.command) if is_seat(word)] if earlier else []
    partner = next(iter([*terms.partners, position.only_rival or next(iter(before), "")]))
    command = position.match.rules.spell_bargain(position.view, Bargain(marked_seat(partner), gives, gets, unsided))
    if command and position.is_legal(command):
        return Reading(command, False)
    is_clear = is_sure and all(position.knows(word) for item in gives + gets + unsided for word in item.split())
    return Reading(command, True, is_refused=True) if command and is_clear and position.is_refused(command) else None


def _without_the_whole(line: Line) -> Line:
    """Leaves out what a share is a share of, as in "2 of the 3"."""
    return tuple(re.sub(r"(?<=\d) (?:out )?of (?:the )?\d+\b", "", " ".join(line)).split())


def _without_remarks(position: Position, line: Line) -> Line:
    """Leaves out a clause that names nothing, as in "too low, make it 20000"."""
    parts = [part.split() for part in " ".join(line).split(",")]
    kept = [part for part in parts if any(position.knows(word) and word not in _PASSED_OVER for word in part)]
    return tuple(" , ".join(map(" ".join, kept)).split())


class _Terms:
    """Sorts the things named into two sides, by who is said to give or to get them."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.items: dict[str, list[str]] = {GIVES: [], GETS: [], UNSIDED: []}
        self.partners: set[str] = set()
        self.is_addressed = self.is_counter = self.is_narrated = False
        self._side, self._verb, self._is_mine = UNSIDED, "", True
        self._item: list[str] = []

    def read(self, line: Line) -> bool:
        """False if the words contradict themselves, or only tell what somebody has."""
        self._is_mine = not (line[:1] in (("want",), ("take",), ("need",)) and line[-1] == "?")  # "do you" is left out
        for at, word in enumerate(line):
            before, following = line[at - 1] if at else "", (*line[at + 1 :], "")
            if word in ("i", "we", "me", "us", "you", "him") or is_seat(word):
                self._person(word, before, following)
            elif word in ("my", "your", "their", "'s"):
                if not self._belongs_to(GIVES if word == "my" else GETS):
                    return False
            elif _is_no_offer(word, line[max(0, at - 2) : at], following[0]):
                return False
            elif word in ("want", "like", "need") and following[0] == "to":
                continue
            elif (verb := _verb_in(word)) and not self._is_a_thing(word):
                self._begin(verb, is_narrated=verb != word and word.endswith("s"))
            elif word == "for" and not _is_a_receiver(following):
                self._turn_round()
            elif word in BREAKS or word == "if":
                self._close()
            elif word in ("a", "an", "another") and not self._item and not _verb_in(following[0]):
                self._item = [] if is_datum(following[0]) or following[0] == "deal" else ["1"]
            elif word not in _PASSED_OVER:
                self._item.append(word)
        self._close()
        return True

    def _is_a_thing(self, word: str) -> bool:
        return bool(self._item) and self._item[-1].isdecimal() and word.endswith("s") and self._position.knows(word)

    def _person(self, word: str, before: str, following: Line) -> None:
        is_me = word in ("i", "we", "me", "us")
        self.partners |= {word} if is_seat(word) else set()
        self.is_addressed |= not is_me
        verb = next(each for each in following if each not in _MODALS | {"just"})
        if self._item and (before == "to" or (before == "for" and _is_a_receiver((word, *following)))):
            self._side = GETS if is_me else GIVES
            self._close()
        elif before in _GIVING and word in ("me", "us"):
            self._side = GETS
        elif word in ("i", "we") or (_verb_in(verb) and before not in ("with", "to", "trade", "offer")):
            self._close()
            self._is_mine = is_me
            self.is_narrated |= word not in ("i", "we", "you") and before != "let" and following[0] != "can"

    def _begin(self, verb: str, is_narrated: bool) -> None:
        self._close()
        self._verb, self.is_narrated = verb, self.is_narrated or is_narrated
        self.is_counter |= verb in _COUNTERING
        if verb not in _COUNTERING and not (self.is_counter and verb == "offer" and not self.partners):
            self._side = GIVES if (verb in _GIVING) == self._is_mine else GETS

    def _turn_round(self) -> None:
        """What follows "for" goes the other way, except in "ask for"."""
        if self._side == UNSIDED and (self._item or self.items[UNSIDED]):
            self._side = GIVES
            self.items[GIVES], self.items[UNSIDED] = self.items[GIVES] + self.items[UNSIDED], []
        if self._item or self._verb != "ask" or self.items[self._side]:
            self._close()
            self._side = _OTHER_SIDE.get(self._side, UNSIDED)

    def _belongs_to(self, side: str) -> bool:
        """A swap may name either side first. With any other verb, the owner must agree with it."""
        is_open = self._side == UNSIDED or (self._verb in _SWAPPING and not any(self.items.values()))
        self._side = side if is_open else self._side
        return self._side == side

    def _close(self) -> None:
        if self._item:
            self.items[self._side].append(" ".join(self._item))
        self._item = []


def _is_no_offer(word: str, before: Line, following: str) -> bool:
    """These words belong to an offer only as in "you can have", "how about" and "make it"."""
    if word == "make":
        return following not in ("it", "that", "a", "an", "you") and not is_seat(following)
    return (word == "have" and _MODALS.isdisjoint(before)) or (word in ASKING - {"where"} and following != "about")


def _is_a_receiver(following: Line) -> bool:
    """As in "2 for you", but not in "2 for her gold"."""
    is_person = following[0] in ("me", "you", "him") or is_seat(following[0])
    return is_person and (following[1] in (*BREAKS, "", "?") or following[0] in ("me", "you"))


def _verb_in(word: str) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("ing"), word.removesuffix("ing") + "e")
    return next((form for form in forms if form in _GIVING | _GETTING | _COUNTERING), "")
