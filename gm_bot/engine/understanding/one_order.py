"""Reads words that make one order and leave none over, by the game's declarations and the sender's choices."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from gm_bot.api import LegalMove, Move
from gm_bot.api._text import marked_seat
from gm_bot.engine.parser import Form, Parser, forms_by_word
from gm_bot.engine.understanding.matching import Fit, fit
from gm_bot.engine.understanding.rewording import without_wrapping
from gm_bot.engine.understanding.trials import Trials
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    DIRECTIONS,
    DISSENT,
    FINISHED,
    NEGATIONS,
    NOISE,
    VAGUE_AMOUNTS,
    VERB_GROUPS,
    Token,
    sense_of,
    with_distances_spelt_out,
)

_MOST_IN_A_NAME = 3  # words, where no verb says that they are one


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


class OrderReader:
    """Good for one message. `accepts` tries a move without making it."""

    def __init__(self, parser: Parser, choices: Sequence[LegalMove], accepts: Callable[[Move], bool]) -> None:
        self.parser = parser
        self.choices = choices
        self.trials = Trials(parser, choices, accepts)
        self.verbs = verbs_of(parser.commands)
        self.taking_any_text = {
            self.word_of(each) for each in choices for blank in each.blanks if blank.low is None and not blank.words
        }

    def single(self, tokens: list[Token]) -> Reading | None:
        declared = list(dict.fromkeys(each for each in self.by_declaration(tokens) if self.trials.works(each)))
        if not declared and _is_a_route(tokens) and (route := self.without_verb(tokens)):
            return route
        chosen = self._by_choices(tokens)
        if len({repr(self.trials.parsed(command)) for command in declared}) == 1:
            is_reworded = not {token.word for token in tokens}.issuperset(declared[0].lower().split()[1:])
            has_data = any(token.is_datum for token in tokens)
            is_vague = not has_data and any(token.word in VAGUE_AMOUNTS for token in tokens)
            if chosen and (is_vague or (is_reworded and chosen.is_certain)):
                return chosen
            return Reading(declared[0], True)
        if not declared and not (chosen and chosen.is_certain) and (answer := self._yes_or_no(tokens)):
            return answer
        refused = self.refusable(tokens) if chosen and not (chosen.is_certain or declared) else None
        if refused and refused.command != typed(tokens):  # the rules' reason says more than a guess would
            return refused
        is_data = all(token.is_datum for token in tokens if token.word not in NOISE)
        return chosen or offer(declared) or (self.without_verb(tokens) if is_data else None)

    def verbs_in(self, tokens: list[Token]) -> Iterator[tuple[str, list[Token], list[Token]]]:
        """Each command's word that the text may hold, with what comes before and after it."""
        for length in (2, 3, 1):
            for at in range(len(tokens) - length + 1):
                words = [token.word for token in tokens[at : at + length]]
                if length == 3 and words.pop(1) not in NOISE:  # "sit this out"
                    continue
                phrase = " ".join(words)
                stem = phrase.removesuffix("ing")
                stems = (phrase, stem, f"{stem}e", stem[:-1] if stem != phrase else "", sense_of(phrase))
                for word in next((self.verbs[stem] for stem in stems if stem in self.verbs), ()):
                    yield word, tokens[:at], tokens[at + length :]

    def by_declaration(self, tokens: list[Token]) -> Iterator[str]:
        for word, before, after in self.verbs_in(tokens):
            before = [token for token in before if token.word not in NOISE and token.word not in ASSENT]
            plain = [token for token in after if token.word not in NOISE]
            if any(token.sense in NEGATIONS for token in before):
                is_whole = before[0].sense in NEGATIONS and not any(each.is_datum for each in before)
                attempts = [f"{word} none"] if is_whole and not plain else []
            elif word in self.taking_any_text:
                attempts = [f"{word} {typed(without_wrapping(after))}"]
            else:
                senses = " ".join(token.sense for token in before + plain)
                attempts = [f"{word} {typed(before + after)}", f"{word} {typed(before + plain)}", f"{word} {senses}"]
                if any(token.sense in DIRECTIONS for token in plain):
                    attempts.insert(0, " ".join([word, *with_distances_spelt_out(before + after)]))
                if all(token.word in ASSENT | FINISHED or token.sense == "all" for token in before + plain):
                    attempts += [word] if word in ASSENT | DISSENT | FINISHED else []
            if command := next((each.strip() for each in attempts if self.trials.parsed(each)), None):
                yield command

    def fits(self, tokens: list[Token]) -> list[tuple[Fit, bool]]:
        """With whether the player named the command too."""
        fits = [(found, False) for choice in self.choices if (found := fit(choice, tokens)) and found.matched]
        for word, before, after in self.verbs_in(tokens):
            rest = [token for token in before if token.word not in ASSENT] + after
            own = [choice for choice in self.choices if self.word_of(choice) == word]
            verb = tokens[len(before)].word
            if verb != word:  # a game may spell one command in several ways, each for its own things
                own = [choice for choice in own if choice.command.startswith(f"{verb} ")] or own
            fits += [(replace(found, matched=found.matched + 1), True) for each in own if (found := fit(each, rest))]
        return fits

    def word_of(self, choice: LegalMove) -> str:
        head = choice.command.partition(" ")[0]
        return next((form.word for form in forms_by_word(self.parser.commands).get(head, ())), head)

    def _by_choices(self, tokens: list[Token]) -> Reading | None:
        fits = [(found, named) for found, named in self.fits(tokens) if not found.unmatched]
        is_named = any(named for _, named in fits)
        by_command = {found.command: found for found, named in fits if named == is_named}
        if any(token.sense == "all" for token in tokens):  # "all" and the largest number are one move
            by_command = {key: each for key, each in by_command.items() if "all" in key.split()} or by_command
        ranked = sorted(by_command.values(), key=lambda found: (found.is_guess, found.unsaid))
        if not ranked:
            return None
        best = ranked[0]
        is_alone = len(ranked) == 1 or (is_named and best.unsaid == 0 and (ranked[1].unsaid or ranked[1].is_guess))
        is_only_all = {token.sense for token in tokens if token.word not in NOISE} == {"all"}
        is_bold = not is_named and ((best.choice.preview and best.unsaid) or (is_only_all and not best.choice.blanks))
        if is_alone and not (best.is_guess or is_bold):
            return Reading(best.command, True)
        return offer([found.command for found in ranked[:4] if self.trials.works(found.command)])

    def _yes_or_no(self, tokens: list[Token]) -> Reading | None:
        """A prompt with one thing to do, or to leave undone, is a question that a plain word answers."""
        said = " ".join(token.word for token in tokens if token.word not in NOISE or len(tokens) == 2)
        said = said if said in ASSENT | DISSENT | FINISHED else " ".join(t.word for t in tokens if t.word not in NOISE)
        doing, declining = self.doing_and_declining()
        if said in ASSENT and doing:
            return Reading(doing[0].command, len(doing) == 1 and not doing[0].blanks)
        if said in DISSENT | FINISHED and declining:
            return Reading(declining[0], len(declining) == 1 and (len(doing) <= 1 or said in FINISHED))
        return offer([doing[0].command]) if said in ("next", "continue") and doing else None

    def doing_and_declining(self) -> tuple[list[LegalMove], list[str]]:
        declining = [each.command for each in self.choices if each.command in DISSENT or each.command in FINISHED]
        return [each for each in self.choices if each.command not in declining], declining

    def without_verb(self, tokens: list[Token]) -> Reading | None:
        """The arguments of just one command. Only numbers, squares and names are surely that, and not talk."""
        commands = [command for command in self._with_each_verb(tokens) if self.trials.works(command)]
        is_data = all(token.is_datum for token in tokens if token.word not in NOISE)
        return Reading(commands[0], True) if len(commands) == 1 and is_data else offer(commands)

    def _with_each_verb(self, tokens: list[Token]) -> list[str]:
        """The moves whose arguments these words would be."""
        plain = [token for token in tokens if token.word not in NOISE]
        arguments = " ".join(with_distances_spelt_out(tokens)) if _is_a_route(plain) else typed(plain)
        unfit = self.taking_any_text if len(plain) > _MOST_IN_A_NAME else set()
        moves = (form.word for form in self.parser.commands if issubclass(form, Move) and arguments)
        words = dict.fromkeys(word for word in moves if word not in unfit)
        fitting = [
            word for word in words if self.trials.parsed(f"{word} {arguments}") not in (None, self.trials.parsed(word))
        ]
        asked = set(map(self.word_of, self.choices))
        return [f"{word} {arguments}" for word in [word for word in fitting if word in asked] or fitting]

    def refusable(self, tokens: list[Token]) -> Reading | None:
        """A clear order that is not legal now goes to the rules, which say why."""
        verbless = self._with_each_verb(tokens)
        is_clear = len(verbless) == 1 and any(token.is_datum for token in tokens) and not any(self.verbs_in(tokens[:1]))
        command = next(self.by_declaration(tokens), verbless[0] if is_clear else None)
        if command is None and len(rest := [each for each in tokens if each.word not in NOISE]) == 2:
            verbs = (word for word, _, _ in self.verbs_in(rest[:1]) if marked_seat(rest[1].word) is not None)
            command = next((word for word in verbs if not self.trials.works(word)), None)  # "shoot him", too far off
        return Reading(command, True) if command and self.trials.was_refused(command) else None


def typed(tokens: list[Token]) -> str:
    return " ".join(token.typed for token in tokens)


def offer(commands: list[str]) -> Reading | None:
    return Reading(commands[0], False, tuple(commands[1:3])) if commands else None


def _is_a_route(tokens: list[Token]) -> bool:
    """Directions and distances, and nothing else."""
    senses = [token.sense for token in tokens if token.word not in NOISE]
    ways = [sense for sense in senses if not sense.isdecimal()]
    return len(senses) > 1 and bool(ways) and DIRECTIONS.issuperset(ways)
