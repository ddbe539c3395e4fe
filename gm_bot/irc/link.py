"""Keeps the bot on the network, one connection after another. It is the host's `Network`."""

import asyncio
import logging
import random
import socket
import ssl
import time
from collections.abc import Callable
from contextlib import suppress

from gm_bot.config import Irc
from gm_bot.host.network import Channel, Listener, Person
from gm_bot.irc import splitting
from gm_bot.irc.features import Features
from gm_bot.irc.message import parse
from gm_bot.irc.registration import LinkError
from gm_bot.irc.session import Session
from gm_bot.irc.transport import Transport, tls_context
from gm_bot.problem import where_raised

log = logging.getLogger(__name__)
_LONGEST_WAIT = 120
_STABLE_SECONDS = 60
_MAINTENANCE_SECONDS = 0.25


def backoff(failures: int, least: float) -> float:
    return max(least, min(_LONGEST_WAIT, 2.0 ** min(failures, 10)) * random.uniform(0.75, 1))


class Link:
    def __init__(self, settings: Irc) -> None:
        self._settings = settings
        self._tls = tls_context(settings)
        self._wanted: dict[str, str | None] = {}
        self._features = Features()  # the last known, also while off the network
        self._transport: Transport | None = None
        self._ended: asyncio.Future[LinkError] | None = None
        self._wake_up: asyncio.TimerHandle | None = None
        self.session: Session | None = None
        self.after_input: Callable[[], None] = lambda: None
        self.connections = 0
        self._is_leaving = False

    @property
    def nick(self) -> str:
        return self.session.nick if self.session else self._settings.nick

    @property
    def online(self) -> bool:
        return self.session is not None and self.session.online

    def fold(self, name: str) -> str:
        return (self.session.features if self.session and self.session.online else self._features).fold(name)

    def is_channel_name(self, word: str) -> bool:
        return (self.session.features if self.session else self._features).is_channel_name(word)

    def person(self, nick: str) -> Person | None:
        return self.session.roster.person(nick) if self.session else None

    def channel(self, name: str) -> Channel | None:
        channel = self.session.roster.channel(name) if self.session else None
        return channel if channel and channel.ready else None

    def cut(self, target: str, text: str) -> tuple[str, str]:
        assert self.session is not None, "lines are cut only as they are sent"
        return splitting.cut(text, self.session.budget(target))

    def join(self, name: str, key: str | None) -> None:
        if self.session:
            key = key or self._forget(name)
            self.session.channels.retry_now(name)
        self._wanted[name] = key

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
        transport = Transport(self._line_received, lambda: self._end(ended, self._closed_by_server()))
        session = self.session = Session(settings, self._wanted, listener, time.monotonic())
        try:
            async with asyncio.timeout(settings.timeout_seconds):
                await transport.open(settings.host, settings.port, self._tls)
            self._transport = transport
            self.connections += 1
            while not ended.done():
                self._guarded(lambda: session.maintain(time.monotonic()))
                self.pump()
                await asyncio.wait([ended], timeout=_MAINTENANCE_SECONDS)
            return ended.result()
        except (OSError, UnicodeError) as error:
            return LinkError(f"Cannot connect to {settings.host} port {settings.port}: {_cause_and_cure(error)}")
        finally:
            transport.close()
            self._features = session.features if session.online else self._features
            self.session = self._transport = None
            session.close()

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
        for line in session.outgoing(now):
            transport.write(line)
        if self._wake_up is None and (wait := session.wait(now)):
            self._wake_up = asyncio.get_running_loop().call_later(wait, self._woken)

    def _woken(self) -> None:
        self._wake_up = None
        self.pump()

    def _line_received(self, line: str) -> None:
        session, message = self.session, parse(line)
        if session and message and not (self._ended and self._ended.done()):
            self._guarded(lambda: session.receive(message, time.monotonic()))
            self.pump()
            self.after_input()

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
    if isinstance(error, ssl.SSLError | ConnectionResetError):
        return "the TLS handshake failed. If that port is plain text, set irc.tls = false or change irc.port."
    if isinstance(error, socket.gaierror | UnicodeError):
        return "no such host. Check irc.host."
    cause = "no answer" if isinstance(error, TimeoutError) else "refused or unreachable"
    return f"{cause}. Check irc.host, irc.port and irc.tls."
