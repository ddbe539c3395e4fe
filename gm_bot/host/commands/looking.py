"""`status`, `history` and `link`: looking at a table without changing it."""

from itertools import islice

from gm_bot.api import Number, Query, Refusal, Words, listed, who
from gm_bot.host import moves
from gm_bot.host.awaited import questions_for, waiting_for, why_stopped
from gm_bot.host.commands.lobby import describe_open_table
from gm_bot.host.endings import audit_trail, outcome
from gm_bot.host.request import Request
from gm_bot.host.table import Table

_COMFORTABLE_LINE = 380  # bytes


def status(request: Request, arguments: str) -> None:
    table, seat = _table_and_viewer(request)
    record = table.record
    if record.phase == "open":
        request.answer([describe_open_table(request, table)])
        return
    if query := _closer_look(request, table, arguments):
        moves.answer(request, table, query)
        return
    lines = table.rules.status(table.match.view(seat))
    if record.is_over:
        notes = [outcome(record), audit_trail(record)]
    else:
        away = [who(number) for number, each in enumerate(record.seats) if each.away and not each.left]
        notes = [waiting_for(table), f"Away: {listed(away)}." if away else "", why_stopped(table) or ""]
        notes.append("" if seat is None else questions_for(table, seat, timed=False))
    closing = " ".join(filter(None, notes))
    ends_a_sentence = bool(lines) and lines[-1].endswith(".")  # otherwise it is a row, which should stand alone
    request.answer([*lines[:-1], *packed([lines[-1], closing], " ")] if ends_a_sentence else [*lines, closing])


def history(request: Request, arguments: str) -> None:
    count = Number(low=1, high=20).read(Words(arguments)) if arguments.strip() else 5
    if count is None:
        raise Refusal('"history" takes a number from 1 to 20, as in "history 10".')
    table, seat = _table_and_viewer(request)
    heard = (entry.heard_by(seat) for entry in request.club.storage.journal(table.record.id, newest_first=True))
    events = list(islice(filter(None, heard), count))[::-1]
    request.answer(packed(events, " | ") or ["Nothing has happened yet: the game has not begun."])


def link(request: Request, _arguments: str) -> None:
    club = request.club
    if club.settings.web.address is None:
        raise Refusal('This bot has its web pages turned off. "status" shows the game here.')
    table = request.find_table(lambda each: each.record.phase not in ("open", "lapsed"))
    request.answer(
        [f"Game {table.record.id}: {club.page_of(table)}" if table else f"All games: {club.settings.web.address}/"]
    )


def packed(items: list[str], separator: str) -> list[str]:
    """As few lines as hold the items whole."""
    lines: list[str] = []
    for item in filter(None, items):
        if lines and len(f"{lines[-1]}{separator}{item}".encode()) <= _COMFORTABLE_LINE:
            lines[-1] += separator + item
        else:
            lines.append(item)
    return lines


def _table_and_viewer(request: Request) -> tuple[Table, int | None]:
    table = request.find_table(lambda each: each.record.phase != "lapsed")
    if table is None:
        where = f" in {request.named[:64]}" if request.named else ""
        raise Refusal(
            f'No game is on{where}. "start" opens a table, "start bots=2" plays computers, and "games" lists the games.'
        )
    if (seat := table.playing_seat_of(request.sender)) is not None:
        request.note_activity(table, seat)
    return table, None if request.answers_in_channel() else table.seat_of(request.sender)


def _closer_look(request: Request, table: Table, arguments: str) -> Query | None:
    """`status bob` is the game's own `info bob`, where it has one."""
    try:
        command = table.parser(table.seat_of(request.sender), request.club.network.fold).parse(f"info {arguments}")
    except Refusal:
        return None
    return command if arguments.strip() and isinstance(command, Query) else None
