"""`invite`: asking someone to a table, or making a friend who has only a browser a member."""

import re
import time

from gm_bot.api import Refusal
from gm_bot.api._text import mentioned
from gm_bot.commands import naming, table_choice
from gm_bot.commands.club import identity
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood, confirmation
from gm_bot.commands.request import Request
from gm_bot.people.browsers import DAY, new_link
from gm_bot.people.member import Member
from gm_bot.people.question import Question
from gm_bot.referee.change import Change
from gm_bot.referee.records import Seat
from gm_bot.referee.seating import lobby, tokens
from gm_bot.referee.table import Table

_MOST_A_DAY_IN_ALL = 200  # since those who are invited may invite in turn


@host_command(
    "invite NICK [web]",
    'Ask someone to your open table. With "web", seat a friend who has only a browser as a new member, and get '
    "their sign-in link.",
    examples=("invite bob", "invite sam web"),
    is_for_a_table=True,
    acts=True,
)
def invite(request: Request, arguments: str) -> None:
    names = naming.nicks_in(request, arguments)
    by_web = len(names) > 1 and names[-1].lower() in ("web", "guest", "browser")
    if not names or (by_web and len(names) != 2):
        raise NotUnderstood(
            'Name someone, as in "invite bob", or "invite sam web" for a friend who has only a browser.'
        )
    tables = [
        table
        for table in table_choice.own(request)
        if table.record.phase == "open" or (by_web and table.seat_named(names[0]) is not None)
    ]
    if not tables:
        raise Refusal("Open a table first, and then invite them.", cures=["start", "games"])
    table = table_choice.the_one(request, tables)
    request.seat_at(table)
    if not by_web:
        lobby.require_room(table)
        for name in names:
            _ask(request, table, name)
    elif (number := table.seat_named(names[0])) is None:
        _invite_friend(request, table, names[0])
    else:
        _invite_again(request, table, number)


def _require_invitations(request: Request) -> None:
    settings = request.club.settings
    if settings.web.address_for_secrets and not settings.takes_invitations:
        raise Refusal("This bot takes no guests. Your friend can play from any IRC client.")
    identity.require_proof(request)


def seat_a_friend(request: Request, change: Change, name: str) -> None:
    """As a new member. Their link is given once that is saved."""
    member = Member.new(name)
    member.invited_at, member.invited_by, member.is_unclaimed = time.time(), request.member.id, True
    member.channels = {change.table.fold(change.record.channel): True}
    change.record.seats.append(Seat(name=name, guest=True, member=member.id))
    _give_link(request, change, member)


def _invite_friend(request: Request, table: Table, name: str) -> None:
    club, channel = request.club, table.record.channel
    _require_invitations(request)
    naming.require_a_nick(name)
    lobby.require_room(table)
    if request.room_of(table) is None:
        raise Refusal(f"Only someone who belongs to {channel} may invite others to it.")
    if club.rooms.speaker_called(name) or request.same(name, club.rooms.nick):
        raise Refusal(f"{name} is someone on IRC, so a friend needs another name.", cures=[f"invite {name}"])
    if re.fullmatch(r"cpu\d*|former_.*", name.lower()):
        raise Refusal(f"The name {name} is kept for my own use. Give your friend another.")
    namesakes = club.referee.members.called(name)
    if any(club.referee.bans.holds(each, each.account, each.mask, channel) for each in namesakes):
        raise Refusal(f"An admin has banned {name} from games in {channel}.")
    if naming.speakers_called(request, name, channel) and not request.is_confirmed:
        cause = f'{name} is a member here already: "invite {name}" asks them. This would make a second {name}.'
        raise confirmation(f"invite {name} web", cause)
    _count_invitation(request)
    with request.change(table) as change:
        seat_a_friend(request, change, name)
        lobby.announce_open(change, f"{mentioned(request.speaker.name)} invites a friend.")


def _count_invitation(request: Request) -> None:
    """By address too, since a new connection is a new member."""
    club, most = request.club, request.club.settings.web.invitations_per_day
    today = [each for each in club.referee.members if (each.invited_at or 0) > time.time() - DAY]
    if len(today) >= _MOST_A_DAY_IN_ALL:
        raise Refusal(f"I take {_MOST_A_DAY_IN_ALL} new members a day, and have had them. Try again tomorrow.")
    own = sum(each.invited_by == request.member.id for each in today)
    if own >= most or not club.limits.new_members.allow(request.speaker.origin, most):
        raise Refusal(f"Each person may invite {most} new members a day. Another player at the table can invite them.")


def _invite_again(request: Request, table: Table, number: int) -> None:
    """Only until the link is used, for after that it would be a way into someone else's secrets."""
    seat = table.record.seats[number]
    member = request.club.referee.members.get(seat.member)
    _require_invitations(request)
    is_old_guest = member is not None and member.guest and (seat.is_unclaimed or not seat.token_hashes)
    if member is None or not (is_old_guest or (member.is_unclaimed and member.invited_by)):
        cure = "They can sign in another browser from their home page, or with their code." if seat.guest else ""
        raise Refusal(f"{seat.name} already has a seat. {cure or 'Give your friend another name.'}")
    with request.change(table) as change:
        change.announce(f"{mentioned(request.speaker.name)} has a new link for {seat.name}.")
        if is_old_guest:
            change.record.seats[number].is_unclaimed = True
            _hand_out(request, change, seat.name, f"seat#{tokens.issue_token(change, number, voids_others=True)}")
        else:
            _give_link(request, change, member)


def _give_link(request: Request, change: Change, member: Member) -> None:
    token, link = new_link()
    change.keep(member, links=[link])
    _hand_out(request, change, member.name, f"login#{token}")


def _hand_out(request: Request, change: Change, name: str, path: str) -> None:
    news = f"Send this to {name}, but not in a channel. It works once, within a day:"
    link = f"{request.club.settings.web.address_for_secrets}/{path}"
    change.on_saved.append(lambda: request.answer_in_secret(news, link, change.table))


def _ask(request: Request, table: Table, name: str) -> None:
    club, record, limits = request.club, table.record, request.club.limits
    guest = naming.speaker_in(request, name, record.channel) or club.rooms.speaker_called(name)
    is_inside = guest is not None and table.fold(record.channel) in guest.rooms
    if guest is None or guest.is_bot or (record.secret and not is_inside):
        by_web = f' "invite {name} web" gives a link for a browser.' if club.settings.takes_invitations else ""
        raise Refusal(f"I cannot see {name} in {record.channel}. Ask them to join it.{by_web}")
    if table.seat_of(guest.member) is not None:
        raise Refusal(f"{name} already has a seat.")
    if not (
        limits.invitations_to_table.has_room(table) and limits.invitations.allow((request.speaker.origin, guest.origin))
    ):
        raise Refusal(f'{name} has been asked already, or this table has asked enough people. They can still "join".')
    limits.invitations_to_table.allow(table)
    join = f"join {record.id}"
    way = f'"{join}"' if is_inside else f'"/join {record.channel}", then "{join}"'
    club.questions.put(guest.member, Question(topic="invitation", yes="join", key=join), table)
    news = f"{request.speaker.name} invites you to {record.title} in {record.channel}: {way} takes a seat."
    club.rooms.tell(table, guest, news, question=join)
    if not guest.is_in_chat:
        club.invite_from_afar(guest.member, table, request.speaker.name)
    request.answer([f"I have invited {mentioned(guest.name)}."])
