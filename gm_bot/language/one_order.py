"""Decides whether one clause is an order, which, and whether that is certain."""

import re
from dataclasses import replace

from gm_bot.api._arguments import nearest
from gm_bot.language.candidates import Candidate, candidates
from gm_bot.language.english import ALSO, DIRECTIONS, EVERYDAY, LIGHT_VERBS, NOTHING, PLAIN_VERBS, PREPOSITIONS, STATING
from gm_bot.language.grammar import Mood, opening
from gm_bot.language.position import OWN, SYNONYM, UNNAMED, Position
from gm_bot.language.reading import Reading
from gm_bot.language.tokens import Line, content, is_datum, is_seat, is_square, stem

_MOST_SPARE = 3
_MOST_OTHERS = 2


def exactly(position: Position, clause: Line) -> Reading | None:
    """The legal order that accounts for every word."""
    mood, rest, found = _weighed(position, clause)
    return _best(position, mood, rest, [each for each in found if not each.spare])


def refused(position: Position, clause: Line) -> Reading | None:
    """An order that would be certain if it were legal. The rules then say why it is not."""
    mood, rest, found = _weighed(position, clause)
    for each in sorted(found, key=lambda each: each.rank):
        is_clear = not (each.spare or each.is_guess) and all(map(position.knows, each.said))
        if is_clear and _is_plain(position, mood, rest, each) and position.is_refused(each.command):
            return Reading(each.command, True, is_refused=True)
    return None


def roughly(position: Position, clause: Line) -> Reading | None:
    """An order with one slip of the fingers, or with a few words to spare. It is only offered."""
    mood, rest, found = _weighed(position, clause)
    mended = next((exactly(position, each) for each in _mended(position, rest)), None)
    near = [each for each in found if _is_near(position, each)]
    reading = mended if mended and mended.is_certain else _best(position, mood, rest, near)
    return reading and replace(reading, is_certain=False)


def _weighed(position: Position, clause: Line) -> tuple[Mood, Line, list[Candidate]]:
    mood, rest = opening(clause)
    if not rest or (is_seat(rest[0]) and content(rest[1:])) or rest[0] == "him":  # it tells what someone does
        return mood, rest, []
    return mood, rest, [each for each in candidates(position, rest) if _is_admissible(position, mood, rest, each)]


def _is_admissible(position: Position, mood: Mood, rest: Line, found: Candidate) -> bool:
    """Whether enough speaks for a move that it may at least be offered."""
    word, said = position.word_of(found.command), found.said
    if found.is_spelt and any(each in STATING - NOTHING - {"from", "off"} for each in said):
        return False
    if position.is_attack(word):  # "shoot him", or "cannon e6"
        return bool(said) and bool(found.verb or (not found.spare and (said[1:] or position.asked <= {word, "done"})))
    if position.is_grave(word):
        return bool(found.verb) and (bool(said) or not found.spare)
    if not said:
        return not found.is_guess or (found.verb == word and mood is not Mood.HEDGED)
    if found.verb:
        return not (found.spare and found.is_guess and all(map(str.isdecimal, said)))
    if mood is Mood.FIRST_PERSON and (found.spare or rest[0] in ("have", "get")):
        return False
    if said[0] == "0" or all(map(is_seat, said)):  # "no offer" is not an offer of 0, nor is a name an order by itself
        return len(found.command.split()) == 2 and not found.spare and not found.is_guess
    if all(map(str.isdecimal, said)):  # a number turns up in any talk
        is_an_answer = len(rest) == 1 or mood is Mood.WILLED or (rest[0] in LIGHT_VERBS and "the" not in rest)
        return is_an_answer and word in position.asked and not found.spare
    return not found.spare or (
        rest[0] not in said and not any(each in position.terms and each not in said for each in rest)
    )


def _is_near(position: Position, found: Candidate) -> bool:
    things = [
        word for word in found.said if not word.isdecimal() and not is_seat(word) and word not in ("all", *DIRECTIONS)
    ]
    if not found.verb:
        return bool(things) and (len(found.said) > 1 or is_square(things[0])) and found.spare <= len(found.said)
    if not found.said:  # the verb is all that speaks for it
        return found.rank == OWN and found.verb not in LIGHT_VERBS and found.spare == 1 and not found.is_guess
    return found.spare <= (_MOST_SPARE if things or found.rank == OWN else 1)


def _best(position: Position, mood: Mood, rest: Line, found: list[Candidate]) -> Reading | None:
    def merit(each: Candidate) -> tuple[int, bool, int, bool]:
        # "I'll pass on that" answers an open offer, although `pass` may be a command too.
        rank = OWN if position.word_of(each.command) == "reject" else each.rank
        return each.spare, each.is_guess, rank, not each.is_spelt

    legal: dict[str, list[Candidate]] = {}
    for each in sorted(_without_unsaid_amounts(position, rest, found), key=merit):
        if len(legal) <= _MOST_OTHERS and position.is_legal(each.command):
            legal.setdefault(repr(position.parsed(each.command)), []).append(each)
    if not legal:
        return None
    ways, *others = legal.values()
    best = ways[0]
    rivals = [
        each.command
        for each, *_ in others
        if merit(each) == merit(best)
        or (merit(each)[:3] == merit(best)[:3] and position.word_of(each.command) != position.word_of(best.command))
    ]
    is_plain = any(not (each.is_guess or each.spare) and _is_plain(position, mood, rest, each) for each in ways)
    first, *rivals = sorted([best.command, *rivals], key=lambda command: position.word_of(command) != "reject")
    return Reading(first, is_plain and not rivals, tuple(rivals))


