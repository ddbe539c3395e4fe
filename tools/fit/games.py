"""The self-played games that numbers are fitted to."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any

from gm_bot.api import Play, Refusal
from gm_bot.cli.simulate import read_pairs
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import options_for
from gm_bot.engine.players import Player, player_named
from gm_bot.engine.playouts import Playouts, most_pressing

_MOST_MOVES = 50_000


class Lineup:
    """Players and options, written as "cpu,easy,cpu variant=house"."""

    def __init__(self, rules: AnyRules, text: str) -> None:
        names, *options = text.split()
        self.rules = rules
        self.players = [_player(rules, name) for name in names.split(",")]
        if not rules.min_players <= len(self.players) <= rules.max_players:
            raise Refusal(f'"{text}" does not list {rules.min_players} to {rules.max_players} players.')
        self._options = options_for(rules, read_pairs(options))
        self._playouts = Playouts(rules)

    def seated(self, turns: int) -> list[Player]:
        """The first player moves on a seat with each turn."""
        return [self.players[(seat - turns) % len(self.players)] for seat in range(len(self.players))]

    def states(self, players: Sequence[Player], seed: str) -> Iterator[Any]:
        """The one state of a game, at its opening and after each move."""
        rules, rng, play = self.rules, Random(f"players {seed}"), Play.scratch(Random(f"dice {seed}"))
        state = rules.setup(len(players), self._options, play)
        for _ in range(_MOST_MOVES):
            yield state
            if rules.result(state):
                return
            prompt = most_pressing(rules.waiting(state))
            command = players[prompt.seat](rules.view(state, prompt.seat), prompt, rng)
            rules.apply(state, prompt.seat, self._playouts.move(prompt.seat, command), play)
        raise Refusal(f"Game {seed} had no ending after {_MOST_MOVES:,} moves.")


def _player(rules: AnyRules, name: str) -> Player:
    module = f"benchmarks.opponents.{rules.name}"
    scripts: dict[str, Callable[..., str]] = import_module(module).OPPONENTS if find_spec(module) else {}
    is_own = name in ("easy", "cpu", "hard", *rules.players)
    if player := player_named(rules, name) if is_own else scripts.get(name):
        return player
    raise Refusal(f'{rules.title} has no player "{name}".')
