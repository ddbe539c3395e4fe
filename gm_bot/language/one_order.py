"""Decides whether one clause is an order, and which."""

import re
from dataclasses import replace

from gm_bot.language.candidates import Candidate, candidates
from gm_bot.language.english import EVERYDAY
from gm_bot.language.evidence import is_plain, may_be_offered
from gm_bot.language.grammar import opening
from gm_bot.language.position import OWN, Position
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import Line, content, is_seat, sense, slip_for

_MOST_OTHERS = 2


class Clause:
    def __init__(self, position: Position, words: Line) -> None:
        self._position = position
        self._mood, self._words = mood, words = opening(words)
        is_told = not words or words[0] == "him" or (is_seat(words[0]) and content(words[1:]))  # of someone else
        found = () if is_told else candidates(position, words)
        self._found = sorted((each for each in found if may_be_offered(position, mood, words, each)), key=_merit)

    def exactly(self) -> Reading | None:
        """The legal order that accounts for every word."""
        return self._best([each for each in self._found if not each.spare])

    def refused(self) -> Reading | None:
        """An order that would be certain if it were legal. The rules then say why it is not."""
        for each in filter(self._is_plain, self._found):
            is_clear = all(map(self._position.knows, each.said)) and (each.verb or len(each.said) < 3)
            if is_clear and self._position.is_refused(each.command):
                return Reading(each.command, True, is_refused=True)
        return None

    def roughly(self) -> Reading | None:
        """An order with one slip of the fingers, a purpose, or a few words to spare. It is only offered."""
        plainer = (Clause(self._position, words).exactly() for words in (self._mended(), self._unexplained()) if words)
        reading = next((each for each in plainer if each and each.is_certain), None) or self._best(self._found)
        return reading and replace(reading, is_certain=False)

    def _unexplained(self) -> Line:
        """The clause without its purpose, as in "bid 3 to be safe"."""
        at = self._words.index("to", 2) if "to" in self._words[2:] else 0
        return () if any(map(self._position.offers, self._words[at:])) else self._words[:at]

    def _is_plain(self, found: Candidate) -> bool:
        return is_plain(self._position, self._mood, self._words, found)

    def _best(self, found: list[Candidate]) -> Reading | None:
        ways: dict[str, list[Candidate]] = {}
        for each in found:
            if len(ways) <= _MOST_OTHERS and self._position.is_legal(each.command):
                ways.setdefault(repr(self._position.parsed(each.command)), []).append(each)
        if not ways:
            return None
        best, *others = (each[0] for each in ways.values())
        rivals = [
            each.command
            for each in others
            if _merit(each) == _merit(best) or (_merit(each)[:3] == _merit(best)[:3] and each.word != best.word)
        ]
        is_certain = not rivals and any(map(self._is_plain, next(iter(ways.values()))))
        return Reading(best.command, is_certain, tuple(rivals))

    def _mended(self) -> Line:
        """The clause with its first unknown word put right, or with a space put into `bid7`."""
        position, words = self._position, self._words
        verbs = [verb[0] for verb in position.verbs if len(verb) == 1 and position.is_own_verb(verb[0])]
        for at, word in enumerate(words):
            if glued := re.fullmatch(rf"({'|'.join(map(re.escape, verbs))})([a-z]?\d+)", word):
                return (*words[:at], *glued.groups(), *words[at + 1 :])
            is_known = word in EVERYDAY or (word,) in position.verbs or position.knows(word)
            if not is_known and len(sense(word)) > (3 if at else 2):
                meant = slip_for(sense(word), [*verbs * (at == 0), *sorted(position.things)])
                return (*words[:at], meant, *words[at + 1 :]) if meant and meant != sense(word) else ()
        return ()


def _merit(found: Candidate) -> tuple[int, bool, int, bool, int]:
    """Where an offer is open, "I'll pass on that" answers it, although `pass` may be a command too."""
    is_an_answer = found.word == "reject"
    return found.spare, found.is_guess, OWN if is_an_answer else found.rank, not is_an_answer, found.unsaid
