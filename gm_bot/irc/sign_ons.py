"""Finds out when people connected, which tells a connection that the bot has known from a new one with its mask."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from gm_bot.chat.network import ConnectedAt, Listener, Person
from gm_bot.irc.channels import Send
from gm_bot.irc.features import Features
from gm_bot.irc.message import Message
from gm_bot.irc.roster import Roster

_PATIENCE_SECONDS = 20  # for an answer from the person's own server, once ours has passed the question on
_BUSY_SECONDS = 4  # between questions while other lines are waiting
_MOST_TRIES = 6
_CLOSE_SECONDS = 2  # Delay and rounding can make clocks that agree seem this far apart.


@dataclass(eq=False, slots=True)
class _Question:
    person: Person | None  # None is the bot, whose own sign-on shows how wrong the server's clock is
    nick: str
    give_up_at: float = float("inf")


class SignOns:
    """It asks one question at a time. Answers and nick changes come in order, so the roster says whom one is about."""

    def __init__(
        self, features: Features, roster: Roster, listener: Listener, send: Send, has_room: Callable[[], bool]
    ) -> None:
        self._fold = features.fold
        self._roster = roster
        self._listener = listener
        self._send = send
        self._has_room = has_room
        self._tries: dict[Person | None, int] = {}  # of those still to be asked about, in order
        self._by_server_clock: dict[Person, int] = {}  # answers that wait for the bot's own
        self._clock_error: float | None = None  # to be added to the server's times
        self._open: _Question | None = None
        self._ends_to_come: list[str] = []  # folded nicks whose answer is settled, but whose last line has not come
        self._asked_at = self._next_at = self._now = self._welcomed_at = 0.0
        self._opened_at = time.time()
        self.seconds_between = 0.0

    def welcomed(self) -> None:
        self._welcomed_at = time.time()

    def ask(self, person: Person) -> None:
        if person not in self._by_server_clock:
            self._tries.setdefault(person, 0)

    def maintain(self, own_nick: str, now: float) -> None:
        self._now = now
        if self._open and now >= self._open.give_up_at:
            self._settle(self._open.person, None)
        while self._tries and not self._open:
            person = next(iter(self._tries))
            # Nothing shows whether the nick of someone in none of the bot's channels has changed hands.
            if self._tries[person] >= _MOST_TRIES or (person and not person.channels):
                self._settle(person, None)
            elif now >= self._next_at and (self._has_room() or now >= self._asked_at + _BUSY_SECONDS):
                self._put(_Question(person, person.nick if person else own_nick), now)
            else:
                return

    def receive(self, message: Message, now: float) -> None:
        if message.command == "318" and self._fold(message.param(1)) in self._ends_to_come:
            self._ends_to_come.remove(self._fold(message.param(1)))
            return
        if (question := self._open) is None:
            return
        person, is_about_it = question.person, self._fold(message.param(1)) == self._fold(question.nick)
        if is_refused_whois(message):
            self._open, self._next_at = None, now + 2 ** self._tries[person]
        elif message.command in ("317", "318", "402") and is_about_it:
            self._ends_to_come += [self._fold(question.nick)] * (message.command == "317")
            if person and self._roster.person(question.nick) is not person:
                self._open = None  # They will be asked about again, under their new nick.
            elif message.command == "317":
                stamp = message.param(3)
                is_given = stamp.isascii() and stamp.isdecimal() and len(stamp) < 12 and int(stamp) > 0
                self._settle(person, int(stamp) if is_given else None, message.time)
            else:
                self._settle(person, None)

    def _put(self, question: _Question, now: float) -> None:
        def passed_on() -> None:
            question.give_up_at = self._now + _PATIENCE_SECONDS

        self._open, self._asked_at, self._next_at = question, now, now + self.seconds_between
        self._tries[question.person] += 1
        # Naming the nick twice puts the question to that person's own server, which alone knows.
        self._send(f"WHOIS {question.nick} {question.nick}", cost=2, then=passed_on)

    def _settle(self, person: Person | None, stamp: int | None, server_time: float | None = None) -> None:
        self._open = None
        del self._tries[person]
        if person is None:
            # Some servers stamp a connection as it opens, and some as they welcome it.
            self._clock_error = None if stamp is None else _error(stamp, self._opened_at, self._welcomed_at)
            waiting, self._by_server_clock = self._by_server_clock, {}
            for each, their_stamp in waiting.items():
                self._report(each, their_stamp, self._clock_error)
        elif server_time is not None:
            self._report(person, stamp, _error(server_time, time.time()))
        elif stamp is None or self._clock_error is not None:
            self._report(person, stamp, self._clock_error)
        else:
            self._by_server_clock[person] = stamp
            self._tries = {None: 0} | self._tries

    def _report(self, person: Person, stamp: int | None, clock_error: float | None) -> None:
        if not person.gone:
            at = None if stamp is None or clock_error is None else stamp + clock_error
            self._listener.report(ConnectedAt(person, at))


def _error(server_time: float, *own_times: float) -> float:
    """Nothing, if the server's time may be right. Otherwise it is rounded up, since too early is the unsafe side."""
    if any(abs(own - server_time) < _CLOSE_SECONDS for own in own_times):
        return 0
    return max(own_times) - server_time + 1


def is_refused_whois(message: Message) -> bool:
    return message.command == "263" and message.param(1).upper() == "WHOIS"
