"""What the reader may know of a table: the sender's own view and choices, and whether a move would be taken."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

from gm_bot.api import LegalMove, Move, Query, who
from gm_bot.engine.match import Match
from gm_bot.engine.parser import Form, Parser
from gm_bot.language.english import ATTACKING, GLUE, GRAVE_MOVES, NO, NOTHING, STATING, VERB_GROUPS, YES
from gm_bot.language.tokens import Line, is_datum, scan, scanned, stem

OWN, SYNONYM, RELATED, UNNAMED = range(4)  # how nearly a verb names a command
_MOST_TRIALS = 24  # of moves against the rules, for one line


class Position:
    """Good for one line. Later orders in it are tried on the same state, since playing ahead could show a secret."""

    def __init__(self, match: Match, parser: Parser, choices: Sequence[LegalMove]) -> None:
        self.match, self.parser, self.choices = match, parser, choices
        self.verbs = _verbs_of(parser.commands)
        rivals = [who(seat) for seat in range(len(parser.names)) if seat != parser.seat]
        self.only_rival = rivals[0] if len(rivals) == 1 else ""
        self._parsed: dict[str, Move | Query | None] = {}
        self._legal = {choice.command: True for choice in choices}
        self._trials = 0

    @cached_property
    def view(self) -> Any:
        return self.match.view(self.parser.seat)

    @cached_property
    def described(self) -> list[tuple[LegalMove, str, frozenset[str]]]:
        """Each choice with its command's word, and all the words that speak of it."""
        return [(choice, self.word_of(choice.command), _words_of(choice)) for choice in self.choices]

    @cached_property
    def things(self) -> frozenset[str]:
        """The words for what can be done now."""
        return frozenset().union(*(known for _, _, known in self.described)) - GLUE

    @cached_property
    def terms(self) -> dict[str, str]:
        """What the game can explain, by name."""
        return {**self.match.rules.topics, **self.match.rules.glossary(self.view)}

    @cached_property
    def asked(self) -> frozenset[str]:
        """The words of the moves that the sender is being asked for."""
        prompts = [] if self.parser.seat is None else self.match.prompts_of(self.parser.seat)
        return frozenset(form.word for prompt in prompts for form in prompt.moves)

    def knows(self, word: str) -> bool:
        return is_datum(word) or word == "all" or word in NOTHING or stem(word) in self.things or word in self._named

    @cached_property
    def _named(self) -> frozenset[str]:
        named = {word for name in self.terms for word in scanned(name)}
        return frozenset(named | {f"{word}s" for word in named})

    def scan(self, text: str) -> Line:
        return scan(text, self.parser.names, self.parser.fold)

    def parsed(self, command: str) -> Move | Query | None:
        if command not in self._parsed:
            self._parsed[command] = self.parser.attempt(command)
        return self._parsed[command]

    def is_legal(self, command: str) -> bool:
        if command not in self._legal:
            move, seat = self.parsed(command), self.parser.seat
            if not isinstance(move, Move) or seat is None or self._trials >= _MOST_TRIALS:
                return False
            self._trials += 1
            self._legal[command] = self.match.accepts(seat, move)
        return self._legal[command]

    def is_refused(self, command: str) -> bool:
        return not self.is_legal(command) and command in self._legal

    def is_grave(self, word: str) -> bool:
        """Whether a move of that word ends a turn, settles an offer or attacks, and so costs most if not meant."""
        return word in GRAVE_MOVES or bool(self._consequences.get(word))

    def is_attack(self, word: str) -> bool:
        return word in ATTACKING or self._consequences.get(word) == "attacks"

    @cached_property
    def _consequences(self) -> dict[str, str]:
        return {form.word: found for form in self.parser.commands if (found := getattr(form, "consequence", ""))}

    def word_of(self, command: str) -> str:
        head = next((word for word in command.split() if not word.isdecimal()), "")
        return next((word for word, rank in self.verbs.get((head,), {}).items() if rank == OWN), head)

    def choice_for(self, command: str) -> LegalMove | None:
        move, word = self.parsed(command), self.word_of(command)
        return next(
            (each for each, own, _ in self.described if own == word and self.parsed(each.command) == move), None
        )

    def sides(self, command: str) -> str:
        """What each party would give, if the command proposes a bargain."""
        move = self.parsed(command)
        return self.match.rules.both_sides(self.view, move) if isinstance(move, Move) and self.is_legal(command) else ""

    def verbs_opening(self, line: Line) -> Iterator[tuple[Line, dict[str, int], Line]]:
        """Each verb with which the line may open, the commands that it names, and the words that follow it."""
        firsts = (line[0], *_without_ing(line[0])) if line else ()
        for verb, commands in self.verbs.items():
            if verb[0] in firsts and (rest := after(verb, line)) is not None:
                yield verb, commands, rest


def after(verb: Line, line: Line) -> Line | None:
    """What is left of a line once a verb's later words are taken out, as from "turn it down"."""
    rest, at = list(line[1:]), 0
    for word in verb[1:]:
        while at < len(rest) and rest[at] != word and rest[at] in GLUE:
            at += 1
        if at == len(rest) or stem(rest[at]) != stem(word):
            return None
        del rest[at]
    return tuple(rest)


def takes_any_text(choice: LegalMove) -> bool:
    return any(blank.low is None and not blank.words for blank in choice.blanks)


def sense(word: str) -> str:
    return "0" if word in NOTHING else stem(word)


def _without_ing(word: str) -> tuple[str, ...]:
    return (word[:-3], f"{word[:-3]}e", word[:-4]) if word.endswith("ing") and len(word) > 4 else ()


def _words_of(choice: LegalMove) -> frozenset[str]:
    """A label's numbers and names are costs and gains, so they do not pick the choice out."""
    label = [word for word in scanned(choice.label) if not is_datum(word) or word.lower() in choice.command]
    listed = [word for blank in choice.blanks for value in blank.words for word in scanned(value)]
    command = scanned((choice.pattern or choice.command).replace("{}", " "))
    return (
        frozenset(map(sense, (*command, *label, *listed, *scanned(choice.clues)))) - STATING.difference(NOTHING) - {","}
    )


@cache
def _verbs_of(commands: tuple[Form, ...]) -> dict[Line, dict[str, int]]:
    """By each verb, the longest first: the commands that it may stand for, and how nearly."""
    verbs: dict[Line, dict[str, int]] = {}
    for form in commands:
        groups = [group for group in VERB_GROUPS if form.word in group and issubclass(form, Move)]
        related = sorted(verb for group in groups for verb in group)
        for rank, spellings in ((OWN, (form.word, *form.aliases)), (SYNONYM, form.synonyms), (RELATED, related)):
            for verb in filter(None, (scanned(each) for each in spellings if each not in YES | NO)):
                ranks = verbs.setdefault(verb, {})
                ranks[form.word] = min(rank, ranks.get(form.word, rank))
    return dict(sorted(verbs.items(), key=lambda entry: -len(entry[0])))
