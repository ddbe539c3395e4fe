"""`start`, `join`, `leave` and `rematch`: getting people to a table."""

import time

from gm_bot.api import Refusal, counted, listed, who
from gm_bot.engine.options import read_options
from gm_bot.host import endings, opening, seats
from gm_bot.host.commands.invitation import Invitation, read_invitation
from gm_bot.host.network import Channel
from gm_bot.host.request import Request
from gm_bot.host.table import Table

_DAILY_IDLE_SECONDS = 4 * 24 * 3600  # longer than the three time-outs that make a player away


def start(request: Request, arguments: str) -> None:
    invitation = read_invitation(request, arguments)
    channel = _channel_to_start_in(request)
    table = request.club.tables.at(channel.name)
    if table and table.record.phase == "open":
        _begin_open_table(request, table, invitation)
    else:
        _start_anew(request, channel, invitation)


def join(request: Request, _arguments: str) -> None:
    club, sender = request.club, request.sender
    table = request.find_table(lambda each: each.record.phase == "open" and each.seat_of(sender) is None)
    if table is None:
        table = request.find_table(lambda each: each.record.is_live)
        if table is None:
            raise Refusal('No table is open. "start" opens one, and "games" lists the games.')
        if table.playing_seat_of(sender) is None:
            raise Refusal(f'Game {table.record.id} has already begun. "status" follows it; you can play in the next.')
        raise Refusal(f'You already have a seat. "{"start" if table.record.phase == "open" else "status"}" is next.')
    if table.channel is None or sender not in table.channel.members:
        raise Refusal(f'You need to be in {table.record.channel} to play there: "/join {table.record.channel}".')
    if len(table.record.seats) >= table.rules.max_players:
        raise Refusal(f"The table is full: {opening.capacity(table.rules)}. You can play in the next game.")
    with request.change(table) as change:
        opening.add_person(club, table, sender.nick, spoke=True)
        change.announce(f"{club.outbox.quiet(sender.nick)} joins. {describe_open_table(request, table)}")


def leave(request: Request, _arguments: str) -> None:
    def is_free_to_go(table: Table) -> bool:
        seat = table.playing_seat_of(request.sender)
        return seat is not None and (table.record.phase == "open" or not table.record.seats[seat].spoke)

    if request.find_table(is_free_to_go) is None:
        request.own_seat()
        raise Refusal('You have begun to play, so leaving would be resigning. "resign" does that.')
    table, seat = request.own_seat(is_free_to_go)
    with request.change(table, taking_part=False) as change:
        record = change.record
        if record.phase == "playing":
            record.rated = False
            change.announce(f"{who(seat)} is not playing after all.")
            change.leave(seat)
            return
        opening.reseat(table, [number for number in range(len(record.seats)) if number != seat])
        if record.seats:
            change.announce(
                f"{request.club.outbox.quiet(request.sender.nick)} leaves. {describe_open_table(request, table)}"
            )
        else:
            endings.abort(change, "everyone has left")


def rematch(request: Request, _arguments: str) -> None:
    table = request.find_table(lambda each: each.record.is_over and each.seat_of(request.sender) is not None)
    if table is None and (table := request.find_table(lambda each: each.playing_seat_of(request.sender) is not None)):
        raise Refusal(f'You already have a seat in game {table.record.id}. "status" shows it.')
    if table is None or table.channel is None:
        raise Refusal(
            'A rematch follows a game that you have just played in. "status" shows what is on; "start" opens a table.'
        )
    record = table.record
    present = [
        person.nick
        for seat, person in sorted(table.people.items())
        if record.seats[seat].spoke or person is request.sender
    ]
    bots = sum(seat.computer for seat in record.seats)
    if len(present) + bots < table.rules.min_players:
        raise Refusal(f'Too few of the players are still here. "start {record.game}" opens a table for others.')
    _start_anew(request, table.channel, Invitation(table.rules, present, dict(record.options), bots, record.pace))


def describe_open_table(request: Request, table: Table) -> str:
    record, rules = table.record, table.rules
    names = listed(request.club.outbox.quiet(seat.name) for seat in record.seats)
    missing = rules.min_players - len(record.seats)
    if missing > 0:
        computers = (
            f', or "!start bots={missing}" adds {counted(missing, "computer")}' if "cpu" in rules.players else ""
        )
        return f'Seated for {record.title}: {names}. It needs {missing} more: "!join" takes a seat{computers}.'
    room = (
        '"!join" takes a seat; any player\'s'
        if len(record.seats) < rules.max_players
        else "The table is full: any player's"
    )
    return f'Seated for {record.title}: {names}. {room} "!start" begins.'


