"""What is stored about one person. This model is a file format: a new field needs a default."""

import secrets
from typing import Literal, Self

from pydantic import BaseModel

from gm_bot.people.browsers import Browser, SignInLink
from gm_bot.people.holidays import Holiday
from gm_bot.people.question import Question

# A "mask" is proof only where the operator has chosen to trust it.
Proof = Literal["account", "code", "connection", "mask", "link", "browser"]
_TAG_LENGTH = 4


class Member(BaseModel):
    id: str
    name: str  # what they are called just now
    record: str  # whose results theirs are counted with: their own id, or that of a member whom they resemble
    record_name: str = ""  # under which they last played
    guest: bool = False  # of release 1.1.0: they have one seat by its link, and no record
    absorbed: list[str] = []  # the ids of those who proved to be this member, by which a restore knows them

    account: str | None = None
    code_hashes: list[str] = []  # the last is their code; any others work only until it has reached them
    needs_code: bool = False  # no working code is known to have reached them
    mask: str | None = None  # of their latest connection
    known_until: float | None = None  # when the bot last knew that connection; None once it has ended
    is_connected: bool = False  # so the bot has known it for as long as the bot has been running
    resembles: list[str] = []  # the members who had that mask before, whose games without secrets they may play

    browsers: list[Browser] = []
    links: list[SignInLink] = []
    # Those that they were invited into or seen in, by folded name, and whether that holds while the channel is secret.
    channels: dict[str, bool] = {}
    invited_at: float | None = None  # if they began with a link that someone else had seen
    invited_by: str = ""  # nobody, if an admin gave it
    is_unclaimed: bool = False  # that link has yet to be used

    notify: str = ""  # "off", or their private topic
    waiting: dict[str, float] = {}  # since when, by the channel whose next game they wait for
    on_call: dict[str, float] = {}  # since when, by the channel in which "ping" may call them
    holidays: list[Holiday] = []  # those of the last year
    missed: list[str] = []  # results that they have yet to hear
    question: Question | None = None
    ignores: dict[str, str] = {}  # the names, by id or by hashed address, of those whose talk they do not get

    @classmethod
    def new(cls, name: str, guest: bool = False) -> Self:
        number = secrets.token_hex(6)  # not counted up, since a restored backup would count some again
        return cls(id=number, name=name, record=number, guest=guest)

    def is_ignoring(self, speaker: str, name: str, address: str) -> bool:
        """A spectator may be a new member on each connection, so their name and their address count too."""
        return (
            speaker in self.ignores or address in self.ignores or name.lower() in map(str.lower, self.ignores.values())
        )

    @property
    def has_own_record(self) -> bool:
        return self.record == self.id

    @property
    def has_only_a_browser(self) -> bool:
        return self.guest or (self.invited_at is not None and not (self.mask or self.account))

    @property
    def plays_in_a_browser(self) -> bool:
        return bool(self.browsers or (self.has_only_a_browser and self.channels and not self.is_unclaimed))


def tagged(name: str, record: str) -> str:
    """Tells two people of one name apart. No nick has a full stop in it."""
    return f"{name}.{record[:_TAG_LENGTH]}"
