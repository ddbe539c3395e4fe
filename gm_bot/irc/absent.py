"""Watches nicks with MONITOR, which says when each comes into use and goes out of it."""

from collections.abc import Callable

from gm_bot.chat.network import Person
from gm_bot.irc.channels import account_named
from gm_bot.irc.features import Features
from gm_bot.irc.message import Message

_WHOX_TOKEN = "78"
_NICKS_PER_LINE = 12
_LOGIN_SECONDS = (0, 20)  # their account is asked for again, as a client may log in after connecting


class Absent:
    def __init__(self, features: Features, send: Callable[[str], None]) -> None:
        self._features = features
        self._send = send
        self._awaited: set[str] = set()  # All of these are folded.
        self.followed: set[str] = set()
        self._watched: set[str] = set()
        self._ask_at: list[tuple[float, str]] = []
        self.online: dict[str, Person] = {}  # by folded nick

    def watch(self, nicks: set[str]) -> None:
        """These are awaited, so it also finds out who has each."""
        self._awaited = set(map(self._features.fold, nicks))
        self._tell_the_server()

    def follow(self, nicks: set[str]) -> None:
        """These come first, if the server will not watch all."""
        if nicks != self.followed:
            self.followed = nicks
            self._tell_the_server()

    def _tell_the_server(self) -> None:
        in_order = [*sorted(self.followed), *sorted(self._awaited - self.followed)]
        wanted = set(in_order[: self._features.most_monitored])
        for sign, changed in (("-", sorted(self._watched - wanted)), ("+", sorted(wanted - self._watched))):
            for start in range(0, len(changed), _NICKS_PER_LINE):
                self._send(f"MONITOR {sign} {','.join(changed[start : start + _NICKS_PER_LINE])}")
        self._watched, self.online = wanted, {nick: each for nick, each in self.online.items() if nick in wanted}

    def maintain(self, now: float) -> None:
        for at, nick in [each for each in self._ask_at if each[0] <= now]:
            self._ask_at.remove((at, nick))
            if nick in self._awaited and nick in self.online and self.online[nick].account is None:
                self._send(f"WHO {nick} %tuhna,{_WHOX_TOKEN}" if "WHOX" in self._features else f"WHOIS {nick}")

    def receive(self, message: Message, now: float) -> None:
        fold = self._features.fold
        if message.command in ("730", "731"):
            for nick, _, address in (target.partition("!") for target in message.param(-1).split(",")):
                if former := self.online.pop(fold(nick), None):
                    former.gone = True
                if message.command == "730" and fold(nick) in self._watched:
                    self.online[fold(nick)] = Person(nick, address or None)
                    self._ask_at += [(now + wait, fold(nick)) for wait in _LOGIN_SECONDS]
        elif message.command == "354" and message.param(1) == _WHOX_TOKEN:
            if person := self.online.get(fold(message.param(4))):
                person.address, person.account = (
                    f"{message.param(2)}@{message.param(3)}",
                    account_named(message.param(5)),
                )
        elif message.command == "330" and (person := self.online.get(fold(message.param(1)))):
            person.account = message.param(2)
