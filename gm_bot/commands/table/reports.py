"""`status` and `history`: looking at a table without changing it."""

from gm_bot.api import Number, Query, Words, listed, packed, who
from gm_bot.api._text import with_names
from gm_bot.commands import playing, table_choice
from gm_bot.commands.answering import about_the_prompt
from gm_bot.commands.club.tables import tables
from gm_bot.commands.declaration import host_command, table_command
from gm_bot.commands.reply import NotUnderstood
from gm_bot.commands.request import Request
from gm_bot.referee.play.awaited import questions_for, waiting_for, why_stopped
from gm_bot.referee.results.endings import audit_trail, outcome
from gm_bot.referee.seating import lobby
from gm_bot.referee.table import Table


@host_command(
    "status [NICK]",
    "Your view of the game, who is awaited, and the time left.",
    by_link=True,
    is_for_a_table=True,
    sayings=("turn", "who", "state", "time", "where are we", "cash", "money", "score", "scores", "time left"),
    cues=("whose turn", "who is winning", "status"),
)
def status(request: Request, arguments: str) -> None:
    if len(table_choice.worth_a_look(request)) > 1:
        tables.run(request, "")
        return
    table = table_choice.table_in_sight(request)
    record, seat = table.record, request.viewer(table)
    if record.phase == "open":
        request.answer([with_names(lobby.describe(table), record.names_at(0))])
        return
    # "status bob" is the game's own "info bob", where it has one.
    query = table.parser(table.seat_of(request.member)).attempt(f"info {arguments}") if arguments else None
    if isinstance(query, Query):
        playing.answer_query(request, table, query)
        return
    lines = table.rules.status(table.match.view(seat))
    if record.is_over:
        notes = [outcome(record), '"rematch" plays again.', audit_trail(record)]
    else:
        away = [who(number) for number, each in enumerate(record.seats) if each.away and not each.left]
        notes = [waiting_for(table), f"Away: {listed(away)}." if away else "", why_stopped(table) or ""]
        notes.append("" if seat is None else questions_for(table, seat, timed=False))
    closing = " ".join(filter(None, notes))
    ends_a_sentence = bool(lines) and lines[-1].endswith(".")  # otherwise it is a row, which should stand alone
    lines = [*lines[:-1], *packed([lines[-1], closing])] if ends_a_sentence else [*lines, closing]
    request.answer(lines, question=about_the_prompt(table, seat))


@table_command(
    "history [N]",
    "The last N things that you may know of (5, at most 20).",
    examples=("history", "history 10"),
    needs_seat=False,
    sayings=("log", "recap", "catch me up"),
    cues=("what happened", "what did I miss"),
)
def history(request: Request, table: Table, arguments: str) -> None:
    count = Number(low=1, high=20).read(Words(arguments)) if arguments.strip() else 5
    if count is None:
        raise NotUnderstood('"history" takes a number from 1 to 20.', cures=["history 10"])
    record, seat = table.record, request.viewer(table)
    events = [
        with_names(each.entry.heard_by(seat), record.names_at(each.number))
        for each in request.club.referee.storage.latest_heard(record.id, seat, count)
    ]
    request.answer(packed(events, " | ") or ["Nothing has happened yet: the game has not begun."])
