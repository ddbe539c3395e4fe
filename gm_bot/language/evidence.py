"""How much must speak for a move before it is offered, and before it is carried out."""

from gm_bot.language.candidates import Candidate
from gm_bot.language.english import ALSO, DIRECTIONS, LIGHT_VERBS, NOTHING, PADDING, PLAIN_VERBS, PREPOSITIONS, STATING
from gm_bot.language.grammar import Mood
from gm_bot.language.position import OWN, SYNONYM, UNNAMED, Position
from gm_bot.language.tokens import Line, content, is_datum, is_seat, is_square

_MOST_SPARE = 3


def may_be_offered(position: Position, mood: Mood, clause: Line, found: Candidate) -> bool:
    """A move that ends a turn or settles an offer needs its verb, and an attack needs its target."""
    said, is_for_me = found.said, "me" in clause and clause[clause.index("me") - 1] != "for"
    if not STATING.isdisjoint(set(said) - NOTHING - {"from", "off"}) or (is_for_me and not said):  # "save me"
        return False
    if found.word in position.attacks and not found.verb:  # "cannon e6", or a name where nothing else is asked
        is_told = found.spare and (found.is_guess or mood is Mood.FIRST_PERSON or clause[0] in PADDING)
        is_aimed = len(said) > 1 or (position.asked <= {found.word, "done"} and not found.spare and clause != ("no",))
        is_pointed = any(map(is_square, said))  # unlike "them all on making robots"
        return is_aimed and not is_told and found.spare < (_MOST_SPARE if is_pointed else 1)
    if not found.verb:
        return found.word not in position.grave and _may_lack_its_verb(position, mood, clause, found)
    is_about_the_game = all(position.knows(each) or each == "up" for each in content(clause[1:]))
    if not said and found.word in position.grave:  # "skip this company", but not "pass the salt"
        return found.word not in position.attacks and (not found.spare or (found.spare == 1 and is_about_the_game))
    if not said:
        is_own = found.rank == OWN and found.verb not in LIGHT_VERBS
        is_wanted = not found.is_guess or (found.verb == found.word and mood is not Mood.HEDGED and not found.spare)
        return is_wanted and found.spare <= (is_own or is_about_the_game)
    if all(map(str.isdecimal, said)) and found.is_guess:
        return not found.spare
    return found.spare <= (_MOST_SPARE if _things_in(said) or found.rank == OWN or mood is Mood.WILLED else 1)


def _may_lack_its_verb(position: Position, mood: Mood, clause: Line, found: Candidate) -> bool:
    said, is_whole = found.said, not (found.spare or found.is_guess)
    is_a_noun = all(found.word in position.verbs.get((each,), ()) for each in said)  # "thanks for the deal"
    is_told = mood is Mood.FIRST_PERSON and (found.spare or clause[0] in ("have", "get"))  # "I have 1 factory"
    if is_told or " " not in found.command or clause in (("no",), ("right",)) or is_a_noun:
        return False
    if said[0] == "0" or all(map(is_seat, said)):  # "no offer" is not an offer of 0, nor is a name an order by itself
        return is_whole and found.command.split()[1:] in (["0"], ["none"], [*said])
    if all(each.isdecimal() or each == "all" for each in said):  # a number turns up in any talk
        is_an_answer = (
            content(clause) == clause or mood is Mood.WILLED or (clause[0] in LIGHT_VERBS and "the" not in clause)
        )
        return is_whole and is_an_answer and found.word in position.asked and said != ("all",)
    if not found.spare:
        return True
    is_led_up_to = clause[0] not in said or len(said) > 1  # unlike "e3 odds"
    is_enough = len(said) > 1 or is_square(said[0]) or (clause[0] not in PADDING and not found.is_guess)
    return is_led_up_to and is_enough and _things_in(said) and found.spare <= min(len(said) + 1, _MOST_SPARE)


def is_plain(position: Position, mood: Mood, clause: Line, found: Candidate) -> bool:
    """Whether words that fit a move can be nothing but an order for it. The less they say, the more the verb must."""
    said, verb, is_light = found.said, found.verb, found.verb in LIGHT_VERBS
    has_thing = any(not each.isdecimal() and each != "all" for each in said)
    has_datum = any(is_datum(each) or each in ("all", "min") for each in said)
    loses_its_owner = found.word in position.attacks and ({"me", "my"} & set(clause)) - set(found.command.split())
    if _may_be_an_idiom(clause, found):
        return False
    if found.spare or found.is_guess or mood is Mood.HEDGED or loses_its_owner or clause[-1] == "for":
        return False
    if clause[0] == "have" or (clause[0].endswith("ing") and not verb.startswith(clause[0])):  # it may only tell
        return found.rank == OWN and has_datum and has_thing and found.word not in position.grave
    if mood is Mood.FIRST_PERSON and (is_light or not verb):  # "I get 2 factories"
        return found.rank == OWN and has_datum and verb not in ("make", "get")
    if found.rank == OWN and (not is_light or verb == found.word):
        return True
    if found.word in position.attacks:
        return has_datum and bool(verb or any(map(is_square, said)))
    if found.word in position.grave:
        is_bare = PREPOSITIONS.isdisjoint(clause[:-2] if clause[-2:] == ("for", "me") else clause)  # "deal with it"
        return (verb in PLAIN_VERBS and is_bare) or (mood is Mood.WILLED and bool(said) and not is_light)
    if found.rank == UNNAMED:
        is_pointed_at = clause[0] in ("my", "the", "that", "this", "our") and mood is not Mood.WILLED
        is_vague = all(map(is_seat, said)) or (not ALSO.keys().isdisjoint(clause) and clause[0] not in LIGHT_VERBS)
        is_ordered = has_datum or mood is Mood.WILLED or clause[0] in LIGHT_VERBS
        return has_thing and is_ordered and not (is_pointed_at or is_vague)
    is_counted = has_datum and mood is Mood.BARE and found.rank == SYNONYM and "the" not in clause
    return has_thing or verb in PLAIN_VERBS or (not is_light and (mood is Mood.WILLED or is_counted))


def _may_be_an_idiom(clause: Line, found: Candidate) -> bool:
    """Such as "step it up", "finish this up" and "move it", or "no deal" where nothing is on offer."""
    if {"it", "this"}.isdisjoint(clause):
        return found.verb == "no deal" and found.word != "reject"
    is_loose = found.rank != OWN and ("up" in clause or clause == (found.verb, "it", "please"))
    return is_loose or ("it" in clause and not (ALSO.keys() | DIRECTIONS).isdisjoint(found.said))


def _things_in(said: Line) -> bool:
    return any(not (word.isdecimal() or is_seat(word) or word == "all" or word in DIRECTIONS) for word in said)
