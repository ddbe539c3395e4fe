"""What the host needs of a chat network, and what it wants to be told by one."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

SEAM = "\n"  # between whole messages that share a line: sent as a space, and the best place to cut


@dataclass(eq=False)
class Person:
    """One connection, followed through nick changes for as long as it shares a channel with the bot."""

    nick: str
    address: str | None = None  # user@host
    account: str | None = None
    channels: dict[str, "Channel"] = field(default_factory=dict)  # by folded name
    gone: bool = False  # the nick may now be someone else's

    @property
    def mask(self) -> str | None:
        return self.address and f"{self.nick}!{self.address}"


@dataclass(eq=False)
class Channel:
    name: str
    key: str  # the folded name
    members: set[Person] = field(default_factory=set)
    secret: bool = False  # hidden, keyed or by invitation
    ready: bool = False  # its members and modes are known


class Undelivered(Enum):
    LINK_LOST = auto()
    NO_SUCH_NICK = auto()
    REFUSED = auto()  # the target exists but takes no message from us


class Parcel(Protocol):
    """One line on its way out."""

    @property
    def target(self) -> str: ...
    @property
    def text(self) -> str: ...
    def delivered(self) -> None: ...
    def failed(self, why: Undelivered) -> None: ...


class Network(Protocol):
    @property
    def nick(self) -> str: ...
    @property
    def online(self) -> bool: ...
    def fold(self, name: str) -> str:
        """The form in which the server compares names."""

    def is_channel_name(self, word: str) -> bool: ...
    def person(self, nick: str) -> Person | None: ...
    def channel(self, name: str) -> Channel | None:
        """The channel, if the bot is in it and it is ready."""

    def cut(self, target: str, text: str) -> tuple[str, str]:
        """As much of the text as fits one line to that target, and the rest."""

    def join(self, name: str, key: str | None) -> None:
        """Be in that channel from now on, rejoining as needed."""

    def part(self, name: str) -> None: ...


class Listener(Protocol):
    def connected(self) -> None: ...
    def renamed(self, channels: list[Channel]) -> None:
        """The bot's own nick has changed."""

    def channel_joined(self, channel: Channel) -> None: ...
    def channel_changed(self, channel: Channel) -> None: ...
    def channel_lost(self, channel: Channel, why: str | None) -> None:
        """`why` is for the players, and None if they cannot or need not be told."""

    def arrived(self, person: Person, channel: Channel) -> None: ...
    def changed(self, person: Person, former_account: str | None) -> None:
        """Their nick, address or account is new."""

    def departed(self, person: Person, channel: Channel) -> None: ...
    def heard(self, person: Person, channel: Channel | None, text: str) -> None: ...
    def glimpsed(self, text: str) -> None:
        """Others have seen this text, which is no command: an action, or a notice to a channel."""

    def next_parcel(self, can_spare: bool) -> Parcel | None:
        """The next line to send. `can_spare` says that there is room for lines that could wait."""