def _without_unsaid_amounts(position: Position, rest: Line, found: list[Candidate]) -> list[Candidate]:
    """The parser may supply an amount that was never said, where the choices show that there are several."""
    if any(word.isdecimal() or word in ("a", "an", "another", "all", "min", *NOTHING) for word in rest):
        return found
    amounts = [each for each in found if not each.is_spelt and re.search(r" (\d+|all)\b", each.command)]
    counted = {position.word_of(each.command) for each in amounts if amounts[1:] and all(x.is_guess for x in amounts)}
    return [each for each in found if not (each.is_spelt and position.word_of(each.command) in counted - {"accept"})]


def _is_plain(position: Position, mood: Mood, rest: Line, found: Candidate) -> bool:
    """Whether words that fit a move can be nothing but an order for it. The less they say, the more the verb must."""
    word, said = position.word_of(found.command), found.said
    has_thing = any(not each.isdecimal() and each != "all" for each in said)
    has_datum, is_light = any(is_datum(each) or each in ("all", "min") for each in said), found.verb in LIGHT_VERBS
    if mood is Mood.HEDGED or rest[-1] == "for" or (position.is_attack(word) and _drops_the_owner(rest, found)):
        return False
    if rest[0].endswith("ing") and found.verb and not found.verb.startswith(rest[0]):  # it may tell what is going on
        return found.rank == OWN and has_datum and has_thing and not position.is_grave(word)
    if mood is Mood.FIRST_PERSON and (is_light or not found.verb):  # "I get 2 factories"
        return found.rank == OWN and has_datum and found.verb not in ("make", "get")
    if found.rank == OWN and (not is_light or found.verb == word):
        return True
    if position.is_attack(word):
        return has_datum and bool(found.verb or any(map(is_square, said)))
    if position.is_grave(word):
        is_bare = PREPOSITIONS.isdisjoint(rest[:-2] if rest[-2:] == ("for", "me") else rest)
        return (found.verb in PLAIN_VERBS and is_bare) or (mood is Mood.WILLED and bool(said) and not is_light)
    if found.rank == UNNAMED:
        is_pointed_at = rest[0] in ("my", "the", "that", "this", "our") and mood is not Mood.WILLED
        is_vague = all(map(is_seat, said)) or (not ALSO.keys().isdisjoint(rest) and rest[0] not in LIGHT_VERBS)
        return (
            has_thing
            and (has_datum or mood is Mood.WILLED or rest[0] in LIGHT_VERBS)
            and not (is_pointed_at or is_vague)
        )
    is_counted = has_datum and mood is Mood.BARE and found.rank == SYNONYM and "the" not in rest
    is_fuller = any(stem(each) in position.things for each in found.verb.split()[1:])  # "raise shields"
    return has_thing or is_fuller or (not is_light and (mood is Mood.WILLED or is_counted))


def _drops_the_owner(rest: Line, found: Candidate) -> bool:
    return any(word in rest and word not in found.command.split() for word in ("me", "my"))


def _mended(position: Position, rest: Line) -> list[Line]:
    """The clause with its one unknown word put right, or with a space put into `bid7`."""
    verbs = [verb[0] for verb, ranks in position.verbs.items() if len(verb) == 1 and OWN in ranks.values()]
    for at, word in enumerate(rest):
        if glued := re.fullmatch(rf"({'|'.join(map(re.escape, verbs))})([a-z]?\d+)", word):
            return [(*rest[:at], *glued.groups(), *rest[at + 1 :])]
        if len(word) > 2 and not (word in EVERYDAY or (word,) in position.verbs or position.knows(word)):
            meant = slip_for(stem(word), [*verbs, *sorted(position.things)] if at == 0 else sorted(position.things))
            return [(*rest[:at], meant, *rest[at + 1 :])] if meant and meant != stem(word) else []
    return []


def slip_for(typed: str, known: list[str]) -> str | None:
    """The known word that one slip would turn into this one. An ending, as in "attacks", is no slip."""

    def is_close(word: str) -> bool:
        is_inflected = typed in (f"{word}s", f"{word}d", f"{word}r")
        is_alike = len(set(word) - set(typed)) <= 1 and len(set(typed) - set(word)) <= 1
        return word[0] == typed[0] and abs(len(word) - len(typed)) <= 1 and is_alike and not is_inflected

    return nearest(typed, filter(is_close, known))
