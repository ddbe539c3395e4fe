"""One table in memory: its record, its game, and who is sitting where right now."""

import time
from collections.abc import Callable

from gm_bot.api import Prompt, Refusal
from gm_bot.engine.match import AnyRules, Match
from gm_bot.engine.parser import Parser, forms_by_word
from gm_bot.host.network import Channel, Person
from gm_bot.host.records import TableRecord


class Table:
    def __init__(self, record: TableRecord, rules: AnyRules | None) -> None:
        self.record = record
        self.installed_rules = rules
        self.loaded_match: Match | None = None
        self.public_view: dict[str, object] = {}  # as last journalled
        self.channel: Channel | None = None  # None while the bot is not in it
        self.people: dict[int, Person] = {}  # by seat, for those known to be here
        self.deaf: set[int] = set()  # seats whose private lines the server refuses
        self.in_private: set[int] = set()  # seats that last moved by private message, and may not watch the channel
        self.hinted: set[int] = set()  # seats that have been told so in the channel
        self.silenced = False  # the channel refuses our lines
        self.probing = False  # one more try is being made all the same
        self.probe_at = 0.0

    @property
    def rules(self) -> AnyRules:
        if self.installed_rules is None:
            raise self._unloadable()
        return self.installed_rules

    @property
    def match(self) -> Match:
        if self.loaded_match is not None:
            return self.loaded_match
        if self.record.phase == "open":
            raise Refusal(f'The game in {self.record.channel} has not begun. "join" takes a seat and "start" begins.')
        raise self._unloadable()

    @property
    def is_running(self) -> bool:
        """Whether moves are taken and clocks run."""
        record = self.record
        return record.phase == "playing" and not record.paused and self.can_speak and self.loaded_match is not None

    @property
    def can_speak(self) -> bool:
        return self.channel is not None and not self.silenced

    @property
    def now(self) -> float:
        """The time by this table's clocks."""
        return self.record.stopped_at or time.time()

    @property
    def prompts(self) -> dict[str, Prompt]:
        return self.loaded_match.prompts if self.loaded_match and self.record.phase == "playing" else {}

    def prompt_for_the_host(self) -> Prompt | None:
        """A decision that is a computer's, or an away player's."""
        seats = self.record.seats
        return next((p for p in self.prompts.values() if seats[p.seat].computer or seats[p.seat].away), None)

    def seat_of(self, person: Person) -> int | None:
        return next((seat for seat, sitting in self.people.items() if sitting is person), None)

    def playing_seat_of(self, person: Person) -> int | None:
        seat = self.seat_of(person)
        return seat if seat is not None and self.record.is_live and not self.record.seats[seat].left else None

    def reach(self, seat: int) -> Person | None:
        """Whom a private line for that seat may go to now."""
        person = self.people.get(seat)
        if person and self.channel and person in self.channel.members and seat not in self.deaf:
            return person
        return None

    def knows(self, word: str) -> bool:
        return self.installed_rules is not None and word in forms_by_word(tuple(self.installed_rules.commands))

    def parser(self, seat: int | None, fold: Callable[[str], str]) -> Parser:
        return Parser(tuple(self.rules.commands), [each.name for each in self.record.seats], seat, fold)

    def _unloadable(self) -> Refusal:
        return Refusal(
            f"Game {self.record.id} cannot be loaded, so it waits for the operator to mend {self.record.title}. "
            '"start" replaces it.'
        )
