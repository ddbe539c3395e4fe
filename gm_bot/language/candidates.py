"""Lists the commands that one clause could be, and how much of it each leaves unexplained."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gm_bot.api import Blank, LegalMove, Move
from gm_bot.language.english import ALSO, DIRECTIONS, GLUE, LIGHT_VERBS, NOTHING, PADDING, STATING
from gm_bot.language.position import OWN, UNNAMED, Position, after, sense, takes_any_text
from gm_bot.language.tokens import Line, content, is_datum, is_seat, scanned

_ONE = ("a", "an", "another")
_WAY = "|".join(sorted(DIRECTIONS))


@dataclass(frozen=True, slots=True)
class Candidate:
    command: str
    verb: str  # as the game declares it, or "" if none opened the clause
    rank: int
    said: Line  # the words besides the verb that speak for it
    spare: int = 0  # how many words it passes over
    is_guess: bool = False  # something in it was filled in for the player
    is_spelt: bool = True  # the parser made it of their words, and it was not picked from among the choices


def candidates(position: Position, clause: Line) -> list[Candidate]:
    """The clause opens with its verb, if it has one."""
    if clause[0] == "step" and not any(map(is_datum, clause)):
        clause += ("1",)
    found = list(_by_verb(position, clause))
    light = [left for verb in map(scanned, LIGHT_VERBS) if verb[:1] == clause[:1] and (left := after(verb, clause))]
    rest = min(light, key=len) if light else clause
    if light and "to" in rest[1:]:  # "send 2 robots to mine coal" is "mine coal with 2 robots"
        at = rest.index("to", 1)
        found += _by_verb(position, (*rest[at + 1 :], "with", *rest[:at]))
    if light and rest[0] in ("a", "an", "the", "my"):  # "make a bid of 9" is "bid 9"
        found += (each for each in _by_verb(position, rest[1:]) if each.rank == OWN and each.said)
    if light or clause[0] in NOTHING or not any(position.verbs_opening(clause)):
        has_argument = any(is_datum(word) or word == "all" for word in rest) and all(map(position.knows, content(rest)))
        for word in dict.fromkeys([*(word for _, word, _ in position.described), *sorted(position.asked)]):
            found += _chosen(position, "", word, UNNAMED, rest)
            if has_argument and word in position.asked and not position.is_grave(word):
                found += _spelt(position, "", word, UNNAMED, rest)
    return found


def _by_verb(position: Position, clause: Line) -> Iterator[Candidate]:
    for verb, commands, rest in position.verbs_opening(clause):
        for word, rank in commands.items():
            yield from _spelt(position, " ".join(verb), word, rank, rest)
            yield from _chosen(position, " ".join(verb), word, rank, rest)


def _spelt(position: Position, verb: str, word: str, rank: int, rest: Line) -> Iterator[Candidate]:
    """The words put to the parser: as they stand, and then with less and less of what only joins them."""
    if any(own == word and takes_any_text(choice) for choice, own, _ in position.described):
        return
    rest = tuple((position.only_rival or each) if each == "him" else each for each in rest if each != "'s")
    plain = content(rest)
    known = tuple(each for each in plain if position.knows(each) or each in STATING or each in ALSO)
    is_one = len(plain) == 1 and not is_datum(plain[0])  # "another robot"
    unpadded = tuple("1" if each in _ONE else each for each in rest if each not in PADDING or (is_one and each in _ONE))
    for attempt in dict.fromkeys([_as_steps(plain), rest, unpadded, plain, known] if plain else [()]):
        command = " ".join([word, *(attempt or ())])
        if attempt is not None and isinstance(position.parsed(command), Move):
            spare = len(plain) - len(known) if attempt == known else 0
            yield Candidate(command, verb, rank, known if spare else plain, spare)
            if position.is_legal(command):
                return


def _as_steps(plain: Line) -> Line | None:
    """`up 2` or `2 up` as `north north`, so that a distance is taken for nothing else."""
    text = " ".join(ALSO.get(word, word) for word in plain)
    shape = rf"(?P<far>\b[1-9]) (?P<way>{_WAY})" if text[:1].isdigit() else rf"(?P<way>{_WAY}) (?P<far>[1-9]\b)"
    steps = re.sub(shape, lambda found: f"{found['way']} " * int(found["far"]), text).split()
    return tuple(steps) if steps and DIRECTIONS.issuperset(steps) else None


def _chosen(position: Position, verb: str, word: str, rank: int, rest: Line) -> Iterator[Candidate]:
    for choice, own, known in position.described:
        if own == word and (found := _fit(position, choice, known, verb, rank, rest)):
            yield found


def _fit(
    position: Position, choice: LegalMove, known: frozenset[str], verb: str, rank: int, rest: Line
) -> Candidate | None:
    """None if the words hold a number, a name or a square that the choice has not, or has the other way round."""
    if len(choice.blanks) > 2 or takes_any_text(choice):
        return None
    word = position.word_of(choice.command)
    arguments = [sense(each) for each in scanned((choice.pattern or choice.command).replace("{}", " "))[1:]]
    said, filled, spare, is_guess = list[str](), dict[int, str](), 0, False
    has_number, has_amount = any(map(str.isdecimal, rest)), bool(choice.blanks) or any(map(str.isdecimal, arguments))
    for at, typed in enumerate(rest):
        is_one = typed in _ONE and not has_number and ("1" in arguments or any(b.low in (0, 1) for b in choice.blanks))
        meant = "1" if is_one else (position.only_rival or typed) if typed == "him" else typed
        senses = [each for each in (sense(meant), ALSO.get(meant)) if each in known]
        place = next((n for n, blank in enumerate(choice.blanks) if n not in filled and _value(meant, blank)), None)
        if place is not None:
            filled[place] = _value(meant, choice.blanks[place])
            said.append(meant)
        elif meant in GLUE or meant == "'s" or (meant in ("from", "off") and any(map(_is_player, rest[at + 1 :]))):
            continue
        elif word in position.verbs.get((meant,), ()) and sense(meant) not in arguments:
            is_guess |= not verb and "0" not in said and at > 0  # a verb that does not open a clause may be a noun
            said.append(meant)
        elif senses and ((sense(meant),) not in position.verbs or sense(meant) in (meant, *arguments)):
            said.append(senses[0])
        elif typed == "1" and not has_amount and sense("".join(content(rest[at + 1 :])[:1])) in known:
            continue  # "one more developer", where each hire is one
        elif is_datum(typed) or typed in STATING or sense(typed) in position.things:
            return None
        else:
            spare += 1
    left = iter(arguments)
    if not all(each in left for each in said if each in arguments and is_datum(each) and not is_seat(each)):
        return None
    unsaid = [each for each in content(arguments) if each not in said]
    is_picked_out = any(each not in arguments and (each,) not in position.verbs for each in said) and not filled
    is_guess |= len(filled) < len(choice.blanks) or any(each.isdecimal() or each == "all" for each in unsaid)
    is_guess |= bool(unsaid) and not (is_picked_out and any(map(is_datum, said)))
    command = _filled_in(choice, filled)
    return Candidate(command, verb, rank, tuple(said), spare, is_guess, False) if command and (verb or said) else None


def _is_player(word: str) -> bool:
    return word == "him" or is_seat(word)


def _value(word: str, blank: Blank) -> str:
    if blank.low is None:
        return next((value for value in blank.words if (sense(word),) == tuple(map(sense, scanned(value)))), "")
    number = {"all": str(blank.high), "min": str(blank.low)}.get(word, sense(word) if blank.low == 0 else word)
    return number if number.isdecimal() else ""


def _filled_in(choice: LegalMove, filled: dict[int, str]) -> str:
    """A blank that the words leave open keeps the value that it has in the choice's own command."""
    if not filled:
        return choice.command
    shape = re.fullmatch("(.*?)".join(map(re.escape, choice.pattern.split("{}"))), choice.command)
    values = [filled.get(at) or (shape[at + 1] if shape else "") for at in range(len(choice.blanks))]
    return choice.pattern.format(*values) if all(values) else ""
