"""An IRC server as a function of lines and time, with the stock limits of each family as an option."""

import re
import time
from collections import deque
from dataclasses import dataclass

from gm_bot.irc.message import parse
from tests.support.client import plain

CAPABILITIES = "account-notify account-tag away-notify extended-join"


@dataclass(frozen=True)
class Limits:
    version: str = "scripted-1"
    features: str = ""
    capabilities: str = f"{CAPABILITIES} echo-message"
    line_seconds: float = 0  # each line costs this, and is read only while the debt is under `credit` seconds
    bytes_per_step: int = 10_000  # each full run of this many bytes costs `step_seconds` more
    step_seconds: float = 0
    credit: float = 10
    most_unread_bytes: int = 10**9
    most_unread_lines: int = 10**9
    targets: int = 0  # at once; 0 for no limit
    remembered: int = 0
    seconds_per_target: float = 0
    target_numeric: int = 439
    reply_slots: int = 0
    voice_lifts: bool = False
    flood_count: int = 0  # messages that the bot may get at once from people without voice
    seconds_per_whois: float = 0


FAMILIES = {
    "ircu": Limits(
        "u2.10.12.19", "CPRIVMSG", f"{CAPABILITIES} echo-message", 2, 120, 1, most_unread_bytes=1024,
        targets=10, remembered=20, seconds_per_target=128,
    ),
    "unrealircd": Limits(
        "UnrealIRCd-6.1.8", "BOT=B", line_seconds=1, bytes_per_step=90, step_seconds=1, most_unread_bytes=8000,
        targets=4, remembered=4, seconds_per_target=15,
    ),
    "solanum": Limits(
        "solanum-1.0-dev", "MODES=4", line_seconds=0.5, credit=2.5, most_unread_lines=20,
        targets=10, remembered=10, seconds_per_target=60, target_numeric=707, reply_slots=5, voice_lifts=True,
        flood_count=10, seconds_per_whois=1,
    ),
    "ergo": Limits(
        "ergo-2.16", "SAFERATE BOT=B UTF8MAPPING=rfc8265",
        f"{CAPABILITIES} echo-message batch message-tags draft/multiline=max-bytes=4096,max-lines=100", 0.5, credit=2.5,
    ),
}  # fmt: skip


