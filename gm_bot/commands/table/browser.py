"""`seat` and `invite`: bringing a browser, or a friend, to a table."""

from gm_bot.api import Refusal
from gm_bot.api._text import mentioned
from gm_bot.commands import naming, table_choice
from gm_bot.commands.club import identity
from gm_bot.commands.declaration import host_command, table_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.people.member import Member
from gm_bot.people.question import Question
from gm_bot.referee.records import Seat
from gm_bot.referee.seating import lobby, tokens
from gm_bot.referee.table import Table


@table_command(
    "seat [new]",
    'A private link to play your seat in a browser. "seat new" voids your earlier links.',
    examples=("seat", "seat new"),
    sayings=("browser", "play in browser", "my link", "my seat"),
    fits=table_choice.any_table,
    personal=True,
    by_link=False,
)
def seat(request: Request, table: Table, arguments: str) -> None:
    address, number = request.club.settings.web.address_for_secrets, identity.proved_seat(request, table)
    if arguments.lower() not in ("", "new", "reset", "fresh"):
        raise NotUnderstood('"seat" gives you a link.', cures=["seat", "seat new"])
    with request.club.referee.keeper.change(table) as change:
        token = tokens.issue_token(change, number, voids_others=bool(arguments))
    voided = " Your earlier links no longer work." if arguments else ""
    _hand_out(request, table, f"Your seat in game {table.record.id}, for you alone:{voided} {address}/seat#{token}")


@host_command(
    "invite NICK [web]",
    'Ask someone to your open table. With "web", get a link that seats a friend who has no IRC client, '
    "as an unrated guest.",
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
        raise Refusal('Open a table first, with "start" or "start GAME", and then invite them.')
    table = table_choice.the_one(request, tables)
    request.seat_at(table)
    if by_web:
        _invite_guest(request, table, names[0])
        return
    lobby.require_room(table)
    for name in names:
        _invite_person(request, table, name)


def _hand_out(request: Request, table: Table, text: str) -> None:
    """At once, and by a line that is not stored, so that the token is never on the disk."""
    request.club.rooms.tell(table, request.speaker, text)


def _invite_guest(request: Request, table: Table, name: str) -> None:
    club, number, inviter = request.club, table.seat_named(name), mentioned(request.speaker.name)
    address = club.settings.web.address_for_secrets
    identity.proved_seat(request, table)
    naming.require_a_nick(name)
    if not club.settings.web.guests or club.settings.irc.require_account:
        raise Refusal("This bot takes no guests. Your friend can play from any IRC client.")
    if number is None:
        lobby.require_room(table)
        if club.rooms.speaker_called(name) or request.same(name, club.rooms.nick):
            raise Refusal(f'{name} is someone on IRC. Send "invite {name}", or give your guest another name.')
    elif not (guest := table.record.seats[number]).guest or (guest.token_hashes and not guest.is_unclaimed):
        raise Refusal(f"{name} already has a seat. Give your guest another name.")
    with request.change(table) as change:
        if number is None:
            number, change.record.rated, member = len(change.record.seats), False, Member.new(name, guest=True)
            change.record.seats.append(Seat(name=name, guest=True, member=member.id))
            change.keep(member)
            lobby.announce_open(change, f"{inviter} invites a guest.")
        else:
            change.announce(f"{inviter} has a new link for {name}.")
        change.record.seats[number].is_unclaimed = True
        token = tokens.issue_token(change, number, voids_others=True)
    news = f"Send this to {name}, but not in a channel. The first browser to take the seat keeps it:"
    _hand_out(request, table, f"{news} {address}/seat#{token}")


def _invite_person(request: Request, table: Table, name: str) -> None:
    club, record = request.club, table.record
    guest, limits = club.rooms.speaker_called(name), club.limits
    is_inside = guest is not None and table.fold(record.channel) in guest.rooms
    if guest is None or guest.is_bot or (record.secret and not is_inside):
        by_web = f' "invite {name} web" gives a link for a browser.' if club.settings.web.gives_secret_links else ""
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
    request.answer([f"I have invited {mentioned(guest.name)}."])
