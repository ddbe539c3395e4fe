"""Signing a browser in, by a link or a code, and out again."""

import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gm_bot.api import Refusal, who
from gm_bot.people import codes
from gm_bot.people.browsers import Browser, Subscription, new_secret
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member
from gm_bot.people.members import with_browser_changed
from gm_bot.referee import amending
from gm_bot.referee.referee import Referee
from gm_bot.referee.storage import StorageError

_MOST_BROWSERS = 10  # for one member; the one that has gone unused for longest makes room


@dataclass(frozen=True)
class Claim:
    """A link or a code that fits a member. Looking at it uses nothing up."""

    member: Member
    token_hash: str = ""  # none for a code

    @property
    def is_invitation(self) -> bool:
        return self.member.is_unclaimed and bool(self.member.invited_by)

    @property
    def is_in_doubt(self) -> bool:
        """Whoever saw the member's first link may have used it, and be passing this off as the invitation."""
        return self.member.invited_at is not None and not self.member.is_unclaimed


@dataclass(frozen=True)
class SignedIn:
    member: Member
    key: str
    code: str | None  # if they have a new one, which is shown only this once


class SigningIn:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._members = referee.members

    def by_link(self, token: str) -> Claim | None:
        member = self._members.with_link(token_hash := hashed(token))
        return Claim(member, token_hash) if member else None

    def by_code(self, text: str) -> Claim | None:
        member = self._members.with_code(codes.hash_of_code_in(codes.squeezed(text)))
        return Claim(member) if member else None

    def sign_in(self, claim: Claim, label: str, is_first_time: bool = False) -> SignedIn:
        """A code is for when all else is lost, so it ends the other browsers. If saving fails, nothing is used up."""
        member, key, now = claim.member, new_secret(), time.time()
        self._require_welcome(member)
        is_afresh = is_first_time and claim.is_in_doubt
        keeps_others = bool(claim.token_hash) and not is_afresh
        others = sorted(member.browsers if keeps_others else [], key=lambda each: each.seen_at)[1 - _MOST_BROWSERS :]
        changes: dict[str, Any] = {
            "browsers": [*others, Browser(key_hash=hashed(key), label=label, signed_in_at=now, seen_at=now)],
            "links": [each for each in member.links if keeps_others and each.token_hash != claim.token_hash],
            "is_unclaimed": False,
        }
        code = None
        if not (keeps_others and member.code_hashes) or (member.needs_code and member.has_only_a_browser):
            code, replaced = codes.code_shown_at_once()
            changes |= replaced
        if is_afresh:
            member = self._begin_afresh(member, changes)
        else:
            self._members.save(member, **changes)
        return SignedIn(member, key, code)

    def accept_as(self, claim: Claim, member: Member) -> Member:
        """Someone who is signed in already takes the seat and the channel of an invitation."""
        invited = claim.member
        if member.id == invited.invited_by:
            raise Refusal(f"This is the invitation that you made. Send it to {invited.name}; it is still unused.")
        for channel in invited.channels:
            self._require_welcome(member, channel)
        return amending.unite(self._referee, invited, member)

    def sign_out(self, member: Member, browser_ids: set[str]) -> None:
        """Unused links go too, since a browser that is ended may have made one."""
        self._members.save(member, browsers=[each for each in member.browsers if each.id not in browser_ids], links=[])
        for table in self._referee.tables.of(member):
            seat = next((number for number, each in enumerate(table.record.seats) if each.member == member.id), None)
            if seat is not None and table.record.seats[seat].token_hashes:
                with self._referee.keeper.change(table) as change:
                    change.record.seats[seat].token_hashes = []

    def forget_browser(self, member: Member, key_hash: str) -> None:
        """It has signed in anew, so nobody holds that key now."""
        self._members.touch(member, browsers=[each for each in member.browsers if each.key_hash != key_hash])

    def subscribe(self, member: Member, key_hash: str, push: Subscription | None) -> None:
        browsers = with_browser_changed(member, key_hash, push=push)
        self._members.save(member, browsers=browsers, notify="" if push and member.notify == "off" else member.notify)

    def _require_welcome(self, member: Member, channel: str | None = None) -> None:
        if self._referee.bans.holds(member, member.account, member.mask, channel):
            raise Refusal("An admin has banned you from my games.")

    def _begin_afresh(self, former: Member, proofs: dict[str, Any]) -> Member:
        """Whatever the first to sign in has learnt or set up stays with a member who no longer has a seat."""
        for channel in former.channels:
            self._require_welcome(former, channel)
        member = Member.new(former.name)
        member.channels, member.invited_at, member.invited_by = former.channels, time.time(), former.invited_by
        amending.succeed(self._referee, former, member, proofs)
        for table in self._referee.tables.played_by(member):
            news = f"Someone else had used the link for {who(table.seat_of(member) or 0)}, and is now signed out."
            with suppress(StorageError, Refusal), self._referee.keeper.change(table) as change:
                change.announce(news + " This game will not count in the newcomer's record." * table.record.has_begun)
        return member
