"""Mends one part of the last command, as "no, 33" does."""

import re

from gm_bot.language.english import CONDITIONS, COURTESIES
from gm_bot.language.position import Position
from gm_bot.language.reading import Earlier, Reading
from gm_bot.language.tokens import Line, content, is_datum, is_seat, is_square, sense

_CORRECTING = re.compile(
    r"\b(?:no|nope|nah|sorry|oops|wait|i meant?|i said|(?:make|change) (?:it|that)|rather|instead|not \S+)(?= |$)"
)
_REPEATING = re.compile(r"(?:do )?(?:it |that |the )?(?:same (?:again|as before|thing)|same|again|once more|repeat)")


def correction(position: Position, line: Line, earlier: Earlier) -> Reading | None:
    if not CONDITIONS.isdisjoint(line):
        return None
    text = " ".join(word for word in line if word not in COURTESIES)
    if earlier.fate == "made" and _REPEATING.fullmatch(text):
        return Reading(earlier.command, False) if position.is_legal(earlier.command) else None
    rest, markers = _CORRECTING.subn("", text)
    said = [word for word in content(rest.split()) if word != ","]
    before = earlier.command.split()
    senses = [sense(word) for part in before for word in position.scan(part)]
    new = [word for word in said if sense(word) not in senses or (is_datum(word) and len(said) > 1)]
    if len(new) != 1 or not position.knows(new[0]) or ";" in earlier.command:
        return None
    if not markers and (earlier.fate == "made" or len(said) > 1 or not is_datum(new[0])):
        return None
    places = [at for at in range(1, len(before)) if _kind(position.scan(before[at])) == _kind((new[0],))]
    if len(places) > 1 and len(said) > 1:  # the words beside it say which, as in "no, 4 robots"
        beside = set(map(sense, said))
        places = [at for at in places if beside.intersection(map(sense, before[at - 1 : at] + before[at + 1 : at + 2]))]
    commands = [" ".join([*before[:at], new[0], *before[at + 1 :]]) for at in places]
    if earlier.fate == "made":
        return _after_the_event(position, [command for command in commands if position.parsed(command)])
    legal = [command for command in commands if position.is_legal(command)]
    if len(commands) == 1 and markers and position.is_refused(commands[0]):
        return Reading(commands[0], True, is_refused=True)
    is_certain = len(legal) == 1 and markers > 0 and "?" not in line and earlier.fate == "offered"
    return Reading(legal[0], is_certain, tuple(legal[1:])) if legal else None


def _after_the_event(position: Position, commands: list[str]) -> Reading | None:
    """An offer replaces the last. Any other move would be made as well, unless that is undone."""
    if len(commands) != 1:
        return None
    if position.sides(commands[0]):
        return Reading(commands[0], False)
    return Reading(f"undo; {commands[0]}", False)


def _kind(line: Line) -> tuple[bool, bool, bool]:
    word = line[0] if line else ""
    return word.isdecimal() or word in ("all", "min"), is_square(word), is_seat(word)
