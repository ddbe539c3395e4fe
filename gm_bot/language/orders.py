"""Cuts a line into the orders that it holds. Each takes as many words as it can account for."""

from dataclasses import replace
from itertools import dropwhile

from gm_bot.language.answers import declined, plain_answer
from gm_bot.language.english import BREAKS, COURTESIES, GLUE, YES
from gm_bot.language.grammar import answer_of, opening
from gm_bot.language.one_order import Clause
from gm_bot.language.position import Position
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import Line, content, is_datum, is_seat, is_square

_MOST_CLAUSES = 5
_LONGEST_REMARK = 10


def orders_in(position: Position, line: Line) -> Reading | None:
    """A remark among them makes the whole uncertain."""
    found, remarks, is_qualified = list[Reading](), list[Line](), "but" in line
    if line[1:] and is_seat(line[0]) and content(line[1:]):
        return None  # it is said to that player, or of them
    while line := tuple(dropwhile(BREAKS.__contains__, line)):
        square = next((word for each in found[::-1] for word in each.command.split()[::-1] if is_square(word)), "")
        reading, clause, line = _first_order(position, line, square)
        is_repeated = reading and found and position.parsed(found[-1].command) == position.parsed(reading.command)
        if len(found) + len(remarks) == _MOST_CLAUSES or (is_repeated and any(map(is_datum, clause))):
            return None
        if reading and not is_repeated:
            found.append(reading)
        elif not (reading or answer_of(clause, YES) == "yes" or COURTESIES.issuperset(clause)):
            if line[:1] in (("and",), ("then",)) and not found:
                return None  # what follows may be part of the remark, as in "he will roll and buy"
            remarks.append(clause)
    if len(found) > 1 and found[0].command == "done":  # nothing can follow the end of a turn, so it was no such thing
        found, remarks = found[1:], [("done",), *remarks]
    if not found:  # "no, too dear"
        answer = plain_answer(position, remarks[0]) if _is_aside(remarks[1:]) and not is_qualified else None
        return answer and replace(answer, is_certain=False)
    is_whole = all(each.is_certain for each in found) and not remarks
    is_firm = any(each.is_certain or any(map(is_datum, each.command.split())) for each in found)
    if (found[0].is_refused and not is_whole) or (remarks and not (is_firm and _is_aside(remarks))):
        return None
    commands = "; ".join(each.command for each in found)
    detail = f'I made nothing of "{", ".join(map(" ".join, remarks))}".' * any(map(position.offers, sum(remarks, ())))
    return Reading(commands, is_whole, () if found[1:] else found[0].others, detail, found[0].is_refused)


def _first_order(position: Position, line: Line, square: str) -> tuple[Reading | None, Line, Line]:
    """Also its words, or those of the remark that stands in its place, and the rest of the line."""
    breaks = [at for at, word in enumerate(line) if word in BREAKS][:_MOST_CLAUSES]
    verbs = [at for at in range(1, len(line)) if line[at - 1] not in GLUE and position.is_own_verb(line[at])][:2]
    has_verb = line[0] == "no" or any(position.verbs_opening(opening(line)[1]))
    for cut in sorted({len(line), *breaks, *(at - (line[at - 1] == "no") for at in verbs)} - {0}, reverse=True):
        words = tuple(word for word in line[:cut] if word != ",")
        if square and not any(map(is_square, words)):  # "scan g3, then shoot it"
            words = tuple(square if word in ("it", "there") else word for word in words)
        reading = Clause(position, words).exactly()
        # Only a verb with its arguments can end with no stop, as in "bid none buy 1".
        if reading and (cut in (len(line), *breaks) or (has_verb and reading.is_certain and " " in reading.command)):
            return reading, words, line[cut:]
    words = line[: min(breaks, default=len(line))]
    clause = Clause(position, words)
    nothing = [Reading(each, False) for each in declined(position, words) if " " in each]  # "skip the art" is no bid
    reading = clause.refused() or next(iter(nothing), None) or clause.roughly()
    if reading is None and (words[0] in YES or (words[0] in ("no", "nah") and words[1:2] in (("just",), ("i",)))):
        inner = Clause(position, words[1:]).exactly()  # "yes buy it", "no just roll"
        reading = inner and replace(inner, is_certain=inner.is_certain and words[0] in YES)
    return reading, words, line[len(words) :]


def _is_aside(remarks: list[Line]) -> bool:
    """Whether an offer may pass over them. A square that is turned down, as in "not e4, d5", is accounted for."""
    said = [word for remark in remarks if not (remark[0] == "not" and len(remark) == 2) for word in remark]
    return bool(remarks) and len(said) <= _LONGEST_REMARK and not any(map(is_datum, said))
