"""One message to the bot: who sent it, where, and how to answer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from gm_bot.api._text import mentioned
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.chat.people.chat_table import ChatTable, ChatTables
from gm_bot.chat.people.lists import Lists, is_described_by
from gm_bot.chat.people.presence import Presence
from gm_bot.chat.sending.composing import Origin
from gm_bot.chat.sending.outbox import Outbox, Rank
from gm_bot.config import Games, Settings
from gm_bot.engine.registry import Registry
from gm_bot.referee.change import Change
from gm_bot.referee.commands.declaration import Catalogue
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.referee import Referee
from gm_bot.referee.storage import Storage
from gm_bot.referee.submission import Sender

_MOST_LINES_IN_CHANNEL = 4
_MOST_URGENT_REPLIES = 3


class Limits:
    """On commands that could be used to guess or to pester."""

    def __init__(self) -> None:
        self.code_guesses = RateLimit(5, 600)
        self.invitations = RateLimit(2, 3600)  # from one person to another
        self.calls_from = RateLimit(2, 3600)
        self.calls_to = RateLimit(1, 3600)


@dataclass
class Request:
    """It is all that a chat command is given."""

    settings: Settings
    network: Network
    registry: Registry
    storage: Storage
    referee: Referee
    tables: ChatTables
    presence: Presence
    outbox: Outbox
    limits: Limits
    lists: Lists
    reload_settings: Callable[[], str]
    commands: Catalogue[Any, Any]
    sender: Person
    said_in: Channel | None  # None for a private message
    named: str | None = None  # a leading #channel
    numbered: int | None = None  # a leading "game N"
    text: str = ""  # the command in hand
    table: ChatTable | None = None  # once it is known
    is_muted: bool = False  # it gets no answer, as it may be one side of two programs answering each other
    in_own_words: int = 0  # how many parts of the line have been
    turns: dict[ChatTable, str | None] = field(default_factory=dict)  # of the line's first move at each table

    @property
    def channel_name(self) -> str | None:
        """The channel that the command is about, if it says."""
        return self.named or (self.said_in.name if self.said_in else None)

    @property
    def is_from_admin(self) -> bool:
        sender, admins = self.sender, self.settings.irc.admins
        return any(is_described_by(admin, sender.account, sender.mask, self.network.fold) for admin in admins)

    @property
    def is_banned(self) -> bool:
        return (
            self.lists.bans.holds(self.sender.account, self.sender.mask, self.channel_name) and not self.is_from_admin
        )

    @property
    def games(self) -> Games:
        """The settings for the channel that the command is about, or else for the sender's only one."""
        shared = [channel.name for channel in self.sender.channels.values()]
        return self.settings.games_in(self.channel_name or (shared[0] if len(shared) == 1 else ""))

    def same(self, one: str | None, other: str | None) -> bool:
        """Whether two names are given, and are one to the server."""
        return one is not None and other is not None and self.network.fold(one) == self.network.fold(other)

    def sender_at(self, here: ChatTable, asked: str | None = None) -> Sender:
        """The sender, as the referee is to know them."""
        seat = here.seat_of(self.sender)
        is_in_sight = seat is not None or here.channel is not None

        def could_have_seen(key: str) -> bool:
            questions = [line for line in self.outbox.holding(here, key) if line.is_question]
            # Someone whose private lines have been refused may be playing from the channel's news.
            return seat in here.told_of_refusal or not questions or any(line.readable for line in questions)

        return Sender(
            seat if is_in_sight else self.presence.proven_seat(here, self.sender),
            self.sender.nick,
            is_admin=self.is_from_admin,
            is_overheard=self.said_in is not None,
            public_lines=_MOST_LINES_IN_CHANNEL if self._is_in_channel_of(here) else 0,
            may_hear_secrets=is_in_sight,
            could_have_seen=could_have_seen,
            turn=self.turns.get(here),
            in_own_words=self.in_own_words,
            asked=asked,
            origin=Origin(self.sender, not self._is_in_channel_of(here)),
        )

    @contextmanager
    def change(self, here: ChatTable, taking_part: bool = True) -> Iterator[Change]:
        origin = Origin(self.sender, not self._is_in_channel_of(here), here)
        with self.referee.keeper.change(here.table, origin) as change:
            here.restore_if_it_fails(change)
            if (seat := here.playing_seat_of(self.sender)) is not None:
                change.record.seats[seat].spoke |= taking_part
            yield change

    def answers_in_channel(self, lines: int = 1) -> bool:
        about_here = self.named is None or (self.said_in is not None and self.same(self.named, self.said_in.name))
        about_here = about_here and (self.table is None or self._is_in_channel_of(self.table))
        return self.said_in is not None and about_here and lines <= _MOST_LINES_IN_CHANNEL

    def answer(self, lines: list[str]) -> None:
        """Answer where the question was put. The lines must hold nothing personal unless that was in private."""
        self._queue(self.said_in if self.said_in and self.answers_in_channel(len(lines)) else None, lines)

    def announce(self, channel_name: str, text: str) -> None:
        """In that channel, or else where the sender is, and to the sender if they typed it elsewhere."""
        shared = list(self.sender.channels.values())
        channel = self.network.channel(channel_name) if channel_name else self.said_in or next(iter(shared), None)
        if channel:
            self.outbox.answer(channel, channel, [text], topic=text)
        if channel is None or channel is not self.said_in:
            self.answer_privately([text])

    def answer_privately(self, lines: list[str]) -> None:
        self._queue(None, lines)

    def reply_at_once(self, text: str, may_be_public: bool = False) -> None:
        """A player who must act is not kept waiting behind boards, unless they keep on being refused."""
        here, to = self.table, self._private_audience()
        in_public = may_be_public and self.answers_in_channel()
        text = f"{mentioned(self.sender.nick)}: {text}" if in_public and isinstance(to, int) else text
        if here and isinstance(to, int) and self.outbox.backlog(here, None if in_public else to) < _MOST_URGENT_REPLIES:
            if not self.is_muted:
                self.outbox.note(here, None if in_public and here.can_speak else to, text)
        else:
            (self.answer if in_public else self.answer_privately)([text])

    def _queue(self, channel: Channel | None, lines: list[str]) -> None:
        if self.is_muted or not lines:
            return
        sender, to = self.sender, channel or self._private_audience()
        rank = Rank.SPECTATOR if sender.channels else Rank.STRANGER
        if any(here.record.phase == "playing" for here in self.tables.played_by(sender)):
            rank = Rank.PLAYER
        asker = sender if rank is Rank.PLAYER else sender.origin
        self.outbox.answer(asker, to, lines, topic=f"{self.named} {self.text.lower()}", table=self.table, rank=rank)

    def _is_in_channel_of(self, here: ChatTable) -> bool:
        return self.said_in is not None and self.said_in is here.channel

    def _private_audience(self) -> int | Person:
        seat = self.table.seat_of(self.sender) if self.table and self.table.record.has_begun else None
        return self.sender if seat is None else seat
