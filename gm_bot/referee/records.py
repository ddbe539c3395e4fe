"""What is stored about a table. These models are a file format: a new field needs a default."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from gm_bot.api import Result
from gm_bot.config import Pace
from gm_bot.engine.match import Action
from gm_bot.engine.players import Level
from gm_bot.people.member import tagged

Phase = Literal["open", "playing", "finished", "aborted", "lapsed"]
LIVE = ("open", "playing")
Pause = Literal["vote", "away", "fault", "admin", "idle"]


class Stored(BaseModel):
    """Assignments are not validated, so they skip pydantic's own handling, which every move would pay for often."""

    if not TYPE_CHECKING:
        __setattr__ = object.__setattr__


class Seat(Stored):
    name: str
    computer: bool = False
    guest: bool = False  # someone who has only a browser
    is_unclaimed: bool = False  # a guest's link has yet to be opened
    member: str = ""  # whose it is; nobody's if it was named for someone whom the bot does not know
    stand_in: str = ""  # a member who may play it too, since the others have vouched for them
    token_hashes: list[str] = []
    player: str = ""  # the record that its result goes to; a handover does not change it
    player_name: str = ""
    held: bool = False  # someone has been at it
    spoke: bool = False  # its holder has shown that they mean to play
    missed: int = 0  # time-outs in a row
    missed_turn: str = ""
    away: bool = False
    left: bool = False
    played_on: bool = False  # by a computer, in the name of the person who left
    # Counted by seat, since a count for the table would tell of rivals' secret moves and prompts.
    moves: int = 0
    prompts: int = 0
    asked_in: str = ""  # the turn in which the game last asked something of it
    holiday: str = ""  # when its player's ends, in the words that the table was told
    auto: bool = False
    tips: bool = False
    lessons: list[str] = []  # those already told

    @property
    def is_computer_playing(self) -> bool:
        return self.computer or self.played_on

    @property
    def progress(self) -> tuple[int, int]:
        """It changes with each move that the seat makes and each prompt that it gets."""
        return self.moves, self.prompts

    @property
    def is_person_playing(self) -> bool:
        return not (self.computer or self.left)

    @property
    def has_a_say(self) -> bool:
        """A name that nobody has answered to neither votes nor keeps a game alive."""
        return self.held and not (self.computer or self.left)


class Clock(Stored):
    seat: int | None  # None for the whole table's timer
    seconds: float | None  # None when there is no limit
    deadline: float | None = None  # None unless it is running
    left: float | None = None  # when it stopped; None if it has not yet run
    serial: int = 0  # of the prompt, among its seat's
    asked_at: float = 0
    routine_move: str = ""  # which the host is to make, since it involves no choice
    nudged: bool = False
    last_call: float | None = None  # when a vote to skip takes effect, unless the player speaks
    is_spared: bool = False  # the player answered a last call, so no vote takes this decision
    noticed: bool = False  # the player has been sent a notice of it
    warned: bool = False
    opens_turn: bool = False
    capped: bool = False  # it counts toward the seat's time for the whole turn

    @property
    def is_unused(self) -> bool:
        return self.deadline is None and self.left is None


class Vote(BaseModel):
    proposer: int | None  # None for an admin
    expires: float
    command: str = ""  # which agrees to it
    aim: str = ""  # what it would do, in words
    subject: int | None = None  # a seat that it is about, and that has no vote in it
    agreed: list[int] = []
    opposed: list[int] = []
    accepted: bool = False  # by the substitute


class Handover(BaseModel):
    """A seat went to someone else."""

    entry: int  # the first of the journal that is the newcomer's
    seat: int
    former_name: str


