"""Sorts what is said to the bot or near it: live or replayed, from a person or a service."""

import re
from collections.abc import Callable

from gm_bot.chat.network import Listener, Replayed, Said, Shown
from gm_bot.irc.channels import Channels
from gm_bot.irc.message import Message
from gm_bot.irc.roster import Roster
from gm_bot.irc.sight import Sight

_PLAYBACK_BATCHES = frozenset({"chathistory", "draft/chathistory", "znc.in/playback"})
_SERVICE = re.compile(r"(?i)\*.*|(nick|chan|memo|oper|host|bot|help|sasl|stat|group|info|hist)serv!.*|.*@services\..*")
_MOST_HELD = 500
# The first parameter that can hold someone's own words, in each kind of line that shows them to others.
_WORDS_FROM = {
    "AWAY": 0, "NICK": 0, "QUIT": 0, "SETNAME": 0, "WALLOPS": 0, "KNOCK": 1, "NOTICE": 1, "PART": 1, "PRIVMSG": 1,
    "TOPIC": 1, "JOIN": 2, "KICK": 2, "MODE": 2, "RENAME": 2, "REDACT": 2, "301": 2, "332": 2, "311": 5, "352": 7,
}  # fmt: skip


class Hearing:
    def __init__(
        self,
        roster: Roster,
        channels: Channels,
        sight: Sight,
        listener: Listener,
        capabilities: Callable[[], set[str]],
        send: Callable[[str], None],
    ) -> None:
        self._roster = roster
        self._channels = channels
        self._sight = sight
        self._listener = listener
        self._capabilities = capabilities
        self._send = send
        self._playback: set[str] = set()
        self._held: list[tuple[Message, bool]] | None = []  # until we know who is who; with whether each is old
        self.signed_on_at = ""  # by the server's clock

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    def batch(self, message: Message) -> None:
        name = message.param(0)[1:]
        is_playback = message.param(1) in _PLAYBACK_BATCHES or message.tags.get("batch") in self._playback
        (self._playback.add if is_playback and message.param(0)[:1] == "+" else self._playback.discard)(name)

    def is_replayed(self, message: Message) -> bool:
        if channel := self._roster.channel(message.param(0)):
            return message.tags.get("batch") in self._playback or self._channels.is_playback(message, channel)
        return message.tags.get("batch") in self._playback or "" < message.tags.get("time", "") < self.signed_on_at

    def aside(self, message: Message) -> None:
        """Any line that others see too, and that is not run as a command."""
        if message.command in _WORDS_FROM and (text := " ".join(message.params[_WORDS_FROM[message.command] :])):
            self._listener.report(Shown(text))

    def said(self, message: Message) -> None:
        is_old, is_service = self.is_replayed(message), _SERVICE.fullmatch(message.source)
        if (is_old or is_service) and self._roster.channel(message.param(0)):
            self.aside(message)
        if is_service:
            return
        if self._held is not None and (is_old or not self._roster.channel(message.param(0))):
            self._held = [*self._held, (message, is_old)][:_MOST_HELD]
        else:
            self._deliver(message, is_old)

    def release(self) -> None:
        held, self._held = self._held or [], None
        for message, is_old in held:
            holder = self._roster.person(message.nick)
            if holder is None or holder.address in (None, message.address):  # the nick may have changed hands
                self._deliver(message, is_old)

    def _deliver(self, message: Message, is_old: bool) -> None:
        if is_old:
            roster, channel = self._roster, self._roster.channel(message.param(0))
            if (person := roster.person(message.nick)) and person.address in (None, message.address):
                self._listener.report(Replayed(Said(person, channel, message.param(1)), message.time))
        elif not self._sight.holds(message, lambda: self._report(message)):
            self._report(message)

    def _report(self, message: Message) -> None:
        roster, target = self._roster, message.param(0)
        channel = roster.channel(target)
        if channel is None and target[:1] in "#&":  # The bot has left it while the line was held.
            self.aside(message)
            return
        person = roster.person(message.nick)
        if person is None or person.address != message.address:
            self._drop_if_replaced(message)
            person = roster.sender(message.nick, message.address or "")
        is_tagged = "account-tag" in self._capabilities()
        account = message.tags.get("account") or None if is_tagged else person.account
        if (person.address, person.account) != (message.address, account):
            roster.update(person, message.address, account)
        person.is_bot |= bool(message.tags) and any(
            tag.rpartition("/")[2] == "bot" and tag[0] != "+" for tag in message.tags
        )
        self._listener.report(Said(person, channel, message.param(1)))

    def _drop_if_replaced(self, message: Message) -> None:
        """A server may hide a quit in some unknown way, so a known nick at a new address may be a new person."""
        person, address = self._roster.person(message.nick), message.address or ""
        if person is None or person.address in (None, address):
            return
        # Without `chghost`, a cloak changes the host unannounced, but not the user.
        if "chghost" in self._capabilities() or not str(person.address).startswith(address.partition("@")[0] + "@"):
            for channel in person.channels.values():
                self._send(f"NAMES {channel.name}")
            self._roster.lose_sight_of(person)
