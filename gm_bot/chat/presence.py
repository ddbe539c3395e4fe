"""Follows people as they come and go: who now plays which seat, and what they are owed on their return."""

from functools import partial

from gm_bot.api._text import mentioned
from gm_bot.chat.chat_table import ChatTable, ChatTables
from gm_bot.chat.connections import Connection, Connections
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.chat.sending.line import Line
from gm_bot.chat.sending.outbox import Outbox, Rank
from gm_bot.commands.router import Router
from gm_bot.people.member import Member
from gm_bot.referee.play.awaited import recap, waiting_for, why_stopped
from gm_bot.referee.reception import Reception


class Presence:
    router: Router  # set once there is one, since the router in turn asks who is here

    def __init__(
        self, network: Network, connections: Connections, tables: ChatTables, reception: Reception, outbox: Outbox
    ) -> None:
        self.connections = connections
        self._network = network
        self._tables = tables
        self._reception = reception
        self._outbox = outbox
        self._owed_on_its_way: set[str] = set()  # members' ids
        self._was_there: set[Person] = set()  # when the bot came, so that they have missed nothing
        connections.on_proved = self._proved

    def found(self, channel: Channel) -> None:
        """The bot has joined."""
        for person in list(channel.members):
            self._was_there.add(person)
            self._settle(self.connections.of(person))

    def arrived(self, person: Person, channel: Channel) -> None:
        connection = self.connections.of(person)
        self.connections.put_first(connection)
        self._settle(connection, recaps_in=channel)

    def departed(self, person: Person, channel: Channel) -> None:
        member = self.connections.member_of(person)
        if not person.channels:
            self._was_there.discard(person)
            self.connections.lose_sight(person)
        if member and channel.secret and not person.has_quit:
            self._reception.left_secret_channel(member, channel.key)
        for here, seat in self._seats_of(member):
            if here.channel is channel:
                self._refresh(here)
                if person.has_quit:
                    self._reception.dropped(here.table, seat)

    def lost(self, channel: Channel, seconds_ago: float) -> None:
        """The bot is no longer in it."""
        for person in [each for each in channel.members if len(each.channels) == 1]:
            self._was_there.discard(person)
            self.connections.lose_sight(person, seconds_ago)

    def changed(self, person: Person) -> None:
        connection = self.connections.of(person)
        self.connections.changed(connection)
        self._settle(connection)

    def returned(self, person: Person) -> None:
        """A server may keep someone in the channel while no client of theirs is there to read."""
        connection = self.connections.of(person)
        for here, seat in self._seats_of(connection.member):
            if here.person_at(seat) is person and here.table.prompts_of(seat):
                self._recap(here, seat)
        self.give_what_is_owed(connection.member)

    def spoke(self, connection: Connection) -> None:
        """Someone has addressed the bot, so their private lines go to them, and are worth trying again."""
        has_moved = self.connections.put_first(connection)
        for table in self._reception.tables.played_by(connection.member):
            here, seat = self._tables.of(table), table.seat_of(connection.member) or 0
            here.spoke_at[seat] = table.now()
            if has_moved or seat in here.refusing or not table.record.seats[seat].held:
                self._settle(connection)
                return

    def tell_how_to_prove(self, connection: Connection) -> None:
        """Once for each connection."""
        if not (connection.has_been_told or connection.may_be):
            news = self.router.how_to_prove(self.connections.speaker(connection.person))
            connection.has_been_told = True
            if news:
                self._outbox.answer(connection.person, connection.person, [news], topic="proof", rank=Rank.PLAYER)

    def give_what_is_owed(self, member: Member) -> None:
        """What they have missed, and a code if none is known to have reached them."""
        if not (member.missed or member.needs_code) or member.id in self._owed_on_its_way:
            return
        connection = self.connections.proved(member.id)
        if connection is None or connection.person.is_away or not self._network.can_hear:
            return
        missed, code = member.missed, self._reception.new_code(member) if member.needs_code else None
        if text := " ".join(filter(None, [*missed, code])):
            line = Line(self._outbox.new_id(), connection.person, text, topic="owed")
            self._owed_on_its_way.add(member.id)
            line.when_finished = partial(self._given, member, len(missed), member.code_hashes[-1:] if code else [])
            self._outbox.hurry(connection.person, line)

    def follow_code(self, line: Line, member: Member) -> None:
        """The line holds the member's new code."""
        self._owed_on_its_way.add(member.id)
        line.when_finished = partial(self._given, member, 0, member.code_hashes[-1:])

    def note_players(self, here: ChatTable) -> None:
        if here.channel:
            tables = self._tables.in_channel(here.channel.name)
            self._network.set_players(here.channel, {each for table in tables for each in table.playing().values()})

    def _given(self, member: Member, missed: int, code: list[str], was_delivered: bool) -> None:
        self._owed_on_its_way.discard(member.id)
        if was_delivered:
            self._reception.members.touch(member, missed=member.missed[missed:])
            if code and code == member.code_hashes[-1:]:
                self._reception.members.touch(member, code_hashes=code, needs_code=False)
            self.give_what_is_owed(member)

    def _proved(self, connection: Connection, former: Member) -> None:
        is_news = connection.person not in self._was_there and former is not connection.member
        self._was_there.discard(connection.person)
        for here, _ in self._seats_of(former):
            self._refresh(here)
        for channel in connection.person.channels.values():
            for here in self._tables.in_channel(channel.name):
                self._reception.refresh(here.table)  # its clocks may have been waiting to learn who this is
        if is_news:
            known = {here for here, _ in self._seats_of(former)}
            self._settle(connection, recaps_at={here for here, _ in self._seats_of(connection.member)} - known)
        else:
            self._settle(connection)

    def _settle(
        self, connection: Connection, recaps_in: Channel | None = None, recaps_at: set[ChatTable] | None = None
    ) -> None:
        """Bring the connection's seats up to date with it."""
        person, member = connection.person, connection.member
        names = {here: here.record.name_of(seat) for here, seat in self._seats_of(member)}
        if self.connections.proved(member.id) is connection:
            self._reception.renamed(member, person.nick)
        for here, seat in self._seats_of(member):
            if here.person_at(seat) is person:
                here.refusing.discard(seat)
                self._reception.reclaim(here.table, seat, member)
                is_greeted = self._reception.arrived(here.table, seat)
                wants_recap = (recaps_in is not None and here.channel is recaps_in) or here in (recaps_at or ())
                if wants_recap and names[here] != here.record.name_of(seat):  # nobody saw a change of nick
                    self._outbox.note(here, None, f"{mentioned(names[here])} now plays as {mentioned(person.nick)}.")
                if wants_recap and here.table.prompts and not is_greeted:
                    self._recap(here, seat)
            self._refresh(here)
        if connection.may_be:
            return
        speaker = self.connections.speaker(person)
        for key, channel in person.channels.items():
            self._reception.seen_in(member, key, channel.secret)
        for key in person.channels.keys() - connection.has_been_met:
            connection.has_been_met.add(key)
            self.router.meet(speaker, person.channels[key])
        if self.router.has_seats_to_prove(speaker):
            self.tell_how_to_prove(connection)
        self.give_what_is_owed(member)

    def _seats_of(self, member: Member | None) -> list[tuple[ChatTable, int]]:
        if member is None:
            return []
        return [(self._tables.of(each), each.seat_of(member) or 0) for each in self._reception.tables.played_by(member)]

    def _refresh(self, here: ChatTable) -> None:
        self.note_players(here)
        self._reception.refresh(here.table)

    def _recap(self, here: ChatTable, seat: int) -> None:
        table = here.table
        if self._outbox.has_prompt_for(here, seat):
            self._outbox.note(here, seat, f"Welcome back. {why_stopped(table) or waiting_for(table)}")
        else:
            self.router.put_again(table, seat)
            self._outbox.note(here, seat, f"Welcome back. {recap(table, seat)}")
