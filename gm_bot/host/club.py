"""The parts that every piece of the host works with."""

import re
from dataclasses import dataclass

from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.host.network import Network, Person
from gm_bot.host.outbox import Outbox
from gm_bot.host.storage import Storage
from gm_bot.host.table import Table
from gm_bot.host.tables import Tables


@dataclass(frozen=True)
class Club:
    settings: Settings
    network: Network
    storage: Storage
    registry: Registry
    tables: Tables

    @property
    def outbox(self) -> Outbox:
        return self.tables.outbox

    def same(self, one: str | None, other: str | None) -> bool:
        """Whether two names are given, and are one to the server."""
        return one is not None and other is not None and self.network.fold(one) == self.network.fold(other)

    def is_admin(self, person: Person) -> bool:
        fold = self.network.fold
        for admin in self.settings.irc.admins:
            if "@" not in admin:
                if self.same(admin, person.account):
                    return True
            elif person.mask:
                pattern = re.escape(fold(admin)).replace(r"\*", ".*").replace(r"\?", ".")
                if re.fullmatch(pattern, fold(person.mask)):
                    return True
        return False

    def page_of(self, table: Table) -> str | None:
        address = self.settings.web.address
        return address and f"{address}/games/{table.record.slug}"
