"""Chat as the network and the main loop see it. It puts the parts together."""

import time
from collections.abc import Callable
from contextlib import suppress

from gm_bot.chat import network as reports
from gm_bot.chat.commands.catalogue import BY_WORD, COMMANDS
from gm_bot.chat.front_end import ChatFrontEnd
from gm_bot.chat.inbox import Inbox
from gm_bot.chat.network import Channel, Network, Parcel, Person, Report
from gm_bot.chat.people.chat_table import ChatTables
from gm_bot.chat.people.lists import Lists
from gm_bot.chat.people.notices import Notices
from gm_bot.chat.people.presence import Presence
from gm_bot.chat.people.shown_secrets import void_shown_secrets
from gm_bot.chat.request import Limits, Request
from gm_bot.chat.sending.delivery import Delivery
from gm_bot.chat.sending.dispatch import Dispatch
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.chat.sending.wording import Wording
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.engine.typing_noise import clean
from gm_bot.referee.referee import Referee
from gm_bot.referee.storage import Recovered, Storage, StorageError

_NOTICE_SECONDS = 2
_CLOCKS_MAY_DIFFER_SECONDS = 5


class ChatListener:
    def __init__(
        self,
        settings: Settings,
        network: Network,
        referee: Referee,
        storage: Storage,
        registry: Registry,
        recovered: Recovered,
    ) -> None:
        keeper = referee.keeper
        self.settings = settings
        self.tables = ChatTables(referee.tables)
        self.outbox = Outbox(keeper.writer)
        self._referee = referee
        self._network = network
        self._last_heard = recovered.last_alive
        self._wording = Wording(settings.irc, self.tables, {*BY_WORD, "game"} - {"rejoin"}, registry)
        self._dispatch = Dispatch(network, self.outbox, self._wording, Delivery(keeper, self.outbox, self._wording))
        self._presence = Presence(settings.irc, network, self.tables, keeper, storage, self.outbox)
        limits, lists = Limits(), Lists(storage, network)
        self.notices = Notices(network, self.tables, keeper, storage, self.outbox, self._presence)
        self.reload_settings: Callable[[], str] = lambda: "This bot has no settings file to reload."
        self._notices_at = 0.0

        def new_request(sender: Person, channel: Channel | None) -> Request:
            parts = (network, registry, storage, referee, self.tables, self._presence, self.outbox, limits)
            return Request(self.settings, *parts, lists, self.reload_settings, COMMANDS, sender, channel)

        self._inbox = Inbox(new_request, settings.irc.commands_per_minute)
        front_end = self._front_end = ChatFrontEnd(settings.web, network, self.tables, self.outbox, keeper.front_ends)
        keeper.front_ends.append(front_end)
        retired = [self.tables.retire(referee.tables.load(stored)).table for stored in recovered.retired]
        front_end.restore(recovered.lines, [*referee.tables, *retired])
        for table in referee.tables:
            keeper.refresh(table)
        for name in [*settings.irc.channels, *recovered.channels]:
            network.join(name, settings.irc.key_of(name) or recovered.channels.get(name))

    def report(self, report: Report) -> None:
        presence, referee = self._presence, self._referee
        match report:
            case reports.Said():
                self._inbox.receive(report)
            case reports.Replayed(said, at):
                if at is None or at >= self._last_heard - _CLOCKS_MAY_DIFFER_SECONDS:  # else it was run at the time
                    self._inbox.replayed(said)
            case reports.Shown(text):
                void_shown_secrets(referee.tables, referee.keeper, clean(text))
            case reports.Arrived(person, channel):
                presence.arrived(person, channel)
            case reports.Departed(person, channel):
                presence.departed(person, channel)
            case reports.PersonChanged(person, former_account):
                presence.changed(person, former_account)
            case reports.Returned(person):
                presence.returned(person)
            case _:
                self._follow_the_link(report)

    def next_parcel(self, can_spare: bool) -> Parcel | None:
        return self._dispatch.take(can_spare)

    def tick(self) -> None:
        """Call it a few times a second."""
        self._dispatch.retry_postponed()
        if self._network.can_hear and time.monotonic() >= self._notices_at:
            self._notices_at = time.monotonic() + _NOTICE_SECONDS
            with suppress(StorageError):
                self.notices.send_due()
        for here in self.outbox.urgent:
            if here.silenced and not here.probing and here.table.now() >= here.probe_at:
                here.probing = True
                self.outbox.wake(here)

    def reconfigure(self, settings: Settings) -> None:
        former, self.settings = self.settings.irc, settings
        self._wording.settings = self._presence.settings = settings.irc
        self._front_end.web = settings.web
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

    def _follow_the_link(self, report: Report) -> None:
        presence, referee = self._presence, self._referee
        match report:
            case reports.SignedOn():
                referee.tables.refold()
            case reports.HearingChanged(lost):
                if not self._network.can_hear:
                    self._last_heard = time.time() - lost
                for table in referee.tables:
                    referee.keeper.refresh(table, lost)
            case reports.Renamed(channels):
                for channel in channels:
                    presence.announce_nick(channel)
            case reports.ChannelJoined(channel):
                presence.channel_joined(channel)
            case reports.ChannelChanged(channel):
                presence.channel_changed(channel)
            case reports.ChannelLost(channel, why):
                presence.channel_lost(channel, why)
