"""Signing on: password, capabilities, login and nick."""

import base64
import re
from collections.abc import Callable

from gm_bot.config import Irc
from gm_bot.irc.features import Features
from gm_bot.irc.message import Message
from gm_bot.irc.services import ServicesLogin

# Only what we act on. Servers offer capabilities that change the protocol, or end the connection.
_WANTED = (
    "account-notify", "account-tag", "away-notify", "batch", "chghost", "draft/multiline", "echo-message",
    "extended-join", "message-tags", "multi-prefix", "server-time", "userhost-in-names",
)  # fmt: skip
_SASL_CHUNK = 400
_SERVICES_SECONDS = 20
_MOST_NICKS = 8
_REFUSED_RETRY_SECONDS = 300
_UNAVAILABLE_RETRY_SECONDS = 15


class LinkError(Exception):
    """This connection is of no more use. The message gives the cause and, where there is one, the cure."""

    def __init__(self, message: str, least_wait: float = 0, is_for_flooding: bool = False) -> None:
        super().__init__(message)
        self.least_wait = least_wait
        self.is_for_flooding = is_for_flooding


def closed_by_server(reason: str, settings: Irc) -> LinkError:
    if "sasl" in reason.lower() and (settings.sasl is None or settings.sasl.mechanism == "nickserv"):
        cure = "Register an account for the bot, and give it in [irc.sasl]."
        return LinkError(
            f"The server takes only clients that log in by SASL: {reason!r}. {cure}", _REFUSED_RETRY_SECONDS
        )
    if re.search("(?i)(bad|wrong|invalid|incorrect) password", reason):  # ngIRCd sends no 464
        return _password_refused()
    is_for_flooding = re.search("(?i)flood|recvq|too fast|too much", reason) is not None and "connect" not in reason
    return LinkError(f"The server closed the link: {reason!r}.", is_for_flooding=is_for_flooding)


