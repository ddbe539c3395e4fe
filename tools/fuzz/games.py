"""A game of each kind, kept going so that inputs meet every stage of it."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from gm_bot.api._text import fill_names
from gm_bot.commands.catalogue import COMMANDS
from gm_bot.engine.players import player_named
from gm_bot.engine.registry import Registry
from gm_bot.referee.results import endings
from tests.support.world import World

GAMES = list(Registry.installed())
LEGAL_MOVE = b"\xfe"  # in an input, with the next byte, it stands for one of the moves that are legal just then


def examples() -> Iterator[tuple[int, str]]:
    """Commands to start from, each with the place of a game that it suits."""
    for place, rules in enumerate(GAMES):
        yield from ((place, example) for form in rules.commands for example in form.examples)
    for place, command in enumerate(COMMANDS):
        yield from ((place % len(GAMES), example) for example in command.examples or [command.word])


def words() -> set[str]:
    odd = ["; ", "?", "-1", "9" * 30, "1e9", "²", "٣", "½", "İ", "\u202e", "\ue000", "\x03", "#table", "game 1", '"']
    spoken = ["ann", "bob", "cpu1", "why", "what", "can i", "all", "for", "with", "and", "not", "twenty", "x2"]
    return {*odd, *(f" {word} " for word in [*spoken, *(word for _, text in examples() for word in text.split())])}


class Room:
    """ann and bob at one game. When it ends or stops, another begins."""

    def __init__(self, folder: Path, clock: Any, place: int) -> None:
        self._rules, self._rng = GAMES[place], Random(place)
        self.world: Any = World(folder / self._rules.name, clock, web={"enabled": True})
        self._users = dict(zip(("ann", "bob"), self.world.enter("ann", "bob"), strict=True))
        self.table: Any = None

    def go_on(self) -> None:
        """Now and then, make a sound move."""
        table = self.table
        if table is None or not table.is_running or any(seat.left for seat in table.record.seats):
            self._begin()
        elif self._rng.random() < 0.2 and table.prompts_of(seat := self.seat(0)):
            prompt, player = table.prompts_of(seat)[0], player_named(table.rules, "cpu")
            assert player is not None
            text = player(table.match.view(seat), prompt, self._rng)
            self.user(seat).send(f"game {table.record.id} {fill_names(text, table.record.name_of)}")

    def seat(self, choice: int) -> int:
        """Mostly one that is awaited."""
        people = [number for number, seat in enumerate(self.table.record.seats) if not seat.computer] or [0]
        awaited = [number for number in people if self.table.prompts_of(number)]
        seats = awaited if awaited and choice % 4 < 3 else people
        return seats[choice // 4 % len(seats)]

    def user(self, seat: int) -> Any:
        return self._users.get(self.table.record.name_of(seat), self._users["ann"])

    def with_legal_moves(self, data: bytes, seat: int) -> bytes:
        legal = self.table.match.choices_of(seat) if LEGAL_MOVE in data and seat is not None else []
        texts = [fill_names(each.command, self.table.record.name_of).encode() for each in legal] or [b"done"]
        return re.sub(LEGAL_MOVE + b"(.)", lambda match: texts[match[1][0] % len(texts)], data, flags=re.DOTALL)

    def _begin(self) -> None:
        referee = self.world.referee
        for table in referee.tables.live_in("#table"):
            with referee.keeper.change(table) as change:
                endings.abort(change, "the fuzzer starts afresh")
        self.world.wait(2, step=2)
        variant = self._rng.choice(["standard", *self._rules.variants])
        bots = self._rng.randint(0, 1) if self._rules.max_players > 2 else 0
        self._users["ann"].send(f"start {self._rules.name} bob bots={bots} level=easy pace=off variant={variant}")
        self.table = self.world.table()
        assert self.table.is_running, "a new game did not begin"
