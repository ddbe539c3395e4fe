"""Reads everyday words for the host's own commands."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from gm_bot.api._text import fill_names
from gm_bot.language.english import CONDITIONS, EVERYDAY, NO, STATING, YES, words
from gm_bot.language.grammar import HOW_TO, Mood, is_question, opening
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import MOST_WORDS, Line, clauses, content, is_datum, is_seat, scan, scanned, slip_for

_OFF = words("off stop disable enough hide no not")
_ON = words("on start enable back")
_AROUND_A_COMMAND = words("show see me my the this game table now")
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


def read_for_host(text: str, commands: Sequence[Declared], names: Sequence[str] = ()) -> Reading | None:
    """A saying is all that the line says. A cue may stand among a few other words, and only offers what acts."""
    line = scan(text, names) if text.count(" ") < MOST_WORDS else ()
    if (how := HOW_TO.search(" ".join(line))) and (word := how[1].split()[0]) in (each.word for each in commands):
        return Reading(f"help {word}", True)
    reading = line and (_by_saying(line, commands) or _by_cue(line, commands) or _by_slip(text, commands))
    return replace(reading, command=fill_names(reading.command, names.__getitem__)) if reading else None


def _by_saying(line: Line, commands: Sequence[Declared]) -> Reading | None:
    """A command's own word is a saying too. A number or a player after one is kept, as in "watch game 1"."""
    plain = tuple(word for word in line if word not in ("?", ",", "please", "thanks"))
    mood, rest = opening(plain)
    named = tuple(word for word in rest if word not in _AROUND_A_COMMAND)
    datum = named[-1:] if named[1:] and (named[-1].isdecimal() or is_seat(named[-1])) else ()
    for form in filter(None, (plain, rest, named[: len(named) - len(datum)])):
        for command in (each for each in commands if form in (plain, rest) or not datum or each.usage != each.word):
            if form in map(scanned, command.sayings) or (form == (command.word,) and command.word not in YES | NO):
                is_asked = "?" in line or command.word == "abort" or (form != plain and mood is Mood.HEDGED)
                meant = " ".join([command.word, *(() if form in (plain, rest) else datum)])
                return Reading(meant, not (command.acts and is_asked))
    return None


def _by_cue(line: Line, commands: Sequence[Declared]) -> Reading | None:
    said = set(line)
    cued = [(scanned(cue), command) for command in commands for cue in command.cues if said >= set(scanned(cue))]
    if not cued:
        return None
    command = max(cued, key=lambda each: len(each[0]))[1]
    own = {word for cue, other in cued if other is command for word in cue}
    switch = ("off" if said & _OFF else "on" if said & _ON else "") if "on|off" in command.usage else ""
    players = [word for word in line if is_seat(word)] if re.search("NICK|OLD", command.usage) else []
    openings = [opening(clause) for clause in clauses(line)]
    spare = {word for _, rest in openings for word in content(rest)} - own - {*players[:1], "'s"}
    spare -= _OFF | _ON if switch else set()
    meant = " ".join(filter(None, [command.word, switch, *players[:1], "me" * command.usage.endswith("NEW")]))
    if not command.acts and not switch:
        is_meant = is_question(line) or (len(spare) <= _MOST_SPARE and len(spare - EVERYDAY) <= 1)
        return Reading(meant, True) if is_meant else None
    is_request = any(mood is Mood.HEDGED for mood, _ in openings)
    is_talk = spare & (STATING | CONDITIONS) or any(map(is_datum, spare)) or len(spare) > _MOST_SPARE
    if is_talk or (spare and own <= EVERYDAY) or (is_question(line) and not is_request):
        return None
    is_harmless = (bool(switch) and command.word in own) or "[confirm]" in command.usage  # that asks for itself
    return Reading(meant, is_harmless and not (spare or is_request))


def _by_slip(text: str, commands: Sequence[Declared]) -> Reading | None:
    head, _, rest = text.lower().lstrip("!/. ").partition(" ")
    usages = {command.word: command.usage for command in commands}
    meant = None if head in EVERYDAY or head in usages or len(head) < 4 else slip_for(head, sorted(usages))
    if meant is None or meant in _NEVER_GUESSED or (rest and " " not in usages[meant]) or " " in rest:
        return None
    return Reading(f"{meant} {rest}".strip(), False)
