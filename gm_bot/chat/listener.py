"""Chat as the network and the main loop see it. It puts the parts together."""

import time
from collections.abc import Callable

from gm_bot.chat import network as reports
from gm_bot.chat.calling import Calling
from gm_bot.chat.channels import Channels
from gm_bot.chat.chat_table import ChatTables
from gm_bot.chat.connections import Connections
from gm_bot.chat.front_end import ChatFrontEnd
from gm_bot.chat.inbox import Inbox
from gm_bot.chat.network import Network, Parcel, Report
from gm_bot.chat.presence import Presence
from gm_bot.chat.rooms import ChatRooms
from gm_bot.chat.sending.asides import Asides
from gm_bot.chat.sending.delivery import Delivery
from gm_bot.chat.sending.dispatch import Dispatch
from gm_bot.chat.sending.line import Line
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.chat.sending.wording import Wording
from gm_bot.commands.catalogue import COMMANDS
from gm_bot.commands.router import Router
from gm_bot.commands.speaker import Rooms
from gm_bot.config import Settings
from gm_bot.referee.reception import Reception
from gm_bot.referee.storage import Recovered

_CLOCKS_MAY_DIFFER_SECONDS = 5


class ChatListener:
    def __init__(
        self,
        settings: Settings,
        network: Network,
        reception: Reception,
        router_for: Callable[[Rooms], Router],
        recovered: Recovered,
    ) -> None:
        self.settings = settings
        self._reception = reception
        self._network = network
        self._last_heard = recovered.last_alive
        connections = self.connections = Connections(settings.irc, network, reception)
        tables = self.tables = ChatTables(reception, network, connections)
        outbox = self.outbox = Outbox(reception.delivered)
        presence = self._presence = Presence(network, connections, tables, reception, outbox)
        router = self.router = presence.router = router_for(ChatRooms(network, tables, presence, outbox))
        self.calling = Calling(network, connections, tables, outbox)
        self._channels = Channels(settings.irc.nick, network, tables, reception, presence, outbox)
        self._inbox = Inbox(settings, network, tables, presence, reception, outbox)
        self._wording = Wording(settings.irc, reception, connections, COMMANDS, router.registry)
        delivery = Delivery(reception, outbox, self._wording, self._shown)
        self._dispatch = Dispatch(network, outbox, self._wording, delivery)
        self._asides = Asides(settings, network, reception, connections, self._wording)
        self._front_end = ChatFrontEnd(settings.web, network, tables, presence, outbox, self._asides)
        reception.front_ends.append(self._front_end)
        retired = [tables.retire(reception.tables.load(stored)).table for stored in recovered.retired]
        self._front_end.restore(recovered.lines, [*reception.tables, *retired])
        for table in reception.tables:
            reception.refresh(table)
        for name in [*settings.irc.channels, *recovered.channels]:
            network.join(name, settings.irc.key_of(name) or recovered.channels.get(name))

    def report(self, report: Report) -> None:
        presence = self._presence
        match report:
            case reports.Said():
                self._inbox.receive(report)
            case reports.Replayed(said, at):
                if at is None or at >= self._last_heard - _CLOCKS_MAY_DIFFER_SECONDS:  # else it was run at the time
                    self._inbox.replayed(said)
            case reports.Shown(text):
                self._inbox.void_shown(text)
            case reports.Arrived(person, channel):
                presence.arrived(person, channel)
            case reports.Departed(person, channel):
                presence.departed(person, channel)
            case reports.PersonChanged(person):
                presence.changed(person)
            case reports.ConnectedAt(person, at):
                self.connections.signed_on_at(person, at)
            case reports.Returned(person):
                presence.returned(person)
            case _:
                self._follow_the_link(report)
        if self._inbox.held:
            self._inbox.release_checked()

    def next_parcel(self, can_spare: bool) -> Parcel | None:
        return self._dispatch.take(can_spare) or (self._asides.take(can_spare) if self._asides.waiting else None)

    def tick(self) -> None:
        """Call it a few times a second."""
        self._dispatch.retry_postponed()
        self.connections.retry_logins()
        self._asides.retry_postponed()
        for here in self.outbox.urgent:
            if here.silenced and not here.probing and here.table.now() >= here.probe_at:
                here.probing = True
                self.outbox.wake(here)

    def reconfigure(self, settings: Settings) -> None:
        former, self.settings = self.settings.irc, settings
        self._wording.settings = self.connections.settings = settings.irc
        self._front_end.web, self._inbox.settings = settings.web, settings
        self._asides.settings = settings
        wanted = {self._network.fold(name) for name in settings.irc.channels}
        for name in former.channels:
            if self._network.fold(name) not in wanted:
                self._network.part(name)
        for name in settings.irc.channels:
            self._network.join(name, settings.irc.key_of(name))

    def waiting_announcements(self) -> int:
        return sum(self.outbox.backlog(here, None) for here in self.outbox.urgent)

    def say_goodbye(self, text: str) -> None:
        for channel in {here.channel: here for here in self.tables if here.table.is_running}.values():
            self.outbox.note(channel, None, text)

    def _shown(self, line: Line) -> None:
        if line.table:
            self.router.shown(line.table.table, line.asks, self._inbox.has_shown)

    def _follow_the_link(self, report: Report) -> None:
        match report:
            case reports.SignedOn():
                self._reception.tables.refold()
            case reports.HearingChanged(lost):
                if not self._network.can_hear:
                    self._last_heard = time.time() - lost
                for table in self._reception.tables:
                    self._reception.refresh(table, lost)
            case reports.Renamed(channels):
                for channel in channels:
                    self._channels.announce_nick(channel)
            case reports.ChannelJoined(channel):
                self._channels.joined(channel)
            case reports.ChannelChanged(channel):
                self._channels.changed(channel)
            case reports.ChannelLost(channel, why):
                self._channels.lost(
                    channel, why, 0 if self._network.can_hear else max(0, time.time() - self._last_heard)
                )
