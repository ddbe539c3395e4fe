"""The real bot in one process, on a frozen clock, with a scripted server."""

import re
import tempfile
import time
from contextlib import ExitStack
from functools import cache, partial
from pathlib import Path
from random import Random

from gm_bot.api._text import fill_names
from gm_bot.bot import Bot
from gm_bot.config import Settings
from gm_bot.engine.players import player_named
from gm_bot.engine.registry import Registry
from gm_bot.irc.message import parse
from gm_bot.irc.registration import LinkError
from gm_bot.store.database import open_for_bot
from gm_bot.store.store import Store
from tests.support.scripted_server import Limits, ScriptedServer

INSTALLED = list(Registry.installed())
UNPACED = {"burst": 1000, "lines_per_second": 1000, "commands_per_minute": 100_000}


@cache
def _empty_database():
    """Migrating one takes longer than most tests."""
    with tempfile.TemporaryDirectory() as folder:
        with open_for_bot(path := Path(folder, "gm.sqlite3")):
            pass
        return path.read_bytes()


class User:
    def __init__(self, world, nick, account, address):
        self.world, self.nick, self.account, self.address = world, nick, account, address
        self.private, self.channels = [], set()
        self.is_bot = False
        self.connected_at = time.time()  # None if the server hides it
        self.refuses = None  # the numeric with which the server turns the bot's lines away

    def act(self, line):
        tag = f"@account={self.account} " if self.account else ""
        self.world.receive(f"{tag}:{self.nick}!{self.address} {line}")

    def join(self, channel="#table"):
        self.channels.add(channel)
        if channel in self.world.joined and not self.world.server.hides(channel):
            self.act(f"JOIN {channel} {self.account or '*'} :someone")
        return self

    def part(self, channel="#table"):
        self.channels.remove(channel)
        if not self.world.server.hides(channel):
            self.act(f"PART {channel}")

    def quit(self, reason="gone"):
        self.world.users.remove(self)
        if not self._is_hidden:
            self.act(f"QUIT :{reason}")
        if self.nick in self.world.server.monitored:
            self.world.receive(f":irc.test 731 gm :{self.nick}")

    def rename(self, nick):
        old, self.nick = self.nick, nick
        if not self._is_hidden:
            self.world.receive(f":{old}!{self.address} NICK {nick}")
        if old in self.world.server.monitored:
            self.world.receive(f":irc.test 731 gm :{old}")

    def log_in(self, account):
        self.account = account
        self.act(f"ACCOUNT {account or '*'}")

    def send(self, text):
        """Message the bot, and return what it says in private at once."""
        start = len(self.private)
        if self.world.server.lets_through(self.nick):
            self.act(f"PRIVMSG gm :{text}")
        return "\n".join(self.private[start:])

    def say(self, text, channel="#table"):
        """Speak in a channel, and return what the bot says there at once."""
        start = len(self.world.heard(channel))
        self.act(f"PRIVMSG {channel} :{text}")
        return "\n".join(self.world.heard(channel)[start:])

    @property
    def _is_hidden(self):
        return bool(self.channels) and all(map(self.world.server.hides, self.channels))

    @property
    def code(self):
        return re.findall(r'"rejoin (\w{10})"', "\n".join(self.private))[-1]


