"""Works out which command a player meant by words that the parser does not take as they stand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from gm_bot.api import LegalMove, Move, Query, Refusal, who
from gm_bot.engine.parser import Form, Parser, forms_by_word
from gm_bot.engine.understanding.matching import Fit, fit, words_of
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    CHOOSING,
    DIRECTIONS,
    DISSENT,
    FINISHED,
    HEDGES,
    INTERJECTIONS,
    JOINTS,
    NEGATIONS,
    NOISE,
    PLACES,
    QUESTION_WORDS,
    SHOWING,
    THE_RIVAL,
    VAGUE_AMOUNTS,
    VERB_GROUPS,
    Token,
    is_question,
    sense_of,
    slips_from,
    tokens_of,
    with_distances_spelt_out,
)

_MOST_WORDS = 16
_MOST_PASSED_OVER = 3
_MOST_TRIALS = 12  # of moves against the rules, for one message


@dataclass(frozen=True)
class Reading:
    command: str  # it may join a second with ";"
    is_certain: bool
    others: tuple[str, ...] = ()  # that it could also be


@cache
def verbs_of(commands: tuple[Form, ...]) -> dict[str, tuple[str, ...]]:
    """The commands' words, by each verb that may stand for them. A game's own verbs shut out the everyday ones."""
    own: dict[str, list[str]] = {}
    everyday: dict[str, list[str]] = {}
    for form in commands:
        for verb in (form.word, *form.aliases, *form.synonyms):
            own.setdefault(verb, []).append(form.word)
        for group in VERB_GROUPS:
            if form.word in group and issubclass(form, Move):
                for verb in group:
                    everyday.setdefault(verb, []).append(form.word)
    return {verb: tuple(dict.fromkeys([*own.get(verb, []), *everyday.get(verb, [])])) for verb in own | everyday}


class Interpreter:
    """Good for one message. `accepts` tries a move without making it."""

    def __init__(self, parser: Parser, choices: Sequence[LegalMove], accepts: Callable[[Move], bool]) -> None:
        self._parser = parser
        self._choices = choices
        self._accepts = accepts
        self._verbs = verbs_of(parser.commands)
        self._tried: dict[str, bool] = {}

    def read(self, text: str) -> Reading | None:
        tokens = tokens_of(text.lstrip("!/. "), self._parser.names, self._parser.fold)
        if not 0 < len(tokens) <= _MOST_WORDS:
            return None
        if query := self._as_a_query(tokens):
            return query
        tokens = self._with_the_rival_named(tokens)
        whole = self._single(tokens)
        reading = whole if whole and whole.is_certain else self._two_orders(tokens) or whole
        for step in (self._mended, self._by_place, self._loosely, self._negated, self._without_verb, self._refusable):
            reading = reading or step(tokens)
        if reading and (is_question(text, tokens) or self._is_hesitant(tokens) or self._ends_game(reading.command)):
            return replace(reading, is_certain=reading.is_certain and self._is_query(reading.command))
        return reading

    def _as_a_query(self, tokens: list[Token]) -> Reading | None:
        """Looking costs nothing, so the words that only ask to be shown something can go."""
        asking = QUESTION_WORDS | SHOWING
        plain = [each for each in tokens if each.word not in asking]
        if len(plain) == len(tokens):
            return None
        commands = [*self._by_declaration(plain), *self._by_declaration(tokens)]
        things = [each for each in plain if each.word not in NOISE]
        if len(things) == 1 and things[0].is_datum:  # "what is on e5"
            commands += [f"{form.word} {things[0].typed}" for form in self._parser.commands if form.model_fields]
        commands += self._verbs.get("where", ()) if tokens[0].word in ("where", "where's") else ()
        return next((Reading(command, True) for command in commands if self._is_query(command)), None)

    def _is_hesitant(self, tokens: list[Token]) -> bool:
        own = {verb for form in self._parser.commands for verb in (form.word, *form.aliases, *form.synonyms)}
        words = {token.word for token in tokens}
        return bool(words & HEDGES) or words - {"on", "please"} <= INTERJECTIONS - own

    def _with_the_rival_named(self, tokens: list[Token]) -> list[Token]:
        if len(self._parser.names) != 2 or self._parser.seat is None:
            return tokens
        rival = who(1 - self._parser.seat)
        if any(self._parsed(f"{word} {_typed(after)}") for word, _, after in self._verbs_in(tokens) if after):
            return tokens  # such as a name of the player's own making
        return [
            Token(rival, rival, rival, each.follows_comma) if each.word.removesuffix("'s") in THE_RIVAL else each
            for each in tokens
        ]

    def _single(self, tokens: list[Token]) -> Reading | None:
        declared = list(dict.fromkeys(each for each in self._by_declaration(tokens) if self._works(each)))
        if not declared and _is_a_route(tokens) and (route := self._without_verb(tokens)):
            return route
        chosen = self._by_choices(tokens)
        if len({repr(self._parsed(command)) for command in declared}) == 1:
            is_reworded = not {token.word for token in tokens}.issuperset(declared[0].lower().split()[1:])
            has_data = any(token.is_datum for token in tokens)
            is_vague = not has_data and any(token.word in VAGUE_AMOUNTS for token in tokens)
            if chosen and (is_vague or (is_reworded and chosen.is_certain)):
                return chosen
            return Reading(declared[0], True)
        refused = self._refusable(tokens) if chosen and not (chosen.is_certain or declared) else None
        if refused and refused.command != _typed(tokens):  # the rules' reason says more than a guess would
            return refused
        is_data = all(token.is_datum for token in tokens if token.word not in NOISE)
        return (
            chosen or _offer(declared) or self._yes_or_no(tokens) or (self._without_verb(tokens) if is_data else None)
        )

    def _verbs_in(self, tokens: list[Token]) -> Iterator[tuple[str, list[Token], list[Token]]]:
        """Each command's word that the text may hold, with what comes before and after it."""
        for length in (2, 3, 1):
            for at in range(len(tokens) - length + 1):
                words = [token.word for token in tokens[at : at + length]]
                if length == 3 and words.pop(1) not in NOISE:  # "sit this out"
                    continue
                phrase = " ".join(words)
                stem = phrase.removesuffix("ing")
                stems = (phrase, stem, f"{stem}e", stem[:-1] if stem != phrase else "", sense_of(phrase))
                for word in next((self._verbs[stem] for stem in stems if stem in self._verbs), ()):
                    yield word, tokens[:at], tokens[at + length :]

    def _by_declaration(self, tokens: list[Token]) -> Iterator[str]:
        for word, before, after in self._verbs_in(tokens):
            before = [token for token in before if token.word not in NOISE and token.word not in ASSENT]
            plain = [token for token in after if token.word not in NOISE]
            after = after[1:] if after and after[0].word == "is" else after  # "its name is Goo"
            if any(token.sense in NEGATIONS for token in before):
                is_whole = before[0].sense in NEGATIONS and not any(each.is_datum for each in before)
                attempts = [f"{word} none"] if is_whole and not plain else []
            else:
                senses = " ".join(token.sense for token in before + plain)
                attempts = [f"{word} {_typed(before + after)}", f"{word} {_typed(before + plain)}", f"{word} {senses}"]
                if any(token.sense in DIRECTIONS for token in plain):
                    attempts.insert(0, " ".join([word, *with_distances_spelt_out(before + after)]))
                if all(token.word in ASSENT | FINISHED or token.sense == "all" for token in before + plain):
                    attempts += [word] if word in ASSENT | DISSENT | FINISHED else []
            if command := next((each.strip() for each in attempts if self._parsed(each)), None):
                yield command

    def _fits(self, tokens: list[Token]) -> list[tuple[Fit, bool]]:
        """With whether the player named the command too."""
        fits = [(found, False) for choice in self._choices if (found := fit(choice, tokens)) and found.matched]
        for word, before, after in self._verbs_in(tokens):
            rest = [token for token in before if token.word not in ASSENT] + after
            own = [choice for choice in self._choices if self._word_of(choice) == word]
            verb = tokens[len(before)].word
            if verb != word:  # a game may spell one command in several ways, each for its own things
                own = [choice for choice in own if choice.command.startswith(f"{verb} ")] or own
            fits += [(replace(found, matched=found.matched + 1), True) for each in own if (found := fit(each, rest))]
        return fits

    def _word_of(self, choice: LegalMove) -> str:
        head = choice.command.partition(" ")[0]
        return next((form.word for form in forms_by_word(self._parser.commands).get(head, ())), head)

    def _by_choices(self, tokens: list[Token]) -> Reading | None:
        fits = [(found, named) for found, named in self._fits(tokens) if not found.unmatched]
        is_named = any(named for _, named in fits)
        by_command = {found.command: found for found, named in fits if named == is_named}
        if any(token.sense == "all" for token in tokens):  # "all" and the largest number are one move
            by_command = {key: each for key, each in by_command.items() if "all" in key.split()} or by_command
        ranked = sorted(by_command.values(), key=lambda found: (found.is_guess, found.unsaid))
        if not ranked:
            return None
        best = ranked[0]
        is_alone = len(ranked) == 1 or (is_named and best.unsaid == 0 and (ranked[1].unsaid or ranked[1].is_guess))
        is_bold = bool(best.choice.preview and best.unsaid and not is_named)
        if is_alone and not (best.is_guess or is_bold):
            return Reading(best.command, True)
        return _offer([found.command for found in ranked[:4] if self._works(found.command)])

    def _yes_or_no(self, tokens: list[Token]) -> Reading | None:
        """A prompt with one thing to do, or to leave undone, is a question that a plain word answers."""
        said = " ".join(token.word for token in tokens if token.word not in NOISE or len(tokens) == 2)
        said = said if said in ASSENT | DISSENT | FINISHED else " ".join(t.word for t in tokens if t.word not in NOISE)
        doing, declining = self._doing_and_declining()
        if said in ASSENT and doing:
            return Reading(doing[0].command, len(doing) == 1 and not doing[0].blanks)
        if said in DISSENT | FINISHED and declining:
            return Reading(declining[0], len(declining) == 1 and (len(doing) <= 1 or said in FINISHED))
        return _offer([doing[0].command]) if said in ("next", "continue") and doing else None

    def _doing_and_declining(self) -> tuple[list[LegalMove], list[str]]:
        declining = [each.command for each in self._choices if each.command in DISSENT or each.command in FINISHED]
        return [each for each in self._choices if each.command not in declining], declining

    def _negated(self, tokens: list[Token]) -> Reading | None:
        """To say no to all that could be done is to decline. To say no to something else may be."""
        doing, declining = self._doing_and_declining()
        if not declining or any(each.is_datum for each in tokens) or sum(t.sense in NEGATIONS for t in tokens) != 1:
            return None
        rest = [token for token in tokens if token.word not in NOISE and token.sense not in NEGATIONS]
        refused = {word for word, before, after in self._verbs_in(rest) if not before + after}
        if refused.intersection(declining) and not refused.intersection(map(self._word_of, doing)):
            return None  # "not done"
        is_all = all(self._word_of(each) in refused for each in doing) or (not rest and len(doing) == 1)
        return Reading(declining[0], is_all and len(declining) == 1) if len(rest) <= 2 else None

    def _by_place(self, tokens: list[Token]) -> Reading | None:
        """A prompt need not list the choices in their order, so "the first one" is only offered."""
        places = [PLACES[token.word] for token in tokens if token.word in PLACES]
        rest = [token for token in tokens if token.word not in PLACES and token.word not in NOISE]
        doing = self._doing_and_declining()[0]
        own = [each.command for each in doing if self._word_of(each) == self._word_of(doing[0])]
        is_plain = len(places) == 1 and all(token.word in CHOOSING for token in rest)
        return _offer([own[places[0]]]) if is_plain and len(own) > max(places[0], 1) else None

    def _without_verb(self, tokens: list[Token]) -> Reading | None:
        """The arguments of just one command. Only numbers, squares and names are surely that, and not talk."""
        commands = [command for command in self._with_each_verb(tokens) if self._works(command)]
        is_data = all(token.is_datum for token in tokens if token.word not in NOISE)
        return Reading(commands[0], True) if len(commands) == 1 and is_data else _offer(commands)

    def _with_each_verb(self, tokens: list[Token]) -> list[str]:
        """The moves whose arguments these words would be."""
        plain = [token for token in tokens if token.word not in NOISE]
        arguments = " ".join(with_distances_spelt_out(tokens)) if _is_a_route(plain) else _typed(plain)
        words = dict.fromkeys(form.word for form in self._parser.commands if issubclass(form, Move) and arguments)
        fitting = [word for word in words if self._parsed(f"{word} {arguments}") not in (None, self._parsed(word))]
        asked = set(map(self._word_of, self._choices))
        return [f"{word} {arguments}" for word in [word for word in fitting if word in asked] or fitting]

    def _two_orders(self, tokens: list[Token]) -> Reading | None:
        """Cut at a comma or an "and", or else before a verb or an amount."""
        joints = [at for at, token in enumerate(tokens) if token.follows_comma or token.word in JOINTS]
        verbs = sorted({len(before) for _, before, _ in self._verbs_in(tokens)}, reverse=True)
        verbs = [at - (at > 1 and tokens[at - 1].sense in NEGATIONS) for at in verbs]
        amounts = [at for at, token in enumerate(tokens[:-1]) if at > 1 and token.sense.isdecimal()]
        for at in [at for at in dict.fromkeys([*joints, *verbs, *amounts]) if at][:4]:
            if reading := self._one_after_another(tokens[:at], tokens[at:], is_joined=at in joints):
                return reading
        return None

    def _one_after_another(self, opening: list[Token], rest: list[Token], is_joined: bool) -> Reading | None:
        first = self._single(opening)
        if first is None or self._is_query(first.command):
            return None
        second = self._single(rest)
        if second and self._parsed(second.command) == self._parsed(first.command):
            return Reading(first.command, first.is_certain and second.is_certain)  # "sure, I'll take it"
        plain = [token.word for token in rest if token.word not in NOISE]
        is_afterthought = not is_joined and (
            (second and self._is_query(second.command)) or (len(plain) == 1 and plain[0] in FINISHED - {"done", "pass"})
        )  # "bob is winning", "buy 2 next round"
        if is_afterthought or _typed(opening).lower() in ASSENT | DISSENT:
            return None
        if not (is_joined or any(self._verbs_in(opening))):  # the one verb may govern it all: "all robots mine coal"
            whole = self._loosely(opening + rest)
            if second and whole and whole.command.split()[0] in (second.command.split()[0], rest[0].word):
                return whole
            first = replace(first, is_certain=False)
        is_other_kind = second is not None and second.command.split()[0] != first.command.split()[0]
        if first.is_certain and (self._is_an_order(rest) or (second and second.is_certain and is_other_kind)):
            return Reading(f"{first.command}; {_typed(rest)}", True)
        return Reading(f"{first.command}; {second.command}", False) if second else None

    def _is_an_order(self, tokens: list[Token]) -> bool:
        """It may become legal only after the order before it, so the rules are not asked."""
        if any(self._by_declaration(tokens)) or any(named and not each.unmatched for each, named in self._fits(tokens)):
            return True
        return any(before and any(self._by_declaration(before)) for _, before, _ in self._verbs_in(tokens))

    def _mended(self, tokens: list[Token]) -> Reading | None:
        """With a slip of one letter put right, or a missing space put in."""
        verbs = [form.word for form in self._parser.commands]
        known = [*verbs, *sorted({word for choice in self._choices for word in words_of(choice)})]
        known += [word.lower() for choice in self._choices for blank in choice.blanks for word in blank.words]
        known += [verb for form in self._parser.commands for verb in (*form.aliases, *form.synonyms)]
        for at, token in enumerate(tokens):
            if token.sense in known or token.sense in NEGATIONS or (token.word in NOISE and at):
                continue
            spaced = [f"{verb} {token.word[len(verb) :]}" for verb in verbs if token.word.startswith(verb)]
            words = list(dict.fromkeys([*slips_from(token.word, known), *slips_from(token.sense, known), *spaced]))
            readings = (self._single([*tokens[:at], *tokens_of(word), *tokens[at + 1 :]]) for word in words[:3])
            if reading := max(filter(None, readings), key=lambda each: self._works(each.command), default=None):
                return replace(reading, is_certain=reading.is_certain and self._is_query(reading.command))
        return None

    def _loosely(self, tokens: list[Token]) -> Reading | None:
        """Passing over words that fit nothing: no more than those that fit, or a few if all its things are named."""
        verbs = {word for word, _, _ in self._verbs_in(tokens)}
        is_another_order = not verbs.isdisjoint(map(self._word_of, self._choices))
        opens_with_verb = any(self._verbs_in([token for token in tokens if token.word not in NOISE][:1]))
        is_clear = is_another_order and opens_with_verb and any(token.is_datum for token in tokens)
        if is_clear and (refused := self._refusable(tokens)):
            return refused  # it accounts for every word
        is_negative = any(token.sense in NEGATIONS for token in tokens)

        def is_near(found: Fit, named: bool) -> bool:
            if found.matched > 1 and found.matched >= found.unmatched:
                return True
            most = _MOST_PASSED_OVER if " " in found.command and not found.is_guess else 1
            return not (found.unsaid or is_negative or (is_another_order and not named)) and found.unmatched <= most

        fits = [(found, named) for found, named in self._fits(tokens) if is_near(found, named)]
        ranked = sorted(fits, key=lambda each: (each[0].unmatched, not each[1], each[0].is_guess, each[0].unsaid))
        best = dict.fromkeys(found.command for found, _ in ranked if found.unmatched == ranked[0][0].unmatched)
        return _offer([command for command in list(best)[:4] if self._works(command)])

    def _refusable(self, tokens: list[Token]) -> Reading | None:
        """A clear order that is not legal now goes to the rules, which say why."""
        verbless = self._with_each_verb(tokens)
        is_clear = len(verbless) == 1 and any(token.is_datum for token in tokens)
        command = next(self._by_declaration(tokens), verbless[0] if is_clear else None)
        return Reading(command, True) if command and self._tried.get(command) is False else None

    def _parsed(self, command: str) -> Move | Query | None:
        if not self._parser.understands(command):
            return None
        try:
            return self._parser.parse(command)
        except Refusal:
            return None

    def _is_query(self, command: str) -> bool:
        return isinstance(self._parsed(command), Query)

    def _works(self, command: str) -> bool:
        parsed = self._parsed(command)
        if not isinstance(parsed, Move):
            return parsed is not None
        if any(choice.command == command for choice in self._choices):
            return True
        if command not in self._tried and len(self._tried) < _MOST_TRIALS:
            self._tried[command] = self._accepts(parsed)
        return self._tried.get(command, False)

    def _ends_game(self, command: str) -> bool:
        move = self._parsed(command.partition(";")[0])
        return any(choice.ends_game and self._parsed(choice.command) == move for choice in self._choices)


def _typed(tokens: list[Token]) -> str:
    return " ".join(token.typed for token in tokens)


def _is_a_route(tokens: list[Token]) -> bool:
    """Directions and distances, and nothing else."""
    senses = [token.sense for token in tokens if token.word not in NOISE]
    ways = [sense for sense in senses if not sense.isdecimal()]
    return 0 < len(ways) < len(senses) and DIRECTIONS.issuperset(ways)


def _offer(commands: list[str]) -> Reading | None:
    return Reading(commands[0], False, tuple(commands[1:3])) if commands else None
