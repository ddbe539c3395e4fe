"""Who may not play."""

from collections.abc import Callable
from fnmatch import fnmatchcase

from pydantic import BaseModel, TypeAdapter

from gm_bot.api import Refusal
from gm_bot.people.member import Member
from gm_bot.people.members import Fold

BANS_FACT = "bans"
_MOST_BANS = 200


class Ban(BaseModel):
    """It binds a member wherever they connect from, and also whoever fits its pattern, since a new member is free."""

    name: str  # by which it is listed and lifted
    member: str = ""
    pattern: str = ""  # an account, or a mask with `*` and `?`
    channel: str = ""  # folded; with none, it holds everywhere

    def binds(self, member: Member, account: str | None, mask: str | None, fold: Fold) -> bool:
        return self.member == member.id or is_described_by(self.pattern, account, mask, fold)


STORED_BANS = TypeAdapter(list[Ban])


class Bans:
    def __init__(self, stored: str | None, fold: Fold, write: Callable[[str], None]) -> None:
        self._fold = fold
        self._write = write
        self.entries = STORED_BANS.validate_json(stored or "[]")

    def holds(self, member: Member, account: str | None, mask: str | None, channel: str | None) -> bool:
        if not self.entries:
            return False
        places = ("", self._fold(channel or ""))
        return any(ban.channel in places and ban.binds(member, account, mask, self._fold) for ban in self.entries)

    def add(self, ban: Ban) -> None:
        if any(
            (each.member, each.pattern, each.channel) == (ban.member, ban.pattern, ban.channel) for each in self.entries
        ):
            raise Refusal(f"{ban.name} is already banned.", cures=["admin bans"])
        if len(self.entries) >= _MOST_BANS:
            raise Refusal(f"There are {_MOST_BANS} bans, the most that there may be. Lift some first.")
        self._replace([*self.entries, ban])

    def lift(self, bans: list[Ban]) -> None:
        self._replace([each for each in self.entries if each not in bans])

    def _replace(self, entries: list[Ban]) -> None:
        self._write(STORED_BANS.dump_json(entries).decode())
        self.entries = entries


def is_described_by(pattern: str, account: str | None, mask: str | None, fold: Fold) -> bool:
    if "@" not in pattern:
        return account is not None and fold(pattern) == fold(account)
    # Square brackets are letters of nicks, and would be a set of letters to fnmatch.
    return mask is not None and fnmatchcase(fold(mask), fold(pattern).replace("[", "[[]"))
