"""What the referee and its front ends need of a database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from gm_bot.engine.match import Snapshot
from gm_bot.people.member import Member
from gm_bot.referee.records import Entry, Standing, TableRecord
from gm_bot.referee.talk import Remark
from gm_bot.referee.tournaments.records import Tournament

STEPS_PER_WHOLE_VIEW = 100  # so that showing any step of a game reads at most this many


class StorageError(Exception):
    """The database could not be read or written. Nothing was saved."""


class DamagedGame(StorageError):
    """One game's rows cannot be used, while the rest of the database can."""


@dataclass(frozen=True, slots=True)
class StoredLine:
    """A front end's outgoing line, kept until it has been delivered."""

    id: int
    table: int
    seat: int | None
    text: str


@dataclass(frozen=True, slots=True)
class StoredTable:
    record: TableRecord
    snapshot: Snapshot | None  # None before the game begins, or if it is unreadable
    steps: int = 0
    talk: Sequence[Remark] = ()


@dataclass(frozen=True, slots=True)
class StoredEntry:
    table: int
    number: int
    step: int | None  # counts, from 1, the entries that a spectator could have noticed
    entry: Entry


@dataclass(frozen=True, slots=True)
class Asked:
    """Names a request that may be sent again."""

    member: str
    scope: int  # the table that it was sent to, or 0; so a seat's link reads no other table's answers
    request: str


@dataclass(frozen=True, slots=True)
class StoredAnswer:
    asked: Asked
    table: int | None  # with which it is erased
    at: float
    text: str


class Skill(NamedTuple):
    """All of a standing that the next rating depends on."""

    mu: float
    sigma: float
    rated: int


PastRatings = dict[tuple[str, int], tuple[Skill, int]]  # by player and game: the skill before it, and the rating after


@dataclass(slots=True)
class Batch:
    """One transaction."""

    now: float
    opened: list[TableRecord] = field(default_factory=list)
    retired: list[int] = field(default_factory=list)  # tables that need not be loaded at the next start
    tables: list[StoredTable] = field(default_factory=list)
    entries: list[StoredEntry] = field(default_factory=list)
    lines: list[StoredLine] = field(default_factory=list)
    answers: list[StoredAnswer] = field(default_factory=list)
    talk: Sequence[Remark] = ()  # new, or now given to someone
    dropped_talk: Sequence[Remark] = ()
    delivered: list[int] = field(default_factory=list)
    standings: list[Standing] = field(default_factory=list)
    rerated: list[Standing] = field(default_factory=list)  # changed, though not by a game that ends here
    past_ratings: PastRatings = field(default_factory=dict)  # corrected
    members: list[Member] = field(default_factory=list)
    merged_members: list[str] = field(default_factory=list)  # who are now one with another
    moved_records: dict[str, str] = field(default_factory=dict)  # the record that each has become a part of
    tournaments: Sequence[Tournament] = ()
    facts: dict[str, str] = field(default_factory=dict)
    online: bool | None = None  # set to record a heartbeat


@dataclass(frozen=True, slots=True)
class Recovered:
    tables: list[StoredTable]  # oldest first
    retired: list[StoredTable]  # those that only have lines to deliver
    lines: list[StoredLine]
    members: list[Member]
    last_table_id: int
    last_alive: float
    last_heartbeat: float  # stored with every table's clocks, so it allows for any stall or step of the system clock
    channels: dict[str, str | None]  # those that an admin added, with their keys


class Archive(Protocol):
    """The part that only reads, which is all that a front end is given."""

    def table(self, table_id: int) -> StoredTable | None: ...
    def journal(self, table_id: int) -> Iterator[Entry]: ...
    def latest_heard(self, table_id: int, seat: int | None, limit: int) -> list[StoredEntry]:
        """The last entries with words for that seat, or for everyone; the oldest first."""

    def latest_entries(self, table_id: int, last: int, limit: int) -> list[StoredEntry]:
        """Up to that number, whoever heard them; the oldest first."""

    def answer(self, asked: Asked) -> str | None: ...
    def steps(self, table_id: int, first: int, last: int) -> list[StoredEntry]: ...
    def turns(self, table_id: int) -> list[tuple[int, str]]:
        """The step at which each turn began, with its label."""

    def finished(
        self, limit: int, before: int | None = None, *, game: str = "", player: str = "", channel: str = ""
    ) -> list[TableRecord]:
        """The latest to end first, from after the game `before`. Secret ones only if their channel is given."""

    def leaders_overall(self, scope: str, limit: int) -> list[Standing]:
        """Over the games in which each is rated: the sums, and the mean rating by rated games played."""

    def ratings_over_time(self, player: str, limit: int) -> list[tuple[str, float, int]]:
        """The game, the time and the player's rating after each of their latest rated public games."""

    def tournaments(
        self,
        limit: int | None = None,
        *,
        number: int | None = None,
        name: str = "",
        channel: str = "",
        mentioning: str = "",
        at_hand: bool = False,
    ) -> list[Tournament]:
        """The latest first. `mentioning` is the id of a member or a record."""

    def standings_of(self, scope: str, players: Sequence[str]) -> list[Standing]: ...
    def leaders(self, scope: str, game: str, limit: int, skip: int = 0) -> list[Standing]: ...


class Storage(Archive, Protocol):
    def recover(self) -> Recovered: ...
    def save(self, batch: Batch) -> None: ...
    def remember_channel(self, name: str, key: str | None) -> None: ...
    def forget_channel(self, name: str) -> None: ...
    def fact(self, name: str) -> str | None: ...
    def set_fact(self, name: str, value: str | None) -> None: ...
    def games_of(self, player: str) -> list[TableRecord]:
        """The ended ones, secret ones too, in the order of their ends."""

    def games_since(self, moment: float, game: str, in_secret: bool) -> list[TableRecord]:
        """In the order of their ends."""

    def skills_since(self, moment: float, game: str, in_secret: bool) -> dict[tuple[str, int], Skill]:
        """By player and game: as each of those games began, where that was kept."""

    def all_standings_of(self, player: str) -> list[Standing]:
        """In every scope."""
