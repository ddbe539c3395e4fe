"""Keeps the bot on the network, one connection after another. It is the chat front end's `Network`."""

import asyncio
import logging
import random
import socket
import ssl
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gm_bot.chat.network import Channel, Listener, Person
from gm_bot.config import Irc
from gm_bot.irc import splitting
from gm_bot.irc.families import MOST_CAUTION
from gm_bot.irc.features import Features
from gm_bot.irc.memos import Memos
from gm_bot.irc.message import Message, parse
from gm_bot.irc.registration import LinkError
from gm_bot.irc.session import Session
from gm_bot.irc.transport import Transport, tls_context
from gm_bot.problem import where_raised

log = logging.getLogger(__name__)
_LONGEST_WAIT = 120
_STABLE_SECONDS = 60
_MAINTENANCE_SECONDS = 0.25
_SLICE_SECONDS = 0.02  # of work on input, after which the socket is read again
_FRESH_SECONDS = 0.02  # input read this recently is all that there was, even if more has come
_MOST_UNHANDLED = 10_000
_CHANGES_WHO_IS_WHO = frozenset({"NICK", "QUIT", "PART", "KICK", "ACCOUNT", "CHGHOST", "MODE", "731"})


def backoff(failures: int, least: float) -> float:
    return max(least, min(_LONGEST_WAIT, 2.0 ** min(failures, 10)) * random.uniform(0.75, 1))


