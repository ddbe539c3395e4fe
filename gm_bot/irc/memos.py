"""Leaves memos with MemoServ, one at a time, and acts on its answers. They wait through a lost link."""

import logging
import re
from collections.abc import Callable
from dataclasses import dataclass

from gm_bot.irc.message import Message
from gm_bot.irc.splitting import safe

log = logging.getLogger(__name__)
_LONGEST_MEMO = 300  # bytes
_MOST_MEMOS = 200
_KEPT_SECONDS = 3 * 3600  # enough for Atheme to take that many
_BETWEEN_SECONDS = 5  # Services ignore a client that sends commands faster.
_ANSWER_SECONDS = 60
_QUIET_SECONDS = 185  # Atheme takes six memos, and then no more until it has had none for three minutes.
_RETRY_SECONDS = 300
_MOST_UNANSWERED = 2  # The first may have been kept, so more tries might only fill the inbox.

# The answers of Atheme and Anope.
_SENT = re.compile(r"(?i)memo (has been |was )?(successfully )?sent")
_TOO_MANY = re.compile(r"(?i)too many times")
_TOO_SOON = re.compile(r"(?i)please wait(?: (\d{1,3}) second)?")
_NOT_FOR_THEM = re.compile(r"(?i)inbox is full|too many memos|does not wish|is not (a )?registered")
_NOT_FROM_US = re.compile(r"(?i)not logged in|must be logged in|authentication required|verify your|must confirm")


@dataclass(slots=True)
class _Memo:
    account: str
    text: str
    written_at: float
    unanswered: int = 0


class Memos:
    def __init__(self) -> None:
        self._waiting: dict[str, _Memo] = {}  # by account
        self._open: _Memo | None = None
        self._address = "MemoServ"
        self._next_at = self._taken_at = 0.0  # While a memo is open, the first is when to stop waiting for an answer.
        self._between = float(_BETWEEN_SECONDS)
        self._unknown_answer = self._trouble = ""

    def leave(self, account: str, text: str, now: float) -> None:
        """Memos for one account that wait together go as one, the newest first."""
        if account not in self._waiting and len(self._waiting) >= _MOST_MEMOS:
            log.warning("A memo for %s was dropped, since %d others are waiting", account, _MOST_MEMOS)
            return
        earlier = self._waiting[account].text if account in self._waiting else ""
        self._waiting[account] = _Memo(account, f"{text} {earlier}".strip(), now)

    def maintain(self, send: Callable[[str], None], now: float) -> None:
        if now < self._next_at:
            return
        if self._open:
            self._give_up_waiting(self._open, now)
        elif self._waiting:
            memo = self._waiting.pop(next(iter(self._waiting)))
            if now - memo.written_at > _KEPT_SECONDS:
                self._lose(memo, self._trouble or "the bot was off the network", now, wait=0)
                return
            self._open, self._unknown_answer, self._next_at = memo, "", now + _ANSWER_SECONDS
            text = safe(memo.text).encode()[:_LONGEST_MEMO].decode(errors="ignore")
            send(f"PRIVMSG {self._address} :SEND {memo.account} {text}")

    def receive(self, message: Message, now: float) -> None:
        if (memo := self._open) is None:
            return
        command, words = message.command, message.param(-1)
        if command in ("NOTICE", "PRIVMSG") and message.nick.lower() == "memoserv":
            self._read_answer(memo, words.replace("\x02", ""), now)
        elif command == "487" and (address := re.search(r"(?i)memoserv@[\w.-]*\w", words)):
            is_new, self._address = address[0] != self._address, address[0]  # The server allows only this form.
            self._retry(memo, f"the server said {words!r}", now + (0 if is_new else _RETRY_SECONDS))
        elif command.isdecimal() and command >= "400" and message.param(1).lower().partition("@")[0] == "memoserv":
            cause = "this network has no MemoServ just now" if command == "401" else f"the server said {words!r}"
            if cause != self._trouble:
                log.warning("Memos are waiting, since %s", cause)
            self._retry(memo, cause, now + _RETRY_SECONDS)

    def link_lost(self) -> None:
        if self._open:
            self._retry(self._open, "the link was lost", 0)

    def _read_answer(self, memo: _Memo, words: str, now: float) -> None:
        cause = f"MemoServ said {words!r}"
        if _SENT.search(words):
            self._open, self._trouble, self._taken_at, self._next_at = None, "", now, now + self._between
        elif _TOO_MANY.search(words):
            quiet_at = self._taken_at + _QUIET_SECONDS
            self._retry(memo, cause, quiet_at if quiet_at > now else now + _QUIET_SECONDS)
        elif too_soon := _TOO_SOON.search(words):
            self._between = min(_RETRY_SECONDS, max(2 * self._between, int(too_soon[1] or 0) + _BETWEEN_SECONDS + 1))
            self._retry(memo, cause, now + self._between)
        elif _NOT_FOR_THEM.search(words):
            self._lose(memo, cause, now, self._between)
        elif _NOT_FROM_US.search(words):
            if cause != self._trouble:
                log.warning("Memos are waiting, since %s. Give the bot a verified account in [irc.sasl]", cause)
            self._retry(memo, cause, now + _RETRY_SECONDS)
        else:
            self._unknown_answer = cause  # It may only be a remark, with the answer still to come.

    def _give_up_waiting(self, memo: _Memo, now: float) -> None:
        memo.unanswered += 1
        if self._unknown_answer or memo.unanswered >= _MOST_UNANSWERED:
            self._lose(memo, self._unknown_answer or "MemoServ did not answer", now, wait=0)
        else:
            self._retry(memo, "MemoServ did not answer", now)

    def _retry(self, memo: _Memo, cause: str, at: float) -> None:
        if newer := self._waiting.pop(memo.account, None):
            memo = _Memo(memo.account, f"{newer.text} {memo.text}", newer.written_at)
        self._waiting = {memo.account: memo} | self._waiting
        self._open, self._trouble, self._next_at = None, cause, at

    def _lose(self, memo: _Memo, cause: str, now: float, wait: float) -> None:
        log.warning("Gave up on a memo for %s, since %s", memo.account, cause)
        self._open, self._next_at = None, now + wait
