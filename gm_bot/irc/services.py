"""Logging in by a message to the network's services, where there is no SASL."""

import re
from collections.abc import Callable

from gm_bot.irc.message import Message

_FORMS = {  # by the network's name
    "oftc": ("NickServ", "IDENTIFY {password} {account}"),
    "dalnet": ("NickServ@services.dal.net", "IDENTIFY {account} {password}"),
    "quakenet": ("Q@CServe.quakenet.org", "AUTH {account} {password}"),
    "undernet": ("X@channels.undernet.org", "LOGIN {account} {password}"),
}
_REFUSAL = re.compile("invalid|incorrect|not a registered|n't registered|not registered|failed|don't know who")
_SUCCESS = re.compile(
    "(now|successfully) (identified|recogni[sz]ed|logged in)|authentication successful|password accepted"
)
_ASK_SECONDS = 3


class ServicesLogin:
    """It has succeeded when the server treats the bot as logged in. Services' own words only settle it sooner."""

    def __init__(
        self, network: str, nick: str, account: str, password: str, send: Callable[[str], None], now: float
    ) -> None:
        # Other services differ on where an account goes, but all take a password alone for the nick in use.
        usual = "IDENTIFY {password}" if account.lower() == nick.lower() else "IDENTIFY {account} {password}"
        target, form = _FORMS.get(network.lower(), ("NickServ", usual))
        self.name = target.partition("@")[0]
        self._text = form.format(account=account, password=password)
        self._nick = nick
        self._send = send
        self._ask_at = now + _ASK_SECONDS
        self._was_redirected = False
        self.has_succeeded = self.was_refused = self.is_missing = False
        send(f"PRIVMSG {target} :{self._text}")

    def maintain(self, now: float) -> None:
        if now >= self._ask_at:
            self._ask_at = now + _ASK_SECONDS
            self._send(f"WHOIS {self._nick}")

    def receive(self, message: Message) -> None:
        command, is_about_us = message.command, message.param(1).lower() == self._nick.lower()
        notice = message.param(1).lower() if command == "NOTICE" and message.nick.lower() == self.name.lower() else ""
        marks_us = command == "MODE" and message.param(0).lower() == self._nick.lower()
        is_registered = marks_us and re.search(r"\+[^-]*r", message.param(1))
        if command == "900" or (command in ("307", "330") and is_about_us) or is_registered or _SUCCESS.search(notice):
            self.has_succeeded = True
        elif command == "487" and not self._was_redirected:  # the server names the only address that it allows
            if address := re.search(r"(?i)nickserv@[\w.-]*\w", message.param(-1)):
                self._was_redirected = True
                self._send(f"PRIVMSG {address[0]} :{self._text}")
        else:
            self.is_missing |= command in ("401", "402", "440")
            self.was_refused |= _REFUSAL.search(notice) is not None