def _channel_to_start_in(request: Request) -> Channel:
    club, sender = request.club, request.sender
    if name := request.channel_name:
        channel = club.network.channel(name)
        if channel is None or sender not in channel.members:
            raise Refusal(
                f'We both need to be in {name[:64]}. "/join" it first; an admin decides which channels I am in.'
            )
        return channel
    shared = [channel for channel in sender.channels.values() if channel.ready]
    if not shared:
        known = [
            name for name in club.settings.irc.channels if (each := club.network.channel(name)) and not each.secret
        ]
        raise Refusal(
            f'A game needs a channel. "/join {known[0]}" first.'
            if known
            else "A game needs a channel. Join one that I am in first."
        )
    tables = {channel: club.tables.at(channel.name) for channel in shared}
    own = [
        c for c, table in tables.items() if table and table.record.phase == "open" and table.seat_of(sender) is not None
    ]
    free = [
        c
        for c, table in tables.items()
        if table is None or not table.record.is_live or _why_replaceable(request, table)
    ]
    candidates = own or free or shared[:1]
    if len(candidates) > 1:
        raise request.ambiguous([channel.name for channel in candidates])
    return candidates[0]


def _why_replaceable(request: Request, table: Table) -> str | None:
    record = table.record
    if record.phase != "playing":
        return None
    if table.loaded_match is None:
        return "it could not be loaded"
    if record.paused == "away":
        return "everyone was away"
    limit = request.club.settings.games.idle_minutes * 60
    is_idle = time.time() - record.active_at >= (max(limit, _DAILY_IDLE_SECONDS) if record.pace == "daily" else limit)
    return "it was idle" if is_idle else None


def _start_anew(request: Request, channel: Channel, invitation: Invitation) -> None:
    club, sender = request.club, request.sender
    former = club.tables.at(channel.name)
    why = _why_replaceable(request, former) if former else None
    if former and former.record.is_live and not why:
        raise Refusal(
            f'Game {former.record.id} is still on in {channel.name}. "status" shows it; its players can "abort" it.'
        )
    rules = invitation.rules or club.registry.get(club.settings.games.default)
    read_options(rules.options_type, invitation.options)
    table = opening.new_table(club, channel, rules, invitation.options, invitation.pace or club.settings.games.pace)
    begins = bool(invitation.nicks) or invitation.bots is not None
    named = (
        invitation.nicks
        if any(club.same(nick, sender.nick) for nick in invitation.nicks)
        else [sender.nick, *invitation.nicks]
    )
    if begins:
        opening.require_count(rules, len(named), invitation.bots or 0)
    for nick in named:
        opening.add_person(club, table, nick, spoke=club.same(nick, sender.nick))
    if former and why:
        with club.tables.change(former) as change:
            endings.abort(change, f"{why} and a new game takes its place")
    with request.change(table) as change:
        if begins:
            opening.begin(club, change, sender, invitation.bots or 0)
        else:
            change.announce(f"{sender.nick} opens a table. {describe_open_table(request, table)}")


def _begin_open_table(request: Request, table: Table, invitation: Invitation) -> None:
    club, record = request.club, table.record
    if table.seat_of(request.sender) is None:
        raise Refusal(f'A table of {record.title} is already open in {record.channel}. "join" takes a seat at it.')
    if invitation.rules not in (None, table.rules):
        raise Refusal(
            f'This table is for {record.title}: "start" begins it. For another game, everyone must "leave" first.'
        )
    changes_the_game = invitation.nicks or invitation.options or invitation.bots or invitation.pace
    if changes_the_game and table.seat_of(request.sender) != min(table.people):
        opener = record.seats[min(table.people)].name
        raise Refusal(f'Only {opener}, who was here first, may add players or options. "start" begins as things stand.')
    newcomers = [nick for nick in invitation.nicks if seats.seat_named(club, table, nick) is None]
    opening.require_count(table.rules, len(record.seats) + len(newcomers), invitation.bots or 0)
    with request.change(table) as change:
        record.options |= invitation.options
        record.pace = invitation.pace or record.pace
        for nick in newcomers:
            opening.add_person(club, table, nick, spoke=False)
        opening.begin(club, change, request.sender, invitation.bots or 0)
