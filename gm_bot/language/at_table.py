"""Reads a whole line that was sent to a table, before any of it is done."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gm_bot.api import LegalMove
from gm_bot.engine.match import Match
from gm_bot.engine.parser import Parser
from gm_bot.language import answers
from gm_bot.language.bargains import bargain
from gm_bot.language.corrections import correction
from gm_bot.language.english import CONDITIONS, GLUE, words
from gm_bot.language.grammar import Mood, is_question, opening
from gm_bot.language.orders import orders_in
from gm_bot.language.position import Position
from gm_bot.language.questions import question
from gm_bot.language.reading import Earlier, Reading
from gm_bot.language.tokens import MOST_WORDS, Line, clauses, content, is_datum

_CALLED = re.compile(r"(?i)(.+?),?(?: and| then)* (?:called|named|(?:call|name) it) ([^;,?]+?)[.!]?")
_HESITATING = words("wait stop hold")
_REPLYING = words("yeah yep yup sure nah nope")


def read_at_table(
    text: str, match: Match, parser: Parser, choices: Sequence[LegalMove], earlier: Earlier | None = None
) -> Reading | None:
    """`choices` are all that the parser's seat may do now."""
    position = Position(match, parser, choices)
    line = position.scan(text) if text.count(" ") < MOST_WORDS else ()
    if not 0 < len(line) <= MOST_WORDS:
        return None
    move = _move(position, text, line, earlier) if parser.seat is not None and not match.result else None
    if move is None or move.is_refused:
        return move or question(position, line)
    return _as_shown(position, move)


def _move(position: Position, text: str, line: Line, earlier: Earlier | None) -> Reading | None:
    if earlier and earlier.fate != "made" and (mended := correction(position, line, earlier)):
        return mended
    if reading := bargain(position, line, earlier, is_sure=True) or _naming(position, text):
        return reading
    if not CONDITIONS.isdisjoint(line):
        return None
    if earlier and earlier.fate == "made" and (mended := correction(position, line, earlier)):
        return mended
    if is_question(line):
        reading = _asked_for(position, line)
    elif _HESITATING.issuperset(content(opening(line)[1]) or ["?"]) and {"turn", "round"}.isdisjoint(line):
        return None
    else:
        reading = answers.plain_answer(position, line) or orders_in(position, line)
        reading = reading or answers.by_elimination(position, line) or _as_a_reply(position, line)
    if reading and not position.sides(reading.command):
        return reading
    # Only the reader of bargains knows which way round an amount goes.
    return bargain(position, line, earlier, is_sure=False) or (None if any(map(str.isdecimal, line)) else reading)


def _as_a_reply(position: Position, line: Line) -> Reading | None:
    """An answer may name the one whose offer it answers, or run on with no comma. It is then only offered."""
    offered_by = position.only_rival if any(each.word == "accept" for each in position.choices) else ""
    ends = [at for at, word in enumerate(line) if word == offered_by and at and line[at - 1] not in GLUE]
    plainer = (*line[: ends[0]], ",", *line[ends[0] + 1 :]) if ends else line
    if plainer[0] in _REPLYING and plainer[1:2] != (",",):
        plainer = (plainer[0], ",", *plainer[1:])
    if plainer == line or any(map(is_datum, plainer)):
        return None
    reading = answers.plain_answer(position, plainer) or orders_in(position, plainer)
    if reading is None or reading.is_refused:
        return None
    is_an_answer = position.word_of(reading.command) in {*position.asked, "accept", "reject"}
    return replace(reading, is_certain=False) if is_an_answer else None


def _naming(position: Position, text: str) -> Reading | None:
    """A name may follow the order that makes the thing, as in "invent a fuel called Peat"."""
    if reading := answers.naming(position, text):
        return reading
    found = _CALLED.fullmatch(text.strip()) if position.parsed("name it") else None
    first = found and position.scan(found[1]) and orders_in(position, position.scan(found[1]))
    return Reading(f"{first.command}; name {found[2]}", False) if found and first and not first.is_refused else None


def _asked_for(position: Position, line: Line) -> Reading | None:
    """A question is never carried out, but "can I buy 2?" and "road on e4?" may be offered."""
    if "?" in line[:-1]:
        return None
    is_request = opening(clauses(line)[0])[0] is Mood.HEDGED if clauses(line) else False
    is_spelt_out = len(content(line)) > 2 and any(map(is_datum, line))
    reading = orders_in(position, tuple(word for word in line if word != "?")) if is_request or is_spelt_out else None
    is_grave = reading is not None and position.word_of(reading.command) in position.grave and not is_request
    return replace(reading, is_certain=False) if reading and not (reading.is_refused or is_grave) else None


def _as_shown(position: Position, reading: Reading) -> Reading:
    """In the choices' own spelling, with what it would do. A bargain is always shown before it is sent."""
    commands, previews = [], []
    for command in reading.command.split("; "):
        own = (each.choice for each in position.choices if each.word == position.word_of(command))
        choice = next((each for each in own if position.parsed(each.command) == position.parsed(command)), None)
        commands.append(choice.command if choice else _shortest(position, command))
        previews.append(choice.preview if choice else "")
    sides = " ".join(filter(None, map(position.sides, commands)))
    is_certain = reading.is_certain and not sides and position.trials_left > 0  # an untried reading may be a rival
    detail = f"{sides or previews[0]} {reading.detail}".strip()
    return replace(reading, command="; ".join(commands), is_certain=is_certain, detail=detail)


def _shortest(position: Position, command: str) -> str:
    """Without the words that the parser passes over, and with the rest in the order that the move declares."""
    kept, move = command.split(), position.parsed(command)
    for at in range(len(kept) - 1, 0, -1) if move and not position.sides(command) else ():
        if not is_datum(kept[at]) and position.parsed(" ".join(kept[:at] + kept[at + 1 :])) == move:
            del kept[at]
    declared = move.written(**dict(move)) if move else ""
    is_the_same = sorted(declared.split()) == sorted(kept) and position.parsed(declared) == move
    return declared if is_the_same else " ".join(kept)
