"""`status` and `history`: looking at a table without changing it."""

from gm_bot.api import Number, Query, Refusal, Words, listed, packed, who
from gm_bot.api._text import with_names
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play import moves
from gm_bot.referee.play.awaited import questions_for, waiting_for, why_stopped
from gm_bot.referee.results.endings import audit_trail, outcome
from gm_bot.referee.seating import lobby
from gm_bot.referee.submission import Answer, Submission


@host_command(
    "status",
    "Your view of the game, who is awaited, and the time left.",
    sayings=("turn", "who", "who's", "whos", "state", "time", "where are we"),
    cues=("cash", "money", "whose", "who turn", "who's turn", "my turn", "score", "scores", "winning", "time left",
          "how long", "waiting", "going on", "i have", "i got", "i own", "my hand", "where am", "status",
          "what round is", "which round", "on offer", "my orders", "rounds left"),
)  # fmt: skip
def status(submission: Submission, arguments: str) -> Answer:
    table, seat = submission.table, submission.viewer
    record = table.record
    if record.phase == "open":
        return Answer([with_names(lobby.describe(table), record.names_at(0))])
    if arguments.strip() and (answer := closer_look(submission, arguments)):
        return answer
    lines = table.rules.status(table.match.view(seat))
    if record.is_over:
        notes = [outcome(record), audit_trail(record)]
    else:
        away = [who(number) for number, each in enumerate(record.seats) if each.away and not each.left]
        notes = [waiting_for(table), f"Away: {listed(away)}." if away else "", why_stopped(table) or ""]
        notes.append("" if seat is None else questions_for(table, seat, timed=False))
    closing = " ".join(filter(None, notes))
    ends_a_sentence = bool(lines) and lines[-1].endswith(".")  # otherwise it is a row, which should stand alone
    return Answer([*lines[:-1], *packed([lines[-1], closing])] if ends_a_sentence else [*lines, closing])


@host_command(
    "history [N]",
    "The last N things that you may know of (5, at most 20).",
    examples=("history", "history 10"),
    cues=("log", "recap", "happened", "i miss", "missed", "last move", "catch up", "what did"),
)
def history(submission: Submission, arguments: str) -> Answer:
    count = Number(low=1, high=20).read(Words(arguments)) if arguments.strip() else 5
    if count is None:
        raise Refusal('"history" takes a number from 1 to 20, as in "history 10".')
    record, seat = submission.table.record, submission.viewer
    events = [
        with_names(each.entry.heard_by(seat), record.names_at(each.number))
        for each in submission.storage.latest_heard(record.id, seat, count)
    ]
    return Answer(packed(events, " | ") or ["Nothing has happened yet: the game has not begun."])


def closer_look(submission: Submission, arguments: str) -> Answer | None:
    """`status bob` is the game's own `info bob`, where it has one."""
    parser = submission.table.parser(submission.sender.seat)
    query = parser.parse(f"info {arguments}") if parser.understands(f"info {arguments}") else None
    return moves.answer_query(submission, query) if isinstance(query, Query) else None
