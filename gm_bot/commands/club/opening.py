"""Sets a table with the people whom `start` names, makes room for it, and begins its game."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from gm_bot.api import Refusal, listed
from gm_bot.api._arguments import nearest
from gm_bot.commands import naming
from gm_bot.commands.reply import confirmation, suggestion
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Room, Speaker
from gm_bot.commands.table import inviting
from gm_bot.commands.visitors import is_at_hand
from gm_bot.engine.match import AnyRules
from gm_bot.language import Invited
from gm_bot.people.member import Member, tagged
from gm_bot.referee.change import Change
from gm_bot.referee.records import Seat
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.seating.defaults import with_defaults
from gm_bot.referee.table import Table

_MOST_AGAINST_COMPUTERS = 2  # tables, for one person
_WAITING_SECONDS = 4 * 3600


def open_table(
    request: Request, room: Room, invited: Invited, last_order: Sequence[str] = (), known: Sequence[Speaker] = ()
) -> None:
    """`known` are those whom the names stand for, where that is settled."""
    club, speaker = request.club, request.speaker
    games = club.settings.games_in(room.name)
    rules = game_played_in(request, room, invited.game or games.default)
    options = with_defaults(games, rules, invited.options)
    bots, make_room = lobby.split_options(rules, options)[1].bots, room_for_a_table(request, room)
    terms = lobby.Terms(rules, games.pace, options)
    table = lobby.new_table(club.referee.tables, room.name, terms, room.secret, speaker.origin)
    own_names = (speaker.name, tagged(speaker.name, speaker.member.record))
    is_named = any(request.same(nick, own) for nick in invited.nicks for own in own_names)
    nicks, begins = (
        invited.nicks if is_named else [speaker.name, *invited.nicks],
        bool(invited.nicks) or bots is not None,
    )
    if begins:
        lobby.require_count(rules, len(nicks), bots or 0)
        require_few_alone(request, len(nicks))
    players: Sequence[Speaker | str] = known or [naming.newcomer_to(request, table, nick) or nick for nick in nicks]
    _confirm_the_absent(request, room, invited, [] if known else _absent(players, table.record.pace))
    make_room()
    with request.change(table) as change:
        for player in players:
            _add_named(request, change, player)
        if len(nicks) > 1 or not begins:  # a game against computers is the starter's own
            _seat_those_waiting(request, change, room)
        if begins:
            _begin(request, change, min(bots or 0, rules.max_players - len(table.record.seats)), last_order)
        else:
            lobby.announce_open(change, f"{speaker.name} opens a table.")


def game_played_in(request: Request, room: Room, name: str) -> AnyRules:
    registry, games = request.club.registry, request.club.settings.games_in(room.name)
    rules = registry.get(name)
    if games.games and rules not in map(registry.get, games.games):
        raise Refusal(f"{rules.title} is not played in {room.name}.", cures=[f"start {games.default}", "games"])
    return rules


def begin_open_table(request: Request, table: Table, invited: Invited) -> None:
    record, rules, seat, keeper = table.record, table.rules, request.seat_at(table), request.club.referee.keeper
    holders = [request.club.referee.members.get(each.member) for each in record.seats]
    here = [
        number
        for number, member in enumerate(holders)
        if number == seat or (member and is_at_hand(member)) or keeper.is_in_reach(table, number)
    ]
    if (invited.nicks or invited.options) and seat != here[0]:
        opener = record.seats[here[0]].name
        raise Refusal(f"Only {opener}, who was here first, may add players or options.", cures=["start"])
    hosts = lobby.split_options(rules, invited.options)[1]
    nicks = [nick for nick in invited.nicks if table.seat_named(nick) is None]
    lobby.require_count(rules, len(record.seats) + len(nicks), hosts.bots or 0)
    require_few_alone(request, len(record.seats) + len(nicks))
    players = [naming.newcomer_to(request, table, nick) or nick for nick in nicks]
    gone = [each.name for number, each in enumerate(record.seats) if number not in here and not each.guest]
    pace = hosts.pace or record.pace
    absent = [*_absent(players, pace), *gone * (pace != "daily")]
    if room := request.room_of(table):
        _confirm_the_absent(request, room, invited, absent)
    with request.change(table) as change:
        request.take_part(change)
        lobby.set_options(table, record.chosen_options | invited.options)
        for player in players:
            _add_named(request, change, player)
        _begin(request, change, hosts.bots or 0)


def add_player(change: Change, speaker: Speaker, has_spoken: bool) -> None:
    member, key = speaker.member, change.table.fold(change.record.channel)
    change.record.seats.append(Seat(name=speaker.name, spoke=has_spoken))
    seats.sit(change, len(change.record.seats) - 1, member)
    change.keep(member, waiting={channel: since for channel, since in member.waiting.items() if channel != key})


def waiting_in(request: Request, room: Room) -> list[Speaker]:
    """Those who have sent `next` and are here, in their order."""
    since, members = time.time() - _WAITING_SECONDS, request.club.referee.members
    due = {each.id: each for each in members.waiting_in(room.key) if each.waiting.get(room.key, 0) > since}
    everyone = naming.everyone_in(request, room, list(due.values())) if due else []
    waiting = [each for each in everyone if each.member.id in due]
    return sorted(waiting, key=lambda each: each.member.waiting[room.key])


def players_again(request: Request, last: Table, only_those_who_played: bool = True) -> list[Speaker]:
    """Those who are still in the channel, or play in a browser."""
    club, key, found = request.club, last.fold(last.record.channel), list[Speaker]()
    for number, seat in enumerate(last.record.seats):
        member = club.referee.members.get(seat.member)
        speaker = request.speaker if last.seat_of(request.member) == number else club.rooms.speaker_at(last, number)
        if speaker is None and member and _is_reached_by_browser(member, last.record.pace):
            speaker = club.visitors.speaker(member)
            may_come = club.settings.takes_invitations if member.guest else key in speaker.rooms
            speaker = speaker if may_come else None
        if speaker and (seat.spoke or speaker is request.speaker or not only_those_who_played):
            found.append(speaker)
    return found


def _is_reached_by_browser(member: Member, pace: str) -> bool:
    return member.has_only_a_browser or is_at_hand(member) or (pace == "daily" and bool(member.browsers))


def _absent(players: Sequence[Speaker | str], pace: str) -> list[str]:
    """At daily pace, someone who plays in a browser need not be looking just now."""
    return [
        each if isinstance(each, str) else each.name
        for each in players
        if isinstance(each, str) or not (each.is_in_chat or pace == "daily" or is_at_hand(each.member))
    ]


def _add_named(request: Request, change: Change, player: Speaker | str) -> None:
    """A seat named for someone absent is kept for the member of that name, if there is just one."""
    if isinstance(player, Speaker) and player.member.guest:  # their old link opens only the last game
        inviting.seat_a_friend(request, change, player.name)
        return
    if isinstance(player, Speaker):
        naming.require_free_to_sit(request, change.table, player)  # two of the names may be one member
        add_player(change, player, has_spoken=player.member is request.member)
        return
    found = [each for each in naming.members_called(request, player) if request.club.referee.members.is_stored(each)]
    is_known = len(found) == 1 and all(seat.player != found[0].record for seat in change.record.seats)
    is_free = is_known and not request.club.referee.bans.holds(
        found[0], found[0].account, found[0].mask, change.record.channel
    )
    is_free = is_free and not found[0].has_only_a_browser  # one who belonged to this channel would have been found
    change.record.seats.append(Seat(name=player, member=found[0].id if is_free else ""))


def _confirm_the_absent(request: Request, room: Room, invited: Invited, absent: list[str]) -> None:
    if not absent or request.is_confirmed:
        return
    cause = f"{listed(absent)} {'is' if len(absent) == 1 else 'are'} not in {room.name}."
    taken = [request.speaker.name, *invited.nicks]
    others = {each.name.lower(): each.name for each in request.club.rooms.everyone_in(room) if each.name not in taken}
    request.channel = room.name
    if (
        absent[0] in invited.nicks
        and not naming.is_here(request, absent[0])
        and (meant := nearest(absent[0].lower(), others))
    ):
        nicks = [others[meant] if nick == absent[0] else nick for nick in invited.nicks]
        raise suggestion(Invited(invited.game, nicks, invited.options).command, cause)
    raise confirmation(invited.command, f"{cause} The game would begin now, and their clock would run.")


def _seat_those_waiting(request: Request, change: Change, room: Room) -> None:
    for speaker in waiting_in(request, room):
        with suppress(Refusal):
            lobby.require_room(change.table)
            naming.require_free_to_sit(request, change.table, speaker)
            add_player(change, speaker, has_spoken=False)


def require_few_alone(request: Request, people: int) -> None:
    """Counted by address too, since a new connection is a new member, but not once such a game has been left idle."""
    speaker, idle_minutes = request.speaker, request.club.settings.games.idle_minutes
    alone = [
        table for table in request.club.referee.tables if table.record.phase == "playing" and table.record.people == 1
    ]
    own = [table for table in alone if table.seat_of(speaker.member) is not None]
    nearby = [each for each in alone if each.record.sponsor == speaker.origin and not lobby.is_idle(each, idle_minutes)]
    if people == 1 and len(numbers := sorted({each.record.id for each in own + nearby})) >= _MOST_AGAINST_COMPUTERS:
        whose = "You already have" if len(own) == len(numbers) else "Until one is left idle, your address has"
        raise Refusal(
            f"{whose} games {listed(map(str, numbers))} against computers, the most that one person may.",
            cures=[f"game {table.record.id} abort" for table in own],
        )


def room_for_a_table(request: Request, room: Room) -> Callable[[], None]:
    """Refuses if there can be none. What it returns makes the room, once nothing else stands in the way."""
    if request.club.rooms.is_behind_for(request.speaker.origin):
        raise Refusal("I am still announcing the tables that you have closed. Start another in a minute.")
    idle = _table_to_set_aside(request, room)

    def make_room() -> None:
        if idle:
            with request.club.referee.keeper.change(idle) as change:
                lobby.set_aside(change)

    return make_room


def _table_to_set_aside(request: Request, room: Room) -> Table | None:
    """None while there is room."""
    games = request.club.settings.games
    live = [table for table in request.club.referee.tables.in_channel(room.name) if table.record.takes_room]
    if len(live) < games.tables_per_channel:
        return None
    if idle := [table for table in live if lobby.is_idle(table, games.idle_minutes)]:
        return min(idle, key=lambda table: table.record.active_at)
    if len(live) == 1:
        raise Refusal(f"Game {live[0].record.id} is still on in {room.name}.", cures=["status", "next game"])
    raise Refusal(f"{room.name} has {len(live)} tables, the most that it may. Wait for one to end.", cures=["tables"])


def _is_new_to(request: Request, table: Table) -> bool:
    return all(
        each.game != table.record.game for each in request.club.referee.storage.all_standings_of(request.member.record)
    )


def _begin(request: Request, change: Change, bots: int, last_order: Sequence[str] = ()) -> None:
    table, record, club = change.table, change.record, request.club
    missing = [seat.name for seat in record.seats if not (seat.held or seat.guest)]
    games = club.settings.games_in(record.channel)
    if bots and not {"level", "difficulty"} & {*record.chosen_options, *table.rules.options_type.model_fields}:
        level = games.level or ("easy" if len(record.seats) == 1 and _is_new_to(request, table) else None)
        lobby.set_options(table, record.chosen_options | ({"level": level} if level else {}))
    lobby.begin(change, table.seat_of(request.member) or 0, bots, club.referee.storage, games.pace, last_order)
    if missing:
        waits = "is not here. The seat waits" if len(missing) == 1 else "are not here. Their seats wait"
        news = f'{listed(missing)} {waits}, or "changenick {missing[0]} NICK" gives it to someone else.'
        change.announce(news)
        change.tell(record.starter, news)
