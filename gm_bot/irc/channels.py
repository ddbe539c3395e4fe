"""Getting into the wanted channels, staying in them, and reading what happens there into the roster."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from gm_bot.chat.network import Channel, ChannelChanged, ChannelJoined, Listener
from gm_bot.irc.features import Features
from gm_bot.irc.message import Message
from gm_bot.irc.roster import Roster

log = logging.getLogger(__name__)
_JOIN_ERRORS = frozenset("403 405 437 439 470 471 473 474 475 476 477 479 489 520 707".split())  # noqa: SIM905
_FIRST_RETRY_SECONDS = 5
_LONGEST_RETRY_SECONDS = 300
_WHO_SECONDS = 10
_WHOX_TOKEN = "77"
_JOINS_PER_LINE = 4


class Send(Protocol):
    def __call__(self, line: str, cost: int = 1, then: Callable[[], None] | None = None) -> None: ...


@dataclass(slots=True)
class _Attempts:
    next_at: float = 0.0
    count: int = 0
    in_flight: bool = False
    refusal: str | None = None


class Channels:
    def __init__(
        self, wanted: Mapping[str, str | None], features: Features, roster: Roster, listener: Listener, send: Send
    ) -> None:
        self._wanted = wanted  # names, with their keys
        self._features = features
        self._roster = roster
        self._listener = listener
        self._send = send
        self._attempts: dict[str, _Attempts] = {}
        self._who_at: dict[Channel, float] = {}  # where someone's account is still to be asked for
        self._joined_at: dict[Channel, str] = {}  # by the server's clock
        self.leaves_unwanted = True  # another client of the same account may be the one that wants it

    @property
    def settled(self) -> bool:
        """Whether each channel has either let the bot in, with its members known, or refused it."""
        pending = any(attempts.in_flight for attempts in self._attempts.values())
        return not pending and all(channel.ready for channel in self._roster.channels.values())

    def refusal(self, name: str) -> str | None:
        return self._attempts_on(name).refusal

    def is_playback(self, message: Message, channel: Channel) -> bool:
        """History arrives before the channel is ready, or is stamped from before we joined."""
        return not channel.ready or "" < message.tags.get("time", "") < self._joined_at.get(channel, "")

    def voiced_with(self, target: str) -> str | None:
        """A channel in which the bot has voice or better, and which is the target or has it as a member."""
        person, channel = self._roster.person(target), self._roster.channel(target)
        shared = person.channels.values() if person else [channel] if channel else []
        return next((each.name for each in shared if self._roster.modes[each].has_voice), None)

    def retry_now(self, name: str) -> None:
        self._attempts_on(name).next_at = 0.0

    def maintain(self, now: float) -> None:
        missing = (name for name in self._wanted if self._roster.channel(name) is None)
        due = {self._features.fold(name): name for name in missing if self._is_due(name, now)}
        names = sorted(due.values(), key=lambda name: not self._wanted[name])  # keys pair with the first names
        for start in range(0, len(names), _JOINS_PER_LINE):
            self._join(names[start : start + _JOINS_PER_LINE], now)
        for channel in [channel for channel, at in self._who_at.items() if at <= now]:
            del self._who_at[channel]
            if channel.ready:
                self._ask_who(channel)
        for line in (
            line for modes in self._roster.modes.values() if modes.may_be_due for line in modes.voice_changes()
        ):
            self._send(line)

    def receive(self, message: Message, own_nick: str, now: float) -> None:
        def is_us(nick: str) -> bool:
            return self._features.fold(nick) == self._features.fold(own_nick)

        command, roster = message.command, self._roster
        if command == "JOIN" and is_us(message.nick):
            self._entered(message)
        elif command == "JOIN":
            self._someone_joined(message, now)
        elif command in ("PART", "KICK"):
            nick = message.nick if command == "PART" else message.param(1)
            if is_us(nick):
                self._left(message, now)
            elif (person := roster.person(nick)) and (channel := roster.channel(message.param(0))):
                roster.remove(person, channel)
        elif command in ("353", "352", "354"):
            self._members(message, is_us)
        elif command == "315" and (channel := roster.channel(message.param(1))):
            self._become_ready(channel)
        elif command in ("324", "MODE"):
            self._modes_changed(message.params[command == "324" :], is_us)
        elif command == "INVITE" and self._is_wanted(message.param(1)):
            attempts = self._attempts_on(message.param(1))
            attempts.next_at = min(attempts.next_at, now + 1)
        elif command in _JOIN_ERRORS and self._is_wanted(message.param(1)) and not roster.channel(message.param(1)):
            self._refused(message.param(1), message.param(-1))

    def _is_wanted(self, name: str) -> bool:
        fold = self._features.fold
        return name in self._wanted or any(fold(name) == fold(wanted) for wanted in self._wanted)

    def _attempts_on(self, name: str) -> _Attempts:
        return self._attempts.setdefault(self._features.fold(name), _Attempts())

    def _is_due(self, name: str, now: float) -> bool:
        attempts = self._attempts_on(name)
        return not attempts.in_flight and attempts.next_at <= now

    def _join(self, names: list[str], now: float) -> None:
        batch = [self._attempts_on(name) for name in names]
        for attempts in batch:
            attempts.next_at = now + min(_LONGEST_RETRY_SECONDS, _FIRST_RETRY_SECONDS * 2 ** min(attempts.count, 10))
            attempts.count, attempts.in_flight = attempts.count + 1, True

        def answered() -> None:
            for attempts in batch:
                attempts.in_flight = False

        keys = ",".join(key for name in names if (key := self._wanted[name]))
        self._send(f"JOIN {','.join(names)} {keys}".rstrip(), cost=2, then=answered)  # InspIRCd charges two

    def _refused(self, name: str, reason: str) -> None:
        attempts = self._attempts_on(name)
        if attempts.refusal != reason:
            log.warning("Cannot join %s, and will keep trying: %r. See irc.channels and irc.channel_keys", name, reason)
        attempts.in_flight, attempts.refusal = False, reason

    def _entered(self, message: Message) -> None:
        name = message.param(0)
        if not self._is_wanted(name):
            if self.leaves_unwanted:
                self._send(f"PART {name}")
            return
        attempts = self._attempts_on(name)
        attempts.in_flight, attempts.refusal = False, None
        channel = self._roster.entered(name)
        self._joined_at[channel] = message.tags.get("time", "")
        self._send(f"MODE {name}")
        self._ask_who(channel)

    def _left(self, message: Message, now: float) -> None:
        name, kicked = message.param(0), message.command == "KICK"
        if (channel := self._roster.channel(name)) is None:
            return
        log.log(logging.WARNING if kicked else logging.INFO, "%s %s", "Kicked from" if kicked else "Left", name)
        attempts = self._attempts_on(name)
        if now > attempts.next_at + _LONGEST_RETRY_SECONDS:
            attempts.count = 0  # otherwise it is being kicked again and again, and should back off
        attempts.next_at = max(attempts.next_at, now + _FIRST_RETRY_SECONDS)
        self._joined_at.pop(channel, None)
        self._roster.left(name, "kicked from" if kicked else "sent out of")

    def _ask_who(self, channel: Channel) -> None:
        fields = f" %tcuhnfa,{_WHOX_TOKEN}" if "WHOX" in self._features else ""
        self._send(f"WHO {channel.name}{fields}", then=lambda: self._become_ready(channel))

    def _become_ready(self, channel: Channel) -> None:
        if not channel.ready and self._roster.channel(channel.name) is channel:
            channel.ready = True
            log.info("Joined %s", channel.name)
            self._listener.report(ChannelJoined(channel))

    def _someone_joined(self, message: Message, now: float) -> None:
        if (channel := self._roster.channel(message.param(0))) and channel not in self._roster.hiding:
            is_extended = len(message.params) >= 3
            account = account_named(message.param(1)) if is_extended else message.tags.get("account")
            self._roster.add(message.nick, channel, message.address, account, is_extended or account is not None)
            if not is_extended and "WHOX" in self._features:
                self._who_at.setdefault(channel, now + _WHO_SECONDS)

    def _members(self, message: Message, is_us: Callable[[str], bool]) -> None:
        roster = self._roster
        if message.command == "353":
            if channel := roster.channel(message.param(-2)):
                for entry in message.param(-1).split():
                    mask = entry.lstrip("".join(self._features.ranks.values()))
                    nick, _, address = mask.partition("!")
                    if nick and not is_us(nick):
                        if channel in roster.hiding:
                            continue  # `Sight` decides who counts as a member.
                        roster.add(nick, channel, address or None)
                    if nick and mask != entry:
                        roster.modes[channel].set_ranks(roster.person(nick), entry.removesuffix(mask))
        elif person := roster.person(message.param(5)):
            is_extended = message.command == "354"
            if is_extended and (message.param(1) != _WHOX_TOKEN or len(message.params) != 8):
                return
            user, host, flags = message.param(2 + is_extended), message.param(3 + is_extended), message.param(6)
            person.is_away = flags.startswith("G")
            person.is_bot = bool(self._features.bot_mode) and self._features.bot_mode in flags[1:]
            roster.update(person, f"{user}@{host}", account_named(message.param(7)) if is_extended else person.account)

    def _learn_members_afresh(self, channel: Channel) -> None:
        hiding = self._roster.hiding
        (hiding.add if self._roster.modes[channel].hides_people else hiding.discard)(channel)
        self._roster.empty(channel)
        if channel.blindness:
            log.warning("The bot tells players: %s", channel.blindness)
        elif channel not in hiding:
            self._send(f"NAMES {channel.name}")
            self._ask_who(channel)

    def _modes_changed(self, params: list[str], is_us: Callable[[str], bool]) -> None:
        if len(params) < 2 or (channel := self._roster.channel(params[0])) is None:
            return
        modes = self._roster.modes[channel]
        was_hiding, was_blind = channel in self._roster.hiding, bool(channel.blindness)
        modes.change(params[1:], self._roster.person, is_us)
        if (modes.hides_people, bool(channel.blindness)) != (was_hiding, was_blind):
            self._learn_members_afresh(channel)
        if channel.ready:
            self._listener.report(ChannelChanged(channel))


def account_named(word: str) -> str | None:
    """No account is "*" in JOIN and ACCOUNT, and "0" in WHOX."""
    return None if word in ("", "*", "0") else word
