"""Finds the installed games."""

import logging
from collections.abc import Iterable, Iterator
from importlib.metadata import entry_points
from typing import Self

from gm_bot.api import Refusal, Rules, listed
from gm_bot.api._arguments import nearest, quoted
from gm_bot.engine.match import AnyRules
from gm_bot.problem import with_detail

log = logging.getLogger(__name__)


def seat_range(rules: AnyRules, joiner: str = "-") -> str:
    return joiner.join(map(str, sorted({rules.min_players, rules.max_players})))


class Registry:
    def __init__(self, games: Iterable[AnyRules]) -> None:
        self._games = sorted(games, key=lambda rules: rules.name)
        self._by_word = {word: rules for rules in self._games for word in (*rules.aliases, rules.name)}

    @classmethod
    def installed(cls) -> Self:
        """Every game of the `gm_bot.games` entry-point group. One that is broken is left out, with a warning."""
        games = []
        for entry in entry_points(group="gm_bot.games"):
            try:
                rules = entry.load()()
                if not isinstance(rules, Rules):
                    raise TypeError("it is not a subclass of gm_bot.api.Rules")
            except Exception as error:
                log.warning("The game %s cannot be loaded: %s", entry.name, with_detail(error))
            else:
                games.append(rules)
        return cls(games)

    def __iter__(self) -> Iterator[AnyRules]:
        return iter(self._games)

    def find(self, word: str) -> AnyRules | None:
        return self._by_word.get(word.lower())

    def meant_by(self, word: str) -> AnyRules | None:
        """Also by the first letters of a name, if they fit only one game."""
        fitting = {rules for name, rules in self._by_word.items() if len(word) > 3 and name.startswith(word.lower())}
        return self.find(word) or (fitting.pop() if len(fitting) == 1 else None)

    def nearest(self, word: str) -> str | None:
        return nearest(word.lower(), self._by_word)

    def get(self, word: str) -> AnyRules:
        if rules := self.meant_by(word):
            return rules
        meant = self.nearest(word)
        cure = f'Did you mean "{meant}"?' if meant else f"The games are {listed(rules.name for rules in self)}."
        raise Refusal(f"There is no game {quoted(word)}. {cure}")
