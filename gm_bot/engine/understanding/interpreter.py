"""Works out which command a player meant by words that the parser does not take as they stand."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gm_bot.api import LegalMove, Move, who
from gm_bot.engine.parser import Parser
from gm_bot.engine.understanding.guesses import (
    agreed_to,
    by_clause,
    by_place,
    loosely,
    mended,
    nearest,
    negated,
)
from gm_bot.engine.understanding.one_order import OrderReader, Reading, typed
from gm_bot.engine.understanding.rewording import reworded
from gm_bot.engine.understanding.two_orders import two_orders
from gm_bot.engine.understanding.vocabulary import (
    HEDGES,
    INTERJECTIONS,
    NOISE,
    QUESTION_WORDS,
    SHOWING,
    THE_RIVAL,
    Token,
    is_question,
)

_MOST_WORDS = 16


class Interpreter:
    """Good for one message. `accepts` tries a move without making it."""

    def __init__(self, parser: Parser, choices: Sequence[LegalMove], accepts: Callable[[Move], bool]) -> None:
        self._parser = parser
        self._reader = OrderReader(parser, choices, accepts)
        self._trials = self._reader.trials

    def read(self, text: str) -> Reading | None:
        tokens = self._tokens(text)
        if not 0 < len(tokens) <= _MOST_WORDS:
            return None
        if query := self._as_a_query(tokens):
            return query
        tokens = self._with_the_rival_named(tokens)
        whole = self._reader.single(tokens)
        if whole and self._trials.is_query(whole.command):  # a bare verb may list what "yes, build that" would do
            whole = agreed_to(self._reader, tokens) or whole
        reading = whole if whole and whole.is_certain else two_orders(self._reader, tokens) or whole
        for step in (mended, by_place, loosely, negated, by_clause, OrderReader.without_verb, OrderReader.refusable):
            reading = reading or step(self._reader, tokens)
        if reading and (
            is_question(text, tokens) or self._is_hesitant(tokens) or self._trials.ends_game(reading.command)
        ):
            return replace(reading, is_certain=reading.is_certain and self._trials.is_query(reading.command))
        return reading

    def guess(self, text: str, is_misread: bool) -> Reading | None:
        """For words in which `read` finds nothing."""
        return nearest(self._reader, self._with_the_rival_named(self._tokens(text)[: 2 * _MOST_WORDS]), is_misread)

    def _tokens(self, text: str) -> list[Token]:
        squares = {choice.square for choice in self._reader.choices}
        return reworded(text, self._parser.names, self._parser.fold, squares)

    def _as_a_query(self, tokens: list[Token]) -> Reading | None:
        """Looking costs nothing, so the words that only ask to be shown something can go."""
        asking = QUESTION_WORDS | SHOWING
        plain = [each for each in tokens if each.word not in asking]
        if len(plain) == len(tokens):
            return None
        commands = [*self._reader.by_declaration(plain), *self._reader.by_declaration(tokens)]
        things = [each for each in plain if each.word not in NOISE]
        if len(things) == 1 and things[0].is_datum:  # "what is on e5"
            commands += [f"{form.word} {things[0].typed}" for form in self._parser.commands if form.model_fields]
        commands += self._reader.verbs.get("where", ()) if tokens[0].word in ("where", "where's", "wheres") else ()
        return next((Reading(command, True) for command in commands if self._trials.is_query(command)), None)

    def _is_hesitant(self, tokens: list[Token]) -> bool:
        own = {verb for form in self._parser.commands for verb in (form.word, *form.aliases, *form.synonyms)}
        words = {token.word for token in tokens}
        return bool(words & HEDGES) or words - {"on", "please"} <= INTERJECTIONS - own

    def _with_the_rival_named(self, tokens: list[Token]) -> list[Token]:
        if len(self._parser.names) != 2 or self._parser.seat is None:
            return tokens
        rival = who(1 - self._parser.seat)
        if any(
            self._trials.parsed(f"{word} {typed(after)}") for word, _, after in self._reader.verbs_in(tokens) if after
        ):
            return tokens  # such as a name of the player's own making
        return [
            Token(rival, rival, rival, each.follows_comma) if each.word.removesuffix("'s") in THE_RIVAL else each
            for each in tokens
        ]
