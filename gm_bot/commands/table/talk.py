"""`say`, `tell`, `ignore` and `unignore`, and a line in the channel that begins with a browser player's name."""

import time
from collections.abc import Sequence

from gm_bot.api import Refusal, listed
from gm_bot.api._arguments import quoted
from gm_bot.commands import naming, table_choice
from gm_bot.commands.declaration import host_command
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room
from gm_bot.engine.typing_noise import clean
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member, tagged
from gm_bot.referee.seating import shown_secrets
from gm_bot.referee.table import Table
from gm_bot.referee.talk import CHANNEL, LINES_A_MINUTE, LONGEST, Remark

_MOST_IGNORED = 100
_AFTER_A_NAME = ":,.!?"
_AFTER_A_GAME_SECONDS = 3600  # for which the channel can still call its players by name


@host_command(
    "say TEXT",
    "Talk to the table: its players' pages and its channel. All the rest of the line is text.",
    examples=("say good luck",),
    text=".*",
    personal=True,
    by_link=True,
    is_for_a_table=True,
)
def say(request: Request, text: str) -> None:
    if not text:
        raise Refusal("There was nothing to pass on.", cures=["say good luck"])
    table = table_choice.the_one(request, _tables_to_talk_at(request))
    _require_fit(request, table, text)
    remark = _pass_on(request, table, text)
    if not _was_said_at(request, table):
        only_pages = f"Passed to the players' pages. To be read on IRC too, say it in {table.record.channel}."
        request.answer(["Passed on." if remark.is_from_a_player else only_pages], is_personal=True, for_page=[])


@host_command(
    "tell NICK TEXT",
    "Whisper to one player at the table. It waits for them if they are away.",
    examples=("tell bob I will not bid on art",),
    text=r"(?!(?:me|us)\b).*",  # "tell me the rules" is for the bot
    personal=True,
    by_link=True,
    is_for_a_table=True,
)
def tell(request: Request, arguments: str) -> None:
    word, _, text = arguments.partition(" ")
    name, near = word.lstrip("@").rstrip(_AFTER_A_NAME), _tables_to_talk_at(request)
    if not text:
        raise Refusal("A whisper needs a player's name, and then the words. Nothing was passed on.")
    tables = [table for table in near if table.seat_named(name) is not None]
    if not tables:
        raise Refusal(f"No player at the table is called {quoted(name)}, so nothing was passed on.")
    table = table_choice.the_one(request, tables)
    seat = table.record.seats[table.seat_named(name) or 0]
    if (member := request.club.referee.members.get(seat.member)) is None or seat.computer:
        why = "is a computer" if seat.computer else "has not come to the table yet"
        raise Refusal(f"{seat.name} {why}, so nothing was passed on.")
    if member is request.member:
        raise Refusal("That is you, so nothing was passed on.")
    _require_fit(request, table, text)
    if _pass_on(request, table, text, member, seat.name).is_private:
        request.answer([f"Whispered to {seat.name}."], is_personal=True, for_page=[])
    else:
        news = f"Passed to {seat.name}, but the whole channel could read it. Send me a whisper in private."
        request.answer([news], is_personal=True)


@host_command(
    "ignore [NICK]",
    "Get no more of someone's talk from me, at any table. They are not told. With no name, list whom you ignore.",
    examples=("ignore bob",),
    personal=True,
    by_link=True,
    acts=True,
)
def ignore(request: Request, arguments: str) -> None:
    member, name = request.member, arguments.lstrip("@").rstrip(_AFTER_A_NAME)
    if not name:
        names = sorted(set(member.ignores.values()))
        request.answer([f"You ignore {listed(names) or 'nobody'}."], is_personal=True)
        return
    found = _speakers_called(request, name)
    if not found:
        is_own = request.same(name, request.speaker.name)
        raise Refusal("That is you." if is_own else f"I know nobody here called {quoted(name)}.")
    if len({*member.ignores.values(), *found.values()}) > _MOST_IGNORED:
        raise Refusal(f"You can ignore {_MOST_IGNORED} people at most. An admin can ban one.", cures=["ignore"])
    name = next(iter(found.values()))
    _set_ignored(request, member.ignores | found)
    news = f"You will get no more talk from {name}."
    request.answer([f'{news} "unignore {name}" undoes that.'], is_personal=True, for_page=[news])


