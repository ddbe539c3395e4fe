"""Works out which command a player meant by words that the parser does not take as they stand."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from gm_bot.api import LegalMove, Move, Query, Refusal
from gm_bot.engine.parser import Form, Parser
from gm_bot.engine.understanding.matching import Fit, fit, words_of
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    DISSENT,
    FINISHED,
    NEGATIONS,
    NOISE,
    VERB_GROUPS,
    Token,
    is_question,
    sense_of,
    slips_from,
    tokens_of,
)

_MOST_WORDS = 16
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
        whole = self._single(tokens)
        reading = whole if whole and whole.is_certain else self._two_orders(tokens) or whole
        reading = reading or self._mended(tokens) or self._loosely(tokens) or self._refusable(tokens)
        if reading and (is_question(text, tokens) or self._ends_game(reading.command)):
            return replace(reading, is_certain=reading.is_certain and self._is_query(reading.command))
        return reading

    def _single(self, tokens: list[Token]) -> Reading | None:
        declared = list(dict.fromkeys(each for each in self._by_declaration(tokens) if self._works(each)))
        chosen = self._by_choices(tokens)
        if len({repr(self._parsed(command)) for command in declared}) == 1:
            # "up 2" is a distance to a choice, but "north 2" may be something else to the declaration.
            is_reworded = not {token.word for token in tokens}.issuperset(declared[0].lower().split()[1:])
            if is_reworded and chosen and (chosen.is_certain or any(token.is_datum for token in tokens)):
                return chosen
            return Reading(declared[0], True)
        refused = self._refusable(tokens) if chosen and not (chosen.is_certain or declared) else None
        if refused and refused.command != _typed(tokens):  # the rules' reason says more than a guess would
            return refused
        return chosen or _offer(declared) or self._yes_or_no(tokens) or self._without_verb(tokens)

    def _verbs_in(self, tokens: list[Token]) -> Iterator[tuple[str, list[Token], list[Token]]]:
        """Each command's word that the text may hold, with what comes before and after it."""
        for length in (2, 1):
            for at in range(len(tokens) - length + 1):
                phrase = " ".join(token.word for token in tokens[at : at + length])
                stems = (phrase, phrase.removesuffix("ing"), phrase.removesuffix("ing") + "e", sense_of(phrase))
                for word in next((self._verbs[stem] for stem in stems if stem in self._verbs), ()):
                    yield word, tokens[:at], tokens[at + length :]

    def _by_declaration(self, tokens: list[Token]) -> Iterator[str]:
        for word, before, after in self._verbs_in(tokens):
            before = [token for token in before if token.word not in NOISE and token.word not in ASSENT]
            plain = [token for token in after if token.word not in NOISE]
            if any(token.sense in NEGATIONS for token in before):
                is_whole = before[0].sense in NEGATIONS and not any(each.is_datum for each in before)
                attempts = [f"{word} none"] if is_whole and not plain else []
            else:
                senses = " ".join(token.sense for token in before + plain)
                attempts = [f"{word} {_typed(before + after)}", f"{word} {_typed(before + plain)}", f"{word} {senses}"]
                if all(token.word in ASSENT | FINISHED or token.sense == "all" for token in before + plain):
                    attempts += [word] if word in ASSENT | DISSENT | FINISHED else []
            if command := next((each.strip() for each in attempts if self._parsed(each)), None):
                yield command

    def _fits(self, tokens: list[Token]) -> list[tuple[Fit, bool]]:
        """With whether the player named the command too."""
        fits = [(found, False) for choice in self._choices if (found := fit(choice, tokens)) and found.matched]
        for word, before, after in self._verbs_in(tokens):
            rest = [token for token in before if token.word not in ASSENT] + after
            own = (choice for choice in self._choices if choice.command.partition(" ")[0] == word)
            fits += [(replace(found, matched=found.matched + 1), True) for each in own if (found := fit(each, rest))]
        return fits

    def _by_choices(self, tokens: list[Token]) -> Reading | None:
        fits = [(found, named) for found, named in self._fits(tokens) if not found.unmatched]
        is_named = any(named for _, named in fits)
        by_command = {found.command: found for found, named in fits if named == is_named}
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
        declining = [each.command for each in self._choices if each.command in DISSENT | FINISHED]
        doing = [each for each in self._choices if each.command not in declining]
        if said in ASSENT and doing:
            return Reading(doing[0].command, len(doing) == 1 and not doing[0].blanks)
        if said in DISSENT | FINISHED and declining:
            return Reading(declining[0], len(declining) == 1 and (len(doing) <= 1 or said in FINISHED))
        return None

    def _without_verb(self, tokens: list[Token]) -> Reading | None:
        """The arguments of just one command. Only numbers, squares and names are surely that, and not talk."""
        commands = [command for command in self._with_each_verb(tokens) if self._works(command)]
        is_data = all(token.is_datum for token in tokens if token.word not in NOISE)
        return Reading(commands[0], True) if len(commands) == 1 and is_data else _offer(commands)

    def _with_each_verb(self, tokens: list[Token]) -> list[str]:
        """The moves whose arguments these words would be."""
        arguments = _typed([token for token in tokens if token.word not in NOISE])
        words = dict.fromkeys(form.word for form in self._parser.commands if issubclass(form, Move) and arguments)
        return [
            f"{word} {arguments}"
            for word in words
            if self._parsed(f"{word} {arguments}") not in (None, self._parsed(word))
        ]

    def _two_orders(self, tokens: list[Token]) -> Reading | None:
        starts = {len(before) for _, before, _ in self._verbs_in(tokens) if before}
        starts |= {at - 1 for at in starts if at > 1 and tokens[at - 1].sense in NEGATIONS}
        for at in sorted(starts)[:4]:
            first, second = self._single(tokens[:at]), tokens[at:]
            if first and first.is_certain and not self._is_query(first.command) and self._is_an_order(second):
                return Reading(f"{first.command}; {_typed(second)}", True)
        return None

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
            if token.sense in known or (token.word in NOISE and at):
                continue
            spaced = [f"{verb} {token.word[len(verb) :]}" for verb in verbs if token.word.startswith(verb)]
            for word in [*slips_from(token.word, known), *slips_from(token.sense, known), *spaced][:3]:
                if reading := self._single([*tokens[:at], *tokens_of(word), *tokens[at + 1 :]]):
                    return replace(reading, is_certain=reading.is_certain and self._is_query(reading.command))
        return None

    def _loosely(self, tokens: list[Token]) -> Reading | None:
        """Passing over words that fit nothing, as long as they are not the greater part."""
        fits = [
            (found, named)
            for found, named in self._fits(tokens)
            if found.matched >= found.unmatched and (found.matched > 1 or not found.unsaid)
        ]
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


def _offer(commands: list[str]) -> Reading | None:
    return Reading(commands[0], False, tuple(commands[1:3])) if commands else None
