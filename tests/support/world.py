"""The real host, store and IRC session in one process, on a frozen clock, with the server's part scripted."""

import re
import time
from contextlib import ExitStack
from random import Random

from gm_bot.api._text import fill_names
from gm_bot.config import Settings
from gm_bot.engine.registry import Registry
from gm_bot.host.host import Host
from gm_bot.irc.link import Link
from gm_bot.irc.message import parse
from gm_bot.irc.session import Session
from gm_bot.store.database import open_for_bot
from gm_bot.store.store import Store
from tests.support.client import plain

UNPACED = {"burst": 1000, "lines_per_second": 1000, "commands_per_minute": 100_000}


class User:
    def __init__(self, world, nick, account, address):
        self.world, self.nick, self.account, self.address = world, nick, account, address
        self.private, self.channels = [], set()
        self.refuses = None  # the numeric with which the server turns the bot's lines away

    def act(self, line):
        tag = f"@account={self.account} " if self.account else ""
        self.world.receive(f"{tag}:{self.nick}!{self.address} {line}")

    def join(self, channel="#table"):
        self.channels.add(channel)
        if channel in self.world.joined:
            self.act(f"JOIN {channel} {self.account or '*'} :someone")
        return self

    def part(self, channel="#table"):
        self.channels.remove(channel)
        self.act(f"PART {channel}")

    def quit(self):
        self.world.users.remove(self)
        self.act("QUIT :gone")

    def rename(self, nick):
        old, self.nick = self.nick, nick
        self.world.receive(f":{old}!{self.address} NICK {nick}")

    def log_in(self, account):
        self.account = account
        self.act(f"ACCOUNT {account or '*'}")

    def send(self, text):
        """Message the bot, and return what it says in private at once."""
        start = len(self.private)
        self.act(f"PRIVMSG gm :{text}")
        return "\n".join(self.private[start:])

    def say(self, text, channel="#table"):
        """Speak in a channel, and return what the bot says there at once."""
        start = len(self.world.heard(channel))
        self.act(f"PRIVMSG {channel} :{text}")
        return "\n".join(self.world.heard(channel)[start:])

    @property
    def code(self):
        return re.findall(r'"rejoin (\w{10})"', "\n".join(self.private))[-1]


class World:
    def __init__(self, folder, clock, games=(), channels=("#table",), casemapping="rfc1459", web=None, **irc):
        self.settings = Settings.model_validate({
            "irc": {"host": "irc.test", "channels": list(channels), **UNPACED, **irc},
            "database": {"path": folder / "gm.sqlite3"},
            "web": web or {},
        })  # fmt: skip
        self.registry = Registry([*Registry.installed(), *games])
        self.clock, self.casemapping = clock, casemapping
        self.users, self.joined, self.modes, self.muted, self.banned = [], set(), {}, set(), set()
        self.sent = []  # every line, as on the wire
        self.said = []  # (target, plain text)
        self.stalled = False  # while True, the bot cannot send
        self._resources = ExitStack()
        self.boot()

    def boot(self):
        self.link = Link(self.settings.irc)
        self.connection = self._resources.enter_context(open_for_bot(self.settings.database.path))
        self.host = Host(self.settings, self.link, Store(self.connection), self.registry)
        self.club = self.host.club
        self.connect()

    def crash(self):
        self._resources.close()

    def restart(self, after=0):
        self.crash()
        self.clock.tick(after)
        self.boot()

    def connect(self):
        self.joined = set()
        self.link.session = Session(self.settings.irc, self.link._wanted, self.host, time.time())
        for line in (
            "CAP * LS :account-notify account-tag extended-join", "CAP * ACK :account-notify account-tag extended-join",
            "001 gm :Welcome", f"005 gm WHOX CASEMAPPING={self.casemapping} :are supported", "422 gm :No MOTD",
        ):  # fmt: skip
            self.receive(f":irc.test {line}")

    def disconnect(self):
        session, self.link.session, self.joined = self.link.session, None, set()
        session.close()

    def enter(self, *nicks, channel="#table", account=None, address=None):
        users = [User(self, nick, account, address or f"{nick}@{nick}.test") for nick in nicks]
        self.users += users
        for user in users if channel else ():
            user.join(channel)
        return users[0] if len(users) == 1 else users

    def heard(self, channel="#table"):
        return [text for target, text in self.said if target == channel]

    @property
    def public(self):
        return "\n".join(self.heard())

    def table(self, channel="#table"):
        return self.club.tables.at(channel)

    def wait(self, seconds, step=1):
        for _ in range(round(seconds / step)):
            self.clock.tick(step)
            self.host.tick()
            if self.link.session:
                self.link.session._heard_at = time.time()  # the keepalive has its own tests
                self.settle()
                self.link.session.maintain(time.time())
                self.settle()

    def play_out(self, channel="#table", until=None):
        """Let each person move as the computer would."""
        table, rng = self.table(channel), Random(0)
        while table.prompts and not (until and until()):
            prompt = next((p for p in table.prompts.values() if p.seat in table.people), None)
            assert prompt, "the game waits for nobody who is here"
            user = next(user for user in self.users if user.nick == table.people[prompt.seat].nick)
            text = table.rules.players["cpu"](table.match.view(prompt.seat), prompt, rng)
            entries = table.record.entries
            answer = user.send(f"{channel} {fill_names(text, table.record.name_of)}")
            assert table.record.entries > entries, answer

    def receive(self, line):
        if self.link.session:
            self.link.session.receive(parse(line), time.time())
            self.settle()

    def settle(self):
        session = self.link.session
        while True:
            lines = [] if self.stalled else list(session.outgoing(time.time()))
            self.sent += lines
            for reply in [reply for line in lines for reply in self._replies(parse(line))]:
                session.receive(parse(reply), time.time())
            had_work = bool(self.club.tables.with_work)
            self.host.work()
            if not (lines or had_work):
                return

    def _replies(self, message):
        target = message.param(0)
        if message.command == "PING":
            yield f":irc.test PONG irc.test :{target}"
        elif message.command == "JOIN":
            for channel in target.split(","):
                yield from self._join(channel)
        elif message.command == "PART":
            self.joined.remove(target)
            yield f":gm!gm@bot.test PART {target}"
        elif message.command == "MODE":
            yield f":irc.test 324 gm {target} +nt{self.modes.get(target, '')}"
        elif message.command == "WHO":
            for user in self._members(target):
                yield f":irc.test 354 gm 77 {target} {user.address.replace('@', ' ')} {user.nick} {user.account or 0}"
            yield f":irc.test 315 gm {target} :End"
        elif message.command == "PRIVMSG":
            yield from self._deliver(target, plain(message.param(1)))

    def _join(self, channel):
        if channel in self.banned:
            yield f":irc.test 474 gm {channel} :You are banned"
            return
        self.joined.add(channel)
        yield f":gm!gm@bot.test JOIN {channel}"
        yield f":irc.test 353 gm = {channel} :@gm {' '.join(user.nick for user in self._members(channel))}"

    def _members(self, channel):
        return [user for user in self.users if channel in user.channels]

    def _deliver(self, target, text):
        user = next((user for user in self.users if user.nick == target), None)
        if target in self.muted:
            yield f":irc.test 404 gm {target} :Cannot send to channel"
        elif not target.startswith("#") and (user is None or user.refuses):
            yield f":irc.test {user.refuses if user else 401} gm {target} :No"
        else:
            self.said.append((target, text))
            if user:
                user.private.append(text)
