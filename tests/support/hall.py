"""The referee and the router with no IRC and no HTTP: a database, a frozen clock, and a front end that is a list."""

from contextlib import ExitStack
from dataclasses import dataclass

from gm_bot.commands.router import Router
from gm_bot.commands.speaker import Message, Speaker
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.people.member import Member
from gm_bot.referee.front_end import Contact
from gm_bot.referee.referee import Referee
from gm_bot.store.database import open_for_bot
from gm_bot.store.store import Store
from tests.support.world import INSTALLED


@dataclass(frozen=True)
class Room:
    name: str = "#hall"
    key: str = "#hall"
    secret: bool = False
    blindness: str = ""


class Hall:
    """One room, in which everyone is who they say."""

    nick, has_accounts = "gm", True

    def __init__(self, path, clock):
        self.path, self.clock, self.events, self._open = path, clock, [], ExitStack()
        self.registry, self.reach, self._room, self._speakers = Registry(INSTALLED), Contact.ARRIVED, Room(), {}
        self.restart()

    def close(self):
        self._open.close()

    def restart(self, after=0):
        self.close()
        self.clock.tick(after)
        self.storage = Store(self._open.enter_context(open_for_bot(self.path)))
        self.referee = Referee(self.storage, self.registry, self.storage.recover())
        settings = Settings.model_validate({"irc": {"host": "unused.test"}, "games": {"pace": "brisk"}})
        self.router = Router(settings, self.registry, self.referee, self)
        self.referee.keeper.front_ends.append(self)
        for speaker in self._speakers.values():
            speaker.member = self.referee.members.get(speaker.member.id) or speaker.member
        for table in self.referee.tables:
            self.referee.keeper.refresh(table)

    @property
    def table(self):
        return self.referee.tables.numbered(self.referee.tables.last_id)

    def enter(self, *names):
        for name in names:
            self._speakers[name] = Speaker(Member.new(name), "account", name, name, rooms={"#hall": self._room})

    def send(self, name, line):
        """Returns the last reply, if there is one."""
        return next(reversed(self.router.run(self._speakers[name], Message(line))), None)

    def wait(self, seconds):
        for _ in range(seconds):
            self.clock.tick(1)
            self.referee.tick()
            while self.referee.work():
                pass
            self.referee.keeper.writer.flush(online=True)

    # As the commands see it.

    def room(self, name):
        return self._room if name == self._room.name else None

    def speaker_called(self, nick):
        return self._speakers.get(nick)

    def speaker_at(self, table, seat):
        return self._speakers.get(table.record.name_of(seat))

    def everyone_in(self, _room):
        return list(self._speakers.values())

    def is_channel_name(self, word):
        return word.startswith("#")

    def is_behind_for(self, _origin): ...

    # As the referee sees it.

    def prepare(self, change):
        change.on_saved.append(lambda: self.events.extend(change.events))

    def contact(self, _table, _key, _seat):
        return self.reach

    def refreshed(self, _table): ...
    def obstacle(self, _table): ...
    def is_attended(self, _table, _seat): ...
    def is_showing(self, _table, _seat): ...
    def is_behind(self, _table): ...

    def has_heard_all(self, _table, _overdue):
        return True
