"""Tries commands without carrying them out."""

from collections.abc import Callable, Sequence

from gm_bot.api import LegalMove, Move, Query, Refusal
from gm_bot.engine.parser import Parser

_MOST_TRIALS = 12  # of moves against the rules, for one message


class Trials:
    def __init__(self, parser: Parser, choices: Sequence[LegalMove], accepts: Callable[[Move], bool]) -> None:
        self._parser = parser
        self._choices = choices
        self._accepts = accepts
        self._tried: dict[str, bool] = {}

    def parsed(self, command: str) -> Move | Query | None:
        if not self._parser.understands(command):
            return None
        try:
            return self._parser.parse(command)
        except Refusal:
            return None

    def is_query(self, command: str) -> bool:
        return isinstance(self.parsed(command), Query)

    def works(self, command: str) -> bool:
        parsed = self.parsed(command)
        if not isinstance(parsed, Move):
            return parsed is not None
        if any(choice.command == command for choice in self._choices):
            return True
        if command not in self._tried and len(self._tried) < _MOST_TRIALS:
            self._tried[command] = self._accepts(parsed)
        return self._tried.get(command, False)

    def was_refused(self, command: str) -> bool:
        return self._tried.get(command) is False

    def ends_game(self, command: str) -> bool:
        move = self.parsed(command.partition(";")[0])
        return any(choice.ends_game and self.parsed(choice.command) == move for choice in self._choices)
