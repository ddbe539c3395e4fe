"""One connection's protocol state. It is fed messages and the time, and says what to send."""

import logging
import re
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import version

from gm_bot.config import Irc
from gm_bot.host.network import Listener, Undelivered
from gm_bot.irc.channels import Channels, account_named
from gm_bot.irc.features import Features
from gm_bot.irc.message import Message
from gm_bot.irc.pacing import Bucket, Unacknowledged
from gm_bot.irc.registration import LinkError, Registration
from gm_bot.irc.roster import Roster
from gm_bot.irc.splitting import safe

log = logging.getLogger(__name__)
_REFUSALS = frozenset({"404", "408", "415", "477", "486", "489", "492", "493", "494", "531", "707", "716"})
_THROTTLED = re.compile(r"\*\*\* Message to (\S+) throttled")  # Solanum drops the line, and sends no numeric
_PLAYBACK_BATCHES = frozenset({"chathistory", "draft/chathistory", "znc.in/playback"})
_HOLD_SECONDS = 20
_MOST_HELD = 500
_NICK_RETRY_SECONDS = 60
_CTCP_SECONDS = 10


class Session:
    def __init__(self, settings: Irc, wanted: Mapping[str, str | None], listener: Listener, now: float) -> None:
        self._settings = settings
        self._listener = listener
        self._bucket = Bucket(settings.burst, settings.lines_per_second, now)
        self._unacknowledged = Unacknowledged(settings.burst)
        self._control: deque[tuple[str, int, Callable[[], None] | None]] = deque()
        self._pong: str | None = None
        self._heard_at = self._pinged_at = now
        self._held: list[Message] | None = []  # private messages that came before we knew who is who
        self._early: list[Message] = []  # from while NickServ kept us waiting; a server may have joined us by then
        self._hold_until = self._regain_at = self._ctcp_at = 0.0
        self._playback: set[str] = set()
        self._address = "~gmbot@"
        self.features = Features()
        self.roster = Roster(self.features, listener)
        self.channels = Channels(wanted, self.features, self.roster, listener, self.send)
        self.registration = Registration(settings, self.send, now)

    @property
    def nick(self) -> str:
        return self.registration.nick

    @property
    def online(self) -> bool:
        return self.registration.done

    def send(self, line: str, cost: int = 1, then: Callable[[], None] | None = None) -> None:
        """Queue a protocol line. `then` is called once the server has dealt with it."""
        self._control.append((line, cost, then))

    def budget(self, target: str) -> int:
        """Bytes of text that fit a line as the server relays it, even if our host is changed to a long one."""
        user, _, host = self._address.partition("@")
        envelope = f":{self.nick}!{user}@{host:{self.features.longest_host}} PRIVMSG {target} :\r\n"
        return max(32, self.features.line_bytes - len(envelope.encode()))

    def receive(self, message: Message, now: float) -> None:
        self._heard_at = now
        if message.command == "PING":
            self._pong = f"PONG :{message.param(0)}"
            return
        if message.command == "ERROR":
            raise LinkError(f"The server closed the link: {message.param(-1)!r}.")
        if message.command.isdecimal() and message.command >= "400":
            log.debug("The server says %s: %r", message.command, message.param(-1))
        was_online = self.online
        self.registration.receive(message, now)
        if message.command == "005":
            self.features.learn(message.params[1:-1])
        elif message.command == "NICK" and self._is_us(message.nick):
            self._renamed(message.param(0) or self.nick)
        elif was_online:
            self._follow(message, now)
        elif self.registration.welcomed and len(self._early) < _MOST_HELD:
            self._early.append(message)
        if self.online and not was_online:
            self._signed_on(now)
        self._release_held(now)

    def maintain(self, now: float) -> None:
        """Call it a few times a second."""
        self.registration.check_time(now)
        if not self.online:
            return
        if max(now - self._heard_at, self._unacknowledged.ping_age(now)) >= 2 * self._settings.timeout_seconds:
            raise LinkError("The server has stopped answering.")
        self.channels.maintain(now)
        self._release_held(now)
        if not self._is_us(self._settings.nick) and now >= self._regain_at:
            self._regain_at = now + _NICK_RETRY_SECONDS
            self.send(f"NICK {self._settings.nick}", cost=4)  # servers charge extra for a nick change

    def outgoing(self, now: float) -> Iterator[str]:
        """The lines that may be sent now."""
        while self._bucket.wait(now) == 0 and (line := self._next_line(now)):
            self._bucket.spend(1)
            yield line

    def wait(self, now: float) -> float:
        """Seconds until the bucket allows another line."""
        return self._bucket.wait(now)

    def is_idle(self, now: float) -> bool:
        return self._bucket.wait(now) == 0 and self._unacknowledged.is_empty

    def close(self) -> None:
        self.registration.done = False
        self._unacknowledged.abandon()
        self.roster.clear()

    def _next_line(self, now: float) -> str | None:
        sent, echoes = self._unacknowledged, "echo-message" in self.registration.capabilities
        if self._pong:
            line, self._pong = self._pong, None
            return line
        if not self.online:
            return self._control.popleft()[0] if self._control else None
        if sent.needs_ping(echoes):
            return sent.ping(now)
        if not sent.is_full:
            if self._control:
                line, cost, then = self._control.popleft()
                self._bucket.spend(cost - 1)
                sent.sent(now, then=then)
                return line
            if parcel := self._listener.next_parcel(self._bucket.can_spare and sent.can_spare):
                sent.sent(now, parcel, self.features.fold(parcel.target))
                return f"PRIVMSG {parcel.target} :{safe(parcel.text)}"
        is_quiet = now - max(self._heard_at, self._pinged_at) >= self._settings.timeout_seconds
        if is_quiet or (self._bucket.can_spare and sent.is_left_hanging(now, echoes)):
            self._pinged_at = now
            return sent.ping(now)
        return None

    def _signed_on(self, now: float) -> None:
        log.info("Signed on to %s as %s", self._settings.host, self.nick)
        if refusal := self.registration.nick_refusal:
            log.warning("The server refused the nick %s for now: %r. See irc.nick", self._settings.nick, refusal)
        self._hold_until, self._regain_at = now + _HOLD_SECONDS, now + _NICK_RETRY_SECONDS
        self._listener.connected()
        for message in self._early:
            self._follow(message, now)
        self._early = []
        self.channels.maintain(now)
        if self.features.bot_mode:
            self.send(f"MODE {self.nick} +{self.features.bot_mode}")

    def _follow(self, message: Message, now: float) -> None:
        if message.address and self._is_us(message.nick):
            self._address = message.address
        if self._is_aside_in_channel(message):
            self._listener.glimpsed(message.param(1))
        if message.command == "PRIVMSG":
            self._heard(message, now)
        elif message.command == "PONG":
            self._unacknowledged.ponged(message.param(-1), now)
        elif message.command == "BATCH":
            if message.param(1) in _PLAYBACK_BATCHES:
                self._playback.add(message.param(0)[1:])
            else:
                self._playback.discard(message.param(0)[1:])
        else:
            self._follow_person(message)
            self._follow_refusal(message, now)
            self.channels.receive(message, self.nick, now)

    def _is_aside_in_channel(self, message: Message) -> bool:
        """An action, a notice, or a line to a channel's operators."""
        target = message.param(0)
        is_plain = message.command == "PRIVMSG" and self.roster.channel(target) and message.param(1)[:1] != "\x01"
        return message.command in ("PRIVMSG", "NOTICE") and not (
            is_plain or self._is_us(target) or self._is_us(message.nick)
        )

    def _follow_person(self, message: Message) -> None:
        if (person := self.roster.person(message.nick)) is None:
            return
        if message.command == "QUIT":
            self.roster.quit(person)
            self._notice_freed(message.nick)
        elif message.command == "NICK" and message.param(0):
            self.roster.rename(person, message.param(0))
            self._notice_freed(message.nick)
        elif message.command == "ACCOUNT":
            self.roster.update(person, None, account_named(message.param(0)))
        elif message.command == "CHGHOST":
            self.roster.update(person, f"{message.param(0)}@{message.param(1)}", person.account)

    def _follow_refusal(self, message: Message, now: float) -> None:
        if message.command == "401" or message.command in _REFUSALS:
            why = Undelivered.NO_SUCH_NICK if message.command == "401" else Undelivered.REFUSED
            self._unacknowledged.refused(self.features.fold(message.param(1)), why, now)
        elif message.command == "NOTICE" and not message.address and (dropped := _THROTTLED.match(message.param(1))):
            self._unacknowledged.refused(self.features.fold(dropped[1]), Undelivered.REFUSED, now)

    def _renamed(self, nick: str) -> None:
        self.registration.nick = nick
        log.info("Now known as %s", nick)
        self._listener.renamed([channel for channel in self.roster.channels.values() if channel.ready])

    def _notice_freed(self, nick: str) -> None:
        if self.features.fold(nick) == self.features.fold(self._settings.nick):
            self._regain_at = 0.0

    def _heard(self, message: Message, now: float) -> None:
        target, text, channel = message.param(0), message.param(1), self.roster.channel(message.param(0))
        if self._is_us(message.nick):
            self._unacknowledged.echoed(self.features.fold(target), now)
            return
        if message.address is None or message.tags.get("batch") in self._playback:
            return
        if self.channels.is_playback(message, channel) if channel else not self._is_us(target):
            return
        if text.startswith("\x01"):
            self._answer_ctcp(message, now)
        elif channel is None and self._held is not None:
            self._held = [*self._held, message][:_MOST_HELD]
        else:
            self._deliver(message)

    def _drop_if_replaced(self, message: Message) -> None:
        """Some channel modes hide a quit, so a known nick at a new address may be a new person."""
        person, address = self.roster.person(message.nick), message.address or ""
        if person is None or person.address in (None, address):
            return
        # Without `chghost`, a cloak changes the host unannounced, but not the user.
        if "chghost" in self.registration.capabilities or not str(person.address).startswith(
            address.partition("@")[0] + "@"
        ):
            for channel in person.channels.values():
                self.send(f"NAMES {channel.name}")
            self.roster.quit(person)

    def _deliver(self, message: Message) -> None:
        self._drop_if_replaced(message)
        person = self.roster.sender(message.nick, message.address or "")
        tagged = "account-tag" in self.registration.capabilities
        self.roster.update(person, message.address, message.tags.get("account") or None if tagged else person.account)
        self._listener.heard(person, self.roster.channel(message.param(0)), message.param(1))

    def _release_held(self, now: float) -> None:
        if self._held is not None and self.online and (now >= self._hold_until or self.channels.settled):
            held, self._held = self._held, None
            for message in held:
                holder = self.roster.person(message.nick)
                if holder is None or holder.address in (None, message.address):  # the nick may have changed hands
                    self._deliver(message)

    def _answer_ctcp(self, message: Message, now: float) -> None:
        if message.param(1).strip("\x01").upper() == "VERSION" and now >= self._ctcp_at:
            self._ctcp_at = now + _CTCP_SECONDS
            self.send(f"NOTICE {message.nick} :\x01VERSION gm-bot {version('gm-bot')}\x01")

    def _is_us(self, nick: str) -> bool:
        return self.features.fold(nick) == self.features.fold(self.nick)
