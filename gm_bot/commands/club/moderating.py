"""What an admin, or an operator in their own channel, may do to a table. Nothing here shows a secret of any game."""

import logging
from collections.abc import Callable

from gm_bot.api import Refusal, counted, listed, packed, who
from gm_bot.api._text import mentioned
from gm_bot.commands.request import Request
from gm_bot.referee import phases
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.records import Seat
from gm_bot.referee.results import endings
from gm_bot.referee.seating import lobby, seats
from gm_bot.referee.table import Table

log = logging.getLogger(__name__)
_PAUSES = {
    "vote": "by vote",
    "away": "as all are away",
    "fault": "by a fault",
    "admin": "by an admin",
    "idle": "as idle",
}


def operated(request: Request) -> list[str]:
    """The channels of which the sender is an operator."""
    return [
        room.name for room in request.speaker.rooms.values() if request.club.rooms.is_operator(request.speaker, room)
    ]


def in_charge_of(request: Request) -> list[Table]:
    tables = request.club.referee.tables
    if request.is_from_admin:
        return [table for table in tables if table.record.is_live]
    return [table for name in operated(request) for table in tables.live_in(name)]


def log_act(request: Request, act: str) -> None:
    log.info("Admin %r: %s", request.speaker.name, act)


def announce(request: Request, channel: str, text: str) -> None:
    """In that channel, or else where the sender is, and to the sender if they typed it elsewhere."""
    said_in, rooms = request.message.said_in, request.club.rooms
    room = rooms.room(channel) if channel else said_in or next(iter(request.speaker.rooms.values()), None)
    if room:
        rooms.announce(room, text)
    if room is None or room is not said_in:
        request.answer([text], is_personal=True)


def list_tables(request: Request, _name: str, _extra: str) -> None:
    rows = []
    for table in in_charge_of(request):
        record = table.record
        why = _PAUSES.get(record.paused or "") or (
            "as I cannot speak there" if table.obstacle else "as it will not load"
        )
        state = "open" if record.phase == "open" else "running" if table.is_running else f"paused {why}"
        rows.append(
            f"{record.channel}: game {record.id}, {record.title}, {counted(len(record.seats), 'seat')}, {state}"
        )
    request.answer(packed([counted(len(rows), "live table"), *rows], " | ")[:20], is_personal=True)


def abort(request: Request, name: str, _extra: str) -> None:
    table = _table_named(request, name)
    with request.change(table) as change:
        endings.abort(change, "an admin aborted it")
    log_act(request, f"abort game {table.record.id}")


def pause(request: Request, name: str, _extra: str) -> None:
    table = _table_named(
        request,
        name,
        lambda each: each.record.has_begun and each.record.paused != "admin",
        "No such game is left to pause.",
    )
    with request.change(table) as change:
        phases.advance(change.record, "pause", "admin")
        change.announce("An admin has paused the game, and only an admin can resume it.")
    log_act(request, f"pause game {table.record.id}")


def resume(request: Request, name: str, _extra: str) -> None:
    table = _table_named(request, name, lambda each: each.record.paused is not None, "No such game is paused.")
    with request.change(table) as change:
        phases.advance(change.record, "resume")
        change.announce(f"An admin lets the game go on: {table.match.turn}.")
        asking.ask_again(change)
    log_act(request, f"resume game {table.record.id}")


def remove(request: Request, nick: str, number: str) -> None:
    if not any(table.is_playing(table.seat_named(nick)) for table in in_charge_of(request)):
        nobody = f"Nobody called {nick[:40]} is playing. " if nick else ""
        raise Refusal(f'{nobody}Name a player, as in "admin remove bob".')
    table = _table_named(
        request, number, lambda each: each.is_playing(each.seat_named(nick)), f"{nick} is in another game."
    )
    take_out(request, table, table.seat_named(nick) or 0)


def take_out(request: Request, table: Table, seat: int) -> None:
    """A computer plays the seat on, so that the others' game is not ended by it."""
    name = table.record.name_of(seat)
    with request.change(table) as change:
        if change.record.phase == "open":
            lobby.give_up_seat(change, seat, f"An admin has removed {mentioned(name)}.")
        else:
            change.record.rated = False
            seats.hand_over(change, seat, Seat(name=lobby.computer_name(table), computer=True))
            clocks.restart_for(table, seat)
            change.announce(f"An admin has removed {mentioned(name)}, and {who(seat)} plays on in that seat.")
    log_act(request, f"remove {name!r} from game {table.record.id}")


def _table_named(
    request: Request, name: str, fits: Callable[[Table], bool] = lambda _table: True, unfit: str = ""
) -> Table:
    """By its number or its channel, if there is any doubt. `unfit` is the refusal if none of those named fits."""
    number = int(name[:12]) if name.isdecimal() else request.number
    channel = name or request.channel_name
    named = [
        table
        for table in in_charge_of(request)
        if (table.record.id == number if number else not channel or request.same(channel, table.record.channel))
    ]
    near = [table for table in named if fits(table)]
    if not near:
        raise Refusal(unfit if named else "No such game is on.", cures=["admin tables"])
    if len(near) > 1:
        raise Refusal(f"Add the game's number: {listed((str(table.record.id) for table in near[:8]), 'or')}.")
    return near[0]
