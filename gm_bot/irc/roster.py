"""Who is who, and who is where."""

import re

from gm_bot.chat.network import Arrived, Channel, ChannelLost, Departed, Listener, Person, PersonChanged
from gm_bot.irc.families import UNKNOWN
from gm_bot.irc.features import Features
from gm_bot.irc.ranks import ChannelModes

_MOST_STRANGERS = 1000
# Servers also send QUIT for a netsplit, naming two servers, and to act out a change of host.
_STILL_CONNECTED = re.compile(r"(?i)[\w*.-]+\.[\w*-]+ [\w*.-]+\.[\w*-]+|changing \w+|host change|registered")


class Roster:
    """A `Person` lasts while we share a channel, since only then does the server tell us what becomes of them."""

    def __init__(self, features: Features, listener: Listener) -> None:
        self._fold = features.fold
        self._listener = listener
        self._people: dict[str, Person] = {}
        self._strangers: dict[str, Person] = {}  # by mask, so that limits and queued answers can follow them
        self._features = features
        self.family = UNKNOWN
        self.channels: dict[str, Channel] = {}
        self.modes: dict[Channel, ChannelModes] = {}
        self.hiding: set[Channel] = set()  # those whose modes hide who leaves

    def person(self, nick: str) -> Person | None:
        return self._people.get(self._fold(nick))

    def channel(self, name: str) -> Channel | None:
        return self.channels.get(self._fold(name))

    def sender(self, nick: str, address: str) -> Person:
        if person := self.person(nick):
            return person
        mask = self._fold(f"{nick}!{address}")
        person = self._strangers[mask] = self._strangers.pop(mask, Person(nick, address))
        if len(self._strangers) > _MOST_STRANGERS:
            del self._strangers[next(iter(self._strangers))]
        return person

    def entered(self, name: str) -> Channel:
        """The bot has joined. Until its modes are known, the channel counts as secret."""
        self.left(name, None)
        channel = self.channels[self._fold(name)] = Channel(name, self._fold(name), secret=True)
        self.modes[channel] = ChannelModes(channel, self._features, self.family)
        return channel

    def left(self, name: str, why: str | None) -> None:
        if channel := self.channels.pop(self._fold(name), None):
            was_ready, channel.ready = channel.ready, False
            if was_ready:
                self._listener.report(ChannelLost(channel, why))
            self.empty(channel)
            del self.modes[channel]
            self.hiding.discard(channel)

    def empty(self, channel: Channel) -> None:
        for person in list(channel.members):
            self.remove(person, channel)

    def add(
        self,
        nick: str,
        channel: Channel,
        address: str | None,
        account: str | None = None,
        account_is_known: bool = False,
    ) -> Person:
        person = self._people.setdefault(self._fold(nick), Person(nick))
        self.update(person, address, account if account_is_known else person.account)
        if person not in channel.members:
            channel.members.add(person)
            person.channels[channel.key] = channel
            if channel.ready:
                self._listener.report(Arrived(person, channel))
        return person

    def update(self, person: Person, address: str | None, account: str | None) -> None:
        former = (person.address, person.account)
        person.address, person.account = address or person.address, account
        if person.channels and (person.address, person.account) != former:
            self._listener.report(PersonChanged(person))

    def rename(self, person: Person, nick: str) -> None:
        if (holder := self.person(nick)) and holder is not person:
            self.lose_sight_of(holder)
        del self._people[self._fold(person.nick)]
        person.nick = nick
        self._people[self._fold(nick)] = person
        self._listener.report(PersonChanged(person))

    def remove(self, person: Person, channel: Channel) -> None:
        if person not in channel.members:
            return
        channel.members.remove(person)
        self.modes[channel].forget(person)
        del person.channels[channel.key]
        if not person.channels:
            person.gone = True
            del self._people[self._fold(person.nick)]
        if channel.ready:
            self._listener.report(Departed(person, channel))

    def quit(self, person: Person, reason: str) -> None:
        person.has_quit = not _STILL_CONNECTED.fullmatch(reason)
        self.lose_sight_of(person)

    def lose_sight_of(self, person: Person) -> None:
        for channel in list(person.channels.values()):
            self.remove(person, channel)

    def clear(self) -> None:
        for channel in list(self.channels.values()):
            self.left(channel.name, None)
        for stranger in self._strangers.values():
            stranger.gone = True