class World:
    """Further keywords are settings: of `[irc]`, but for `web` and `table_settings`, which are whole sections."""

    def __init__(
        self, folder, clock, games=(), channels=("#table",), casemapping="rfc1459", limits=None, rank="", paced=False,
        web=None, table_settings=None, sections=None, **irc,
    ):  # fmt: skip
        self.settings = Settings.model_validate({
            "irc": {"host": "irc.test", "tls": False, "channels": list(channels), **({} if paced else UNPACED), **irc},
            "database": {"path": folder / "gm.sqlite3"},
            "games": table_settings or {},
            "web": web or {},
            **(sections or {}),
        })  # fmt: skip
        self.registry = Registry([*INSTALLED, *games])
        self.clock, self.server = clock, ScriptedServer(limits or Limits(), casemapping)
        self.server.rank = rank
        self.users, self.said = self.server.users, self.server.said
        self.modes, self.muted, self.banned = self.server.modes, self.server.muted, self.server.banned
        self.sent = []  # every line, as on the wire
        self.stalled = False  # while True, the bot cannot send
        self.silent = False  # while True, nothing passes either way, though the socket stays open
        self._in_transit, self._resources = ([], []), ExitStack()
        if not self.settings.database.path.exists():
            folder.mkdir(parents=True, exist_ok=True)
            self.settings.database.path.write_bytes(_empty_database())
        self.boot()

    @property
    def joined(self):
        return self.server.joined

    def boot(self):
        self.connection = self._resources.enter_context(open_for_bot(self.settings.database.path))
        self.storage = Store(self.connection)
        self.bot = Bot(self.settings, self.storage, self.registry)
        self.link, self.referee, self.chat = self.bot.link, self.bot.referee, self.bot.chat
        self.connect()

    def crash(self):
        self._resources.close()

    def restart(self, after=0):
        self.crash()
        self.clock.tick(after)
        self.boot()

    def connect(self):
        self.link.open_session(self.chat)
        self._in_transit = ([], [])
        self.receive(*self.server.connect())

    def disconnect(self):
        self.joined.clear()
        self.link.close_session()

    def enter(self, *nicks, channel="#table", account=None, address=None):
        users = [User(self, nick, account, address or f"{nick}@{nick}.test") for nick in nicks]
        self.users += users
        self.receive(
            *(f":irc.test 730 gm :{each.nick}!{each.address}" for each in users if each.nick in self.server.monitored)
        )
        for user in users if channel else ():
            user.join(channel)
        return users[0] if len(users) == 1 else users

    def heard(self, channel="#table"):
        return [text for target, text in self.said if target == channel]

    @property
    def public(self):
        return "\n".join(self.heard())

    def table(self, place="#table"):
        """By its number, or a channel's latest."""
        tables = self.referee.tables
        return tables.numbered(place) if isinstance(place, int) else next(reversed(tables.in_channel(place)), None)

    def people(self, place="#table"):
        here = self.chat.tables.of(self.table(place))
        return {seat: person for seat in range(len(here.record.seats)) if (person := here.person_at(seat))}

    def wait(self, seconds, step=1):
        for _ in range(round(seconds / step)):
            if self.link.session and not (self.silent or self.stalled):
                self.link.session.heard_at = time.monotonic() + step  # the keepalive has its own tests
            self.clock.tick(step)
            self.settle()
            for _ in range(2):  # a default waits for the answer to a PING
                self.bot.tick()
                self.settle()
            if self.link.session:
                self._guarded(lambda: self.link.session.maintain(time.monotonic()))
                self.settle()

    def play_out(self, place="#table", until=None, player="cpu"):
        """Let each person move as the computer would."""
        table, people, rng = self.table(place), self.people(place), Random(0)
        while table.prompts and not (until and until()):
            prompt = next((p for p in table.prompts.values() if p.seat in people), None)
            assert prompt, "the game waits for nobody who is here"
            prompt = table.prompts_of(prompt.seat)[0]
            user = next(user for user in self.users if user.nick == people[prompt.seat].nick)
            text = player_named(table.rules, player)(table.match.view(prompt.seat), prompt, rng)
            line, entries = f"game {table.record.id} {fill_names(text, table.record.name_of)}", table.record.entries
            answer = user.send(line)
            if re.search("again|If you are sure", answer) and table.record.entries == entries:
                self.wait(2, step=2)
                answer = user.send(line)
            assert table.record.entries > entries, answer

    def receive(self, *lines):
        """The lines arrive in one read."""
        self._in_transit[1].extend(lines)
        self.settle()

    def settle(self):
        to_server, to_bot = self._in_transit
        while session := self.link.session:
            while to_bot and not self.silent and self.link.session:
                self._guarded(partial(session.receive, parse(to_bot.pop(0)), time.monotonic()))
            had_work = bool(self.referee.keeper.with_work)
            self.referee.work()
            lines = [] if self.stalled or not self.link.session else list(session.outgoing(time.monotonic()))
            self.sent += lines
            to_server += lines
            if not self.silent and self.link.session:
                to_bot += self.server.take(to_server)
                to_server.clear()
            if not (lines or had_work or (to_bot and not self.silent)):
                return

    def _guarded(self, step):
        try:
            step()
        except LinkError as error:
            self.link.learn_from(error, self.link.session)
            self.disconnect()
