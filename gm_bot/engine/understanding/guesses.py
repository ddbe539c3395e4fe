"""Readings that pass over or alter some of the words. Most are only offered."""

from dataclasses import replace

from gm_bot.engine.understanding.matching import Fit, nearest_choices, words_of
from gm_bot.engine.understanding.one_order import OrderReader, Reading, offer
from gm_bot.engine.understanding.rewording import clauses_of
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    CHOOSING,
    NEGATIONS,
    NOISE,
    PLACES,
    Token,
    slips_from,
    tokens_of,
)

_MOST_PASSED_OVER = 3
_MOST_CLAUSES = 3


def roughly(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    return reader.single(tokens) or mended(reader, tokens) or loosely(reader, tokens)


def mended(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    """With a slip of one letter put right, or a missing space put in."""
    verbs = [form.word for form in reader.parser.commands]
    known = [*verbs, *sorted({word for choice in reader.choices for word in words_of(choice)})]
    known += [word.lower() for choice in reader.choices for blank in choice.blanks for word in blank.words]
    known += [verb for form in reader.parser.commands for verb in (*form.aliases, *form.synonyms)]
    for at, token in enumerate(tokens):
        if token.sense in known or token.sense in NEGATIONS or (token.word in NOISE and at):
            continue
        spaced = [f"{verb} {token.word[len(verb) :]}" for verb in verbs if token.word.startswith(verb)]
        words = list(dict.fromkeys([*slips_from(token.word, known), *slips_from(token.sense, known), *spaced]))
        readings = (reader.single([*tokens[:at], *tokens_of(word), *tokens[at + 1 :]]) for word in words[:3])
        if reading := max(filter(None, readings), key=lambda each: reader.trials.works(each.command), default=None):
            return replace(reading, is_certain=reading.is_certain and reader.trials.is_query(reading.command))
    return None


def by_place(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    """A prompt need not list the choices in their order, so "the first one" is only offered."""
    places = [PLACES[token.word] for token in tokens if token.word in PLACES]
    rest = [token for token in tokens if token.word not in PLACES and token.word not in NOISE]
    doing = reader.doing_and_declining()[0]
    own = [each.command for each in doing if reader.word_of(each) == reader.word_of(doing[0])]
    is_plain = len(places) == 1 and CHOOSING.issuperset(each.word for each in rest) and tokens[0].word != "is"
    return offer([own[places[0]]]) if is_plain and len(own) > max(places[0], 1) else None


def loosely(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    """Passing over words that fit nothing: no more than those that fit, or a few if all its things are named."""
    verbs = {word for word, _, _ in reader.verbs_in(tokens)}
    is_another_order = not verbs.isdisjoint(map(reader.word_of, reader.choices))
    opens_with_verb = any(reader.verbs_in([token for token in tokens if token.word not in NOISE][:1]))
    is_clear = is_another_order and opens_with_verb and any(token.is_datum for token in tokens)
    if is_clear and (refused := reader.refusable(tokens)):
        return refused  # it accounts for every word
    is_negative = any(token.sense in NEGATIONS for token in tokens)

    def is_near(found: Fit, named: bool) -> bool:
        if found.matched > 1 and found.matched >= found.unmatched:
            return True
        most = _MOST_PASSED_OVER if " " in found.command and not found.is_guess else 1
        return not (found.unsaid or is_negative or (is_another_order and not named)) and found.unmatched <= most

    fits = [(found, named) for found, named in reader.fits(tokens) if is_near(found, named)]
    ranked = sorted(fits, key=lambda each: (each[0].unmatched, not each[1], each[0].is_guess, each[0].unsaid))
    best = dict.fromkeys(found.command for found, _ in ranked if found.unmatched == ranked[0][0].unmatched)
    return offer([command for command in list(best)[:4] if reader.trials.works(command)])


def negated(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    """To say no to all that could be done is to decline. To say no to something else may be."""
    doing, declining = reader.doing_and_declining()
    if not declining or any(each.is_datum for each in tokens) or sum(t.sense in NEGATIONS for t in tokens) != 1:
        return None
    rest = [token for token in tokens if token.word not in NOISE and token.sense not in NEGATIONS]
    refused = {word for word, before, after in reader.verbs_in(rest) if not before + after}
    if refused.intersection(declining) and not refused.intersection(map(reader.word_of, doing)):
        return None  # "not done"
    is_all = all(reader.word_of(each) in refused for each in doing) or (not rest and len(doing) == 1)
    return Reading(declining[0], is_all and len(declining) == 1) if len(rest) <= 2 else None


def by_clause(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    """An order among remarks, as in "not e4, d5". The last clause that holds one is taken."""
    clauses = clauses_of(tokens)
    for clause in reversed(clauses[-_MOST_CLAUSES:]) if len(clauses) > 1 else ():
        reading = roughly(reader, clause) or negated(reader, clause)
        commands = [reading.command, *reading.others] if reading else []
        if moves := [each for each in commands if reader.trials.works(each) and not reader.trials.is_query(each)]:
            return offer(moves)
    return None


def agreed_to(reader: OrderReader, tokens: list[Token]) -> Reading | None:
    """A yes with a verb after it is for the first choice of that kind."""
    verbs = {word for word, _, _ in reader.verbs_in(tokens[1:]) if tokens[0].word in ASSENT}
    return offer([each.command for each in reader.choices if reader.word_of(each) in verbs][:1])


def nearest(reader: OrderReader, tokens: list[Token], is_misread: bool) -> Reading | None:
    """The last resort: the choice that has most in common with the words, however many are left over."""
    clauses = clauses_of(tokens)
    affirmed = [each for clause in clauses if not any(map(_is_denial, clause)) for each in clause]
    verbs = {word for word, _, _ in reader.verbs_in([each for each in affirmed if each.word not in ASSENT])}
    named = [choice for choice in reader.choices if reader.word_of(choice) in verbs]
    if is_misread:  # the parser's complaint says more than a guess from the verb alone would
        found = nearest_choices(named, [], [each for each in affirmed if each.word not in reader.verbs])
    else:
        whole = [each for each in reader.choices if reader.word_of(each) not in reader.taking_any_text]
        found = nearest_choices(whole, named, affirmed)
    commands = [each for each in found if reader.trials.works(each)]
    if not (commands or is_misread) and sum(any(map(_is_denial, clause)) for clause in clauses) == 1:
        commands = reader.doing_and_declining()[1][:1]
    return offer(commands)


def _is_denial(token: Token) -> bool:
    return token.sense in NEGATIONS and not token.word.isdecimal()
