"""A game of each kind, kept going so that inputs meet every stage of it."""

import re
from collections.abc import Iterator
from concurrent.futures import Future
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

from gm_bot.api._text import fill_names
from gm_bot.commands.catalogue import COMMANDS
from gm_bot.engine.players import player_named
from gm_bot.engine.registry import Registry
from gm_bot.referee.results import endings
from gm_bot.referee.tournaments import stages
from tests.support.world import World
from tools.fuzz.routes import PUSH_SERVICE

GAMES = list(Registry.installed())
LEGAL_MOVE = b"\xfe"  # in an input, with the next byte, it stands for one of the moves that are legal just then
_MOVES_BEFORE_RESIGNING, _MOST_MOVES = 30, 2000  # of the first game, in which a computer may play on
_REVIEWED = "simcapitalism"  # since it has secrets, which a review's page shows
# What the commands' own examples leave out. Game 1 has ended, and the tournament "cup" is open.
_FURTHER_EXAMPLES = """\
tournament new open simcapitalism rounds=3 seats=2 game.rounds=2 at=friday 20:00 every=week
tournament new open cities format=all pace=daily holidays=no at=2030-03-31 01:30
tournament new open startups at=in 30 minutes; tournament join open; tournament leave open
tournament new open technopoly at=3/4 8pm; yes
tournament new open titanomachia format=season at=8 Jan 20:00 until=1 Feb
tournament new open cities format=season; standings open; tournament end open
tournament start cup; standings cup; tournament end cup
tournament remove cup bob; tournament cancel cup; standings
holiday 20; holiday; holiday off
link 1
start cities pace=daily; invite sam web
admin void 1; admin merge bob ann; admin login bob
admin ban bob #table; admin bans; admin unban bob #table
admin pause 2; admin resume 2; admin remove bob; admin abort 2
admin join #other key; admin part #other; admin reload
""".splitlines()


def examples() -> Iterator[tuple[int, str]]:
    """Commands to start from, each with the place of a game that it suits."""
    for place, rules in enumerate(GAMES):
        yield from ((place, example) for form in rules.commands for example in form.examples)
    for place, command in enumerate(COMMANDS):
        yield from ((place % len(GAMES), example) for example in command.examples or [command.word])
        yield (place + 1) % len(GAMES), command.word  # the first game may have that word for a move of its own
    yield from ((place % len(GAMES), example) for place, example in enumerate(_FURTHER_EXAMPLES))
    yield from product(range(len(GAMES)), ("review 1", "playon 1 2 bob level=easy"))


def words() -> set[str]:
    odd = ["; ", "?", "-1", "9" * 30, "1e9", "²", "٣", "½", "İ", "\u202e", "\ue000", "\x03", "#table", "game 1", '"']
    spoken = ["ann", "bob", "cpu1", "why", "what", "can i", "all", "for", "with", "and", "not", "twenty", "x2"]
    spoken += ["tomorrow", "noon", "midnight", "24:00", "29 Feb", "9999-12-31", "0001-01-01", "weeks", "UTC"]
    return {*odd, *(f" {word} " for word in [*spoken, *(word for _, text in examples() for word in text.split())])}


class Room:
    """ann and bob at one game, with an admin looking on. When it ends or stops, another begins."""

    def __init__(self, folder: Path, clock: Any, place: int) -> None:
        self._rules, self._rng = GAMES[place], Random(place)
        settings = {"web": {"enabled": True}, "sections": {"notify": {"push_services": [PUSH_SERVICE]}}}
        self.world: Any = World(folder / self._rules.name, clock, admins=["*!*@op.test"], **settings)
        self._users = dict(zip(("ann", "bob"), self.world.enter("ann", "bob"), strict=True))
        self.admin = self.world.enter("op")
        self.table: Any = None
        self._play_a_short_game()
        self._settle_reviews()

    @property
    def is_usable(self) -> bool:
        """The admin may have banned a player, or sent the bot away."""
        return self.world.joined == {"#table"} and not self.world.referee.bans.entries

    def go_on(self) -> None:
        """Now and then, make a sound move."""
        table = self.table
        is_crowded = len(self.world.referee.tables.live_in("#table")) > 1  # so most moves would be asked which table
        is_spoilt = not table.is_running or any(seat.left for seat in table.record.seats)
        if is_spoilt or (is_crowded and self._rng.random() < 0.2):
            self._begin()
        elif self._rng.random() < 0.2:
            self._move()
        self._keep_one_tournament()

    def _play_a_short_game(self) -> None:
        """For records and reviews. If it goes on for long, bob resigns."""
        self._begin("rounds=2" * ("rounds" in self._rules.options_type.model_fields), most_bots=0)
        for number in range(_MOST_MOVES):
            if not self.table.record.is_live:
                break
            self.world.clock.tick(2)
            self._users["bob"].send("resign confirm") if number == _MOVES_BEFORE_RESIGNING else self._move()
        assert self.table.record.result, f"the first game of {self._rules.name} did not finish"

    def _settle_reviews(self) -> None:
        """A review is a worker's job, and too slow for an input. One game has its own ready; the others wait."""
        reviews = self.world.bot.club.reviews
        if self._rules.name == _REVIEWED:
            self._users["ann"].send("review 1")
            self.world.wait(1)
            assert reviews.kept(self.table.record, self._rules), "the first game has no review"
        reviews.work_elsewhere = lambda _study, _note: Future()

    def _keep_one_tournament(self) -> None:
        """Any other would keep its name from the next input, which would then be refused before it was read."""
        referee, ann = self.world.referee, self._users["ann"]
        for each in referee.tournaments.live:
            if each.name != "cup":
                self._cancel(each)
        if not referee.tournaments.live:
            ann.send(f"#table tournament new cup {self._rules.name} rounds=2 at=in 3 days")
            for user in self._users.values():
                user.send("tournament join cup")

    def _cancel(self, tournament: Any) -> None:
        stages.cancel(draft := tournament.draft(), "the fuzzer starts afresh")
        draft.weekly_from = None
        self.world.referee.director.end(draft)

    def _move(self) -> None:
        table = self.table
        if table.prompts_of(seat := self.seat(0)):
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

    def _begin(self, options: str = "", most_bots: int = 1) -> None:
        referee = self.world.referee
        for each in referee.tournaments.live:
            if each.state == "playing":
                self._cancel(each)
        for table in referee.tables.live_in("#table"):
            with referee.keeper.change(table) as change:
                endings.abort(change, "the fuzzer starts afresh")
        self.world.wait(2, step=2)
        variant = self._rng.choice(["standard", *self._rules.variants])
        bots = self._rng.randint(0, most_bots) if self._rules.max_players > 2 else 0
        terms = f"bots={bots} level=easy pace=off variant={variant} {options}"
        self._users["ann"].send(f"#table start {self._rules.name} bob {terms}")
        self.table = self.world.table()
        assert self.table.is_running, "a new game did not begin"
