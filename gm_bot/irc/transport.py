"""The socket, through the `irc` package's asyncio client. Parsing and registration are ours, so those are bypassed."""

import asyncio
import selectors
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress

from irc.client_aio import AioConnection, AioReactor
from irc.connection import AioFactory

from gm_bot.config import Irc
from gm_bot.irc.message import decode, encode
from gm_bot.problem import Problem

_HANDSHAKE_SECONDS = 10
_LONGEST_LINE = 16_384  # bytes: tags may take 8191
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)  # neither needs a descriptor of its own
_QUICKACK = getattr(socket, "TCP_QUICKACK", None)  # Linux only


def tls_context(settings: Irc) -> ssl.SSLContext | None:
    if not settings.tls:
        return None
    try:
        context = ssl.create_default_context(cafile=settings.ca_file)
    except OSError as error:
        raise Problem(
            f"irc.ca_file {settings.ca_file} cannot be used ({error.strerror}). It must be a PEM file."
        ) from None
    if not settings.tls_verify:
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    if settings.client_cert_file:
        try:
            context.load_cert_chain(settings.client_cert_file, password="")
        except OSError as error:
            cure = "It must be one PEM file with the certificate and its unencrypted key."
            raise Problem(
                f"irc.client_cert_file {settings.client_cert_file} cannot be used ({error.strerror}). {cure}"
            ) from None
    return context


class Transport(AioConnection):  # type: ignore[misc]  # the package has no types
    """Good for one connection: a reused one can be closed by its old socket's last callback.

    Nothing here goes through the package's logger, whose DEBUG level would record bids and passwords.
    """

    def __init__(self, on_lines: Callable[[list[str]], None], on_close: Callable[[], None]) -> None:
        super().__init__(AioReactor(loop=asyncio.get_running_loop()))
        self._on_lines = on_lines
        self._on_close = on_close
        self._partial = b""
        self._skipping = False
        self.transport: asyncio.Transport | None = None

    async def open(self, host: str, port: int, tls: ssl.SSLContext | None) -> None:
        patience = {"ssl_handshake_timeout": _HANDSHAKE_SECONDS} if tls else {}  # a plain port just stays silent
        await self.connect(host, port, "", connect_factory=AioFactory(ssl=tls, happy_eyeballs_delay=0.25, **patience))

    def write(self, line: str) -> None:
        if self.transport and not self.transport.is_closing():
            self.transport.write(encode(line))

    @property
    def has_unread_input(self) -> bool:
        if self.transport is None or self.transport.is_closing():
            return False
        self._acknowledge()
        with _Selector() as selector:
            selector.register(self.transport.get_extra_info("socket"), selectors.EVENT_READ)
            return bool(selector.select(0))

    def set_reading(self, is_wanted: bool) -> None:
        if self.transport and not self.transport.is_closing():
            (self.transport.resume_reading if is_wanted else self.transport.pause_reading)()

    def close(self) -> None:
        if self.transport:
            self.transport.abort()

    def process_data(self, new_data: bytes) -> None:
        *lines, self._partial = (self._partial + new_data).split(b"\n")
        decoded = []
        for line in lines:
            if not self._skipping and len(line) <= _LONGEST_LINE:
                decoded.append(decode(line.rstrip(b"\r")))
            self._skipping = False
        if len(self._partial) > _LONGEST_LINE:
            self._partial, self._skipping = b"", True
        self._on_lines(decoded)
        self._acknowledge()  # only now, so that no answer waits for it

    def send_raw(self, string: str) -> None:
        """Drops the NICK and USER that `connect` sends: the session paces its own."""

    def disconnect(self, message: str = "") -> None:
        self._on_close()

    def _acknowledge(self) -> None:
        """ngIRCd holds its next line until its last is acknowledged, which TCP would put off for 40 ms."""
        if _QUICKACK and self.transport and not self.transport.is_closing():
            with suppress(OSError):
                self.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, _QUICKACK, 1)