class Registration:
    def __init__(self, settings: Irc, features: Features, send: Callable[[str], None], now: float) -> None:
        self._features = features
        self._settings = settings
        self._send = send
        self._login = settings.sasl
        self._needs_sasl = self._login is not None and self._login.mechanism != "nickserv"
        self.offered: dict[str, str] = {}
        self._nicks_tried = 0
        self._deadline = now + settings.timeout_seconds
        self._services: ServicesLogin | None = None
        self.capabilities: set[str] = set()
        self.nick = settings.nick
        self.nick_refusal = ""  # the server's reason, if it would not give the nick in the settings
        self.logged_in = False
        self.welcomed = False
        self.done = False
        if settings.password:
            send(f"PASS :{settings.password.get_secret_value()}")
        send("CAP LS 302")
        send(f"NICK {self.nick}")
        run_by = f", run by {settings.contact}" if settings.contact else ""
        send(f"USER gmbot 0 * :gm-bot, a gamemaster{run_by}: say help")

    def receive(self, message: Message, now: float) -> None:
        match message.command:
            case "CAP":
                self._capabilities(message)
            case _ if self.done:
                pass
            case "AUTHENTICATE" if self._needs_sasl:
                self._authenticate()
            case "902" | "903" | "904" | "905" | "906" | "907" if self._needs_sasl:
                self._sasl_ended(message)
            case "432" | "433" | "436" | "437" if not self.welcomed:
                self._another_nick(message)
            case "464":
                raise _password_refused()
            case "465" | "FAIL" if "sasl" in message.param(-1).lower() or message.param(1) == "ACCOUNT_REQUIRED":
                raise closed_by_server(f"SASL: {message.param(-1)}", self._settings)
            case "465":
                raise LinkError(f"The server has banned the bot: {message.param(-1)!r}.", _REFUSED_RETRY_SECONDS)
            case "001":
                if self._needs_sasl and not self.logged_in:
                    raise self._no_sasl()
                self.welcomed, self.nick = True, message.param(0)
            case "376" | "422" if self.welcomed and not self._services:
                self._identify(now)
            case _ if self._services:
                self._services_answered(self._services, message)

    def maintain(self, now: float) -> None:
        if self._services and not self.done:
            self._services.maintain(now)
        if self.done or now < self._deadline:
            return
        if self._services:
            raise LinkError(f"{self._services.name} did not confirm the login. Check irc.sasl, or remove it.", 60)
        if self._needs_sasl and not self.logged_in and self.offered:
            raise LinkError("The SASL login was never answered. Services may be down; see irc.sasl.", 60)
        raise LinkError("The server did not sign the bot on in time. Check irc.port and irc.tls.")

    def _capabilities(self, message: Message) -> None:
        verb, names = message.param(1).upper(), message.param(-1).split()
        if verb == "DEL":
            self.capabilities -= set(names)
        elif self.welcomed:
            return
        elif verb == "LS":
            self.offered.update(name.partition("=")[::2] for name in names)
            if not (len(message.params) > 3 and message.param(2) == "*"):
                self._request()
        elif verb in ("ACK", "NAK"):
            self.capabilities |= set(names) if verb == "ACK" else set()
            if not self._needs_sasl or self._login is None:
                self._send("CAP END")
            elif "sasl" in self.capabilities:
                self._send(f"AUTHENTICATE {self._login.mechanism.upper()}")
            else:
                raise self._no_sasl()

    def _request(self) -> None:
        wanted = [name for name in _WANTED if name in self.offered]
        if self._needs_sasl and self._login:
            if "sasl" not in self.offered:
                raise self._no_sasl()
            mechanisms = self.offered["sasl"].lower()
            if mechanisms and self._login.mechanism not in mechanisms.split(","):
                raise LinkError(f"The server's SASL takes only {mechanisms!r}. Set irc.sasl.mechanism.", 60)
            wanted.append("sasl")
        self._send(f"CAP REQ :{' '.join(wanted)}" if wanted else "CAP END")

    def _authenticate(self) -> None:
        login, encoded = self._login, ""
        if login and login.mechanism == "plain" and login.password:
            encoded = base64.b64encode(f"\0{login.account}\0{login.password.get_secret_value()}".encode()).decode()
        # A last chunk that is shorter than the limit, if need be an empty one, marks the end.
        for start in range(0, len(encoded) + 1, _SASL_CHUNK):
            self._send(f"AUTHENTICATE {encoded[start : start + _SASL_CHUNK] or '+'}")

    def _sasl_ended(self, message: Message) -> None:
        if message.command not in ("903", "907"):
            external = self._login is not None and self._login.mechanism == "external"
            keys = "irc.client_cert_file" if external else "irc.sasl.account and irc.sasl.password"
            raise LinkError(f"The SASL login failed. Check {keys}.{_password_hint(external)}", _REFUSED_RETRY_SECONDS)
        self.logged_in = True
        self._send("CAP END")

    def _no_sasl(self) -> LinkError:
        return LinkError(
            "The server offers no SASL, and the bot will not sign on without its login. If services are only down, "
            'wait; if the network has no SASL, set irc.sasl.mechanism = "nickserv".',
            _UNAVAILABLE_RETRY_SECONDS,
        )

    def _another_nick(self, message: Message) -> None:
        self._nicks_tried += 1
        self.nick_refusal = self.nick_refusal or message.param(-1)
        if self._nicks_tried > _MOST_NICKS:
            raise LinkError(
                f"The server takes no nick like {self._settings.nick}: {message.param(-1)!r}. Set irc.nick.", 60
            )
        self.nick = f"{self._settings.nick[:7]}_{self._nicks_tried if self._nicks_tried > 1 else ''}"
        self._send(f"NICK {self.nick}")

    def _identify(self, now: float) -> None:
        login = self._login
        if login and login.mechanism == "nickserv" and login.password:
            password, network = login.password.get_secret_value(), self._features.network
            self._services = ServicesLogin(network, self.nick, login.account, password, self._send, now)
            self._deadline = now + _SERVICES_SECONDS
        else:
            self.done = True

    def _services_answered(self, services: ServicesLogin, message: Message) -> None:
        services.receive(message)
        if services.has_succeeded:
            self.logged_in = self.done = True
        elif services.is_missing:
            raise LinkError(f"This network has no {services.name} just now. See irc.sasl.", 60)
        elif services.was_refused:
            cure = f"Check irc.sasl.account and irc.sasl.password.{_password_hint(False)}"
            raise LinkError(f"{services.name} refused the login. {cure}", _REFUSED_RETRY_SECONDS)


def _password_refused() -> LinkError:
    return LinkError(
        f"The server refused the password. Check irc.password.{_password_hint(False)}", _REFUSED_RETRY_SECONDS
    )


def _password_hint(is_unused: bool) -> str:
    hint = " If it is from an env file: Compose needs single quotes round a $, while docker run keeps any quotes."
    return "" if is_unused else hint
