"""What goes behind every game line and every answer: talk, and word of tables that are played in browsers."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from gm_bot.api._text import mentioned
from gm_bot.chat.chat_table import ChatTable
from gm_bot.chat.connections import Connections
from gm_bot.chat.network import Channel, Network, Person, Undelivered
from gm_bot.chat.sending.line import Line, Parcel, name_of
from gm_bot.chat.sending.wording import Wording
from gm_bot.config import Settings
from gm_bot.people.member import Member
from gm_bot.referee.reception import Reception
from gm_bot.referee.talk import CHANNEL, Remark

_QUIET_SECONDS = 60  # between the channel's lines from a table at which nobody plays by IRC
_MOST_OWED = 10  # to one audience; older talk is only on the pages
_MOST_OWED_WHEN_QUIET = 3
_PATIENCE_SECONDS = 10  # after which talk may have a line that no game wants just now, even if few are left
_RETRY_SECONDS = {Undelivered.REFUSED: 600}
_SOON_SECONDS = 5


@dataclass
class _Part:
    """How far a remark that needs several lines has gone."""

    remark: Remark
    target: Person | Channel
    rest: str


class Asides:
    def __init__(
        self, settings: Settings, network: Network, reception: Reception, connections: Connections, wording: Wording
    ) -> None:
        self.settings = settings
        self._network = network
        self._reception = reception
        self._connections = connections
        self._wording = wording
        self.waiting: dict[ChatTable, None] = {}  # tables that may have something to send, in turn order
        self._postponed: dict[ChatTable, None] = {}
        self._sending: set[ChatTable] = set()  # each has one line on its way at most, so that talk stays in order
        self._parts: dict[ChatTable, _Part] = {}
        self._not_before: dict[Hashable, float] = {}  # by table and audience, after a failure

    def retry_postponed(self) -> None:
        self.waiting |= self._postponed
        self._postponed.clear()
        self._not_before = {key: at for key, at in self._not_before.items() if at > time.monotonic()}

    def take(self, can_spare: bool) -> Parcel | None:
        for here in list(self.waiting):
            del self.waiting[here]
            if here not in self._sending and (parcel := self._talk(here, can_spare) or self._digest(here, can_spare)):
                return parcel
        return None

    def _talk(self, here: ChatTable, can_spare: bool) -> Parcel | None:
        for audience, remark in self._next_for_each(here).items():
            target = here.channel if audience == CHANNEL and here.can_speak else self._person(here, audience)
            if target is None:
                continue  # the table is refreshed when they come
            is_due = can_spare or time.time() - remark.at >= _PATIENCE_SECONDS
            if is_due and (here, audience) not in self._not_before and self._may_address(here, target):
                return self._parcel(here, audience, remark, target)
            self._postponed[here] = None
        return None

    def _next_for_each(self, here: ChatTable) -> dict[str, Remark]:
        """By audience. What chat need no longer give is struck off on the way."""
        owed, is_on = dict[str, list[Remark]](), self.settings.games_in(here.record.channel).talk
        for remark in here.table.talk:
            for audience in list(remark.owed):
                if not (is_on and (audience == CHANNEL or self._is_wanted(here, remark, audience))):
                    self._reception.passed_on(remark, {audience})
                elif audience == CHANNEL or CHANNEL not in remark.owed:  # they may yet read it there
                    owed.setdefault(audience, []).append(remark)
        for audience, remarks in owed.items():
            most = _MOST_OWED_WHEN_QUIET if audience == CHANNEL and here.is_off_irc() else _MOST_OWED
            for remark in [each for each in remarks if not each.to][:-most]:
                remarks.remove(remark)
                self._reception.passed_on(remark, {audience, *self._readers(here, audience)})
        return {audience: remarks[0] for audience, remarks in owed.items()}

    def _is_wanted(self, here: ChatTable, remark: Remark, audience: str) -> bool:
        member = self._member(here, audience)
        seat = here.table.seat_of(member) if member and remark.is_read_by(member) else None
        return seat is not None and not self._reception.is_shown(here.table, seat)

    def _member(self, here: ChatTable, member_id: str) -> Member | None:
        seated = filter(None, (self._reception.members.get(seat.member) for seat in here.record.seats))
        return next((each for each in seated if member_id in (each.id, *each.absorbed)), None)

    def _person(self, here: ChatTable, member_id: str) -> Person | None:
        """Only a connection that has proved to be that member. To a program, anything in private is a command."""
        member = self._member(here, member_id)
        connection = self._connections.proved(member.id) if member else None
        is_there = connection is not None and here.channel is not None and connection.person in here.channel.members
        return connection.person if connection and is_there and not connection.person.is_bot else None

    def _readers(self, here: ChatTable, audience: str) -> set[str]:
        """The members whom a line to that audience reaches."""
        if audience != CHANNEL:
            return {audience}
        seats = enumerate(here.record.seats)
        there = [seat for number, seat in seats if here.person_at(number) or self._connections.is_checking(seat.member)]
        return {CHANNEL, *(seat.member for seat in there)}

    def _may_address(self, here: ChatTable, target: Person | Channel) -> bool:
        is_early = target is here.channel and time.monotonic() < here.spoken_at + _QUIET_SECONDS and here.is_off_irc()
        return not is_early and self._network.may_address(name_of(target), can_wait=True)

    def _parcel(self, here: ChatTable, audience: str, remark: Remark, target: Person | Channel) -> Parcel:
        """Each line opens with the bot's own words, so that no bot takes it for a command, nor anyone for a game's.

        People cannot type these quotation marks, since they are made straight on the way in.
        """
        opening = f"{'Whisper from' if remark.is_private else 'From'} {mentioned(remark.name)}: “"
        how = f' ("tell {remark.name} ..." answers.)' if remark.is_private and remark.is_from_a_player else ""
        head, tail = self._spelt(here, target, opening), self._spelt(here, target, f"”{how}", labelled=False)
        part = self._parts.pop(here, None)
        text = part.rest if part and (part.remark, part.target) == (remark, target) else remark.text
        piece, rest = self._network.cut(name_of(target), text, spare=len(f"{head}{tail}".encode()))
        readers = self._readers(here, audience)

        def delivered() -> None:
            if rest:
                self._parts[here] = _Part(remark, target, rest)
            else:
                self._reception.passed_on(remark, readers)

        def failed(why: Undelivered) -> None:
            if why is Undelivered.REFUSED and audience == CHANNEL:  # its filter may object to these very words
                self._reception.passed_on(remark, readers)
            else:
                self._not_before[here, audience] = time.monotonic() + _RETRY_SECONDS.get(why, _SOON_SECONDS)

        return self._send(here, target, f"{head}{piece}{tail}", delivered, failed)

    def _digest(self, here: ChatTable, can_spare: bool) -> Parcel | None:
        if not (here.digest and here.channel and here.can_speak):
            return None
        if not (can_spare and self._may_address(here, here.channel)):
            self._postponed[here] = None
            return None
        text, here.digest = self._spelt(here, here.channel, here.digest), ""
        return self._send(here, here.channel, self._network.cut(here.channel.name, text)[0])

    def _spelt(self, here: ChatTable, target: Person | Channel, text: str, labelled: bool = True) -> str:
        """For the bot's words alone: it would dress up what stands between quotes in someone's talk."""
        line = Line(0, target, text, here, numbered=here.table.has_neighbours)
        return (self._wording.labelled if labelled else self._wording.spelt)(line, target)

    def _send(
        self,
        here: ChatTable,
        target: Person | Channel,
        text: str,
        delivered: Callable[[], None] = lambda: None,
        failed: Callable[[Undelivered], None] = lambda _why: None,
    ) -> Parcel:
        def settle(then: Callable[..., None], *why: Undelivered) -> None:
            self._sending.discard(here)
            self.waiting[here] = None
            then(*why)

        self._sending.add(here)
        if target is here.channel:
            here.spoken_at = time.monotonic()
        outcomes = partial(settle, delivered), partial(settle, failed)
        return Parcel(name_of(target), [text], False, False, lambda: None, *outcomes)
