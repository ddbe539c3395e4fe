"""One table in memory: its record and its game."""

from collections import deque

from gm_bot.api import Prompt, Refusal
from gm_bot.engine.match import Action, AnyRules, Match
from gm_bot.engine.parser import Parser, forms_by_word
from gm_bot.people.member import Member
from gm_bot.people.members import Fold
from gm_bot.referee.records import LIVE, TableRecord
from gm_bot.referee.steady_time import SteadyTime
from gm_bot.referee.talk import Remark


class Table:
    def __init__(self, record: TableRecord, rules: AnyRules | None, time: SteadyTime, fold: Fold) -> None:
        self.record = record
        self.installed_rules = rules
        self.forms = forms_by_word(tuple(rules.commands)) if rules else {}
        self.members: list[tuple[str, str]] = []  # each seat's member and stand-in, as `Tables` has filed it
        self.now = time.now
        self.fold = fold
        self.loaded_match: Match | None = None
        self.public_view: dict[str, object] = {}  # as last journalled
        self.steps = 0  # entries of the journal that a spectator could have noticed
        self.talk: list[Remark] = []  # the oldest first
        self.undone = 0  # how many moves have been taken back since it was loaded
        self.advice: dict[int, tuple[object, str, str]] = {}  # by seat: a position, and the hint given for it
        self.obstacle: str | None = None  # why no front end can carry the game just now
        self.has_neighbours = False  # another table is live in its channel
        self.timed_out_at: dict[int, float] = {}  # by seat
        self.left_at_last_move: dict[int, float] = {}  # by seat: the time on its clock
        self.last_orders: dict[int, tuple[str, bool]] = {}  # by seat: as typed, and whether it was carried out
        self.latest_moves: dict[int, deque[Action]] = {}  # by seat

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
            raise Refusal(f"The game in {self.record.channel} has not begun.", cures=["join", "start"])
        raise self._unloadable()

    @property
    def has_secrets(self) -> bool:
        """An ended game has none, and one that is not installed is taken to."""
        return (self.installed_rules is None or self.installed_rules.has_secrets) and self.record.is_live

    @property
    def is_running(self) -> bool:
        """Whether moves are taken."""
        record = self.record
        return record.phase == "playing" and not (record.paused or self.obstacle) and self.loaded_match is not None

    @property
    def prompts(self) -> dict[str, Prompt]:
        return self.loaded_match.prompts if self.loaded_match and self.record.phase == "playing" else {}

    def prompts_of(self, seat: int | None) -> list[Prompt]:
        return [prompt for prompt in self.prompts.values() if prompt.seat == seat]

    def prompt_for_the_host(self) -> Prompt | None:
        """A decision that is a computer's, an away player's, or a matter of routine."""
        seats, clocks = self.record.seats, self.record.clocks
        for key, prompt in self.prompts.items():
            seat, clock = seats[prompt.seat], clocks.get(key)
            if seat.is_computer_playing or seat.away or (clock and clock.routine_move):
                return prompt
        return None

    def holiday_stops(self, seat: int | None) -> bool:
        """That seat's clocks or, for None, the table's timer, which waits for everyone whom it awaits."""
        seats = [each.seat for each in self.prompts.values() if not each.hidden] if seat is None else [seat]
        return any(self.record.seats[each].holiday for each in seats)

    def is_playing(self, seat: int | None) -> bool:
        return seat is not None and self.record.phase in LIVE and not self.record.seats[seat].left

    def same(self, one: str | None, other: str | None) -> bool:
        """Whether two names are given, and are one."""
        return one is not None and other is not None and self.fold(one) == self.fold(other)

    def seat_named(self, name: str) -> int | None:
        return next((number for number, seat in enumerate(self.record.seats) if self.same(seat.name, name)), None)

    def seat_of(self, member: Member) -> int | None:
        """The seat that is theirs or, where there are no secrets, one that they may play without proof."""
        for number, seat in enumerate(self.record.seats):
            if seat.member == member.id:
                return number
        for number, seat in enumerate(() if self.has_secrets else self.record.seats):
            if seat.member in member.resembles or seat.stand_in == member.id:
                return number
        return None

    def playing_seat_of(self, member: Member) -> int | None:
        seat = self.seat_of(member)
        return None if seat is None or self.record.seats[seat].left or self.record.phase not in LIVE else seat

    def knows(self, word: str) -> bool:
        return word in self.forms

    def parser(self, seat: int | None) -> Parser:
        return Parser(tuple(self.rules.commands), [each.name for each in self.record.seats], seat, self.fold)

    def _unloadable(self) -> Refusal:
        return Refusal(
            f"Game {self.record.id} cannot be loaded, so it waits for the operator to mend {self.record.title}.",
            cures=["abort", "start"],
        )
