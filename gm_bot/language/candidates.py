"""Lists the commands that one clause could be, and how much of it each leaves unexplained."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gm_bot.api import Blank, Move
from gm_bot.language.english import ALSO, DIRECTIONS, GLUE, LIGHT_VERBS, PADDING, STATING
from gm_bot.language.grammar import is_order
from gm_bot.language.position import OWN, RELATED, UNNAMED, Described, Position
from gm_bot.language.tokens import Line, after, content, is_datum, is_seat, scanned, sense

_ONE = ("a", "an", "another")
_WAY = "|".join(sorted(DIRECTIONS))


class Candidate(NamedTuple):
    command: str
    word: str  # the command's own
    verb: str  # as the game declares it, or "" if none opened the clause
    rank: int
    said: Line  # the words besides the verb that speak for it
    spare: int = 0  # how many words it passes over
    is_guess: bool = False  # something in it was filled in for the player
    unsaid: int = -1  # how many things a choice names that the player did not; the parser's own reading comes first


def candidates(position: Position, clause: Line) -> Iterator[Candidate]:
    """The clause opens with its verb, if it has one."""
    clause = tuple((position.only_rival or word) if word == "him" else word for word in clause if word != "'s")
    clause += ("1",) * (clause[0] == "step" and not any(map(is_datum, clause)))
    yield from _by_verb(position, clause)
    for each in position.choices:
        if clause == scanned(each.choice.label) and not each.choice.blanks:  # the words on its button
            yield Candidate(each.choice.command, each.word, clause[0], OWN, clause[1:])
    light = [left for verb in map(scanned, LIGHT_VERBS) if verb[:1] == clause[:1] and (left := after(verb, clause))]
    rest = min(light, key=len) if light else clause
    for at in range(1, len(rest) if light else 0):  # "send 2 robots to mine coal" is "mine coal with 2 robots"
        if (rest[at - 1] == "to" or position.is_own_verb(rest[at])) and not position.is_own_verb(rest[0]):
            yield from _by_verb(position, (*rest[at:], "with", *(word for word in rest[:at] if word != "to")))
    if light and rest[0] in (*_ONE, "the", "my", "some"):  # "make a bid of 9" is "bid 9"
        yield from (
            each._replace(rank=RELATED)
            for each in _by_verb(position, rest[1:])
            if each.said or (rest[0] in (*_ONE, "some") and each.word not in position.grave)
        )
    named = () if light else [word for _, commands, _ in position.verbs_opening(clause) for word in commands]
    for each in position.choices:
        if each.word not in named and (found := _fit(position, each, "", UNNAMED, rest, clause[0] in ("spend", "pay"))):
            yield found
    has_amount = any(is_datum(word) or word == "all" for word in rest) and all(map(position.offers, content(rest)))
    if has_amount and not named and not (position.choices and all(map(str.isdecimal, content(rest)))):
        for word in sorted(position.asked - position.grave):
            yield from _spelt(position, "", word, UNNAMED, rest)


def _by_verb(position: Position, clause: Line) -> Iterator[Candidate]:
    for verb, commands, rest in position.verbs_opening(clause):
        for word, rank in commands.items():
            yield from _spelt(position, verb, word, rank, rest)
            for each in position.choices:
                if each.word == word and (found := _fit(position, each, verb, rank, rest)):
                    yield found


def _spelt(position: Position, verb: str, word: str, rank: int, rest: Line) -> Iterator[Candidate]:
    """The words put to the parser: as they stand, and then with less and less of what only joins them."""
    plain = content(rest)
    known = tuple(each for each in plain if position.offers(each) or each in STATING or each in ALSO)
    if any(each.word == word and each.takes_any_text for each in position.choices):
        return
    plainer = {"using": "with"} | dict.fromkeys(_ONE if len(plain) == 1 and not is_datum(plain[0]) else (), "1")
    unpadded = tuple(plainer.get(each, each) for each in rest if each not in PADDING or each in plainer)
    first = _as_steps(plain) or (rest if {"my", "me"}.intersection(rest) else unpadded)
    for attempt in dict.fromkeys([first, rest, unpadded, plain, known] if plain else [()]):
        if isinstance(position.parsed(command := " ".join([word, *attempt])), Move) and is_order(command):
            said = known if attempt == known else plain
            yield Candidate(command, word, verb, rank, said, len(plain) - len(said))
            if position.is_legal(command):
                return


def _as_steps(plain: Line) -> Line:
    """`up 2` or `2 up` as `north north`, so that a distance is taken for nothing else."""
    text = " ".join(ALSO.get(word, word) for word in plain)
    shape = rf"(?P<far>\b[1-9]) (?P<way>{_WAY})" if text[:1].isdigit() else rf"(?P<way>{_WAY}) (?P<far>[1-9]\b)"
    steps = re.sub(shape, lambda found: f"{found['way']} " * int(found["far"]), text).split()
    return tuple(steps) if DIRECTIONS.issuperset(steps) else ()


def _fit(
    position: Position, described: Described, verb: str, rank: int, rest: Line, is_paying: bool = False
) -> Candidate | None:
    """None if the words hold a number, a name or a square that the choice has not, or has the other way round."""
    choice, word, arguments, known, takes_any_text = described
    if len(choice.blanks) > 2 or takes_any_text:
        return None
    said, filled, spare, is_guess = list[str](), dict[int, str](), 0, False
    takes_one = not any(map(str.isdecimal, rest)) and ("1" in arguments or any(b.low in (0, 1) for b in choice.blanks))
    for at, meant in enumerate("1" if typed in _ONE and takes_one else typed for typed in rest):
        senses, following = [each for each in (sense(meant), ALSO.get(meant)) if each in known], content(rest[at + 1 :])
        place = next((n for n, blank in enumerate(choice.blanks) if n not in filled and _value(meant, blank)), None)
        if place is not None:
            filled[place] = _value(meant, choice.blanks[place])
            said.append(sense(meant))
        elif meant in GLUE or (meant in ("from", "off") and any(map(is_seat, following))):
            continue
        elif word in position.verbs.get((meant,), ()) and sense(meant) not in arguments:
            # A verb that does not open a clause may be a noun.
            is_guess |= (not verb or rest[at - 1] == "the") and "0" not in said and at > 0
            said += [meant] * (meant != verb)
        elif senses and ((sense(meant),) not in position.verbs or sense(meant) in (meant, *arguments)):
            said.append(senses[0])
        elif (choice.form and meant in choice.form.fillers) or (meant == "1" and _is_one_of(described, following)):
            continue
        elif meant.isdecimal() and at < 2 and is_paying and meant in scanned(choice.preview):
            spare += 1  # "spend 3 on a road"
        elif is_datum(meant) or meant in STATING or _names_another(position, word, verb, sense(meant)):
            return None
        else:
            spare += 1
    left = iter(arguments)
    if not (verb or said) or not all(each in left for each in said if each in arguments and is_datum(each)):
        return None
    unsaid = set(content(arguments)) - set(said)
    if "0" in unsaid and said:  # "a factory" is never `buy 0`
        return None
    is_picked_out = any(each not in arguments and (each,) not in position.verbs for each in said) and not filled
    is_guess |= len(filled) < len(choice.blanks) or any(each.isdecimal() or each == "all" for each in unsaid)
    is_guess |= bool(unsaid) and not (is_picked_out and any(map(is_datum, said)))
    values = (filled.get(at, blank.first) for at, blank in enumerate(choice.blanks))
    command = choice.pattern.format(*values) if filled else choice.command
    return Candidate(command, word, verb, rank, tuple(said), spare, is_guess, sum(map(str.isalpha, unsaid - {"all"})))


def _is_one_of(described: Described, following: Line) -> bool:
    """As in "one more developer", where the move has no amount."""
    has_amount = described.choice.blanks or any(map(str.isdecimal, described.arguments))
    return not has_amount and any(sense(word) in described.known for word in following[:1])


def _names_another(position: Position, word: str, verb: str, thing: str) -> bool:
    """A word for another choice is not passed over. After a verb, that means a choice of the same command."""
    if thing not in position.things or not verb or verb in LIGHT_VERBS:
        return thing in position.things
    return any(each.word == word and thing in each.arguments for each in position.choices)


def _value(word: str, blank: Blank) -> str:
    if blank.low is None:
        return next((value for value in blank.words if (sense(word),) == tuple(map(sense, scanned(value)))), "")
    number = {"all": str(blank.high), "min": str(blank.low)}.get(word, sense(word) if blank.low == 0 else word)
    return number if number.isdecimal() else ""
