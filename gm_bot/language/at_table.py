"""Reads a whole line that was sent to a table, before any of it is done."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gm_bot.api import LegalMove
from gm_bot.engine.match import Match
from gm_bot.engine.parser import Parser
from gm_bot.language import answers, one_order
from gm_bot.language.bargains import bargain
from gm_bot.language.corrections import correction
from gm_bot.language.english import BREAKS, CONDITIONS, COURTESIES, GLUE, YES, words
from gm_bot.language.grammar import Mood, answer_of, is_question, opening
from gm_bot.language.position import OWN, Position
from gm_bot.language.questions import question
from gm_bot.language.reading import Earlier, Reading
from gm_bot.language.tokens import MOST_WORDS, Line, clauses, content, is_datum, is_seat, is_square

_MOST_CUTS = 8
_LONGEST_REMARK = 10
_CALLED = re.compile(r"(?i)(.+?),?(?: and| then)* (?:called|named|(?:call|name) it) ([^;,?]+?)[.!]?")
_HESITATING = words("wait stop hold")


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
    if earlier and not earlier.was_made and (mended := correction(position, line, earlier)):
        return mended
    if reading := bargain(position, line, earlier, is_sure=True) or _naming(position, text):
        return reading
    if not CONDITIONS.isdisjoint(line):
        return None
    if earlier and earlier.was_made and (mended := correction(position, line, earlier)):
        return mended
    if is_question(line):
        reading = _asked_for(position, line)
    elif _HESITATING.issuperset(content(opening(line)[1]) or ["?"]):
        return None
    else:
        reading = answers.plain_answer(position, line) or _orders(position, line)
        reading = reading or answers.by_elimination(position, line)
    if reading and not position.sides(reading.command):
        return reading
    # Only the reader of bargains knows which way round an amount goes.
    return bargain(position, line, earlier, is_sure=False) or (None if any(map(str.isdecimal, line)) else reading)


def _naming(position: Position, text: str) -> Reading | None:
    """A name may follow the order that makes the thing, as in "invent a fuel called Peat"."""
    if reading := answers.naming(position, text):
        return reading
    found = _CALLED.fullmatch(text.strip()) if position.parsed("name it") else None
    first = found and position.scan(found[1]) and _orders(position, position.scan(found[1]))
    return Reading(f"{first.command}; name {found[2]}", False) if found and first and not first.is_refused else None


def _asked_for(position: Position, line: Line) -> Reading | None:
    """A question is never carried out, but "can I buy 2?" and "road on e4?" may be offered."""
    if "?" in line[:-1]:
        return None
    is_request = opening(clauses(line)[0])[0] is Mood.HEDGED if clauses(line) else False
    is_spelt_out = len(content(line)) > 2 and any(map(is_datum, line))
    reading = _orders(position, tuple(word for word in line if word != "?")) if is_request or is_spelt_out else None
    is_grave = reading is not None and position.is_grave(position.word_of(reading.command)) and not is_request
    return replace(reading, is_certain=False) if reading and not (reading.is_refused or is_grave) else None


def _orders(position: Position, line: Line) -> Reading | None:
    """Each order takes as many words as it can account for. Whatever is left over makes the whole uncertain."""
    found: list[Reading] = []
    if is_seat(line[0]) and content(line[1:]):
        return None  # it is said to that player, or of them
    remarks: list[Line] = []
    while line := _trimmed(line):
        if len(found) + len(remarks) == _MOST_CUTS:
            return None
        square = next((word for each in found[::-1] for word in each.command.split()[::-1] if is_square(word)), "")
        reading, clause, line = _first_order(position, line, square, is_first=not found)
        if reading is None and (answer_of(clause, YES) == "yes" or COURTESIES.issuperset(clause)):
            continue
        if reading is None and line[:1] in (("and",), ("then",)) and not found:
            return None  # what follows may be part of the remark, as in "he will roll and buy"
        if reading is None:
            remarks.append(clause)
        elif all(position.parsed(each.command) != position.parsed(reading.command) for each in found[-1:]):
            found.append(reading)
        elif any(map(is_datum, clause)):
            return None  # it was either said twice or is wanted twice
    if not found:
        return answers.plain_answer(position, remarks[0], is_certain=False) if _is_aside(remarks[1:]) else None
    is_whole = all(each.is_certain for each in found) and not remarks
    is_firm = any(each.is_certain or any(map(is_datum, each.command.split())) for each in found)
    if (found[0].is_refused and not is_whole) or (remarks and not (is_firm and _is_aside(remarks))):
        return None
    commands = "; ".join(each.command for each in found)
    return Reading(commands, is_whole, () if found[1:] else found[0].others, is_refused=found[0].is_refused)


def _first_order(position: Position, line: Line, square: str, is_first: bool) -> tuple[Reading | None, Line, Line]:
    """Also its words, or those of the remark that stands in its place, and the rest of the line."""
    breaks = [at for at, word in enumerate(line) if word in BREAKS]
    verbs = [at - (line[at - 1] == "no") for at in range(1, len(line)) if _may_open(position, line, at)]
    for cut in sorted({len(line), *breaks[:_MOST_CUTS], *verbs[:2]} - {0}, reverse=True):
        clause, rest = line[:cut], _trimmed(line[cut:])
        if square and not any(map(is_square, clause)):  # "scan g3, then shoot it"
            clause = tuple(square if word in ("it", "there") else word for word in clause)
        is_last = not rest or COURTESIES.issuperset(rest)
        reading = one_order.exactly(position, tuple(word for word in clause if word != ","))
        is_cut_at_verb = cut not in (len(line), *breaks)
        if reading is None or (is_cut_at_verb and not _is_whole_order(position, clause, reading)):
            continue
        if not is_last and reading.command == "done" and _is_another_order(position, rest, reading):
            reading = None  # nothing can follow the end of a turn, so this was no such thing
        return reading, clause, line[cut:]
    clause = line[: breaks[0]] if breaks else line
    reading = one_order.refused(position, clause) or one_order.roughly(position, clause)
    if reading is None and clause[0] in (*YES, "no", "nope", "nah") and clause[1:] and is_first:  # "no just roll"
        reading = one_order.exactly(position, clause[1:])
        is_ordered = reading and reading.is_certain and (clause[0] in YES or clause[1] in ("just", "i", "let"))
        reading = replace(reading, is_certain=clause[0] in YES) if reading and is_ordered else None
    return reading, clause, line[len(clause) :]


def _is_whole_order(position: Position, clause: Line, reading: Reading) -> bool:
    """Only a verb with its arguments can end with no stop, as in "bid none buy 1"."""
    has_verb = any(position.verbs_opening(opening(clause)[1])) or clause[0] == "no"
    return has_verb and reading.is_certain and " " in reading.command


def _may_open(position: Position, line: Line, at: int) -> bool:
    return line[at - 1] not in GLUE and any(
        OWN in commands.values() for _, commands, _ in position.verbs_opening(line[at:])
    )


def _is_another_order(position: Position, rest: Line, first: Reading) -> bool:
    reading = one_order.exactly(position, clauses(rest)[0]) if clauses(rest) else None
    return reading is not None and reading.command != first.command


def _trimmed(line: Line) -> Line:
    while line and line[0] in BREAKS:
        line = line[1:]
    return line


def _is_aside(remarks: list[Line]) -> bool:
    """Whether an offer may pass over them. A square that is turned down, as in "not e4, d5", is accounted for."""
    said = [word for remark in remarks if not (remark[0] == "not" and len(remark) == 2) for word in remark]
    return bool(remarks) and len(said) <= _LONGEST_REMARK and not any(map(is_datum, said))


def _as_shown(position: Position, reading: Reading) -> Reading:
    """In the choices' own spelling, with what it would do. A bargain is always shown before it is sent."""
    commands = re.split("; ", reading.command)
    choices = [position.choice_for(command) for command in commands]
    sides = " ".join(filter(None, map(position.sides, commands)))
    return replace(
        reading,
        command="; ".join(choice.command if choice else each for choice, each in zip(choices, commands, strict=True)),
        is_certain=reading.is_certain and not sides,
        detail=sides or " ".join(choice.preview for choice in choices[:1] if choice),
    )
