"""What is stored about a tournament. These models are a file format: a new field needs a default."""

from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from gm_bot.config import Pace
from gm_bot.people.member import Member, tagged

Format = Literal["swiss", "all", "season"]
State = Literal["open", "playing", "finished", "cancelled"]
MOST_PLAYERS = 64
MOST_LIVE_IN_A_CHANNEL = 8
OWN_OPTIONS = ("format", "rounds", "seats", "at", "until", "every", "holidays")
OF_THE_GAME = "game."  # typed before a game's option that has the name of one of those
MOST_ROUNDS = 20  # of a Swiss
MOST_GAMES_IN_A_SEASON = 2000


class Entrant(BaseModel):
    model_config = ConfigDict(frozen=True)

    member: str  # who gets the seats; nobody, once they have been forgotten
    name: str
    out: Literal["", "left", "withdrawn"] = ""  # why they are no longer paired


class Bout(BaseModel):
    """One table or, with a single player, a bye."""

    model_config = ConfigDict(frozen=True)

    round: int  # in a season, each game is a round
    players: tuple[str, ...]  # their records, in the order of the seats
    game: int | None = None  # once its table has been made
    page_key: str = ""  # that game's
    places: tuple[int | None, ...] | None = None  # once it is over: from 1, or None for a forfeit
    is_void: bool = False  # it counts for nobody

    @property
    def is_over(self) -> bool:
        return self.places is not None or self.is_void

    @property
    def counts(self) -> bool:
        """Not if two of those who played it have proved to be one person."""
        placed = [each for each, place in zip(self.players, self.places or (), strict=False) if place]
        has_rivals = self.is_bye or len({*self.players}) > 1
        return self.places is not None and not self.is_void and has_rivals and len({*placed}) == len(placed)

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1


class Tournament(BaseModel):
    """One that has been saved is never changed: a `draft` of it is."""

    id: int
    name: str
    channel: str
    game: str
    title: str  # the game's
    organiser: str  # a member
    format: Format = "swiss"
    rounds: int | None = None  # as asked for; in a season, the number of games that ends it
    seats: int  # at a table, where the numbers allow
    pace: Pace
    options: dict[str, str] = {}  # of each table, as for `start`
    holidays: bool = True
    secret: bool = False  # its channel is or was, so its page needs `page_key`
    page_key: str

    zone: str  # the channel's when it was set up, in which a weekly one keeps its hour
    at: float | None = None  # when it begins by itself
    weekly_from: float | None = None  # the first start of its series, if it repeats
    until: float | None = None  # when a season ends
    reminded_at: float = 0
    previous: int | None = None  # in its series
    empty_weeks: int = 0  # how many of its series in a row have had no game

    state: State = "open"
    opened_at: float
    began_at: float | None = None
    ended_at: float | None = None
    round: int = 0
    break_until: float | None = None  # between rounds
    last_round: int | None = None  # if that is known
    rota: list[str] = []  # where all meet in duels: the records, in the order that decides who meets when
    entrants: dict[str, Entrant] = {}  # by record, in the order of joining
    bouts: list[Bout] = []
    news: list[str] = []  # that its channel has yet to hear

    def draft(self) -> Self:
        return self.model_copy(
            update={"entrants": dict(self.entrants), "bouts": list(self.bouts), "news": list(self.news)}
        )

    @property
    def is_live(self) -> bool:
        return self.state in ("open", "playing")

    @property
    def is_at_hand(self) -> bool:
        """Whether it is kept in memory, and so loaded at the start."""
        return self.is_live or bool(self.news)

    @property
    def active(self) -> list[str]:
        return [record for record, each in self.entrants.items() if not each.out]

    @property
    def current(self) -> list[Bout]:
        return [bout for bout in self.bouts if bout.round == self.round]

    @property
    def games(self) -> list[int]:
        return [bout.game for bout in self.bouts if bout.game is not None]

    @property
    def takes_entries(self) -> bool:
        is_late_in_time = self.format == "season" or (self.format == "swiss" and self.round != self.last_round)
        return self.state == "open" or (self.state == "playing" and is_late_in_time)

    @property
    def query(self) -> str:
        """With its name, this finds its page for good, though a later tournament may take the name."""
        return f"?number={self.id}{f'&key={self.page_key}' * self.secret}"

    def entry_of(self, member: Member) -> str | None:
        """The record under which they are entered. They may only resemble whoever holds the entry."""
        own = (record for record, each in self.entrants.items() if each.member == member.id)
        return next(own, member.record if member.record in self.entrants else None)

    def is_in(self, member: Member) -> bool:
        """Whether they have entered, and are still in the running."""
        return self.entry_of(member) in self.active

    def name_of(self, record: str) -> str:
        """Two people are never shown as one."""
        name = self.entrants[record].name
        has_twin = sum(each.name.lower() == name.lower() for each in self.entrants.values()) > 1
        return tagged(name, record) if has_twin else name

    def amend_entry(self, record: str, **changes: str) -> None:
        self.entrants[record] = self.entrants[record].model_copy(update=changes)

    def amend_bout(self, bout: Bout, **changes: object) -> None:
        self.bouts[self.bouts.index(bout)] = bout.model_copy(update=changes)