@host_command(
    "unignore NICK", "Get someone's talk again.", examples=("unignore bob",), personal=True, by_link=True, acts=True
)
def unignore(request: Request, arguments: str) -> None:
    ignores, name = request.member.ignores, arguments.lstrip("@").rstrip(_AFTER_A_NAME)
    now = _speakers_called(request, name) if name else {}
    kept = {each: called for each, called in ignores.items() if not (each in now or request.same(called, name))}
    if kept == ignores:
        cause = f"You do not ignore {quoted(name)}." if name else "Name someone whom you ignore."
        raise Refusal(cause, cures=[f"unignore {each}" for each in sorted(set(ignores.values()))[:3]])
    _set_ignored(request, kept)
    request.answer([f"You will get {name}'s talk again."], is_personal=True)


def pass_to_whom_it_names(request: Request, room: Room, text: str) -> None:
    """A line in the channel goes to a player whose name begins it, if they would not read it there."""
    word, club = text.partition(" ")[0], request.club
    name = word.lstrip("@").rstrip(_AFTER_A_NAME)
    since = time.time() - _AFTER_A_GAME_SECONDS
    seats = {
        table: seat
        for table in club.referee.tables.under(room.key)
        if (seat := table.seat_named(name)) is not None
        and (table.record.is_live or (table.record.ended_at or 0) > since)
    }
    if not seats or request.speaker.is_bot or not request.games.talk:
        return
    tables = [table for table in _latest(list(seats)) if _reads_a_page(request, table, seats[table])]
    tables = [table for table in tables if table.seat_of(request.member) is not None] or tables
    if not tables or _is_banned(request, tables[0]):
        return
    try:
        _require_fit(request, tables[0], text)
    except Refusal:
        if club.rooms.speaker_at(tables[0], seats[tables[0]]):  # they have it in the channel all the same
            return
        raise
    for table in tables:
        player = table.record.seats[seats[table]]
        if (member := club.referee.members.get(player.member)) and member is not request.member:
            _pass_on(request, table, text, member, player.name)


def _reads_a_page(request: Request, table: Table, number: int) -> bool:
    """Whoever has that nick in the channel is the one meant, even if a player in a browser has the name too."""
    club, seat = request.club, table.record.seats[number]
    in_chat, member = club.rooms.speaker_called(seat.name), club.referee.members.get(seat.member)
    if in_chat and table.fold(table.record.channel) in in_chat.rooms:
        return in_chat.member is member and bool(seat.token_hashes or in_chat.member.browsers)
    return member is not None and bool(seat.guest or seat.token_hashes or member.browsers)


def _tables_to_talk_at(request: Request) -> list[Table]:
    """The sender's own, or else those of their channels. Talk goes on after a game, until there is another."""
    own = table_choice.own(request, ended_too=True)
    near = [table for table in table_choice.in_sight(request) if request.speaker.is_in_chat and request.room_of(table)]
    own, near = ([table for table in each if table.record.phase != "lapsed"] for each in (own, near))
    just_ended = [table for table in table_choice.worth_a_look(request) if table in own]
    watched = [table for table in near if table.record.is_live]
    tables = table_choice.own(request) or just_ended or watched or _latest(own) or _latest(near)
    if not tables:
        raise Refusal("Talk is for those at a table or in its channel, and you are at none that is still in use.")
    return tables


def _latest(tables: Sequence[Table]) -> list[Table]:
    """The live ones, or else the last to end."""
    ended = sorted(tables, key=lambda table: table.record.ended_at or 0)
    return [table for table in tables if table.record.is_live] or ended[-1:]


def _is_banned(request: Request, table: Table) -> bool:
    speaker, member, bans = request.speaker, request.member, request.club.referee.bans
    account, mask = speaker.account or member.account, speaker.mask or member.mask
    return bans.holds(member, account, mask, table.record.channel) and not request.is_from_admin


