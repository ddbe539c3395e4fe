"""Keeps tables with their channels as the bot comes and goes, and as a channel's modes change."""

from gm_bot.api import Refusal
from gm_bot.chat.chat_table import ChatTable, ChatTables
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.chat.presence import Presence
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.referee.play.awaited import waiting_for, why_stopped
from gm_bot.referee.reception import Reception


class Channels:
    def __init__(
        self, nick: str, network: Network, tables: ChatTables, reception: Reception, presence: Presence, outbox: Outbox
    ) -> None:
        self._wanted_nick = nick
        self._network = network
        self._tables = tables
        self._reception = reception
        self._presence = presence
        self._outbox = outbox
        self._told_of_blindness: set[Channel] = set()

    def announce_nick(self, channel: Channel) -> None:
        wanted, nick = self._wanted_nick, self._network.nick
        if self._has_own_nick:
            news = f'I have my own nick back: send commands with "/msg {nick}" again.'
        else:
            news = (
                f'The nick {wanted} is not free, so send commands with "/msg {nick}" for now, and nothing to {wanted}.'
            )
        self._outbox.answer(channel, channel, [news], topic="nick")
        for here in self._tables.in_channel(channel.name):
            for seat in here.playing():
                holds = {key for key, clock in here.record.clocks.items() if clock.seat == seat}
                self._outbox.note(here, seat, news, holds=holds)
            self._reception.refresh(here.table)

    def joined(self, channel: Channel) -> None:
        tables = self._tables.speaking_in(channel)
        for person in channel.members:  # before any clock can take a player who is here to be absent
            self._presence.connections.of(person)
        for here in tables:
            here.channel, here.silenced, here.probing = channel, False, False
            self._follow_secrecy(here, channel)
            self._reception.refresh(here.table)  # so that the news does not tell of the bot's own absence
            if here.record.phase == "playing" and not here.record.is_set_aside:
                self._outbox.note(here, None, f"I am back. {_state_of_play(here)}", holds=set(here.record.clocks))
                self._reception.refresh(here.table)
        self._presence.found(channel)
        if not self._has_own_nick:
            self.announce_nick(channel)
        self._keep_in_sight(channel)

    def changed(self, channel: Channel) -> None:
        for member in filter(None, map(self._presence.connections.member_of, channel.members)):
            self._reception.seen_in(member, channel.key, channel.secret)
        self._keep_in_sight(channel)
        for here in self._tables.speaking_in(channel):
            was_stopped, here.probing = here.table.obstacle, here.silenced
            self._follow_secrecy(here, channel)
            self._reception.refresh(here.table)
            if channel.unheard and not was_stopped and here.table.obstacle:
                for seat in here.playing():
                    news = f"{here.table.obstacle} It is moderated, so an operator must give me voice."
                    self._outbox.note(here, seat, news)

    def lost(self, channel: Channel, why: str | None, seconds_ago: float) -> None:
        for here in self._tables.speaking_in(channel):
            if why and here.record.phase == "playing":
                news = f"I was {why} {channel.name}, so game {here.record.id} is paused until I am back."
                for person in here.playing().values():
                    # By bare nick, since they are out of sight now: the news is no secret.
                    self._outbox.note(here, Person(person.nick), news)
            here.channel, here.refusing = None, set()
            self._reception.refresh(here.table)
        self._presence.lost(channel, seconds_ago)

    @property
    def _has_own_nick(self) -> bool:
        return self._network.fold(self._wanted_nick) == self._network.fold(self._network.nick)

    def _keep_in_sight(self, channel: Channel) -> None:
        live = [here.record for here in self._tables.in_channel(channel.name) if here.record.is_live]
        self._network.look_for(channel, {seat.name for record in live for seat in record.seats if not seat.computer})
        if channel.blindness and channel not in self._told_of_blindness:
            self._outbox.answer(channel, channel, [channel.blindness], topic="blindness")
        self._told_of_blindness = {
            each for each in {*self._told_of_blindness, channel} if each.blindness and each.ready
        }

    def _follow_secrecy(self, here: ChatTable, channel: Channel) -> None:
        record = here.record
        if self._reception.follow_secrecy(here.table, channel.secret) and record.phase == "playing":
            news = (
                f"{channel.name} is now private, so game {record.id} is too, and its result will count only here. "
                '"link" gives its new address.'
                if record.secret
                else f"{channel.name} is public again, so game {record.id} is too, at its old address."
            )
            self._outbox.note(here, None, news)


def _state_of_play(here: ChatTable) -> str:
    table = here.table
    try:
        stopped = why_stopped(table) if table.record.paused else None
        return f"Game {table.record.id}, {table.match.turn}. {stopped or waiting_for(table)}"
    except Refusal as refusal:
        return str(refusal)
