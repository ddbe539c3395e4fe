"""Many self-played games, summed up for a game's designer."""

import math
import statistics
import traceback
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gm_bot.api import Refusal, listed
from gm_bot.api._play import Message, without_stale_hints
from gm_bot.api._text import unstyled
from gm_bot.engine.match import AnyRules
from gm_bot.engine.options import options_for
from gm_bot.engine.players import PLAYER_OF_LEVEL, Player
from gm_bot.engine.registry import seat_range
from gm_bot.engine.selfplay import RANDOM, SelfPlay, SelfPlayError


@dataclass(frozen=True)
class GameSummary:
    seed: int
    entries: list[int]  # for each seat, the place of its player in the list of players
    winners: Sequence[int] = ()
    ending: str = ""
    steps: int = 0
    turns: int = 0
    slowest_decision: float = 0.0
    error: str | None = None
    commands: Mapping[str, int] = field(default_factory=dict)  # how often each kind of move was made


@dataclass(frozen=True)
class Simulation:
    """Game number `seed` always has the same dice and seating, whatever range of seeds it is part of."""

    rules: AnyRules
    players: Sequence[str]
    options: Mapping[str, str]
    scripts: Mapping[str, Player] = field(default_factory=dict)

    def __post_init__(self) -> None:
        rules = self.rules
        known = list(dict.fromkeys([*PLAYER_OF_LEVEL.values(), *rules.players, *self.scripts, RANDOM]))
        if unknown := [player for player in self.players if player not in known]:
            raise Refusal(f'{rules.title} has no player "{unknown[0]}". Choose from {listed(known, "or")}.')
        if not rules.min_players <= len(self.players) <= rules.max_players:
            raise Refusal(f"{rules.title} takes {seat_range(rules, ' to ')} players: list that many.")
        options_for(rules, self.options)

    def play(self, seed: int) -> GameSummary:
        try:
            game = self._table(seed)
            played = [(game.match.turn, step.action) for step in game.steps()]
        except Exception as error:
            is_explained = isinstance(error, SelfPlayError)
            return GameSummary(seed, self._entries(seed), error=str(error) if is_explained else traceback.format_exc())
        turns = [turn for turn, _ in played]
        commands = Counter(action.name for _, action in played if action.kind == "move")
        result = game.match.result
        assert result is not None
        return GameSummary(
            seed,
            self._entries(seed),
            result.winners,
            result.ending,
            len(turns),
            len(set(turns)),
            game.slowest_decision,
            commands=commands,
        )

    def transcript(self, seed: int) -> Iterator[str]:
        """Everything typed and said in one game, secrets included."""
        game = self._table(seed)
        asked: set[str] = set()

        def said(messages: list[Message]) -> Iterator[str]:
            prompts = [game.match.ask(prompt) for key, prompt in game.match.prompts.items() if key not in asked]
            asked.clear()
            asked.update(game.match.prompts)
            for message in without_stale_hints(messages + prompts):
                audience = "#table" if message.seat is None else f"to {game.names[message.seat]}"
                yield f"{audience:<8} <gm> {unstyled(game.spelt(message.text))}"

        yield "Seats: " + ", ".join(f"{name} ({player})" for name, player in zip(game.names, game.players, strict=True))
        yield from said(game.opening.messages)
        for step in game.steps():
            name = "" if step.action.seat is None else game.names[step.action.seat]
            yield f"{name:<8} {game.spelt(step.text) or f'({step.action.kind})'}"
            yield from said(step.outcome.messages)

    def report(self, games: Sequence[GameSummary]) -> dict[str, Any]:
        finished = [game for game in games if game.error is None]
        places = range(len(self.players))
        wins, by_player, by_seat = [0 for _ in places], [0.0 for _ in places], [0.0 for _ in places]
        for game in finished:
            for seat in game.winners:
                wins[game.entries[seat]] += 1
                by_player[game.entries[seat]] += 1 / len(game.winners)
                by_seat[seat] += 1 / len(game.winners)
        return {
            "game": self.rules.name,
            "players": list(self.players),
            "options": dict(self.options),
            "games": len(games),
            "finished": len(finished),
            "errors": len(games) - len(finished),
            "wins": wins,
            "by_player": [_win_rate(share, len(finished)) for share in by_player],
            "by_seat": [_win_rate(share, len(finished)) for share in by_seat],
            "moves": _spread([game.steps for game in finished]),
            "turns": _spread([game.turns for game in finished]),
            "endings": dict(Counter(game.ending for game in finished).most_common()),
            "shared_wins": sum(len(game.winners) > 1 for game in finished),
            "commands": {
                name: {"uses": uses, "games": sum(name in game.commands for game in finished)}
                for name, uses in sum((Counter(game.commands) for game in finished), Counter[str]()).most_common()
            },
            "slowest_decision_ms": round(1000 * max((game.slowest_decision for game in games), default=0), 1),
            "failures": [{"seed": game.seed, "error": game.error} for game in games if game.error][:10],
        }

    def _entries(self, seed: int) -> list[int]:
        return [(seat + seed) % len(self.players) for seat in range(len(self.players))]

    def _table(self, seed: int) -> SelfPlay:
        seated = [self.players[entry] for entry in self._entries(seed)]
        return SelfPlay(self.rules, seated, options_for(self.rules, self.options), seed, self.scripts)


def _win_rate(wins: float, games: int) -> dict[str, float]:
    """With Wilson's 95% interval. A shared win is split among its winners."""
    if not games:
        return {"rate": 0.0, "low": 0.0, "high": 1.0}
    z = statistics.NormalDist().inv_cdf(0.975)
    rate = wins / games
    centre = (rate + z * z / (2 * games)) / (1 + z * z / games)
    reach = z * math.sqrt(max(0.0, rate * (1 - rate)) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return {"rate": round(rate, 4), "low": round(max(0.0, centre - reach), 4), "high": round(centre + reach, 4)}


def _spread(values: Sequence[int]) -> dict[str, float]:
    values = values or [0]
    return {"min": min(values), "median": statistics.median(values), "max": max(values)}
