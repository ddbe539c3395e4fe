"""Reads words that name no move, and mean one only as an answer to what the game is asking."""

import re

from gm_bot.language.english import COURTESIES, EVERYDAY, LIGHT_VERBS, ORDINALS, YES, words
from gm_bot.language.grammar import Mood, answer_of, opening
from gm_bot.language.position import Position
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import Line, content, is_datum, scan, sense

_EXCLUDING = re.compile(r"(?:except|not) (.+?)(?: ,|$)")
_DECLINING = re.compile(
    r"(?:i )?(?:(?:do|will|am|would|rather|have) )*(?:not|no|nothing|skip|pass|stop|done|finished|hold off) "
    r"(?:going to |want to |want )?(.*)"
)
_ANY = words("any anything anyone anybody anywhere")
_CHOOSING = LIGHT_VERBS - {"place"} | {"option", "choice"}
_BESIDES = words("other else , but except not whatever all") | _ANY | _CHOOSING
_HALF_HEARTED = words("not never nevermind forget sorry good and but then")  # the last three go on from other talk
_BEFORE_A_NAME = words("the its it is be will ,")
_LONGEST_NAME = 4  # words, beyond which it may well be talk


def plain_answer(position: Position, line: Line) -> Reading | None:
    """A yes or a no, where the game asks whether to do one thing."""
    answer, pair = answer_of(line), _yes_and_no(position)
    if answer and pair:
        is_firm = (answer == "no" or answer_of(line, YES) == "yes") and _HALF_HEARTED.isdisjoint(line)
        return Reading(pair[answer == "no"], is_firm)
    may_pass = answer == "no" and "pass" in position.asked and position.is_legal("pass")
    return Reading("pass", False) if may_pass else None


def by_elimination(position: Position, line: Line) -> Reading | None:
    """A choice that is named by its place, or by what it is not. It is only offered."""
    commands = _by_place(position, line) or _by_exclusion(position, line) or declined(position, line)
    return Reading(commands[0], False, tuple(commands[1:3])) if commands else None


def naming(position: Position, text: str) -> Reading | None:
    """Words of the player's own making, where a choice has a blank for any text. They are kept as typed."""
    form = next((each for each in position.choices if each.takes_any_text and len(each.choice.blanks) == 1), None)
    if form is None or ";" in text:
        return None
    verbs = "|".join(re.escape(verb[0]) for verb, commands in position.verbs.items() if form.word in commands)
    shape = rf"(.*?)\b(?:{verbs})(?: (?:it|this one|this|that)| is| will be|:)? (.+?)(?:,? (?:please|thanks))?[.!?]?"
    found = re.fullmatch(shape, text.strip(), re.IGNORECASE)
    lead, name = (found[1], found[2]) if found else ("", text.strip(" .!"))
    (mood, unread), spoken, command = opening(scan(lead)), scan(name), form.choice.pattern.format(name)
    is_odd = EVERYDAY.isdisjoint(spoken) and not any(position.verbs_opening(spoken))

    is_new = is_odd and "?" not in text and not any(map(position.knows, spoken))
    is_a_name = name.istitle() or is_odd if found else name.istitle() and is_new
    if is_a_name and len(spoken) <= _LONGEST_NAME and _BEFORE_A_NAME.issuperset(unread) and position.is_legal(command):
        return Reading(command, found is not None and is_odd and mood is not Mood.HEDGED and "?" not in text)
    return None


def _yes_and_no(position: Position) -> tuple[str, str] | None:
    asked = [each for each in position.choices if each.word in position.asked]
    answers = sorted((each.word, each.choice.command) for each in asked if each.word in ("accept", "reject"))
    if [word for word, _ in answers] == ["accept", "reject"]:
        return answers[0][1], answers[1][1]
    doing = [each.word for each in asked if each.word == each.choice.command and each.word not in position.grave]
    is_put = len(doing) == 1 and position.choices[0].word in (*doing, "pass") and position.is_legal("pass")
    return (doing[0], "pass") if is_put else None


def _by_place(position: Position, line: Line) -> list[str]:
    listed = [each.choice.command for each in position.choices if {each.word} == position.asked]
    said = [word for word in content(opening(line)[1] or line) if word not in _CHOOSING]
    place = ORDINALS.get(said[0]) if len(said) == 1 and "me" not in line else None
    return [listed[place]] if place is not None and len(listed) > max(place, 1) else []


def _by_exclusion(position: Position, line: Line) -> list[str]:
    """A choice whose preview names the thing that is shunned would do the same under another name."""
    found = _EXCLUDING.search(" ".join(line))
    shunned = set(map(sense, content(found[1].split()))) if found else set()
    rest = {sense(word) for word in content(opening(line)[1]) if (word,) not in position.verbs} - shunned
    kinds = {each.word for each in position.choices if shunned and shunned <= set(each.arguments)}
    if len(kinds) != 1 or not _BESIDES.issuperset(rest) or kinds & position.grave:
        return []
    alike = [each for each in position.choices if each.word in kinds]
    return [each.choice.command for each in alike if not shunned <= {*each.arguments, *scan(each.choice.preview)}]


def declined(position: Position, line: Line) -> list[str]:
    """To say "I won't bid" is to bid nothing, and to say no to all that could be done is to pass."""
    found = _DECLINING.fullmatch(" ".join(word for word in line if word not in COURTESIES and word != ","))
    if found is None:
        return []
    said, pair = content(found[1].split()), _yes_and_no(position)
    advised = {each.word for each in position.choices if each.choice.priority > 0} - position.grave
    for _, commands, rest in position.verbs_opening((*map(sense, said[:1]), *said[1:])):
        things = [each for each in content(rest) if each not in _ANY]
        is_about_it = all(position.offers(each) and not is_datum(each) for each in things)
        for word in sorted(commands, key=commands.__getitem__) if is_about_it else ():
            if pair and word == position.word_of(pair[0]):
                return [pair[1]]
            is_all = advised <= {word} and not things and word not in position.grave
            meant = [f"{word} none", f"{word} 0", *("pass", "done") * is_all]
            if word in position.asked and (command := next(filter(position.is_legal, meant), None)):
                return [command]
    about = {each.word for each in position.choices if said and set(map(sense, said)) - _ANY <= each.known}
    if len(about) == 1 and not any(map(is_datum, said)):  # "skip the art"
        return list(filter(position.is_legal, (f"{word} {none}" for word in about for none in ("none", "0"))))[:1]
    return [pair[1]] if pair and "want" in line and not said else []