class TableRecord(Stored):
    model_config = ConfigDict(serialize_by_alias=True)

    id: int
    channel: str
    game: str
    title: str
    phase: Phase = "open"
    variant: str = "standard"
    options: dict[str, str] = {}  # with the variant's filled in
    typed_options: dict[str, str] | None = None  # as the players gave them, if that differs
    pace: Pace
    hints: bool = False
    level: Level = "normal"
    seats: list[Seat] = []
    handovers: list[Handover] = []
    starter: int = 0
    sponsor: str = ""  # who opened it, and so whose share of the bot's lines it uses
    seed: str = ""  # hex
    revision: int = 0
    digest: str = ""  # of the journal so far
    entries: int = 0
    turn: str = ""
    turn_spent: dict[int, float] = {}
    clocks: dict[str, Clock] = {}
    paused: Pause | None = None
    is_set_aside: bool = False  # it is paused, and takes up none of its channel's room
    stopped_at: float | None = None  # release 1.0.0 stopped all of a table's clocks by this alone
    votes: dict[str, Vote] = Field(
        default={}, validation_alias=AliasChoices("votes", "motions"), serialization_alias="motions"
    )
    tournament: int | None = None  # which made it
    holidays: bool = True  # whether they stop its clocks, if it is a daily game
    rated: bool = True
    practice_of: int | None = None  # the finished game from a position of which it began
    erased: bool = False  # a name was taken out of it, so its fingerprint may not be the one announced
    secret: bool = False  # its channel is secret, or was when it ended, so its page needs `page_key`
    hidden_meanwhile: bool = False  # it is secret only since its channel became so
    page_key: str
    opened_at: float
    active_at: float  # when a person last moved, or the game last went on
    ended_at: float | None = None
    result: Result | None = None  # as the rules gave it, which is what a replay must reach; see `outcome`

    @property
    def outcome(self) -> Result | None:
        """The result as it counts and is shown. Someone whose seat a computer played on comes last, however it did."""
        result, gone = self.result, {number for number, seat in enumerate(self.seats) if seat.played_on}
        if result is None or not gone:
            return result
        rest = {seat: merit(result, seat) for seat in range(len(self.seats)) if seat not in gone}
        best = [seat for seat in rest if rest[seat] == max(rest.values())]
        places = result.places and [
            1 + sum(each > rest.get(seat, (-1, 0)) for each in rest.values()) for seat in range(len(self.seats))
        ]
        return Result(
            winners=best if result.winners else [],
            scores=[None if seat in gone else score for seat, score in enumerate(result.scores)],
            places=places,
            ending=result.ending,
        )

    @property
    def is_live(self) -> bool:
        return self.phase in LIVE

    @property
    def takes_room(self) -> bool:
        """Whether it counts toward the most tables that its channel may have."""
        return self.is_live and not (self.is_set_aside or self.tournament)

    @property
    def is_over(self) -> bool:
        return self.phase in ("finished", "aborted")

    @property
    def has_begun(self) -> bool:
        return self.phase not in ("open", "lapsed")

    @property
    def slug(self) -> str:
        return f"{self.id}-{self.page_key}" if self.secret else str(self.id)

    @property
    def chosen_options(self) -> dict[str, str]:
        return self.options if self.typed_options is None else self.typed_options

    @property
    def people(self) -> int:
        """How many seats are not computers'."""
        return [seat.computer for seat in self.seats].count(False)

    def name_of(self, seat: int) -> str:
        return self.seats[seat].name if seat < len(self.seats) else "?"

    def names_at(self, entry: int) -> list[str]:
        """Who had each seat when that entry of the journal was made."""
        names = [seat.name for seat in self.seats]
        for handover in reversed(self.handovers):
            if entry < handover.entry:
                names[handover.seat] = handover.former_name
        return names


def merit(result: Result, seat: int) -> tuple[int, int]:
    """Greater for a better place."""
    score = result.scores[seat] if result.places is None else -result.places[seat]
    return (2, 0) if seat in result.winners else (0, 0) if score is None else (1, score)


class Entry(Stored):
    """One step of the journal."""

    at: float
    action: Action | None = None  # None for the opening, and for what the host itself says
    lines: list[tuple[int | None, str]] = []  # with their audience: a seat, or None for everyone
    view: dict[str, Any] = Field(default_factory=dict)  # whole fields of the spectators' view
    changes: list[tuple[list[str | int], Any]] = Field(default_factory=list)  # and deeper values, with their paths
    turn: str = ""  # the label of the turn that it opens, if it does
    is_overruled: bool = False  # its lines name a winner who had resigned, so they are kept only for an audit

    def heard_by(self, seat: int | None) -> str:
        return "" if self.is_overruled else " ".join(text for audience, text in self.lines if audience in (None, seat))

    @property
    def is_public(self) -> bool:
        """Whether a spectator could have noticed it."""
        return bool(self.view or self.changes) or None in dict(self.lines)


class Standing(BaseModel):
    scope: str  # "" for public channels; each secret channel keeps its own results, under its name
    game: str
    player: str  # a member's `record`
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


def shown_seat(seat: Seat, among: list[TableRecord]) -> str:
    """In a list of games. A guest of release 1.1.0 has no record by which to be told apart."""
    if seat.guest and not seat.player:
        return f"{seat.name} (guest)"
    players = {each.player for record in among for each in record.seats if each.name.lower() == seat.name.lower()}
    return tagged(seat.name, seat.player) if seat.player and players - {"", seat.player} else seat.name


def shown_name(standing: Standing, among: list[Standing]) -> str:
    """Two people are never shown as one."""
    has_twin = any(each.name.lower() == standing.name.lower() and each.player != standing.player for each in among)
    return tagged(standing.name, standing.player) if has_twin else standing.name
