"""Says which member a connection is. A nick alone makes nobody anybody."""

from gm_bot.people.member import Member, Proof
from gm_bot.people.members import Members


def recognised(
    members: Members, nick: str, mask: str | None, account: str | None, trusts_masks: bool
) -> tuple[Member, Proof]:
    """By what the connection shows at first sight. Someone who proves to be nobody is a new member."""
    if member := members.with_account(account):
        return member, "account"
    alike = sorted((each for each in members.with_mask(mask) if not each.account), key=_last_known, reverse=True)
    if alike and trusts_masks and not account:
        return alike[0], "mask"
    # The same mask as before gives the record and the games without secrets, and nothing else.
    member = Member.new(nick)
    member.account, member.resembles = account, [each.id for each in alike]
    member.record = alike[0].record if alike else member.record
    return member, "account" if account else "connection"


def out_of_sight(members: Members, mask: str | None, seen_since: float) -> list[Member]:
    """Those whose connection had this mask, was not seen to end, and was never in sight beside this one."""
    lost = [each for each in members.with_mask(mask) if not each.is_connected]
    return [each for each in lost if each.known_until is not None and each.known_until <= seen_since]


def still_connected(candidates: list[Member], signed_on_at: float | None) -> Member | None:
    """A connection that began after the bot last knew a member's is not theirs."""
    known = [each for each in candidates if signed_on_at is not None and signed_on_at <= _last_known(each)]
    return max(known, key=_last_known, default=None)


def _last_known(member: Member) -> float:
    return member.known_until or 0
