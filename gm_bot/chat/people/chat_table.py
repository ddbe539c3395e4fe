"""What chat knows of each table: its channel, and who is sitting where right now."""

from collections import deque
from collections.abc import Iterator

from gm_bot.chat.network import Channel, Person
from gm_bot.referee.change import Change
from gm_bot.referee.records import TableRecord
from gm_bot.referee.seating import seats
from gm_bot.referee.table import Table
from gm_bot.referee.tables import Tables


class ChatTable:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.channel: Channel | None = None  # None while the bot is not in it
        self.people: dict[int, Person] = {}  # by seat, for those known to be here
        self.refusing: set[int] = set()  # seats whose private lines the server refuses
        self.told_of_refusal: set[int] = set()  # in the channel
        self.in_private: set[int] = set()  # seats that last moved by private message, and may not watch the channel
        self.spared: set[int] = set()  # seats whose private lines were not sent, as another front end showed them
        self.spoke_at: dict[int, float] = {}  # by seat
        self.invited: set[str] = set()  # by origin
        self.has_spoken = False  # a line has gone to the channel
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

    def seat_of(self, person: Person) -> int | None:
        for seat, sitting in self.people.items():
            if sitting is person:
                return seat
        return None

    def playing_seat_of(self, person: Person) -> int | None:
        seat = self.seat_of(person)
        return seat if self.table.is_playing(seat) else None

    def has_seated(self, person: Person) -> bool:
        """Whether this connection, or another of its account, has a seat."""
        by_account = any(self.table.same(seat.account, person.account) for seat in self.record.seats)
        return by_account or self.seat_of(person) is not None

    def has_room_for(self, person: Person) -> bool:
        return len(self.record.seats) < self.table.rules.max_players and not self.has_seated(person)

    def is_open_to(self, person: Person) -> bool:
        if self.record.secret or (self.channel and self.channel.secret):
            return self.channel is not None and person in self.channel.members
        return True

    def reach(self, seat: int) -> Person | None:
        """Whom a private line for that seat may go to now."""
        person = self.people.get(seat)
        if person and self.channel and person in self.channel.members and seat not in self.refusing:
            return person
        return None

    def sit(self, number: int, person: Person) -> None:
        self.people[number] = person
        self.refusing.discard(number)
        seats.sit(self.table, number, seats.Identity(person.nick, person.account, person.mask))

    def restore_if_it_fails(self, change: Change) -> None:
        before = dict(self.people), set(self.in_private)

        def restore() -> None:
            self.people, self.in_private = before

        change.on_failure.append(restore)

    def reseat(self, order: list[int]) -> None:
        self.in_private = {new for new, old in enumerate(order) if old in self.in_private}
        self.people = {new: self.people[old] for new, old in enumerate(order) if old in self.people}


class ChatTables:
    """One for each of the referee's tables, and for retired ones while they may have something left to say."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._known: dict[Table, ChatTable] = {}
        self._without_channel: set[ChatTable] = set()  # and some that have since found theirs
        self.retired: deque[ChatTable] = deque()

    def __iter__(self) -> Iterator[ChatTable]:
        return map(self.of, self._tables)

    def of(self, table: Table) -> ChatTable:
        if (known := self._known.get(table)) is None:
            known = self._known[table] = ChatTable(table)
            self._without_channel.add(known)
        return known

    def add(self, new: ChatTable) -> None:
        """Only once it has been saved, so that a start that fails leaves nothing behind."""
        self._known[new.table] = new

    def retire(self, table: Table) -> ChatTable:
        self.retired.append(self.of(table))
        return self.retired[-1]

    def forget_oldest_retired(self) -> ChatTable:
        return self._known.pop(self.retired.popleft().table)

    def lose_channel(self, here: ChatTable) -> None:
        here.channel, here.people, here.refusing = None, {}, set()
        self._without_channel.add(here)

    def without_channel(self) -> list[ChatTable]:
        """Asked for every private message, so it must not look at every table."""
        self._without_channel = {
            each for each in self._without_channel if each.channel is None and self.numbered(each.record.id) is each
        }
        return sorted(self._without_channel, key=lambda each: each.record.id)

    def numbered(self, table_id: int) -> ChatTable | None:
        table = self._tables.numbered(table_id)
        return self.of(table) if table else None

    def in_channel(self, name: str) -> list[ChatTable]:
        return [self.of(table) for table in self._tables.in_channel(name)]

    def speaking_in(self, channel: Channel) -> list[ChatTable]:
        retired = [each for each in self.retired if each.table.fold(each.record.channel) == channel.key]
        return retired + self.in_channel(channel.name)

    def around(self, person: Person) -> list[ChatTable]:
        """The tables of the channels that the person is in."""
        return [self.of(table) for key in person.channels for table in self._tables.under(key)]

    def played_by(self, person: Person) -> list[ChatTable]:
        return [each for each in self.around(person) if each.playing_seat_of(person) is not None]
