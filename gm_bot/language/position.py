"""What the reader may know of a table: the sender's own view and choices, and whether a move would be taken."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from gm_bot.api import LegalMove, Move, who
from gm_bot.engine.match import Match
from gm_bot.engine.parser import Form, Parser
from gm_bot.language.english import ATTACKING, GLUE, GRAVE_MOVES, NO, NOTHING, STATING, VERB_GROUPS, YES
from gm_bot.language.tokens import Line, after, is_datum, scan, scanned, sense

OWN, SYNONYM, RELATED, UNNAMED = range(4)  # how nearly a verb names a command
_MOST_TRIALS = 24  # of moves against the rules, for one line


class Described(NamedTuple):
    choice: LegalMove
    word: str  # its command's own
    arguments: Line  # the other words of its command, without the blanks
    known: frozenset[str]  # all the words that speak of it
    takes_any_text: bool


class Position:
    """Good for one line. Later orders in it are tried on the same state, since playing ahead could show a secret."""

    def __init__(self, match: Match, parser: Parser, choices: Sequence[LegalMove]) -> None:
        self.match, self.parser, self.view = match, parser, match.view(parser.seat)
        self.verbs = _verbs_of(parser.commands)
        self.parsed = cache(parser.attempt)
        self.choices = [self._described(choice) for choice in choices]
        self.things = frozenset().union(*(each.known for each in self.choices)) - GLUE
        prompts = [] if parser.seat is None else match.prompts_of(parser.seat)
        self.asked = {form.word for prompt in prompts for form in prompt.moves}
        moves = [form for form in parser.commands if issubclass(form, Move)]
        self.attacks = ATTACKING | {form.word for form in moves if form.consequence == "attacks"}
        self.grave = GRAVE_MOVES | {form.word for form in moves if form.consequence}
        rivals = [who(seat) for seat in range(len(parser.names)) if seat != parser.seat]
        self.only_rival = rivals[0] if len(rivals) == 1 else ""
        self.trials_left = _MOST_TRIALS
        self._legal = {choice.command: True for choice in choices}

    @cached_property
    def terms(self) -> dict[str, str]:
        """What the game can explain, by name."""
        return {**self.match.rules.topics, **self.match.rules.glossary(self.view)}

    def offers(self, word: str) -> bool:
        """Whether the word is an amount, a place or a player, or stands for something that can be done now."""
        return is_datum(word) or word == "all" or word in NOTHING or sense(word) in self.things

    def knows(self, word: str) -> bool:
        return self.offers(word) or sense(word) in self._words_of_terms

    @cached_property
    def _words_of_terms(self) -> set[str]:
        return {sense(word) for name in self.terms for word in scanned(name)}

    def scan(self, text: str) -> Line:
        return scan(text, self.parser.names, self.parser.fold)

    def is_legal(self, command: str) -> bool:
        move, seat = self.parsed(command), self.parser.seat
        if command not in self._legal and isinstance(move, Move) and seat is not None and self.trials_left:
            self.trials_left -= 1
            self._legal[command] = self.match.accepts(seat, move)
        return self._legal.get(command, False)

    def is_refused(self, command: str) -> bool:
        return not self.is_legal(command) and command in self._legal

    def word_of(self, command: str) -> str:
        head = next((word for word in command.split() if not word.isdecimal()), "")
        return next((word for word, rank in self.verbs.get((head,), {}).items() if rank == OWN), head)

    def is_own_verb(self, word: str) -> bool:
        return OWN in self.verbs.get((word,), {}).values()

    def sides(self, command: str) -> str:
        """What each party would give, if the command proposes a bargain."""
        move = self.parsed(command)
        return self.match.rules.both_sides(self.view, move) if isinstance(move, Move) and self.is_legal(command) else ""

    def verbs_opening(self, line: Line) -> Iterator[tuple[str, dict[str, int], Line]]:
        """Each verb with which the line may open, the commands that it names, and the words that follow it."""
        first = line[0] if line else ""
        forms = (first, first[:-3], f"{first[:-3]}e", first[:-4]) if first[2:].endswith("ing") else (first,)
        for verb, commands in self.verbs.items():
            if verb[0] in forms and (rest := after(verb, line)) is not None:
                yield " ".join(verb), commands, rest

    def _described(self, choice: LegalMove) -> Described:
        """A label's numbers and names are costs and gains, so they do not pick the choice out."""
        command = tuple(map(sense, scanned((choice.pattern or choice.command).replace("{}", " "))))
        label = [word for word in scanned(choice.label) if not is_datum(word)]
        listed = [word for blank in choice.blanks for value in blank.words for word in scanned(value)]
        known = frozenset(map(sense, (*command, *label, *listed, *scanned(choice.clues)))) - (STATING - NOTHING)
        takes_any_text = any(blank.low is None and not blank.words for blank in choice.blanks)
        return Described(choice, self.word_of(choice.command), command[1:], known - {","}, takes_any_text)


@cache
def _verbs_of(commands: tuple[Form, ...]) -> dict[Line, dict[str, int]]:
    """By each verb, the longest first: the commands that it may stand for, and how nearly."""
    verbs: dict[Line, dict[str, int]] = {}
    for form in commands:
        related = sorted(verb for group in VERB_GROUPS if form.word in group for verb in group) * issubclass(form, Move)
        for rank, spellings in ((OWN, (form.word, *form.aliases)), (SYNONYM, form.synonyms), (RELATED, related)):
            for verb in filter(None, (scanned(each) for each in spellings if each not in YES | NO)):
                ranks = verbs.setdefault(verb, {})
                ranks[form.word] = min(rank, ranks.get(form.word, rank))
    return dict(sorted(verbs.items(), key=lambda entry: -len(entry[0])))
