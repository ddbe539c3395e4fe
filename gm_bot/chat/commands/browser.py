"""`seat` and `invite`: bringing a browser, or a friend, to a table."""

from gm_bot.api import Refusal, Words
from gm_bot.api._text import mentioned
from gm_bot.chat.commands.invitation import nicks_in
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import find_table, own_seat
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.records import Seat
from gm_bot.referee.seating import lobby, tokens

_MOST_INVITED = 8  # to one table


@host_command(
    "seat [new]",
    'A private link to play your seat in a browser. "seat new" voids your earlier links.',
    examples=("seat", "seat new"),
    sayings=("browser", "play in browser", "my link", "my seat"),
    personal=True,
)
def seat(request: Request, arguments: str) -> None:
    address = request.settings.web.address_for_secrets
    here, number = own_seat(request, lambda each: each.channel is not None)
    is_new = Words(arguments).accept("new", "reset", "fresh")
    with request.change(here, taking_part=False) as change:
        token = tokens.issue_token(change, number, voids_others=is_new)
        change.origin = None  # the link is all the answer that is needed
    voided = " Your earlier links no longer work." if is_new else ""
    # A line that is not stored, so that the token is never on the disk.
    request.outbox.note(
        here, request.sender, f"Your seat in game {here.record.id}, for you alone:{voided} {address}/seat#{token}"
    )


@host_command(
    "invite NICK [web]",
    'Ask someone to your open table. With "web", get a link that seats a friend who has no IRC client, '
    "as an unrated guest.",
    examples=("invite bob", "invite sam web"),
)
def invite(request: Request, arguments: str) -> None:
    names = nicks_in(request, arguments)
    by_web = len(names) > 1 and names[-1].lower() in ("web", "guest", "browser")
    if not names or (by_web and len(names) != 2):
        raise Refusal('Name someone, as in "invite bob", or "invite sam web" for a friend who has only a browser.')
    here = _table_to_invite_to(request, names[0] if by_web else None)
    if by_web:
        _invite_guest(request, here, names[0])
        return
    lobby.require_room(here.table)
    for name in names:
        _invite_person(request, here, name)


def _table_to_invite_to(request: Request, guest: str | None) -> ChatTable:
    def fits(here: ChatTable) -> bool:
        has_the_guest = guest is not None and here.table.seat_named(guest) is not None
        return here.playing_seat_of(request.sender) is not None and (here.record.phase == "open" or has_the_guest)

    here = find_table(request, fits)
    if here is None:
        raise Refusal('Open a table first, with "start" or "start GAME", and then invite them.')
    return here


def _invite_guest(request: Request, here: ChatTable, name: str) -> None:
    address, number = request.settings.web.address_for_secrets, here.table.seat_named(name)
    if not request.settings.web.guests or request.settings.irc.require_account:
        raise Refusal("This bot takes no guests. Your friend can play from any IRC client.")
    if number is None:
        lobby.require_room(here.table)
        if request.network.person(name) or request.same(name, request.network.nick):
            raise Refusal(f'{name} is someone on IRC. Send "invite {name}", or give your guest another name.')
    elif not (guest := here.record.seats[number]).guest or (guest.token_hashes and not guest.is_unclaimed):
        raise Refusal(f"{name} already has a seat. Give your guest another name.")
    with request.change(here) as change:
        if number is None:
            number, change.record.rated = len(change.record.seats), False
            change.record.seats.append(Seat(name=name, guest=True))
            lobby.announce_open(change, f"{mentioned(request.sender.nick)} invites a guest.")
        else:
            change.announce(f"{mentioned(request.sender.nick)} has a new link for {name}.")
        change.record.seats[number].is_unclaimed = True
        token = tokens.issue_token(change, number, voids_others=True)
    news = f"Send this to {name}, but not in a channel. The first browser to open it keeps the seat:"
    request.outbox.note(here, request.sender, f"{news} {address}/seat#{token}")


def _invite_person(request: Request, here: ChatTable, name: str) -> None:
    person, record = request.network.person(name), here.record
    if person is None or person.is_bot or (record.secret and not here.is_open_to(person)):
        by_web = f' "invite {name} web" gives a link for a browser.' if request.settings.web.gives_secret_links else ""
        raise Refusal(f"I cannot see {name} in {record.channel}. Ask them to join it.{by_web}")
    if here.has_seated(person):
        raise Refusal(f"{name} already has a seat.")
    if len(here.invited) >= _MOST_INVITED or not request.limits.invitations.allow(
        (request.sender.origin, person.origin)
    ):
        raise Refusal(f'{name} has been asked already, or this table has asked enough people. They can still "join".')
    here.invited.add(person.origin)
    way = f'"join {record.id}"' if here.is_open_to(person) and here.channel in person.channels.values() else (
        f'"/join {record.channel}", then "join {record.id}"'
    )  # fmt: skip
    request.outbox.note(
        here, person, f"{request.sender.nick} invites you to {record.title} in {record.channel}: {way} takes a seat."
    )
    request.answer([f"I have invited {mentioned(person.nick)}."])
