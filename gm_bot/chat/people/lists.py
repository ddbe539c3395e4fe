"""Lists of people that outlast a restart: who waits for a game, who wants calling, and who is banned."""

import json
import time
from fnmatch import fnmatchcase

from gm_bot.api import Refusal
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.referee.storage import Storage
from gm_bot.referee.table import Fold

_MOST_NAMES = 200
_WAITING_SECONDS = 4 * 3600


class ChannelList:
    """People by account, or else by nick. Being on one of these lists opens no secret."""

    def __init__(self, kind: str, storage: Storage, network: Network, seconds: float | None = None) -> None:
        self._kind = kind
        self._storage = storage
        self._network = network
        self._seconds = seconds

    def add(self, channel: Channel, person: Person) -> None:
        entries = self._entries(channel)
        if len(entries) >= _MOST_NAMES:
            del entries[next(iter(entries))]
        self._save(channel, entries | {self._name(person): time.time()})

    def remove(self, channel: Channel, *people: Person) -> None:
        entries, names = self._entries(channel), {self._name(person) for person in people}
        if names & entries.keys():
            self._save(channel, {name: at for name, at in entries.items() if name not in names})

    def present(self, channel: Channel) -> list[Person]:
        """In the order in which they were added."""
        names = self._entries(channel)
        members = {self._name(person): person for person in channel.members} if names else {}
        return [members[name] for name in names if name in members]

    def _name(self, person: Person) -> str:
        return self._network.fold(f"account:{person.account}" if person.account else f"nick:{person.nick}")

    def _entries(self, channel: Channel) -> dict[str, float]:
        entries: dict[str, float] = json.loads(self._storage.fact(f"{self._kind} {channel.key}") or "{}")
        return {name: at for name, at in entries.items() if self._seconds is None or time.time() - at < self._seconds}

    def _save(self, channel: Channel, entries: dict[str, float]) -> None:
        self._storage.set_fact(f"{self._kind} {channel.key}", json.dumps(entries) if entries else None)


class Bans:
    """Accounts and masks, each with the channel that it holds in, or "" for all."""

    def __init__(self, storage: Storage, network: Network) -> None:
        self._storage = storage
        self._network = network
        self.entries: list[tuple[str, str]] = [(a, b) for a, b in json.loads(storage.fact("bans") or "[]")]

    def holds(self, account: str | None, mask: str | None, channel: str | None) -> bool:
        fold = self._network.fold
        here = (pattern for pattern, place in self.entries if place in ("", fold(channel or "")))
        return any(is_described_by(pattern, account, mask, fold) for pattern in here)

    def set(self, pattern: str, channel: str, is_banned: bool) -> None:
        entry = (self._network.fold(pattern), self._network.fold(channel))
        if (entry in self.entries) == is_banned:
            raise Refusal(f'{pattern} is {"already" if is_banned else "not"} banned. "admin bans" lists them.')
        if is_banned and len(self.entries) >= _MOST_NAMES:
            raise Refusal(f"There are {_MOST_NAMES} bans, the most that there may be. Lift some first.")
        entries = [*self.entries, entry] if is_banned else [each for each in self.entries if each != entry]
        self._storage.set_fact("bans", json.dumps(entries))
        self.entries = entries


class Lists:
    def __init__(self, storage: Storage, network: Network) -> None:
        self.waiting = ChannelList("next", storage, network, _WAITING_SECONDS)
        self.to_call = ChannelList("ping", storage, network)
        self.bans = Bans(storage, network)


def notify_fact(player: str) -> str:
    """Its value is "off", or the player's private topic."""
    return f"notify {player}"


def is_described_by(pattern: str, account: str | None, mask: str | None, fold: Fold) -> bool:
    """The pattern is an account's name, or a mask with `*` and `?`."""
    if "@" not in pattern:
        return account is not None and fold(pattern) == fold(account)
    # Square brackets are letters of nicks, and would be a set of letters to fnmatch.
    return mask is not None and fnmatchcase(fold(mask), fold(pattern).replace("[", "[[]"))
