"""`login`, `logout` and `admin login`: the links that sign a browser in."""

import time

from gm_bot.api import Refusal, counted
from gm_bot.commands import naming
from gm_bot.commands.club import identity
from gm_bot.commands.club.moderating import log_act
from gm_bot.commands.declaration import host_command
from gm_bot.commands.request import Request
from gm_bot.people.browsers import new_link
from gm_bot.people.member import Member, tagged
from gm_bot.referee import amending
from gm_bot.referee.signing_in import SigningIn

_MOST_LINKS = 3  # unused, for one member


@host_command(
    "login",
    "A private link that signs one browser in to your home page, with all your games. It works once, within a day.",
    sayings=("log in", "sign in", "signin", "home page"),
    personal=True,
)
def login(request: Request, _arguments: str) -> None:
    club, speaker, member = request.club, request.speaker, request.member
    address = club.settings.web.address_for_secrets
    identity.require_proof(request)
    if club.settings.irc.require_account and not speaker.account:
        raise Refusal('Players here need a services account. Log in with NickServ, then send "login" again.')
    token, link = new_link()
    seen_in = {key: room.secret for key, room in speaker.rooms.items() if not member.channels.get(key)}
    club.referee.members.save(member, links=[*member.links, link][-_MOST_LINKS:], channels=member.channels | seen_in)
    request.answer_in_secret(
        "This signs one browser in as you, once, within a day. Keep it to yourself:", f"{address}/login#{token}"
    )


@host_command(
    "logout",
    "Sign all your browsers out, and void your links.",
    sayings=("log out", "sign out", "signout"),
    personal=True,
    acts=True,
)
def logout(request: Request, _arguments: str) -> None:
    member, referee = request.member, request.club.referee
    identity.require_proof(request)
    count = len(member.browsers)
    if referee.members.is_stored(member):
        SigningIn(referee).sign_out(member, {each.id for each in member.browsers})
    done = f"I have signed out {counted(count, 'browser')}" if count else "No browser was signed in"
    request.answer([f"{done}, and none of your links works any more."], is_personal=True)


def admin_login(request: Request, name: str, _extra: str) -> None:
    """The admin sees the link, so it is a new member's, who is given only what `admin merge` would give."""
    club, referee = request.club, request.club.referee
    address = club.settings.web.address_for_secrets
    if not name:
        raise Refusal('Name the member who has lost every proof, as in "admin login sam".')
    identity.require_in_sight(request)
    named = naming.the_member_called(name, naming.members_called(request, name))
    holders = referee.members.with_record(named.record)
    if not holders:
        raise Refusal(f'{name} has no record to restore. They can send "login" themselves.')
    if any(referee.bans.holds(each, each.account, each.mask, key) for each in holders for key in ("", *each.channels)):
        raise Refusal(f"{name} is banned, and a new link would undo that.", cures=["admin bans"])
    lost = max(holders, key=lambda each: (bool(referee.tables.played_by(each)), each.invited_at or 0))
    token, link = new_link()
    found = Member.new(named.name)
    found.record, found.record_name, found.links = named.record, named.record_name, [link]
    found.invited_at, found.is_unclaimed = time.time(), True
    own, theirs = request.speaker.rooms, {key for each in holders for key in each.channels}
    found.channels = {key: key in own for key in theirs or [key for key, room in own.items() if not room.secret]}
    amending.replace_the_lost(referee, holders, found)
    log_act(request, f"login {tagged(lost.name, lost.record)}")
    request.answer_in_secret(
        f"Their browsers are signed out. Send this to {named.name}, but not in a channel. It gives their record and "
        "their games without secrets; the others need their code:",
        f"{address}/login#{token}",
    )
