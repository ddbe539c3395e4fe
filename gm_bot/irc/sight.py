"""Follows people in channels that hide who leaves.

Nobody counts as a member of such a channel until MONITOR is watching their nick and WHOIS has then said who has it.
So a `Person` still lasts only while the bot would see that nick change hands.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from gm_bot.chat.network import Channel, Person
from gm_bot.irc.absent import Absent
from gm_bot.irc.channels import Send
from gm_bot.irc.features import Features
from gm_bot.irc.message import Message
from gm_bot.irc.roster import Roster

_PATIENCE_SECONDS = 60
_AGAIN_SECONDS = 60  # before another private message sets off a search for the same nick
_SECONDS_PER_SEARCH = 6  # on average, for those that a message sets off, so that strangers cannot use up the lines
_SEARCHES_AT_ONCE = 20
_MOST_HELD = 20


@dataclass(slots=True)
class _Search:
    nick: str
    give_up_at: float
    held: list[tuple[Message, Callable[[], None]]] = field(default_factory=list)  # each with the way to pass it on
    is_asked: bool = False
    address: str | None = None
    account: str | None = None
    signs: dict[Channel, str] = field(default_factory=dict)  # of their rank, in each channel that they are in


class Sight:
    def __init__(
        self, features: Features, roster: Roster, absent: Absent, send: Send, own_nick: Callable[[], str]
    ) -> None:
        self._own_nick = own_nick
        self._features = features
        self._roster = roster
        self._absent = absent
        self._send = send
        self._followed: dict[str, Person] = {}  # by folded nick, the one longest silent first
        self._searches: dict[str, _Search] = {}
        self._searched_at: dict[str, float] = {}
        self._now = self._spent_until = 0.0

    def look_for(self, channel: Channel, nicks: set[str]) -> None:
        if channel in self._hiding():
            for nick in sorted(nicks):
                if self._roster.person(nick) not in channel.members:
                    self._search(nick)

    def holds(self, message: Message, pass_on: Callable[[], None]) -> bool:
        """Whether the message must wait until it is known if its sender is in such a channel."""
        if not (self._roster.hiding or self._followed or self._searches):
            return False
        key, said_in = self._features.fold(message.nick), self._roster.channel(message.param(0))
        if key in self._followed:
            self._followed[key] = self._followed.pop(key)
        if key not in self._searches and self._is_worth_a_search(message, said_in):
            self._searched_at[key] = self._now
            self._spent_until = max(self._spent_until, self._now) + _SECONDS_PER_SEARCH
            self._search(message.nick)
        if (search := self._searches.get(key)) is None or len(search.held) >= _MOST_HELD:
            return False
        search.held.append((message, pass_on))
        return True

    def receive(self, message: Message) -> None:
        fold = self._features.fold
        if message.command in ("731", "734"):
            for nick in message.param(1 if message.command == "731" else 2).split(","):
                self._followed.pop(fold(nick), None)
                self._drop_the_unfollowed()
                self._end(fold(nick))
        elif message.command.isdecimal() and (search := self._searches.get(fold(message.param(1)))) and search.is_asked:
            self._read_whois(search, message)

    def maintain(self, now: float) -> None:
        """Call it after each line too."""
        self._now = now
        if not (self._roster.hiding or self._followed or self._searches or self._searched_at or self._absent.followed):
            return
        self._drop_the_unfollowed()
        for key, search in list(self._searches.items()):
            if now >= search.give_up_at:
                self._end(key)
            elif key in self._absent.online and not search.is_asked:
                search.is_asked = True
                self._send(f"WHOIS {search.nick}", cost=2)
        if self._searched_at:
            self._searched_at = {key: at for key, at in self._searched_at.items() if now - at < _AGAIN_SECONDS}
        self._absent.follow({*self._followed, *self._searches})

    def _hiding(self) -> list[Channel]:
        return [channel for channel in self._roster.hiding if not channel.blindness]

    def _is_worth_a_search(self, message: Message, said_in: Channel | None) -> bool:
        person, fold = self._roster.person(message.nick), self._features.fold
        unseen_in = [channel for channel in self._hiding() if person not in channel.members]
        if not unseen_in or self._spent_until - self._now > _SEARCHES_AT_ONCE * _SECONDS_PER_SEARCH:
            return False
        if said_in is None:
            return fold(message.nick) not in self._searched_at
        return said_in in unseen_in and fold(message.param(1)).lstrip("@").startswith(("!", fold(self._own_nick())))

    def _search(self, nick: str) -> None:
        key, most = self._features.fold(nick), self._features.most_monitored
        if len({key, *self._followed, *self._searches}) > most:
            players = {person for modes in self._roster.modes.values() for person in modes.players}
            if (idlest := next((each for each, who in self._followed.items() if who not in players), None)) is None:
                return
            del self._followed[idlest]
        self._searches.setdefault(key, _Search(nick, self._now + _PATIENCE_SECONDS))

    def _read_whois(self, search: _Search, message: Message) -> None:
        if message.command == "311":
            search.nick, search.address = message.param(1), f"{message.param(2)}@{message.param(3)}"
        elif message.command == "330":
            search.account = message.param(2)
        elif message.command == "319":
            for channel in self._hiding():
                for entry in map(self._features.fold, message.param(2).split()):
                    signs = entry.removesuffix(channel.key)
                    if signs != entry and set(signs) <= set(self._features.ranks.values()):
                        search.signs[channel] = signs
        elif message.command == "318":
            self._admit(search)
            self._end(self._features.fold(search.nick))

    def _admit(self, search: _Search) -> None:
        messages = [message for message, _ in search.held]
        is_their_sender = all(
            each.address == search.address and each.tags.get("account", search.account) == search.account
            for each in messages
        )
        if search.address is None or not is_their_sender:
            return
        # Some people hide their channels from WHOIS, but a line in one shows that they are there.
        spoke_in = {self._roster.channel(each.param(0)) for each in messages}
        for channel in self._hiding():
            if channel in search.signs or channel in spoke_in:
                person = self._roster.add(search.nick, channel, search.address, search.account, account_is_known=True)
                self._followed[self._features.fold(search.nick)] = person
                self._roster.modes[channel].set_ranks(person, search.signs.get(channel, ""))

    def _end(self, key: str) -> None:
        if search := self._searches.pop(key, None):
            for _, pass_on in search.held:
                pass_on()

    def _drop_the_unfollowed(self) -> None:
        hiding = list(self._roster.hiding)
        self._followed = {
            key: person
            for key, person in self._followed.items()
            if key == self._features.fold(person.nick) and any(person in channel.members for channel in hiding)
        }
        for channel in hiding:
            for person in channel.members.difference(self._followed.values()):
                self._roster.remove(person, channel)
