"""All the members. Someone is stored only once they have something to lose, such as a seat."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any
from weakref import WeakValueDictionary

from gm_bot.people.browsers import Browser
from gm_bot.people.member import Member, tagged

Fold = Callable[[str], str]  # gives the form in which names are compared
_BRACKETS = str.maketrans("[]\\~", "{}|^")
_INDEXED = frozenset(
    {"name", "record", "record_name", "account", "mask", "code_hashes", "resembles", "browsers", "links", "channels",
     "waiting"}
)  # fmt: skip
_SEEN_SECONDS = 60  # how closely a browser's last use is known


def loosely(name: str) -> str:
    """A form in which two names are one if any server would take them so."""
    return name.lower().translate(_BRACKETS)


class Members:
    """A member is changed only through here, so that the index and the database follow."""

    def __init__(
        self, stored: Iterable[Member], last_alive: float, fold: Fold, write: Callable[[Sequence[Member]], None]
    ) -> None:
        self.fold = fold
        self._write = write
        self._by_id: dict[str, Member] = {}
        self._index: dict[str, dict[str, Member]] = {}
        self._passing: WeakValueDictionary[str, Member] = WeakValueDictionary()  # not stored; by account
        self.unsaved: dict[str, Member] = {}  # changed in ways that a crash may lose
        for member in stored:
            self.apply(member, {})
            if member.is_connected:
                self.touch(member, is_connected=False, known_until=max(member.known_until or 0, last_alive))
            if (member.known_until or 0) > time.time():  # the clock went back, so a newer connection would seem older
                self.touch(member, known_until=None)

    def __iter__(self) -> Iterator[Member]:
        return iter(self._by_id.values())

    def get(self, member_id: str) -> Member | None:
        return self._by_id.get(member_id)

    def is_stored(self, member: Member) -> bool:
        return member.id in self._by_id

    def with_account(self, account: str | None) -> Member | None:
        found = [*self._under("account", account), *filter(None, [self._passing.get(loosely(account or ""))])]
        return next((each for each in found if self.same(each.account, account)), None)

    def with_mask(self, mask: str | None) -> list[Member]:
        return [each for each in self._under("mask", mask) if self.same(each.mask, mask)]

    def with_code(self, code_hash: str) -> Member | None:
        return next(iter(self._under("code", code_hash)), None)

    def with_key(self, key_hash: str) -> Member | None:
        """Whose browser is signed in with it."""
        member = next(iter(self._under("key", key_hash)), None)
        browsers = member.browsers if member else []
        return member if any(each.key_hash == key_hash and each.is_current for each in browsers) else None

    def with_link(self, token_hash: str) -> Member | None:
        """Whom it would sign in."""
        member = next(iter(self._under("link", token_hash)), None)
        links = member.links if member else []
        return member if any(each.token_hash == token_hash and each.is_current for each in links) else None

    def belonging_to(self, channel: str) -> list[Member]:
        return self._under("channel", channel)

    def waiting_in(self, channel: str) -> list[Member]:
        return self._under("waiting", channel)

    def with_record(self, record: str) -> list[Member]:
        return self._under("record", record)

    def resembling(self, member: Member) -> list[Member]:
        return self._under("resembles", member.id)

    def called(self, name: str) -> list[Member]:
        """All who go by that nick, account or tagged name, whether now or in the standings."""
        plain, dot, _ = name.partition(".")
        found = [
            each
            for each in self._under("name", plain)
            if any(self.same(own, plain) for own in (each.name, each.record_name, each.account))
        ]
        return [each for each in found if not dot or self.same(tagged(plain, each.record), name)]

    def same(self, one: str | None, other: str | None) -> bool:
        """Whether two names are given, and are one."""
        return one is not None and other is not None and self.fold(one) == self.fold(other)

    def save(self, member: Member, **changes: Any) -> None:
        """Store the member with these changes, or raise `StorageError` and change nothing."""
        self._write([member.model_copy(update=changes)])
        self.apply(member, changes)

    def touch(self, member: Member, **changes: Any) -> None:
        """Make changes that a crash may lose. They do not make a passer-by a stored member."""
        if member.id in self._by_id:
            self.apply(member, changes)
            self.unsaved[member.id] = member
        else:
            vars(member).update(changes)
            if member.account:
                self._passing[loosely(member.account)] = member

    def apply(self, member: Member, changes: dict[str, Any]) -> None:
        """Take in changes that have been saved."""
        if member.id in self._by_id and _INDEXED.isdisjoint(changes):
            vars(member).update(changes)
            return
        self.remove(member)
        vars(member).update(changes)
        self._by_id[member.id] = member
        for key in _keys_of(member):
            self._index.setdefault(key, {})[member.id] = member

    def remove(self, member: Member) -> None:
        self._passing.pop(loosely(member.account or ""), None)
        if self._by_id.pop(member.id, None):
            for key in _keys_of(member):
                del self._index[key][member.id]
                if not self._index[key]:
                    del self._index[key]

    def note_connection(self, member: Member, mask: str | None) -> None:
        """This connection is theirs, and in the bot's sight."""
        self.touch(member, mask=mask, known_until=time.time(), is_connected=True)

    def note_browser(self, key_hash: str) -> None:
        """It is in use."""
        member, now = self.with_key(key_hash), time.time()
        if member and any(each.key_hash == key_hash and now - each.seen_at > _SEEN_SECONDS for each in member.browsers):
            self.touch(member, browsers=with_browser_changed(member, key_hash, seen_at=now))

    def _under(self, kind: str, value: str | None) -> list[Member]:
        return list(self._index.get(f"{kind} {loosely(value or '')}", {}).values())


def with_browser_changed(member: Member, key_hash: str, **changes: Any) -> list[Browser]:
    return [each.model_copy(update=changes) if each.key_hash == key_hash else each for each in member.browsers]


def _keys_of(member: Member) -> set[str]:
    values: dict[str, Sequence[str | None]] = {
        "name": [member.name, member.record_name, member.account],
        "record": [member.record],
        "account": [member.account],
        "mask": [member.mask],
        "code": member.code_hashes,
        "resembles": member.resembles,
        "key": [each.key_hash for each in member.browsers],
        "link": [each.token_hash for each in member.links],
        "channel": list(member.channels),
        "waiting": list(member.waiting),
    }
    return {f"{kind} {loosely(value)}" for kind, each in values.items() for value in each if value}
