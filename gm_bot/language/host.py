"""Reads everyday words for the host's own commands."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from gm_bot.language.english import CONDITIONS, EVERYDAY, NO, STATING, YES, words
from gm_bot.language.grammar import Mood, is_question, opening
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import MOST_WORDS, Line, clauses, content, is_datum, scan, scanned, slip_for

_OFF = words("off stop disable enough hide no not")
_ON = words("on start enable back")
_MOST_SPARE = 2
_NEVER_GUESSED = words("resign leave quit abort admin yes no")


class Declared(Protocol):
    """A command of the host's. If it `acts`, it changes something."""

    @property
    def word(self) -> str: ...
    @property
    def usage(self) -> str: ...
    @property
    def sayings(self) -> Sequence[str]: ...
    @property
    def cues(self) -> Sequence[str]: ...
    @property
    def acts(self) -> bool: ...


def read_for_host(text: str, commands: Iterable[Declared]) -> Reading | None:
    """A saying is all that the line says. A cue is a set of words, which may stand among a few others."""
    line, commands = scan(text) if text.count(" ") < MOST_WORDS else (), list(commands)
    if not line:
        return None
    return _by_saying(line, commands) or _by_cue(line, commands) or _by_slip(text, commands)


def _by_saying(line: Line, commands: list[Declared]) -> Reading | None:
    """A command's own word is a saying too. A number after one is kept, as in "watch game 1"."""
    plain = tuple(word for word in line if word not in ("?", ",", "please", "thanks"))
    mood, rest = opening(plain)
    named = tuple(word for word in content(rest) if word not in ("show", "see", "game", "table"))
    number = named[-1:] if named[1:] and named[-1].isdecimal() else ()
    for form in filter(None, (plain, rest, named[: len(named) - len(number)])):
        for command in commands:
            if form in map(scanned, command.sayings) or (form == (command.word,) and command.word not in YES | NO):
                is_doubtful = command.acts and ("?" in line or (form != plain and mood is Mood.HEDGED))
                return Reading(" ".join([command.word, *(() if form in (plain, rest) else number)]), not is_doubtful)
    return None


def _by_cue(line: Line, commands: list[Declared]) -> Reading | None:
    said = set(line)
    cued = [(scanned(cue), command) for command in commands for cue in command.cues if said >= set(scanned(cue))]
    if not cued:
        return None
    command = max(cued, key=lambda each: len(each[0]))[1]
    own = {word for cue, other in cued if other is command for word in cue}
    switch = ("off" if said & _OFF else "on" if said & _ON else "") if "on|off" in command.usage else ""
    openings = [opening(clause) for clause in clauses(line)]
    spare = {word for _, rest in openings for word in content(rest)} - own - (_OFF | _ON if switch else set())
    meant = f"{command.word} {switch}".strip()
    if not command.acts and not switch:
        is_meant = is_question(line) or (len(spare) <= _MOST_SPARE and len(spare - EVERYDAY) <= 1)
        return Reading(meant, True) if is_meant else None
    is_request = any(mood is Mood.HEDGED for mood, _ in openings)
    is_talk = spare & (STATING | CONDITIONS) or any(map(is_datum, spare)) or len(spare) > _MOST_SPARE
    if is_talk or (is_question(line) and not is_request):
        return None
    return Reading(meant, not (spare or is_request or command.word in _NEVER_GUESSED))


def _by_slip(text: str, commands: list[Declared]) -> Reading | None:
    head, _, rest = text.lower().lstrip("!/. ").partition(" ")
    usages = {command.word: command.usage for command in commands}
    meant = None if head in EVERYDAY or head in usages or len(head) < 4 else slip_for(head, sorted(usages))
    if meant is None or meant in _NEVER_GUESSED or (rest and " " not in usages[meant]) or rest.count(" ") > 2:
        return None
    return Reading(f"{meant} {rest}".strip(), False)
