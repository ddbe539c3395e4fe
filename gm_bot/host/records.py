"""What is stored about a table. These models are a file format: a new field needs a default."""

from typing import Any, Literal

from pydantic import BaseModel

from gm_bot.api import Result
from gm_bot.config import Pace
from gm_bot.engine.match import Action

Phase = Literal["open", "playing", "finished", "aborted", "lapsed"]
Pause = Literal["vote", "away", "fault"]


class Seat(BaseModel):
    name: str
    computer: bool = False
    account: str | None = None
    mask: str | None = None
    code_hash: str | None = None
    player: str = ""  # whose result this is, as in `Standing`; fixed once the game has begun
    player_name: str = ""
    held: bool = False  # by anyone, ever
    spoke: bool = False
    missed: int = 0  # time-outs in a row
    missed_turn: str = ""
    away: bool = False
    left: bool = False

    @property
    def is_person_playing(self) -> bool:
        return not (self.computer or self.left)

    @property
    def has_a_say(self) -> bool:
        """A name that nobody has answered to neither votes nor keeps a game alive."""
        return self.held and self.is_person_playing


class Clock(BaseModel):
    seat: int | None  # None for the whole table's timer
    seconds: float | None  # None when there is no limit
    line: int = 0  # the outgoing line whose sending starts it
    deadline: float | None = None
    warned: bool = False
    opens_turn: bool = False
    capped: bool = False  # it counts toward the seat's time for the whole turn


class Motion(BaseModel):
    proposer: int | None  # None for an admin
    expires: float
    agreed: list[int] = []
    accepted: bool = False  # by the substitute


class TableRecord(BaseModel):
    id: int
    channel: str
    game: str
    title: str
    phase: Phase = "open"
    options: dict[str, str] = {}
    pace: Pace
    seats: list[Seat] = []
    starter: int = 0
    seed: str = ""  # hex
    revision: int = 0
    digest: str = ""  # of the journal so far
    entries: int = 0
    turn: str = ""
    turn_spent: dict[int, float] = {}
    clocks: dict[str, Clock] = {}
    paused: Pause | None = None
    stopped_at: float | None = None
    motions: dict[str, Motion] = {}
    rated: bool = True
    secret: bool = False  # its channel has been secret, so its page needs `page_key`
    page_key: str
    opened_at: float
    active_at: float  # when a person last moved, or the game last went on
    ended_at: float | None = None
    result: Result | None = None

    @property
    def is_live(self) -> bool:
        return self.phase in ("open", "playing")

    @property
    def is_over(self) -> bool:
        return self.phase in ("finished", "aborted")

    @property
    def slug(self) -> str:
        return f"{self.id}-{self.page_key}" if self.secret else str(self.id)

    def name_of(self, seat: int) -> str:
        return self.seats[seat].name if seat < len(self.seats) else "?"


class Entry(BaseModel):
    """One step of the journal."""

    at: float
    action: Action | None = None  # None for the opening, and for what the host itself says
    lines: list[tuple[int | None, str]] = []  # with their audience: a seat, or None for the channel
    view: dict[str, Any] = {}  # the fields of the spectators' view that changed

    def heard_by(self, seat: int | None) -> str:
        return " ".join(text for audience, text in self.lines if audience in (None, seat))


class Standing(BaseModel):
    circle: str  # "" for public channels; each secret channel keeps its own results
    game: str
    player: str  # "account:NAME" or "nick:NAME"
    name: str
    played: int = 0
    won: int = 0
    rated: int = 0
    mu: float = 25.0
    sigma: float = 25.0 / 3

    @property
    def rating(self) -> int:
        """A cautious estimate of skill that starts at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))
