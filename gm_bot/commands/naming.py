"""Finds the people whom a command names."""

from gm_bot.api import Refusal, Words, listed
from gm_bot.api._arguments import quoted
from gm_bot.api._text import marked_seat
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room, Speaker
from gm_bot.config import NICK
from gm_bot.people.member import Member, tagged
from gm_bot.referee.table import Table

_JOINING = frozenset({",", "and", "as", "for", "please", "to", "with"})


def nicks_in(request: Request, text: str) -> list[str]:
    """The names in a list as people write one: `Ann, @Bob and me`."""
    words, nicks = Words(text), []
    while words:
        word = words.take().lstrip("@+%~&")
        if request.club.rooms.speaker_called(word) or marked_seat(word) is not None:
            nicks.append(word)
        elif word.lower() in ("me", "myself"):
            nicks.append(request.speaker.name)
        elif word and word.lower() not in _JOINING:
            require_a_nick(word.partition(".")[0])
            nicks.append(word)
    return nicks


def require_a_nick(word: str) -> None:
    if not NICK.fullmatch(word):
        raise NotUnderstood(f"{quoted(word)} cannot be a nick. Name players as the channel's list of names does.")


def seat_called(table: Table, name: str) -> int | None:
    """A vote's command names a seat by its mark, so that it follows a change of nick."""
    marked = marked_seat(name)
    return table.seat_named(name) if marked is None or marked >= len(table.record.seats) else marked


def speakers_called(request: Request, name: str, channel: str | None = None) -> list[Speaker]:
    """One for each record: whoever has that nick in chat, and the members of that name who play in a browser."""
    club, plain = request.club, name.partition(".")[0]
    in_chat = club.rooms.speaker_called(plain)
    in_chat = (
        in_chat if in_chat and (name == plain or request.same(name, tagged(plain, in_chat.member.record))) else None
    )
    found = [*club.visitors.called(name), *filter(None, [in_chat])]
    key = channel and club.referee.members.fold(channel)
    return list({each.member.record: each for each in found if not key or key in each.rooms}.values())


def is_here(request: Request, name: str) -> bool:
    """Someone in chat, or a browser's member who shares a channel with the sender."""
    shared = request.speaker.rooms.keys()
    return any(each.is_in_chat or shared & each.rooms.keys() for each in speakers_called(request, name))


def speaker_in(request: Request, name: str, channel: str) -> Speaker | None:
    """A name is never enough for one person to pass for another, so where it fits several, the sender must choose."""
    if request.same(name, request.speaker.name) and request.club.referee.members.fold(channel) in request.speaker.rooms:
        return request.speaker
    found = speakers_called(request, name, channel)
    if len(found) > 1:
        names = [tagged(each.name, each.member.record) for each in found[:6]]
        where = ["on IRC" if each.is_in_chat else "in a browser" for each in found]
        choices = listed((f"{one} ({place})" for one, place in zip(names, where, strict=False)), "or")
        line = request.line.partition(";")[0].split()
        cures = [" ".join(one if request.same(word, name) else word for word in line) for one in names]
        raise Refusal(f"That could be {choices}.", cures=cures if len(set(cures)) > 1 else [])
    return next(iter(found), None)


def everyone_in(request: Request, room: Room, among: list[Member] | None = None) -> list[Speaker]:
    """One for each member. A club may have thousands in browsers, so those can be sought only `among` some."""
    club = request.club
    found = [*club.visitors.everyone_in(room, among), *club.rooms.everyone_in(room)]
    return list({each.member.id: each for each in found}.values())


def members_called(request: Request, name: str) -> list[Member]:
    """One for each record: whoever has that nick just now, or else all who have gone by it."""
    if request.club.rooms.speaker_called(name):
        return [each.member for each in speakers_called(request, name)]
    found = sorted(request.club.referee.members.called(name), key=lambda each: each.has_own_record)
    return list({each.record: each for each in found if not each.guest}.values())


def the_member_called(name: str, found: list[Member]) -> Member:
    if len(found) != 1:
        names = listed((tagged(name.partition(".")[0], each.record) for each in found[:8]), "or")
        raise Refusal(f"Several members have been called {name}: {names}." if found else f"I know no {quoted(name)}.")
    return found[0]


def newcomer_to(request: Request, table: Table, nick: str) -> Speaker | None:
    """Whoever has that nick in the table's channel, once it is clear that they may take a new seat there."""
    if request.same(nick, request.club.rooms.nick):
        raise Refusal('I only referee. To play against a computer, add "bots=1".')
    if speaker := speaker_in(request, nick, table.record.channel):
        require_free_to_sit(request, table, speaker)
        return speaker
    if table.seat_named(nick) is not None:
        raise Refusal(f"{nick} already has a seat. Each player has one.")
    return None


def require_free_to_sit(request: Request, table: Table, speaker: Speaker, apart_from: int | None = None) -> None:
    club, name, member = request.club, speaker.name, speaker.member
    if speaker.is_being_checked:
        raise Refusal(f"I am still making sure who {name} is. Send that again in a moment.")
    others = [seat for number, seat in enumerate(table.record.seats) if number != apart_from]
    if any(
        member.id == seat.member or member.record == seat.player or request.same(seat.name, name) for seat in others
    ):
        raise Refusal(f"{name} already has a seat, by that nick or another. Each player has one.")
    if club.referee.bans.holds(member, speaker.account, speaker.mask, table.record.channel):
        raise Refusal(f"An admin has banned {name} from games in {table.record.channel}.")
    if club.settings.irc.require_account and not speaker.account:
        raise Refusal(f"Players here need a services account, and {name} is not logged in. Log in with NickServ first.")
