"""Finds the table that a command is for. Where two could take it, it asks, and never picks the likelier."""

import re
from collections.abc import Callable, Sequence

from gm_bot.api import Refusal, listed
from gm_bot.commands.reply import Asking, NotSeated
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room
from gm_bot.people.question import Question
from gm_bot.referee.table import Table

Fits = Callable[[Request, Table], bool]
_NUMBERED = re.compile(r"(?i)(?:(?:game|table) #?(\d{1,12})|\[(\d{1,12})\])(?:[:,]? |[:,.]?$|(?=;))")
_ONLY_A_NUMBER = re.compile(r"(?i)(?:game |table )?\[?(\d{1,12})\]?\.?(?= ?;|$)")
_TAKE_A_NUMBER = frozenset({"join", "link", "leave", "rematch", "pause", "resume", "abort", "seat", "next"})
_STILL_OF_INTEREST_SECONDS = 600
_MOST_PLACES = 6


def has_begun(_request: Request, table: Table) -> bool:
    return table.record.has_begun


def any_table(_request: Request, _table: Table) -> bool:
    return True


def without_place(request: Request, line: str) -> str:
    """Take a #channel or a game's number from before a command, or from just after one of the host's."""
    first, _, rest = line.partition(" ")
    second, _, after = rest.partition(" ")
    word, club = first.lower(), request.club
    if first.startswith(("#", "&")) and club.rooms.is_channel_name(first):
        request.channel, request.number = first.rstrip(":,;"), None
        return without_place(request, rest.lstrip("!")) or "status"
    is_numbered = word in ("game", "table") or word.startswith("[")
    if not (is_numbered or word in club.commands.by_word) or any(
        table.knows(word) and table.parser(None).understands(line.partition(";")[0]) for table in own(request)
    ):
        return line
    if club.commands.with_text.match(line):
        return line
    if second.startswith(("#", "&")) and club.rooms.is_channel_name(second):
        request.channel, request.number = second.rstrip(":,.;"), None
        return f"{first}{';' if second.endswith(';') else ''} {after}"
    if numbered := _NUMBERED.match(line):
        request.number, rest = int(numbered[1] or numbered[2]), line[numbered.end() :].lstrip("!")
        return f"status{rest}" if rest[:1] in ("", ";") else rest
    if word in _TAKE_A_NUMBER and (numbered := _ONLY_A_NUMBER.match(rest)):
        request.number = int(numbered[1])
        return first + rest[numbered.end() :]
    return line


def own(request: Request, ended_too: bool = False) -> list[Table]:
    """The tables at which the sender is playing, and which the line could be about."""
    tables, member, link = request.club.referee.tables, request.speaker.member, request.speaker.seat_link
    found = tables.of(member) if ended_too else tables.played_by(member)
    if link:
        return [link] if link in found and request.number in (None, link.record.id) else []
    if request.number is not None:
        return [table for table in found if table.record.id == request.number]
    name = request.channel_name
    return [table for table in found if request.same(table.record.channel, name)] if name else found


def in_sight(request: Request) -> list[Table]:
    """The tables that the line could be about, as far as its sender may know of them."""
    tables, speaker = request.club.referee.tables, request.speaker
    if speaker.seat_link:
        return [speaker.seat_link] if request.number in (None, speaker.seat_link.record.id) else []
    if request.number is not None:
        near = list(filter(None, [tables.numbered(request.number)]))
    elif name := request.channel_name:
        near = tables.in_channel(name)
    elif speaker.rooms:
        near = list(dict.fromkeys([*(table for key in speaker.rooms for table in tables.under(key)), *own(request)]))
    else:
        near = [table for table in tables if table.record.is_live]
    return [table for table in near if may_see(request, table)]


def may_see(request: Request, table: Table) -> bool:
    """A secret channel's tables are for those in it, and for their players while the bot is not."""
    room = request.club.rooms.room(table.record.channel)
    if not (table.record.secret or (room and room.secret)) or request.is_at(table):
        return True
    return room is None and table.playing_seat_of(request.member) is not None