class Link:
    def __init__(self, settings: Irc, caution: int = 0) -> None:
        """`caution` is what `on_caution` was last given for this server."""
        self._settings = settings
        self._caution = caution
        self._sudden_ends = 0
        self._unhandled: deque[Message | Callable[[], None]] = deque()
        self._changes_waiting = 0  # among them, of who is who
        self._read_at = self._opened_at = 0.0
        self.on_caution: Callable[[int], None] = lambda _caution: None
        self.leaves_unwanted_channels = True
        self._tls = tls_context(settings)
        self._wanted: dict[str, str | None] = {}
        self._features = Features()  # the last known, also while off the network
        self._had_accounts = False
        self._memos = Memos()
        self._transport: Transport | None = None
        self._ended: asyncio.Future[LinkError] | None = None
        self._wake_up: asyncio.TimerHandle | None = None
        self.session: Session | None = None
        self.connections = 0
        self.is_handling_input = False  # so it is about to send whatever is due
        self._is_leaving = False

    @property
    def nick(self) -> str:
        return self.session.registration.nick if self.session else self._settings.nick

    @property
    def online(self) -> bool:
        return self.session is not None and self.session.online

    @property
    def missing_channels(self) -> int:
        return sum(self.channel(name) is None for name in {self.fold(name) for name in self._wanted})

    @property
    def is_reachable(self) -> bool:
        """On the network, and in one of its channels at least."""
        return self.online and (not self._wanted or any(map(self.channel, self._wanted)))

    @property
    def public_channels(self) -> list[str]:
        return [channel.name for name in self._wanted if (channel := self.channel(name)) and not channel.secret]

    @property
    def can_hear(self) -> bool:
        return self.session is not None and self.session.can_hear

    @property
    def may_lose_messages(self) -> bool:
        return self.session is not None and self.session.family.drops_input

    @property
    def has_accounts(self) -> bool:
        return self.session.has_accounts if self.session and self.online else self._had_accounts

    @property
    def seconds_per_line(self) -> float:
        return 1 / self.session.sending.bucket.pace.lines_per_second if self.session else 1

    @property
    def most_rows(self) -> int:
        return self.session.most_rows if self.session else 1

    def may_address(self, target: str, can_wait: bool) -> bool:
        return self.session is not None and self.session.sending.may_address(target, can_wait, time.monotonic())

    def has_heard_all(self, seconds_ago: float) -> bool:
        return self.session is not None and self.session.sending.has_read_until(time.monotonic() - seconds_ago)

    def set_players(self, channel: Channel, players: set[Person]) -> None:
        if self.session and channel in self.session.roster.modes:
            self.session.roster.modes[channel].players = players

    def look_for(self, channel: Channel, nicks: set[str]) -> None:
        if self.session:
            self.session.sight.look_for(channel, nicks)

    def watch(self, nicks: set[str]) -> None:
        if self.session:
            self.session.absent.watch(nicks)

    def seen_online(self, nick: str) -> Person | None:
        return self.person(nick) or (self.session.absent.online.get(self.fold(nick)) if self.session else None)

    def ask_when_connected(self, person: Person) -> None:
        if self.session:
            self.session.sign_ons.ask(person)

    def leave_memo(self, account: str, text: str) -> None:
        self._memos.leave(account, text, time.monotonic())

    def fold(self, name: str) -> str:
        return (self.session.features if self.session and self.session.registration.done else self._features).fold(name)

    def is_channel_name(self, word: str) -> bool:
        return (self.session.features if self.session else self._features).is_channel_name(word)

    def person(self, nick: str) -> Person | None:
        return self.session.roster.person(nick) if self.session else None

    def channel(self, name: str) -> Channel | None:
        channel = self.session.roster.channel(name) if self.session else None
        return channel if channel and channel.ready else None

    def cut(self, target: str, text: str, spare: int = 0) -> tuple[str, str]:
        assert self.session is not None, "lines are cut only as they are sent"
        return splitting.cut(text, max(16, self.session.budget(target) - spare))

    def join(self, name: str, key: str | None) -> None:
        if self.session:
            key = key or self._forget(name)
            self.session.channels.retry_now(name)
        self._wanted[name] = key

    def wants(self, name: str) -> bool:
        return self.fold(name) in map(self.fold, self._wanted)

    def part(self, name: str) -> None:
        self._forget(name)
        if self.session and self.session.roster.channel(name):
            self.session.send(f"PART {name}")

    async def run(self, listener: Listener) -> None:
        """Connect, and reconnect until `quit`."""
        failures = 0
        while True:
            began = time.monotonic()
            error = await self.connect_once(listener)
            failures = 0 if time.monotonic() - began >= _STABLE_SECONDS + self._settings.timeout_seconds else failures
            wait, failures = backoff(failures, error.least_wait), failures + 1
            if self._is_leaving:
                return
            log.warning("%s Trying again in %.0f s", error, wait)
            await asyncio.sleep(wait)

    async def connect_once(self, listener: Listener) -> LinkError:
        """Hold one connection for as long as it lasts, and say why it ended."""
        settings = self._settings
        ended = self._ended = asyncio.Future[LinkError]()
        transport = Transport(self._lines_received, lambda: self._closed(ended))
        session = self.open_session(listener)
        try:
            async with asyncio.timeout(settings.timeout_seconds):
                await transport.open(settings.host, settings.port, self._tls)
            self._transport = transport
            self.connections += 1
            while not ended.done():
                self._guarded(lambda: session.maintain(time.monotonic()))
                self.pump()
                await asyncio.wait([ended], timeout=_MAINTENANCE_SECONDS)
            self.learn_from(ended.result(), session)
            return ended.result()
        except (OSError, UnicodeError) as error:
            return LinkError(f"Cannot connect to {settings.host} port {settings.port}: {_cause_and_cure(error)}")
        finally:
            transport.close()
            self._transport = None
            self.close_session()

    def open_session(self, listener: Listener) -> Session:
        self._opened_at = time.monotonic()
        self.session = Session(self._settings, self._wanted, listener, self._opened_at, self._caution, self._memos)
        self.session.channels.leaves_unwanted = self.leaves_unwanted_channels
        self.session.sending.after_waiting_input = lambda step: (
            self._unhandled.append(step) if self._unhandled else step()
        )
        return self.session

    def close_session(self) -> None:
        session, self.session = self.session, None
        self._unhandled, self._changes_waiting = deque(), 0
        if session:
            if session.online:
                self._features, self._had_accounts = session.features, session.has_accounts
            session.close(time.monotonic())

    def learn_from(self, error: LinkError, session: Session) -> None:
        """Come back slower after being dropped for flooding, or twice running in mid-speech with no reason given."""
        is_young = time.monotonic() - self._opened_at < _STABLE_SECONDS
        is_sudden = is_young and len(session.sending.unacknowledged.parcels) > 1 and not self._is_leaving
        self._sudden_ends = self._sudden_ends + 1 if is_sudden else 0
        if not (error.is_for_flooding or self._sudden_ends >= 2):
            return
        if {"burst", "lines_per_second"} <= self._settings.model_fields_set:
            if error.is_for_flooding:
                log.warning(
                    "The server dropped the bot for flooding. Lower or remove irc.burst and irc.lines_per_second"
                )
        elif self._caution < MOST_CAUTION:
            self._caution, self._sudden_ends = self._caution + 1, 0
            log.warning("The server dropped the bot for flooding, so it will send more slowly from now on")
            self.on_caution(self._caution)

    def pump(self) -> None:
        """Send whatever may go now."""
        self._guarded(self._send_due_lines)

    async def quit(self, farewell: str, patience: float) -> None:
        """Leave, after giving the lines that are waiting a little time to go."""
        self._is_leaving = True
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                self.pump()
                while self.session and self.online and not self.session.is_idle(time.monotonic()):
                    await asyncio.sleep(0.05)
                    self.pump()
        if self._transport and self._ended:
            self._transport.write(f"QUIT :{farewell}")
            await asyncio.wait([self._ended], timeout=1)

    def _send_due_lines(self) -> None:
        session, transport, now = self.session, self._transport, time.monotonic()
        if session is None or transport is None or (self._ended and self._ended.done()):
            return
        # A private line must not leave while news that its nick has changed hands is waiting.
        is_behind = self._changes_waiting > 0 or (now - self._read_at > _FRESH_SECONDS and transport.has_unread_input)
        for line in session.outgoing(now, may_speak=not is_behind):
            transport.write(line)  # A receipt does not wait while the next line is looked for.
        if self._wake_up is None and (wait := session.sending.bucket.wait(now)):
            self._wake_up = asyncio.get_running_loop().call_later(wait, self._woken)

    def _woken(self) -> None:
        self._wake_up = None
        self.pump()

    def _lines_received(self, lines: list[str]) -> None:
        session, was_idle = self.session, not self._unhandled
        if session is None:
            return
        self._read_at = time.monotonic()
        for message in filter(None, map(parse, lines)):
            if message.command == "PING":  # answered at once, however slow the disk is
                session.receive(message, self._read_at)
            else:
                self._unhandled.append(message)
                self._changes_waiting += message.command in _CHANGES_WHO_IS_WHO
        self._handle_input() if was_idle else self.pump()

    def _handle_input(self, seconds: float = _SLICE_SECONDS) -> None:
        session, until = self.session, time.monotonic() + seconds
        self.is_handling_input = True
        while session and self._unhandled and not (self._ended and self._ended.done()):
            step = self._unhandled.popleft()
            if isinstance(step, Message):
                self._changes_waiting -= step.command in _CHANGES_WHO_IS_WHO
                step = partial(session.receive, step, time.monotonic())
            self._guarded(step)
            if self._unhandled:
                self.pump()  # so that answers keep the order of their questions
            if time.monotonic() > until:
                break
        self.is_handling_input = False
        self.pump()
        if self._transport and not (self._ended and self._ended.done()):
            self._transport.set_reading(len(self._unhandled) < _MOST_UNHANDLED)
            if self._unhandled:
                asyncio.get_running_loop().call_soon(self._handle_input)

    def _closed(self, ended: asyncio.Future[LinkError]) -> None:
        if ended is self._ended:
            self._transport = None
            self._handle_input(seconds=float("inf"))  # moves that had arrived, and the server's reason
        self._end(ended, self._closed_by_server())

    def _guarded(self, step: Callable[[], None]) -> None:
        """No line from the network, and no fault in handling one, may drop the link."""
        try:
            step()
        except LinkError as error:
            self._end(self._ended, error)
        except Exception as error:
            log.error("A fault on the link was passed over: %s", where_raised(error))

    def _end(self, ended: asyncio.Future[LinkError] | None, error: LinkError) -> None:
        if ended and not ended.done():
            ended.set_result(error)

    def _closed_by_server(self) -> LinkError:
        cure = "" if self.online else " It never signed the bot on: check irc.port and irc.tls."
        return LinkError(f"The connection was closed.{cure}")

    def _forget(self, name: str) -> str | None:
        same = [wanted for wanted in self._wanted if self.fold(wanted) == self.fold(name)]
        return next(filter(None, [self._wanted.pop(wanted) for wanted in same]), None)


def _cause_and_cure(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({error.verify_message}). Check irc.host, or name its CA in irc.ca_file."
        )
    if isinstance(error, ssl.SSLError | ConnectionResetError | ConnectionAbortedError):
        return "the TLS handshake failed. If that port is plain text, set irc.tls = false or change irc.port."
    if isinstance(error, socket.gaierror | UnicodeError):
        return "no such host. Check irc.host."
    cause = "no answer" if isinstance(error, TimeoutError) else "refused or unreachable"
    return f"{cause}. Check irc.host, irc.port and irc.tls."