class ScriptedServer:
    def __init__(self, limits, casemapping):
        self.limits, self.casemapping = limits, casemapping
        self.users, self.modes, self.muted, self.banned = [], {}, set(), set()
        self.rank = ""  # the bot's, in every channel
        self.voiced = set()
        self.said = []  # (target, plain text)
        self.kills = 0
        self.memos = []
        self.clock_error = 0  # seconds by which its clock is ahead
        self.connect()

    def connect(self):
        """Returns the greeting."""
        self.joined, self._unread, self._debt_until, self._batch = set(), deque(), 0, None
        self._known, self._repliable, self._next_target = deque(), deque(maxlen=self.limits.reply_slots), 0
        self._received_until, self.monitored = 0, set()
        self.was_killed = False
        self._bot_connected_at, self._whois_at = time.time(), 0
        granted = re.sub(r"=\S+", "", self.limits.capabilities)
        features = f"WHOX CASEMAPPING={self.casemapping} {self.limits.features}"
        return [
            f":irc.test {line}"
            for line in (
                f"CAP * LS :{self.limits.capabilities}", f"CAP * ACK :{granted}", "001 gm :Welcome",
                f"004 gm irc.test {self.limits.version} io nt", f"005 gm {features} :are supported", "422 gm :No MOTD",
            )
        ]  # fmt: skip

    def lets_through(self, nick):
        """Whether a private message from that user reaches the bot."""
        now = time.monotonic()
        if self.limits.flood_count and nick not in self.voiced:
            if self._received_until - now > self.limits.flood_count - 1:
                return False
            self._received_until = max(self._received_until, now) + 1
        if nick not in self._known and nick not in self._repliable:
            self._repliable.append(nick)
        return True

    def take(self, lines):
        """Returns what it sends back by now."""
        limits, replies, now = self.limits, [], time.monotonic()
        self._unread += lines
        unread_bytes = sum(len(line.encode()) + 2 for line in self._unread)
        if unread_bytes > limits.most_unread_bytes or len(self._unread) > limits.most_unread_lines:
            self.kills, self.was_killed = self.kills + 1, True
            return ["ERROR :Closing Link: gm (Excess Flood)"]
        while self._unread and self._debt_until - now < limits.credit:
            line = self._unread.popleft()
            if not line.startswith(("@batch", "BATCH -")):
                cost = limits.line_seconds + len(line.encode()) // limits.bytes_per_step * limits.step_seconds
                self._debt_until = max(self._debt_until, now) + cost
            replies += self._replies(parse(line))
        return replies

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
        elif message.command == "MODE" and "v" in message.param(1):
            (self.voiced.update if "+" in message.param(1) else self.voiced.difference_update)(message.params[2:])
            yield f":gm!gm@bot.test MODE {' '.join(message.params)}"
        elif message.command == "MODE":
            yield f":irc.test 324 gm {target} +nt{self.modes.get(target, '')}"
        elif message.command == "MONITOR":
            nicks = set(message.param(1).split(","))
            self.monitored = self.monitored | nicks if target == "+" else self.monitored - nicks
            yield from (
                f":irc.test 730 gm :{user.nick}!{user.address}"
                for user in self.users
                if user.nick in nicks and target == "+"
            )
        elif (message.command, target) == ("PRIVMSG", "MemoServ"):
            self.memos.append(message.param(1))
        elif message.command == "WHO":
            yield from self._who(target)
        elif message.command == "WHOIS":
            yield from self._whois(message.param(-1))
        elif message.command == "BATCH":
            yield f":gm!gm@bot.test BATCH {' '.join(message.params)}"
        elif message.command in ("PRIVMSG", "CPRIVMSG"):
            yield from self._deliver(message, target, message.param(-1))

    def _who(self, target):
        if not target.startswith("#"):
            for user in (user for user in self.users if user.nick == target):
                yield f":irc.test 354 gm 78 {user.address.replace('@', ' ')} {user.nick} {user.account or 0}"
            return
        for user in self._members(target):
            flags, address = "HB" if user.is_bot else "H", user.address.replace("@", " ")
            yield f":irc.test 354 gm 77 {target} {address} {user.nick} {flags} {user.account or 0}"
        yield f":irc.test 315 gm {target} :End"

    def _whois(self, nick):
        user = next((user for user in self.users if user.nick == nick), None)
        if time.monotonic() < self._whois_at:
            yield ":irc.test 263 gm WHOIS :This command could not be completed because it has been used recently"
        elif user is None and nick != "gm":
            yield f":irc.test 402 gm {nick} :No such server"
            return
        else:
            self._whois_at = time.monotonic() + self.limits.seconds_per_whois
            if (at := user.connected_at if user else self._bot_connected_at) is not None:
                yield f":irc.test 317 gm {nick} 0 {int(at + self.clock_error)} :seconds idle, signon time"
        yield f":irc.test 318 gm {nick} :End of /WHOIS list"

    def _join(self, channel):
        if channel in self.banned:
            yield f":irc.test 474 gm {channel} :You are banned"
            return
        self.joined.add(channel)
        yield f":gm!gm@bot.test JOIN {channel}"
        yield f":irc.test 353 gm = {channel} :{self.rank}gm {' '.join(user.nick for user in self._members(channel))}"

    def _members(self, channel):
        return [user for user in self.users if channel in user.channels]

    def _deliver(self, message, target, text):
        user = next((user for user in self.users if user.nick == target), None)
        is_exempt = self.rank and (message.command == "CPRIVMSG" or self.limits.voice_lifts)
        if target in self.muted:
            yield f":irc.test 404 gm {target} :Cannot send to channel"
        elif not target.startswith("#") and (user is None or user.refuses):
            yield f":irc.test {user.refuses if user else 401} gm {target} :No"
        elif user and self.limits.targets and not is_exempt and (wait := self._wait_for(target)):
            told = f". Please wait {wait:.0f} seconds" * (self.limits.target_numeric == 439)
            yield f":irc.test {self.limits.target_numeric} gm {target} :Target change too fast{told}"
        else:
            self.said.append((target, plain(text)))
            if user:
                user.private.append(plain(text))
            if "echo-message" in self.limits.capabilities and message.command != "CPRIVMSG":
                tag = f"@batch={message.tags['batch']} " if "batch" in message.tags else ""
                yield f"{tag}:gm!gm@bot.test PRIVMSG {target} :{text}"

    def _wait_for(self, target):
        limits, now = self.limits, time.monotonic()
        if target in self._known:
            self._known.remove(target)
        elif target in self._repliable:
            self._repliable.remove(target)
        elif now < self._next_target:
            self._next_target += 2 * (limits.target_numeric == 439)
            return self._next_target - now
        else:
            earliest = now - (limits.targets - 1) * limits.seconds_per_target
            self._next_target = max(self._next_target, earliest) + limits.seconds_per_target
        self._known.append(target)
        if len(self._known) > limits.remembered:
            self._known.popleft()
        return 0
