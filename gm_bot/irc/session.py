"""One connection's protocol state. It is fed messages and the time, and says what to send."""

import logging
import re
from collections.abc import Iterator, Mapping
from importlib.metadata import version

from gm_bot.chat.network import HearingChanged, Listener, Renamed, Returned, SignedOn
from gm_bot.config import Irc
from gm_bot.irc.absent import Absent
from gm_bot.irc.caller_id import CallerId
from gm_bot.irc.channels import Channels, account_named
from gm_bot.irc.families import UNKNOWN, family_of, pace_for
from gm_bot.irc.features import Features
from gm_bot.irc.hearing import Hearing
from gm_bot.irc.memos import Memos
from gm_bot.irc.message import Message
from gm_bot.irc.registration import LinkError, Registration, closed_by_server
from gm_bot.irc.roster import Roster
from gm_bot.irc.sending import Sending
from gm_bot.irc.sight import Sight
from gm_bot.irc.sign_ons import SignOns

log = logging.getLogger(__name__)
_HOLD_SECONDS = 20
_MOST_EARLY = 500
_NICK_RETRY_SECONDS = 60
_CTCP_SECONDS = 10
_SILENT_SECONDS = 5
_SHOW_ACCOUNTS = ("account-notify", "account-tag", "extended-join")
_MOST_ROWS = 8  # of 512 bytes each, which is what Ergo takes in one message


