"""The host as the rest of the program sees it: a listener to the network, and something to keep ticking."""

import time
from collections.abc import Callable
from random import Random

from gm_bot.api import Refusal
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.engine.typing_noise import clean
from gm_bot.host import automatic, clocks, presence
from gm_bot.host.club import Club
from gm_bot.host.delivery import Delivery
from gm_bot.host.inbox import Inbox
from gm_bot.host.network import Channel, Network, Parcel, Person
from gm_bot.host.storage import Storage, StorageError
from gm_bot.host.table import Table
from gm_bot.host.tables import Tables


class Host:
    def __init__(self, settings: Settings, network: Network, storage: Storage, registry: Registry) -> None:
        tables = Tables(network, storage, registry, settings.irc, Delivery)
        self.club = Club(settings, network, storage, registry, tables)
        self._inbox = Inbox(self.club)
        self._computers_luck = Random()  # apart from the games' dice
        self._ticked_at = time.time()
        recovered = storage.recover()
        tables.restore(recovered)
        for name in [*settings.irc.channels, *recovered.channels]:
            network.join(name, settings.irc.key_of(name) or recovered.channels.get(name))

    def tick(self) -> None:
        """Call it a few times a second."""
        now, tables = time.time(), self.club.tables
        since_last, self._ticked_at = now - self._ticked_at, now
        for table in tables:
            if tables.writable:
                self._guarded(table, lambda table: automatic.watch_the_time(self.club, table, now))
            elif table.is_running:
                clocks.give_back(table, since_last)
                tables.touch(table)
            if table.is_running and table.prompt_for_the_host():
                tables.with_work[table] = None
        tables.flush()

    def work(self) -> bool:
        """Let one table's computers move, and say whether it is worth calling again at once."""
        tables = self.club.tables
        if tables.with_work:
            table = next(iter(tables.with_work))
            del tables.with_work[table]
            is_due = tables.writable and table.is_running and table.prompt_for_the_host()
            if is_due and not automatic.is_far_ahead(self.club, table):
                self._guarded(
                    table, lambda table: automatic.move_for_the_absent(self.club, table, self._computers_luck)
                )
        return bool(tables.with_work)

    def connected(self) -> None:
        self.club.tables.refold()

    def renamed(self, channels: list[Channel]) -> None:
        for channel in channels:
            presence.announce_nick(self.club, channel)

    def channel_joined(self, channel: Channel) -> None:
        presence.channel_joined(self.club, channel)

    def channel_changed(self, channel: Channel) -> None:
        presence.channel_changed(self.club, channel)

    def channel_lost(self, channel: Channel, why: str | None) -> None:
        presence.channel_lost(self.club, channel, why)

    def arrived(self, person: Person, channel: Channel) -> None:
        if table := self.club.tables.at(channel.name):
            presence.recognise(self.club, table, person, may_displace=True, with_recap=True)

    def changed(self, person: Person, former_account: str | None) -> None:
        presence.changed(self.club, person, former_account)

    def departed(self, person: Person, channel: Channel) -> None:
        presence.departed(self.club, person, channel)

    def heard(self, person: Person, channel: Channel | None, text: str) -> None:
        self._inbox.receive(person, channel, text)

    def glimpsed(self, text: str) -> None:
        presence.replace_shown_code(self.club, clean(text))

    def next_parcel(self, can_spare: bool) -> Parcel | None:
        return self.club.outbox.take(can_spare)

    def _guarded(self, table: Table, step: Callable[[Table], None]) -> None:
        try:
            step(table)
        except (StorageError, Refusal):
            pass  # already logged; the table is as it was, and the next tick tries again unless it is paused
        except Exception as error:
            self.club.tables.pause_for(table, error)
