"""Reaching people who share no channel with the bot: MONITOR says when they connect, and MemoServ keeps a memo."""

from collections.abc import Callable

from gm_bot.chat.network import Person
from gm_bot.irc.channels import account_named
from gm_bot.irc.features import Features
from gm_bot.irc.message import Message

_WHOX_TOKEN = "78"
_NICKS_PER_LINE = 12
_LOGIN_SECONDS = (0, 20)  # their account is asked for again, as a client may log in after connecting
_MEMO_SECONDS = 40  # Atheme takes about five in three minutes
_LONGEST_MEMO = 300
_MOST_MEMOS = 200


class Absent:
    def __init__(self, features: Features, send: Callable[[str], None]) -> None:
        self._features = features
        self._send = send
        self._watched: set[str] = set()  # folded
        self._ask_at: list[tuple[float, str]] = []
        self._memos: dict[str, str] = {}  # by account
        self._memo_at = 0.0
        self._has_memoserv = True
        self.online: dict[str, Person] = {}  # by folded nick

    def watch(self, nicks: set[str]) -> None:
        wanted = set(sorted(map(self._features.fold, nicks))[: self._features.most_monitored])
        for sign, changed in (("-", sorted(self._watched - wanted)), ("+", sorted(wanted - self._watched))):
            for start in range(0, len(changed), _NICKS_PER_LINE):
                self._send(f"MONITOR {sign} {','.join(changed[start : start + _NICKS_PER_LINE])}")
        self._watched, self.online = wanted, {nick: each for nick, each in self.online.items() if nick in wanted}

    def leave_memo(self, account: str, text: str) -> None:
        """Memos for one account that wait together go as one."""
        if self._has_memoserv and len(self._memos) < _MOST_MEMOS:
            self._memos[account] = f"{text} {self._memos.get(account, '')}".strip()[:_LONGEST_MEMO]

    def maintain(self, now: float) -> None:
        for at, nick in [each for each in self._ask_at if each[0] <= now]:
            self._ask_at.remove((at, nick))
            if nick in self.online and self.online[nick].account is None:
                self._send(f"WHO {nick} %tuhna,{_WHOX_TOKEN}" if "WHOX" in self._features else f"WHOIS {nick}")
        if self._memos and now >= self._memo_at:
            account = next(iter(self._memos))
            self._memo_at = now + _MEMO_SECONDS
            self._send(f"PRIVMSG MemoServ :SEND {account} {self._memos.pop(account)}")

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
        elif message.command == "401" and fold(message.param(1)) == "memoserv":
            self._has_memoserv, self._memos = False, {}
