"""What a front end says of a line: who spoke, and where. And what commands may ask of the place where people meet."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from gm_bot.people.member import Member, Proof
from gm_bot.referee.table import Table


class Room(Protocol):
    """A channel."""

    @property
    def name(self) -> str: ...
    @property
    def key(self) -> str:
        """The folded name."""

    @property
    def secret(self) -> bool: ...
    @property
    def blindness(self) -> str:
        """If it hides who is in it, so that nobody can play there: the cause and the cure."""


@dataclass(eq=False, slots=True)
class Speaker:
    """One connection, and the member that it has proved to be."""

    member: Member
    proof: Proof
    name: str
    origin: str  # what limits follow, so that a new connection or nick does not start them afresh
    account: str | None = None
    mask: str | None = None
    rooms: Mapping[str, Room] = field(default_factory=dict)  # by folded name; with none, no secret may go to them
    seat_link: Table | None = None  # if a seat's link is all their proof: the one table that it opens
    is_bot: bool = False
    is_being_checked: bool = False  # they may be about to prove to be another member

    @property
    def is_in_chat(self) -> bool:
        """If not, whoever has their name in chat may be someone else."""
        return self.proof not in ("link", "browser")


@dataclass(slots=True)
class Message:
    text: str
    said_in: Room | None = None  # if others could read it there
    public_lines: int = 0  # the longest answer that may be given where it was said
    prompt: str | None = None  # the id of the prompt that it answers, if it says
    could_have_seen: Callable[[Table, str], bool] = lambda _table, _key: True  # that prompt or question
    origin: object = None  # for `Change.origin`
    table: int | None = None  # the number of the game that it is for, unless it names another
    channel: str | None = None  # likewise


class Rooms(Protocol):
    @property
    def nick(self) -> str:
        """The bot's own."""

    @property
    def has_accounts(self) -> bool: ...
    def is_channel_name(self, word: str) -> bool: ...
    def room(self, name: str) -> Room | None:
        """If the bot is in it."""

    def speaker_called(self, nick: str) -> Speaker | None:
        """Someone who is in one of the bot's rooms."""

    def speaker_at(self, table: Table, seat: int) -> Speaker | None:
        """Whoever is in the table's room to play that seat."""

    def everyone_in(self, room: Room) -> Sequence[Speaker]: ...
    def is_operator(self, speaker: Speaker, room: Room) -> bool: ...
    def prove(self, speaker: Speaker, member: Member) -> None:
        """The speaker has shown that member's code, so is that member from now on, and nobody else is by a code."""

    def reseated(self, member: Member) -> None:
        """The member has been given seats that were another's."""

    def tell(self, table: Table, to: Speaker | None, text: str, question: str = "") -> None:
        """Say something about a table that is not worth storing, to one person or else in its room."""

    def announce(self, room: Room, text: str, finished: Callable[[bool], None] | None = None) -> None:
        """`finished` is told whether it has arrived."""

    def is_behind_for(self, origin: str) -> bool:
        """Whether much is still to be said of the tables that someone has closed."""

    def wants(self, name: str) -> bool:
        """Whether the bot is in that room, or trying to be."""

    def join(self, name: str, key: str | None) -> None: ...
    def part(self, name: str) -> None: ...
