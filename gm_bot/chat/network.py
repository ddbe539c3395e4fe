"""What the chat front end needs of a network, and what it wants to be told by one."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

SEAM = "\n"  # between whole messages that share a line: sent as a space, and the best place to cut


@dataclass(eq=False)
class Person:
    """One connection, followed through nick changes for as long as it shares a channel with the bot.

    While it has `channels`, the bot would see it leave. Otherwise the nick may be anyone's, and must get no secret.
    """

    nick: str
    address: str | None = None  # user@host
    account: str | None = None
    channels: dict[str, "Channel"] = field(default_factory=dict)  # by folded name
    gone: bool = False  # the nick may now be someone else's
    has_quit: bool = False  # the bot saw the connection end, rather than go out of sight
    is_bot: bool = False  # by the server's mark
    is_away: bool = False

    @property
    def mask(self) -> str | None:
        return self.address and f"{self.nick}!{self.address}"

    @property
    def origin(self) -> str:
        """What limits follow, so that a new connection or nick does not start them afresh."""
        return (f"account {self.account}" if self.account else self.address or self.nick).lower()


@dataclass(eq=False)
class Channel:
    name: str
    key: str  # the folded name
    members: set[Person] = field(default_factory=set)
    operators: set[Person] = field(default_factory=set)
    secret: bool = False  # hidden, keyed or by invitation
    ready: bool = False  # its members and modes are known
    unheard: bool = False  # it takes the bot's lines, but shows them to its operators alone
    blindness: str = ""  # if its modes hide who leaves, so that it has no `members`: the cause and cure, for players


class Undelivered(Enum):
    LINK_LOST = auto()
    NO_SUCH_NICK = auto()
    REFUSED = auto()  # the target exists but takes no message from us
    NOT_YET = auto()  # the server limits how many targets the bot may have
    BUSY = auto()  # some other cause that will soon pass


class Parcel(Protocol):
    """One message on its way out."""

    @property
    def target(self) -> str: ...
    @property
    def rows(self) -> list[str]:
        """One, unless `Network.most_rows` allows more."""

    @property
    def is_awaited(self) -> bool:
        """Whether a clock waits to hear that it has been delivered."""

    @property
    def must_be_timed(self) -> bool:
        """Whether it is worth a line to learn just when it could first be read."""

    def readable(self) -> None:
        """Whatever the bot hears from now on may be an answer to it; what it has heard so far was not."""

    def delivered(self) -> None: ...
    def failed(self, why: Undelivered) -> None: ...


class Network(Protocol):
    @property
    def nick(self) -> str: ...
    @property
    def online(self) -> bool: ...
    @property
    def can_hear(self) -> bool:
        """Whether a message sent to the bot now would be acted on at once."""

    @property
    def may_lose_messages(self) -> bool:
        """Whether the server drops some of what is sent to the bot, when many write at once."""

    @property
    def has_accounts(self) -> bool:
        """Whether the server, when last seen, would say who is logged in to which account."""

    @property
    def seconds_per_line(self) -> float: ...
    @property
    def most_rows(self) -> int: ...
    def fold(self, name: str) -> str:
        """The form in which the server compares names."""

    def is_channel_name(self, word: str) -> bool: ...
    def person(self, nick: str) -> Person | None: ...
    def channel(self, name: str) -> Channel | None:
        """The channel, if the bot is in it and it is ready."""

    def cut(self, target: str, text: str, spare: int = 0) -> tuple[str, str]:
        """As much of the text as fits one line to that target with `spare` bytes left, and the rest."""

    def may_address(self, target: str, can_wait: bool) -> bool:
        """Whether the server's limits let a line go there now."""

    def has_heard_all(self, seconds_ago: float) -> bool:
        """Whether all that reached the server by then has been read. If that is not known, it finds out."""

    def set_players(self, channel: Channel, players: set[Person]) -> None:
        """These people's messages must get through, so far as the bot can see to it."""

    def look_for(self, channel: Channel, nicks: set[str]) -> None:
        """If the channel hides its members, find out whether these are among them. Any who are will have `Arrived`."""

    def watch(self, nicks: set[str]) -> None:
        """Look out for these, and no others, to connect."""

    def seen_online(self, nick: str) -> Person | None:
        """Someone who is being watched for, if they are connected."""

    def ask_when_connected(self, person: Person) -> None:
        """`ConnectedAt` follows, once, unless they or the link go first. To ask again before then does nothing."""

    def leave_memo(self, account: str, text: str) -> None:
        """Where the network keeps memos. It is tried again while that may help, and logged if it is lost."""

    def join(self, name: str, key: str | None) -> None:
        """Be in that channel from now on, rejoining as needed."""

    def wants(self, name: str) -> bool:
        """Whether it is in that channel, or trying to join it."""

    def part(self, name: str) -> None: ...


# What a network reports. Each is a fact about the moment at which it is reported.


@dataclass(frozen=True, slots=True)
class SignedOn:
    pass


@dataclass(frozen=True, slots=True)
class HearingChanged:
    """See `Network.can_hear`."""

    lost: float = 0  # if it has stopped: the seconds since the last sign of life


@dataclass(frozen=True, slots=True)
class Renamed:
    """The bot's own nick has changed."""

    channels: list[Channel]


@dataclass(frozen=True, slots=True)
class ChannelJoined:
    channel: Channel


@dataclass(frozen=True, slots=True)
class ChannelChanged:
    channel: Channel


@dataclass(frozen=True, slots=True)
class ChannelLost:
    channel: Channel
    why: str | None  # for the players; None if they cannot or need not be told


@dataclass(frozen=True, slots=True)
class Arrived:
    person: Person
    channel: Channel


@dataclass(frozen=True, slots=True)
class Departed:
    person: Person
    channel: Channel


@dataclass(frozen=True, slots=True)
class PersonChanged:
    """Their nick, address or account is new."""

    person: Person


@dataclass(frozen=True, slots=True)
class ConnectedAt:
    """When that very connection signed on, by `time.time()`, to the second. For a wrong clock it errs late."""

    person: Person
    at: float | None  # None if the server does not say, or they share no channel with the bot


@dataclass(frozen=True, slots=True)
class Returned:
    """They are no longer marked away."""

    person: Person


@dataclass(slots=True)
class Said:
    person: Person
    channel: Channel | None
    text: str


@dataclass(frozen=True, slots=True)
class Replayed:
    """An old message, which a server or bouncer has kept."""

    said: Said
    at: float | None


@dataclass(frozen=True, slots=True)
class Shown:
    """Others have seen this text, which is not `Said`: an action, a topic, a parting message, or the like."""

    text: str


Report = (
    SignedOn | HearingChanged | Renamed | ChannelJoined | ChannelChanged | ChannelLost | Arrived | Departed
    | PersonChanged | ConnectedAt | Returned | Said | Replayed | Shown
)  # fmt: skip


class Listener(Protocol):
    def report(self, report: Report) -> None: ...
    def next_parcel(self, can_spare: bool) -> Parcel | None:
        """The next message to send. `can_spare` says that there is room for lines that could wait."""