def _was_said_at(request: Request, table: Table) -> bool:
    room = request.message.said_in
    return room is not None and request.same(room.name, table.record.channel)


def _require_fit(request: Request, table: Table, text: str) -> None:
    club, speaker, channel = request.club, request.speaker, table.record.channel
    if not club.settings.games_in(channel).talk:
        raise Refusal("Talk through me is turned off here, so nothing was passed on.")
    if _is_banned(request, table):
        raise Refusal("An admin has banned you, so nothing was passed on.")
    if not request.is_at(table):
        raise Refusal(f'You need to be in {channel} to talk at its table: "/join {channel}".')
    if len(text) > LONGEST:
        raise Refusal(f"That has {len(text)} characters, and talk may have {LONGEST}, so it was not passed on.")
    # A player has one allowance, wherever they write from. A spectator could be a new member on each connection.
    if not club.limits.talk.allow(speaker.origin if table.seat_of(speaker.member) is None else speaker.member.id):
        raise Refusal(f"I pass on {LINES_A_MINUTE} lines a minute from each person. Wait a little, then send it again.")
    if owners := shown_secrets.void(club.referee, text):
        for member in owners:
            club.rooms.reseated(member)  # which gives them what takes its place
        raise Refusal("That held someone's code or private link. It no longer works, and nothing was passed on.")


def _pass_on(request: Request, table: Table, text: str, to: Member | None = None, to_name: str = "") -> Remark:
    club, member, seat = request.club, request.member, table.seat_of(request.member)
    name, was_in_channel = _name_at(request, table), _was_said_at(request, table)
    address = "" if seat is not None else hashed(request.speaker.origin)[:16]
    seated = filter(None, (club.referee.members.get(each.member) for each in table.record.seats))
    audience = [to] if to else [each for each in seated if each is not member]
    ignoring = [each.id for each in audience if each.is_ignoring(member.id, name, address)]
    in_chat = [each for each in audience if not each.has_only_a_browser]
    owed = [each.id for each in in_chat if each.id not in ignoring]
    if was_in_channel:
        there = {each.member for number, each in enumerate(table.record.seats) if club.rooms.speaker_at(table, number)}
        owed = [each for each in owed if each not in there]
    elif seat is None and not to:  # a spectator has no voice through the bot that the channel's modes deny them
        owed = []
    elif not to and (owed or not in_chat):  # the channel is spared it if all who play there ignore its speaker
        owed.append(CHANNEL)
    remark = Remark(
        table=table.record.id,
        number=table.talk[-1].number + 1 if table.talk else 0,
        at=time.time(),
        speaker=member.id,
        name=name,
        text=clean(text),
        address=address,
        to=to.id if to else "",
        to_name=to_name,
        is_private=to is not None and request.message.said_in is None,
        ignored_by=ignoring,
        owed=owed,
    )
    with request.change(table) as change:
        change.say(remark)
    return remark


def _name_at(request: Request, table: Table) -> str:
    """A spectator who has a player's name must not pass for them."""
    name, seat = request.speaker.name, table.seat_of(request.member)
    if seat is not None:
        return table.record.name_of(seat)
    return name if table.seat_named(name) is None else tagged(name, request.member.id)


def _speakers_called(request: Request, name: str) -> dict[str, str]:
    """By id, with the name as it is spelt: those at the sender's tables or heard there, or else in their channels."""
    tables = table_choice.own(request, ended_too=True)
    remarks = [each for table in tables for each in table.talk if each.is_read_by(request.member)]
    heard = [(key, each.name) for each in remarks for key in (each.speaker, each.address)]
    known = [*heard, *((seat.member, seat.name) for table in tables for seat in table.record.seats)]
    found = {each: called for each, called in known if each and request.same(called, name)} or {
        each.member.id: each.name
        for each in naming.speakers_called(request, name)
        if request.speaker.rooms.keys() & each.rooms.keys()
    }
    return {each: called for each, called in found.items() if each != request.member.id}


def _set_ignored(request: Request, ignores: dict[str, str]) -> None:
    referee = request.club.referee
    referee.members.save(request.member, ignores=ignores)
    for table in referee.tables.of(request.member):
        referee.keeper.refresh(table)
