"""Signing on: password, capabilities, login and nick."""

import base64
import re
from collections.abc import Callable

from gm_bot.config import Irc
from gm_bot.irc.message import Message

# Only what we act on. Servers offer capabilities that change the protocol, or end the connection.
_WANTED = (
    "account-notify", "account-tag", "batch", "chghost", "echo-message", "extended-join", "multi-prefix",
    "server-time", "userhost-in-names",
)  # fmt: skip
_SASL_CHUNK = 400
_NICKSERV_SECONDS = 15
_MOST_NICKS = 8
_REFUSED_RETRY_SECONDS = 300
_UNAVAILABLE_RETRY_SECONDS = 15


class LinkError(Exception):
    """This connection is of no more use. The message gives the cause and, where there is one, the cure."""

    def __init__(self, message: str, least_wait: float = 0) -> None:
        super().__init__(message)
        self.least_wait = least_wait


class Registration:
    def __init__(self, settings: Irc, send: Callable[[str], None], now: float) -> None:
        self._settings = settings
        self._send = send
        self._login = settings.sasl
        self._needs_sasl = self._login is not None and self._login.mechanism != "nickserv"
        self._offered: dict[str, str] = {}
        self._nicks_tried = 0
        self._deadline = now + settings.timeout_seconds
        self._awaits_nickserv = False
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
        send("USER gmbot 0 * :gm-bot, a gamemaster: say help")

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
                raise LinkError("The server refused the password. Check irc.password.", _REFUSED_RETRY_SECONDS)
            case "465":
                raise LinkError(f"The server has banned the bot: {message.param(-1)!r}.", _REFUSED_RETRY_SECONDS)
            case "001":
                if self._needs_sasl and not self.logged_in:
                    raise self._no_sasl()
                self.welcomed, self.nick = True, message.param(0)
            case "376" | "422" if self.welcomed and not self._awaits_nickserv:
                self._identify(now)
            case "900" | "401" | "NOTICE" if self._awaits_nickserv:
                self._nickserv_answered(message)

    def check_time(self, now: float) -> None:
        if self.done or now < self._deadline:
            return
        if self._awaits_nickserv:
            raise LinkError("NickServ did not confirm the login. Check irc.sasl, or remove it.", 60)
        if self._needs_sasl and not self.logged_in and self._offered:
            raise LinkError("The SASL login was never answered. Services may be down; see irc.sasl.", 60)
        raise LinkError("The server did not sign the bot on in time. Check irc.port and irc.tls.")

    def _capabilities(self, message: Message) -> None:
        verb, names = message.param(1).upper(), message.param(-1).split()
        if verb == "DEL":
            self.capabilities -= set(names)
        elif self.welcomed:
            return
        elif verb == "LS":
            self._offered.update(name.partition("=")[::2] for name in names)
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
        wanted = [name for name in _WANTED if name in self._offered]
        if self._needs_sasl and self._login:
            if "sasl" not in self._offered:
                raise self._no_sasl()
            mechanisms = self._offered["sasl"].lower()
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
            raise LinkError(f"The SASL login failed. Check {keys}.", _REFUSED_RETRY_SECONDS)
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
            # Services differ on where an account goes, but all take a password alone for the nick in use.
            account = "" if login.account.lower() == self.nick.lower() else f"{login.account} "
            self._send(f"PRIVMSG NickServ :IDENTIFY {account}{login.password.get_secret_value()}")
            self._awaits_nickserv, self._deadline = True, now + _NICKSERV_SECONDS
        else:
            self.done = True

    def _nickserv_answered(self, message: Message) -> None:
        notice = message.param(1).lower() if message.nick.lower() == "nickserv" else ""
        if message.command == "401":
            raise LinkError("This network has no NickServ just now. See irc.sasl.", 60)
        if re.search("invalid|incorrect|not a registered|n't registered|failed", notice):
            raise LinkError(
                "NickServ refused the login. Check irc.sasl.account and irc.sasl.password.", _REFUSED_RETRY_SECONDS
            )
        if message.command == "900" or re.search("(now|successfully) (identified|recogni[sz]ed|logged in)", notice):
            self.logged_in = self.done = True