def own_table(request: Request, fits: Fits = has_begun) -> Table:
    """If it fits none of the sender's tables, it goes to one all the same, so that the refusal can say why."""
    tables = own(request)
    if not tables and request.is_from_admin:
        tables = [table for table in in_sight(request) if table.record.is_live]
    if not tables:
        raise NotSeated
    return the_one(request, [table for table in tables if fits(request, table)] or tables)


def table_in_sight(request: Request, fits: Fits = has_begun) -> Table:
    """For a look: at the sender's own table, or else at what is on."""
    if tables := worth_a_look(request):
        return the_one(request, [table for table in tables if fits(request, table)] or tables)
    raise nothing_on(request)


def worth_a_look(request: Request) -> list[Table]:
    near = [table for table in in_sight(request) if table.record.phase != "lapsed"]
    live = [table for table in near if table.record.is_live]
    ended = sorted((table for table in near if table not in live), key=lambda table: table.record.ended_at or 0)
    own_ended = [table for table in ended if table.seat_of(request.member) is not None][-1:]
    # A game that the sender has just finished is still theirs to look at, beside others that were already on.
    since = max([table.record.opened_at for table in live], default=0)
    just_ended = [
        table
        for table in own_ended
        if (table.record.ended_at or 0) > max(since, table.now() - _STILL_OF_INTEREST_SECONDS)
    ]
    playing = [table for table in live if table.playing_seat_of(request.member) is not None]
    for tables in (playing, just_ended, live, own_ended):
        if tables:
            return [table for table in tables if not table.record.is_set_aside] or tables
    return ended[-1:]


def the_one(request: Request, tables: Sequence[Table]) -> Table:
    if len(tables) > 1:
        names = [f"game {table.record.id} ({table.record.title})" for table in tables]
        raise _which(request, names, [f"game {table.record.id}" for table in tables])
    request.table = tables[0]
    return tables[0]


def room_meant(request: Request) -> Room:
    """For a command that is about a channel."""
    speaker = request.speaker
    numbered = in_sight(request) if request.number is not None else []
    if name := numbered[0].record.channel if numbered else request.channel_name:
        room = request.club.rooms.room(name)
        if speaker.proof == "browser":  # so that play goes on while IRC is down
            room = speaker.rooms.get(request.club.referee.members.fold(name))
            if room is None:
                raise Refusal(f"You do not belong to {name[:64]}. Someone who does can invite you.")
        if room is None or not (room.key in speaker.rooms or speaker.seat_link):
            raise Refusal(
                f'We both need to be in {name[:64]}. "/join" it first; an admin decides which channels I am in.'
            )
        return room
    shared = [room for room in speaker.rooms.values() if not speaker.is_in_chat or request.club.rooms.room(room.name)]
    if not shared and speaker.proof == "browser":
        raise Refusal("You belong to none of my channels just now. Someone who does can invite you.")
    if not shared:
        raise Refusal(f"A game needs a channel. {request.club.way_in} first.")
    if len(shared) > 1:
        raise _which(request, [room.name for room in shared], [room.name for room in shared])
    return shared[0]


def nothing_on(request: Request) -> Refusal:
    if request.number is not None:
        return Refusal(f"No game {request.number} is on.", cures=["tables", f"link {request.number}"])
    where = f" in {request.channel[:64]}" if request.channel else ""
    return Refusal(f"No game is on{where}.", cures=["start", "start bots=2", "games"])


def _which(request: Request, names: Sequence[str], places: Sequence[str]) -> Asking:
    request.table, line = None, request.line.strip()
    question = Question(topic="which", yes=line, places=tuple(places))
    cures = [f"{place} {line}" for place in places[:_MOST_PLACES]] if len(line) <= 60 else places[:_MOST_PLACES]
    return Asking(f"That could be for {listed(names[:_MOST_PLACES], 'or')}. Which?", question, cures=cures)
