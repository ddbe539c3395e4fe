"""What chat knows of each table: its channel, and whom its private lines can reach."""

import math
from collections import deque
from collections.abc import Iterator

from gm_bot.chat.connections import Connections
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.referee.reception import Reception
from gm_bot.referee.records import TableRecord
from gm_bot.referee.table import Table


class ChatTable:
    def __init__(self, table: Table, channel: Channel | None, connections: Connections, reception: Reception) -> None:
        self.table = table
        self.channel = channel  # None while the bot is not in it
        self._connections = connections
        self._reception = reception
        self.refusing: set[int] = set()  # seats whose private lines the server refuses
        self.told_of_refusal: set[int] = set()  # in the channel
        self.in_private: set[int] = set()  # seats that last moved by private message, and may not watch the channel
        self.spared: set[int] = set()  # seats whose private lines were not sent, as another front end showed them
        self.spoke_at: dict[int, float] = {}  # by seat
        self.seating: object = None  # as the network was last told of it
        self.spoken_at = -math.inf  # when a line last went to the channel
        self.digest = ""  # all that the channel is owed, if nobody plays here by IRC
        self.on_page: dict[int, bool] = {}  # by seat: whether its last move came from a browser; unknown before one
        self.told_of_limit = False  # on how many people the bot may write to
        self.quiet_until = 0.0  # announcements wait till then, for more of the same turn
        self.silenced = False  # the channel refuses our lines
        self.probing = False  # one more try is being made all the same
        self.probe_at = 0.0

    @property
    def record(self) -> TableRecord:
        return self.table.record

    @property
    def can_speak(self) -> bool:
        return self.channel is not None and not (self.silenced or self.channel.unheard)

    def person_at(self, seat: int) -> Person | None:
        """Whoever is in the channel to play that seat. Where it has secrets, that takes proof."""
        holder, found = self.table.record.seats[seat], self._connections.by_member
        for connection in found.get(holder.member) or found.get(holder.stand_in) or ():
            is_proved = connection.member.id == holder.member
            if self.channel and connection.person in self.channel.members and (is_proved or not self.table.has_secrets):
                return connection.person
        return None

    def reach(self, seat: int) -> Person | None:
        """Whom a private line for that seat may go to now."""
        return None if seat in self.refusing else self.person_at(seat)

    def is_shown(self, seat: int) -> bool:
        """Whether its player is looking at a page, so that they need no lines."""
        return self._reception.is_shown(self.table, seat)

    def is_asked_on_a_page(self, seat: int) -> bool:
        """Someone who types their moves is asked in chat, even with a page in view."""
        return self.record.seats[seat].guest or (self.on_page.get(seat, False) and self.is_shown(seat))

    def plays_by_page(self, number: int) -> bool:
        seat = self.record.seats[number]
        if seat.guest:
            return True
        if self.channel is None or self.person_at(number):
            return self.on_page[number] if number in self.on_page else self.is_shown(number)
        member = self._reception.members.get(seat.member)
        return bool(seat.token_hashes or (member and member.browsers))

    def is_off_irc(self) -> bool:
        """Whether all who play here do so in browsers."""
        people = [
            number
            for number, seat in enumerate(self.record.seats)
            if seat.is_person_playing and (seat.held or seat.guest or self.person_at(number))
        ]
        return bool(people) and all(map(self.plays_by_page, people))

    def playing(self) -> dict[int, Person]:
        seats = filter(self.table.is_playing, range(len(self.record.seats)))
        return {seat: person for seat in seats if (person := self.person_at(seat))}

    def reseat(self, order: list[int]) -> None:
        self.in_private = {new for new, old in enumerate(order) if old in self.in_private}


class ChatTables:
    """One for each of the referee's tables, and for retired ones while they may have something left to say."""

    def __init__(self, reception: Reception, network: Network, connections: Connections) -> None:
        self._reception = reception
        self._tables = reception.tables
        self._network = network
        self._connections = connections
        self._known: dict[Table, ChatTable] = {}
        self.retired: deque[ChatTable] = deque()

    def __iter__(self) -> Iterator[ChatTable]:
        return map(self.of, self._tables)

    def of(self, table: Table) -> ChatTable:
        if (known := self._known.get(table)) is None:
            known = self._known[table] = ChatTable(
                table, self._network.channel(table.record.channel), self._connections, self._reception
            )
        return known

    def forget(self, table: Table) -> None:
        """One that could not be saved."""
        self._known.pop(table, None)

    def retire(self, table: Table) -> ChatTable:
        self.retired.append(self.of(table))
        return self.retired[-1]

    def forget_oldest_retired(self) -> ChatTable:
        return self._known.pop(self.retired.popleft().table)

    def in_channel(self, name: str) -> list[ChatTable]:
        return [self.of(table) for table in self._tables.in_channel(name)]

    def speaking_in(self, channel: Channel) -> list[ChatTable]:
        retired = [each for each in self.retired if each.table.fold(each.record.channel) == channel.key]
        return retired + self.in_channel(channel.name)
