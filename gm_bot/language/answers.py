"""Reads words that name no move, and mean one only as an answer to what the game is asking."""

import re

from gm_bot.api import LegalMove
from gm_bot.language.english import COURTESIES, EVERYDAY, LIGHT_VERBS, ORDINALS, YES, words
from gm_bot.language.grammar import Mood, answer_of, opening
from gm_bot.language.position import Position, sense, takes_any_text
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import Line, content, is_datum, scan, stem

_EXCLUDING = re.compile(r"(?:except|not) (.+?)(?: ,|$)")
_BESIDES = words("other any anywhere anything else , but except not whatever all") | LIGHT_VERBS
_DECLINING = re.compile(
    r"(?:i )?(?:(?:do|will|am|would|rather) )*(?:not|no|skip|hold off) (?:going to |want to |want )?(.*)"
)
_ANY = words("any anything anyone anybody")
_LONGEST_NAME = 4  # words, beyond which it may well be talk


def plain_answer(position: Position, line: Line, is_certain: bool = True) -> Reading | None:
    """A yes or a no, where the game asks whether to do one thing."""
    answer, pair = answer_of(line), _yes_and_no(position)
    if answer is None or pair is None:
        return (
            Reading("pass", False)
            if answer == "no" and "pass" in position.asked and position.is_legal("pass")
            else None
        )
    is_firm = answer == "no" or answer_of(line, YES) == "yes"
    return Reading(pair[answer == "no"], is_certain and is_firm and not {"not", "never", "forget"}.intersection(line))


def by_elimination(position: Position, line: Line) -> Reading | None:
    """A choice that is named by its place, or by what it is not. It is only offered."""
    kind = [choice for choice, word, _ in position.described if {word} == position.asked]
    commands = _by_place(kind, line) or _by_exclusion(position, line) or _by_declining(position, line)
    return Reading(commands[0], False, tuple(commands[1:3])) if commands else None


def naming(position: Position, text: str) -> Reading | None:
    """Words of the player's own making, where a choice has a blank for any text. They are kept as typed."""
    for choice, word, _ in position.described:
        if len(choice.blanks) != 1 or not takes_any_text(choice):
            continue
        verbs = "|".join(verb[0] for verb, commands in position.verbs.items() if word in commands)
        shape = rf"(.*?)\b(?:{verbs})(?: (?:it|this one|this|that)| is| will be|:)? (.+?)(?:,? (?:please|thanks))?[.!]?"
        found = re.fullmatch(shape, text.strip(), re.IGNORECASE)
        lead, name = (found[1], found[2]) if found else ("", text.strip(" .!"))
        mood, unread = opening(scan(lead))
        spoken = scan(name)
        is_odd = EVERYDAY.isdisjoint(spoken) and not any(position.verbs_opening(spoken))
        if "?" in text or len(spoken) > _LONGEST_NAME or not words("the its it is be will ,").issuperset(unread):
            return None
        if not (name.istitle() or (found and is_odd)) or (
            not found and (not is_odd or any(map(position.knows, spoken)))
        ):
            return None
        if position.is_legal(command := choice.pattern.format(name)) and ";" not in name:
            return Reading(command, found is not None and is_odd and mood is not Mood.HEDGED)
    return None


def _yes_and_no(position: Position) -> tuple[str, str] | None:
    asked = [(word, choice) for choice, word, _ in position.described if word in position.asked]
    answers = [choice.command for word, choice in asked if word in ("accept", "reject")]
    if [position.word_of(command) for command in answers] in (["accept", "reject"], ["reject", "accept"]):
        return min(answers, key=position.word_of), max(answers, key=position.word_of)
    doing = [choice.command for word, choice in asked if word == choice.command and not position.is_grave(word)]
    is_offered = position.described and position.described[0][0].command in (*doing, "pass")
    return (doing[0], "pass") if is_offered and len(doing) == 1 and position.is_legal("pass") else None


def _by_place(kind: list[LegalMove], line: Line) -> list[str]:
    said = [word for word in content(opening(line)[1] or line) if word not in LIGHT_VERBS | {"option", "choice"}]
    place = ORDINALS.get(said[0]) if len(said) == 1 else None
    return [kind[place].command] if place is not None and len(kind) > max(place, 1) else []


def _by_exclusion(position: Position, line: Line) -> list[str]:
    found = _EXCLUDING.search(" ".join(line))
    shunned = set(map(sense, content(found[1].split()))) if found else set()
    rest = {sense(word) for word in content(opening(line)[1]) if (word,) not in position.verbs} - shunned
    kinds = {word for choice, word, _ in position.described if shunned and shunned <= set(scan(choice.command)[1:])}
    if len(kinds) != 1 or not _BESIDES.issuperset(rest) or any(map(position.is_grave, kinds)):
        return []
    return [choice.command for choice, word, known in position.described if word in kinds and not shunned <= known]


def _by_declining(position: Position, line: Line) -> list[str]:
    """To say "I won't bid" is to bid nothing, and to say no to all that could be done is to pass."""
    found = _DECLINING.fullmatch(" ".join(word for word in line if word not in COURTESIES and word != ","))
    if found is None:
        return []
    said, pair = content(found[1].split()), _yes_and_no(position)
    rest = (*map(stem, said[:1]), *said[1:])
    doing = {word for _, word, _ in position.described if word in position.asked and word not in ("done", "pass")}
    for _, commands, after in position.verbs_opening(rest):
        if not all(each in _ANY or (stem(each) in position.things and not is_datum(each)) for each in content(after)):
            continue
        for word in sorted(commands, key=commands.__getitem__):
            if pair and word == position.word_of(pair[0]):
                return [pair[1]]
            meant = [f"{word} none", f"{word} 0", *(("pass", "done") if doing - {"later"} == {word} else ())]
            if word in doing and (command := next(filter(position.is_legal, meant), None)):
                return [command]
    return [pair[1]] if pair and "want" in line and not content(rest) else []