class Session:
    def __init__(
        self,
        settings: Irc,
        wanted: Mapping[str, str | None],
        listener: Listener,
        now: float,
        caution: int = 0,
        memos: Memos | None = None,
    ) -> None:
        self._memos = memos or Memos()
        self._settings = settings
        self._listener = listener
        self._caution = caution
        self._early: list[Message] = []  # from while services kept us waiting; a server may have joined us by then
        self._hold_until = self._regain_at = self._ctcp_at = 0.0
        self._address = "~gmbot@"
        self._version = ""
        self._own_batches: set[str] = set()
        self._is_silent = False
        self.heard_at = now
        self.family = UNKNOWN
        self.features = Features()
        self.roster = Roster(self.features, listener)
        pace = pace_for(settings, UNKNOWN, False, caution)
        self.sending = Sending(pace, self.features, listener, lambda target: self.channels.voiced_with(target), now)
        self.send = self.sending.send
        self.channels: Channels = Channels(wanted, self.features, self.roster, listener, self.send)
        self.absent = Absent(self.features, self.send)
        self.sight = Sight(self.features, self.roster, self.absent, self.send, lambda: self.nick)
        self._caller_id = CallerId(self.send)
        self.sign_ons = SignOns(self.features, self.roster, listener, self.send, lambda: self.sending.bucket.can_spare)
        self.registration = Registration(settings, self.features, self.send, now)
        self._hearing = Hearing(
            self.roster, self.channels, self.sight, listener, lambda: self.registration.capabilities, self.send
        )

    @property
    def nick(self) -> str:
        return self.registration.nick

    @property
    def online(self) -> bool:
        return self.registration.done

    @property
    def can_hear(self) -> bool:
        return self.registration.done and not (self._is_silent or self._hearing.is_holding)

    @property
    def has_accounts(self) -> bool:
        return "WHOX" in self.features or not self.registration.capabilities.isdisjoint(_SHOW_ACCOUNTS)

    @property
    def most_rows(self) -> int:
        if not {"draft/multiline", "batch", "message-tags"} <= self.registration.capabilities:
            return 1
        limits = dict(re.findall(r"max-(bytes|lines)=(\d{1,6})", self.registration.offered["draft/multiline"]))
        return max(1, min(_MOST_ROWS, int(limits.get("bytes", 0)) // 512, int(limits.get("lines", _MOST_ROWS))))

    def budget(self, target: str) -> int:
        """Bytes of text that fit a line as the server relays it, even if our host is changed to a long one."""
        user, _, host = self._address.partition("@")
        envelope = f":{self.registration.nick}!{user}@{host:{self.features.longest_host}} PRIVMSG {target} :\r\n"
        return max(32, self.features.line_bytes - len(envelope.encode()))

    def receive(self, message: Message, now: float) -> None:
        self.heard_at = now
        if message.command == "PING":
            self.sending.pong = f"PONG :{message.param(0)}"
            return
        if self._is_silent:
            self._is_silent = False
            self._listener.report(HearingChanged())
        if message.command == "ERROR":
            raise closed_by_server(message.param(-1), self._settings)
        if message.command.isdecimal() and message.command >= "400":
            log.debug("The server says %s: %r", message.command, message.param(-1))
        was_online = self.registration.done
        self.registration.receive(message, now)
        self.sending.echoes = "echo-message" in self.registration.capabilities
        if message.command in ("001", "004", "005"):
            self._learn(message)
        elif message.command == "NICK" and self._is_us(message.nick):
            self._renamed(message.param(0) or self.nick)
        elif was_online:
            self._follow(message, now)
        elif self.registration.welcomed and len(self._early) < _MOST_EARLY:
            self._early.append(message)
        if not was_online and self.online:
            self._signed_on(now)
        self._release_held(now)
        self.sight.maintain(now)
        self.sign_ons.maintain(self.registration.nick, now)

    def maintain(self, now: float) -> None:
        """Call it a few times a second."""
        self.registration.maintain(now)
        if not self.online:
            return
        silence, ping_age = now - self.heard_at, self.sending.unacknowledged.ping_age(now)
        if max(silence, ping_age) >= 2 * self._settings.timeout_seconds:
            raise LinkError("The server has stopped answering.")
        if min(silence, ping_age) >= _SILENT_SECONDS and not self._is_silent:
            self._is_silent = True
            self._listener.report(HearingChanged(silence))
        if silence >= self._settings.timeout_seconds:
            self.sending.has_read_until(self.heard_at + 1e-3)
        self.channels.maintain(now)
        self.absent.maintain(now)
        self.sight.maintain(now)
        self._memos.maintain(self.send, now)
        if self.family.has_caller_id_limits:
            self._caller_id.maintain(self.nick, any(modes.players for modes in self.roster.modes.values()))
        self._release_held(now)
        self.sign_ons.maintain(self.nick, now)
        if not self._is_us(self._settings.nick) and now >= self._regain_at:
            self._regain_at = now + _NICK_RETRY_SECONDS
            self.send(f"NICK {self._settings.nick}", cost=4)  # servers charge extra for a nick change

    def outgoing(self, now: float, may_speak: bool = True) -> Iterator[str]:
        """The lines that may be sent now. Unless it `may_speak`, only those of the protocol itself."""
        return self.sending.outgoing(now, self.registration.done, may_speak)

    def is_idle(self, now: float) -> bool:
        return self.sending.bucket.wait(now) == 0 and self.sending.unacknowledged.is_empty

    def close(self, now: float) -> None:
        could_hear, self.registration.done = self.can_hear, False
        if could_hear:
            self._listener.report(HearingChanged(now - self.heard_at))
        self.sending.unacknowledged.abandon()
        self._memos.link_lost()
        self.roster.clear()

    def _learn(self, message: Message) -> None:
        if message.command == "001":
            self._hearing.signed_on_at = message.tags.get("time", "")
            self.sign_ons.welcomed()
        elif message.command == "004":
            self._version = message.param(2)
        else:
            self.features.learn(message.params[1:-1])
        self._suit_the_server()

    def _suit_the_server(self) -> None:
        self.family = self.roster.family = family_of(self._version, self.registration.logged_in)
        self.sign_ons.seconds_between = self.family.seconds_per_whois
        self.sending.suit(
            self.family, pace_for(self._settings, self.family, "SAFERATE" in self.features, self._caution)
        )

    def _signed_on(self, now: float) -> None:
        self._suit_the_server()
        log.info("Signed on to %s as %s; the server is %s", self._settings.host, self.nick, self.family.name)
        if refusal := self.registration.nick_refusal:
            log.warning("The server refused the nick %s for now: %r. See irc.nick", self._settings.nick, refusal)
        self._hold_until, self._regain_at = now + _HOLD_SECONDS, now + _NICK_RETRY_SECONDS
        self._listener.report(SignedOn())
        for message in self._early:
            self._follow(message, now)
        self._early = []
        self.channels.maintain(now)
        if self.features.bot_mode:
            self.send(f"MODE {self.nick} +{self.features.bot_mode}")

    def _follow(self, message: Message, now: float) -> None:
        is_ours = self._is_us(message.nick)
        self._memos.receive(message, now)
        if message.address and is_ours and not self._hearing.is_replayed(message):
            self._address = message.address
        if message.command in ("PRIVMSG", "NOTICE") and message.address:
            self._echoed(message, now) if is_ours else self._heard(message, now)
        elif message.command == "PONG":
            self.sending.unacknowledged.ponged(message.param(-1), now)
        elif message.command == "BATCH":
            self._batch(message, now)
        else:
            self._follow_person(message)
            self.sending.refusals.receive(message, now)
            self.absent.receive(message, now)
            self.sight.receive(message)
            self.sign_ons.receive(message, now)
            if self.family.has_caller_id_limits:
                self._caller_id.receive(message)
            self.channels.receive(message, self.nick, now)
            if message.command != "NOTICE" or not self._is_us(message.param(0)):
                self._hearing.aside(message)

    def _batch(self, message: Message, now: float) -> None:
        name = message.param(0)[1:]
        self._hearing.batch(message)
        self._own_batches.discard(name)
        if message.param(1) == "draft/multiline" and self._is_us(message.nick):  # one echo for all of its lines
            self._own_batches.add(name)
            self.sending.unacknowledged.echoed(self.features.fold(message.param(2)), now)

    def _echoed(self, message: Message, now: float) -> None:
        is_fresh = message.tags.get("batch") not in self._own_batches and not self._hearing.is_replayed(message)
        if message.command == "PRIVMSG" and is_fresh:
            self.sending.unacknowledged.echoed(self.features.fold(message.param(0)), now)

    def _heard(self, message: Message, now: float) -> None:
        target, text = message.param(0), message.param(1)
        is_private, is_ctcp = self._is_us(target), text.startswith("\x01")
        if is_private:
            self.sending.targets.heard_from(self.features.fold(message.nick))
        if message.command == "PRIVMSG" and not is_ctcp and (is_private or self.roster.channel(target)):
            self._hearing.said(message)
        elif not is_private:
            self._hearing.aside(message)
        elif message.command == "PRIVMSG" and text.strip("\x01").upper() == "VERSION" and now >= self._ctcp_at:
            self._ctcp_at = now + _CTCP_SECONDS
            if not self._hearing.is_replayed(message) and self.sending.may_address(message.nick, True, now):
                self.send(f"NOTICE {message.nick} :\x01VERSION gm-bot {version('gm-bot')}\x01")

    def _follow_person(self, message: Message) -> None:
        if (person := self.roster.person(message.nick)) is None:
            return
        if message.command == "QUIT":
            self.roster.quit(person, message.param(0))
            self._notice_freed(message.nick)
        elif message.command == "NICK" and message.param(0):
            self.roster.rename(person, message.param(0))
            self._notice_freed(message.nick)
        elif message.command == "ACCOUNT":
            self.roster.update(person, None, account_named(message.param(0)))
        elif message.command == "CHGHOST":
            self.roster.update(person, f"{message.param(0)}@{message.param(1)}", person.account)
        elif message.command == "AWAY":
            was_away, person.is_away = person.is_away, bool(message.param(0))
            if was_away and not person.is_away:
                self._listener.report(Returned(person))

    def _renamed(self, nick: str) -> None:
        self.registration.nick = nick
        log.info("Now known as %s", nick)
        self._listener.report(Renamed([channel for channel in self.roster.channels.values() if channel.ready]))

    def _notice_freed(self, nick: str) -> None:
        if self.features.fold(nick) == self.features.fold(self._settings.nick):
            self._regain_at = 0.0

    def _release_held(self, now: float) -> None:
        if self._hearing.is_holding and self.online and (now >= self._hold_until or self.channels.settled):
            self._hearing.release()
            self._listener.report(HearingChanged())

    def _is_us(self, nick: str) -> bool:
        return self.features.fold(nick) == self.features.fold(self.registration.nick)
