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
    slots: tuple = ()  # for people written to in the last 45 seconds: at first, and after five minutes
    max_accept: int = 0  # people whom the bot may write to; where it is set, only user mode +G lifts `flood_count`
    hiding_mode: str = ""  # under which a channel shows nobody's comings and goings
    voice_reveals: bool = False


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
        hiding_mode="u", voice_reveals=True,
    ),
    "oftc": Limits(
        "hybrid-7.2.2+oftc1.7.3", "CALLERID=gGj", "multi-prefix", 0.5, credit=2.5, most_unread_bytes=2560,
        flood_count=10, seconds_per_whois=1, max_accept=20,
    ),
    "bahamut": Limits(
        "bahamut-2.2.4", "", "", 2, 120, 1, most_unread_bytes=2560, slots=(5, 8), hiding_mode="A", voice_reveals=True
    ),
    "inspircd": Limits("InspIRCd-3", "MONITOR=30", line_seconds=1, most_unread_bytes=8192, hiding_mode="u"),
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
        self.memo_refusals = {}  # MemoServ's words, by account
        self._memo_run, self._memo_at = 0, 0
        self.clock_error = 0  # seconds by which its clock is ahead
        self.connect()

    def connect(self):
        """Returns the greeting."""
        self.joined, self._unread, self._debt_until, self._batch = set(), deque(), 0, None
        self._known, self._repliable, self._next_target = deque(), deque(maxlen=self.limits.reply_slots), 0
        self._received_until, self.monitored = 0, set()
        self.was_killed = False
        self.user_modes, self._accepted, self._slots, self._is_flooded = set(), [], [("", -100)] * 8, False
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
        if "G" in self.user_modes:
            return self._shares_a_channel(nick)
        if self.limits.flood_count and (self.limits.max_accept or nick not in self.voiced):
            self._is_flooded &= self._received_until > now
            if self._is_flooded or self._received_until - now > self.limits.flood_count - 1:
                self._is_flooded = bool(self.limits.max_accept)  # OFTC's then drops all until its count has run down
                return False
            self._received_until = max(self._received_until, now) + 1
        if nick not in self._known and nick not in self._repliable:
            self._repliable.append(nick)
        return True

    def hides(self, channel):
        is_revealed = self.limits.voice_reveals and self.rank
        return (
            bool(self.limits.hiding_mode) and self.limits.hiding_mode in self.modes.get(channel, "") and not is_revealed
        )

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
        elif (message.command, target) == ("PRIVMSG", "MemoServ"):
            yield f":MemoServ!MemoServ@services.test NOTICE gm :{self._take_memo(message.param(1))}"
        elif message.command == "NAMES":
            yield self._names(target)
        elif message.command == "WHO":
            yield from self._who(target)
        elif message.command == "WHOIS":
            yield from self._whois(message.param(-1))
        elif message.command == "BATCH":
            yield f":gm!gm@bot.test BATCH {' '.join(message.params)}"
        elif message.command in ("PRIVMSG", "CPRIVMSG"):
            yield from self._deliver(message, target, message.param(-1))
        elif change := {"MODE": self._mode, "MONITOR": self._monitor, "ACCEPT": self._accept_list}.get(message.command):
            yield from change(*message.params)

    def _mode(self, target="", change="", *nicks):
        if target == "gm":
            (self.user_modes.add if "+" in change else self.user_modes.discard)(change[1:])
        elif "v" in change:
            (self.voiced.update if "+" in change else self.voiced.difference_update)(nicks)
            yield f":gm!gm@bot.test MODE {target} {change} {' '.join(nicks)}"
        else:
            yield f":irc.test 324 gm {target} +nt{self.modes.get(target, '')}"

    def _monitor(self, sign="", names="", *_):
        nicks = set(names.split(","))
        self.monitored = self.monitored | nicks if sign == "+" else self.monitored - nicks
        for nick in sorted(nicks) if sign == "+" else ():
            user = self._user(nick)
            yield f":irc.test 730 gm :{nick}!{user.address}" if user else f":irc.test 731 gm :{nick}"

    def _accept_list(self, changes="", *_):
        if changes == "*":
            yield from (f":irc.test 281 gm :{' '.join(self._accepted)}", ":irc.test 282 gm :End of /ACCEPT list.")
        self._accepted = [nick for nick in self._accepted if f"-{nick}" not in changes.split(",")]

    def _take_memo(self, command):
        """As Atheme does."""
        account, now = command.split()[1], time.monotonic()
        self._memo_run *= now - self._memo_at <= 180
        if self._memo_run > 5:
            return "You have used this command too many times; please wait a while and try again."
        self._memo_run, self._memo_at = self._memo_run + 1, now
        if account in self.memo_refusals:
            return self.memo_refusals[account]
        self.memos.append(command)
        return f"The memo has been successfully sent to \x02{account}\x02."

    def _user(self, nick):
        return next((user for user in self.users if user.nick == nick), None)

    def _shares_a_channel(self, nick):
        return bool(self._user(nick).channels & self.joined)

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
        user = self._user(nick)
        if time.monotonic() < self._whois_at:
            yield ":irc.test 263 gm WHOIS :This command could not be completed because it has been used recently"
        elif user is None and nick != "gm":
            yield f":irc.test 402 gm {nick} :No such server"
            return
        else:
            self._whois_at = time.monotonic() + self.limits.seconds_per_whois
            if user:
                yield f":irc.test 311 gm {nick} {user.address.replace('@', ' ')} * :someone"
                yield f":irc.test 319 gm {nick} :{' '.join(sorted(user.channels))}"
                yield from [f":irc.test 330 gm {nick} {user.account} :is logged in as"] * bool(user.account)
            if (at := user.connected_at if user else self._bot_connected_at) is not None:
                yield f":irc.test 317 gm {nick} 0 {int(at + self.clock_error)} :seconds idle, signon time"
        yield f":irc.test 318 gm {nick} :End of /WHOIS list"

    def _join(self, channel):
        if channel in self.banned:
            yield f":irc.test 474 gm {channel} :You are banned"
            return
        self.joined.add(channel)
        yield f":gm!gm@bot.test JOIN {channel}"
        yield self._names(channel)

    def _names(self, channel):
        return f":irc.test 353 gm = {channel} :{self.rank}gm {' '.join(user.nick for user in self._members(channel))}"

    def _members(self, channel):
        return [user for user in self.users if channel in user.channels and not self.hides(channel)]

    def _deliver(self, message, target, text):
        user = self._user(target)
        is_exempt = self.rank and (message.command == "CPRIVMSG" or self.limits.voice_lifts)
        if target in self.muted:
            yield f":irc.test 404 gm {target} :Cannot send to channel"
        elif not target.startswith("#") and (user is None or user.refuses):
            yield f":irc.test {user.refuses if user else 401} gm {target} :No"
        elif user and self.limits.targets and not is_exempt and (wait := self._wait_for(target)):
            told = f". Please wait {wait:.0f} seconds" * (self.limits.target_numeric == 439)
            yield f":irc.test {self.limits.target_numeric} gm {target} :Target change too fast{told}"
        elif user and self.limits.slots and not self._take_slot(target):
            yield f":irc.test 439 gm {target} :Message target change too fast. Please wait 45 seconds."
        elif user and self.limits.max_accept and not self._accept(target):
            yield f":irc.test 494 gm {target} :cannot answer you while you are +g, +j, or +G, your message was not sent"
        else:
            self.said.append((target, plain(text)))
            if user:
                user.private.append(plain(text))
            if "echo-message" in self.limits.capabilities and message.command != "CPRIVMSG":
                tag = f"@batch={message.tags['batch']} " if "batch" in message.tags else ""
                yield f"{tag}:gm!gm@bot.test PRIVMSG {target} :{text}"

    def _accept(self, nick):
        if nick in self._accepted or ("G" in self.user_modes and self._shares_a_channel(nick)):
            return True
        has_room = len(self._accepted) < self.limits.max_accept
        self._accepted += [nick] * has_room
        return has_room

    def _take_slot(self, nick):
        now = int(time.time())
        for index, (holder, sent) in enumerate(self._slots[: self.limits.slots[now - self._bot_connected_at > 300]]):
            if holder == nick or sent < now - 45:
                self._slots[index] = (nick, now)
                return True
        self._debt_until += 2
        return False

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
