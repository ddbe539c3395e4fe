"""Chat as the commands see it: its channels, and who is in them."""

from collections.abc import Callable

from gm_bot.chat.chat_table import ChatTables
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.chat.presence import Presence
from gm_bot.chat.sending.line import Line
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.commands.speaker import Room, Speaker
from gm_bot.people.member import Member
from gm_bot.referee.table import Table

_MOST_LINES_LEFT_BEHIND = 10


class ChatRooms:
    def __init__(self, network: Network, tables: ChatTables, presence: Presence, outbox: Outbox) -> None:
        self._network = network
        self._tables = tables
        self._presence = presence
        self._connections = presence.connections
        self._outbox = outbox
        self.is_channel_name = network.is_channel_name
        self.wants = network.wants
        self.join = network.join
        self.part = network.part

    @property
    def nick(self) -> str:
        return self._network.nick

    @property
    def has_accounts(self) -> bool:
        return self._network.has_accounts

    def room(self, name: str) -> Channel | None:
        return self._network.channel(name)

    def speaker_called(self, nick: str) -> Speaker | None:
        person = self._network.person(nick)
        is_someone = person is not None and self._network.fold(nick) != self._network.fold(self.nick)
        return self._connections.speaker(person) if person and is_someone else None

    def speaker_at(self, table: Table, seat: int) -> Speaker | None:
        person = self._tables.of(table).person_at(seat)
        return self._connections.speaker(person) if person else None

    def everyone_in(self, room: Room) -> list[Speaker]:
        channel = self.room(room.name)
        return list(filter(None, [self.speaker_called(each.nick) for each in channel.members] if channel else []))

    def is_operator(self, speaker: Speaker, room: Room) -> bool:
        channel = self.room(room.name)
        return channel is not None and self._person(speaker) in channel.operators

    def prove(self, speaker: Speaker, member: Member) -> None:
        if person := self._person(speaker):
            self._connections.prove(self._connections.of(person), member)
            speaker.member, speaker.proof = member, "code"

    def reseated(self, member: Member) -> None:
        if connection := self._connections.proved(member.id):
            self._presence.changed(connection.person)

    def tell(self, table: Table, to: Speaker | None, text: str, question: str = "") -> None:
        person = self._person(to) if to else None
        if person or to is None:
            self._outbox.note(self._tables.of(table), person, text, asks=question)

    def announce(self, room: Room, text: str, finished: Callable[[bool], None] | None = None) -> None:
        if channel := self.room(room.name):
            self._outbox.hurry(channel, Line(self._outbox.new_id(), channel, text, topic=text, when_finished=finished))

    def is_behind_for(self, origin: str) -> bool:
        return self._network.online and self._outbox.left_behind_by(origin) >= _MOST_LINES_LEFT_BEHIND

    def _person(self, speaker: Speaker) -> Person | None:
        return self._network.person(speaker.name) if speaker.is_in_chat else None
