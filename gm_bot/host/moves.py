"""A player's commands to the game itself."""

from gm_bot.api import Move, Query, Refusal
from gm_bot.api._arguments import quoted
from gm_bot.engine.parser import Parser, forms_by_word, split_head
from gm_bot.host.awaited import why_stopped
from gm_bot.host.change import Change
from gm_bot.host.endings import outcome
from gm_bot.host.request import Request
from gm_bot.host.table import Table

SEEN_IN_CHANNEL = 'Others could see that, so it was not counted. Send secret orders in private: "/msg {nick} ..."'


def play(request: Request, table: Table, line: str) -> str:
    """Carry out the game commands at the start of a line, and return the part that is still to be run."""
    parser = table.parser(table.seat_of(request.sender), request.club.network.fold)
    request.text, later = parser.next_command(line)
    try:
        return _play_from(request, table, parser, later)
    except Refusal as refusal:
        raise Refusal(f"{refusal} The rest of your line was dropped too.") if later.strip("; ") else refusal from None


def _play_from(request: Request, table: Table, parser: Parser, later: str) -> str:
    seat = table.playing_seat_of(request.sender)
    if seat is not None:
        request.note_activity(table, seat)
    command = _read(request, parser, request.text)
    if isinstance(command, Query):
        answer(request, table, command)
        return later
    if table.record.is_over:
        raise Refusal(outcome(table.record))
    if seat is None:
        raise request.not_seated()
    turn = request.turns.setdefault(table, table.match.turn)
    if turn != table.match.turn:
        raise Refusal(f"Stopped at {quoted(request.text)}: play had moved on.")
    _require_open_turn(request, table, seat, command)
    with request.change(table) as change:
        change.move(seat, command)
        return _further_moves(request, change, parser, seat, turn, later)


def answer(request: Request, table: Table, query: Query) -> None:
    seat, match = table.seat_of(request.sender), table.match
    if query.personal and seat is None:
        raise request.not_seated()
    if request.answers_in_channel() and not query.personal:
        lines = table.rules.answer(match.view(None), query)
        if request.answers_in_channel(len(lines)):
            request.answer(lines)
            return
    request.answer_privately(table.rules.answer(match.view(seat), query))


def is_secret(parser: Parser, text: str, must_parse: bool) -> bool:
    try:
        command = parser.parse(text)
    except Refusal:
        forms = forms_by_word(parser.commands).get(split_head(text)[0], [])
        return not must_parse and any(issubclass(form, Move) and form.secret for form in forms)
    return isinstance(command, Move) and command.secret


def is_awaited(table: Table, parser: Parser, text: str) -> bool:
    """Whether the text reads as an open move that the sender has been asked for."""
    try:
        command = parser.parse(text)
    except Refusal:
        return False
    asked = [form for prompt in table.prompts.values() if prompt.seat == parser.seat for form in prompt.moves]
    return isinstance(command, Move) and not command.secret and type(command) in asked


def _read(request: Request, parser: Parser, text: str) -> Move | Query:
    if request.said_in and parser.seat is not None and is_secret(parser, text, must_parse=False):
        raise Refusal(SEEN_IN_CHANNEL.format(nick=request.club.network.nick))
    return parser.parse(text)


def _require_open_turn(request: Request, table: Table, seat: int, move: Move) -> None:
    turn = table.match.turn
    if stopped := why_stopped(table):
        raise Refusal(f"{stopped} Your command was not counted.")
    for key, prompt in table.prompts.items():
        if prompt.seat != seat or (clock := table.record.clocks.get(key)) is None:
            continue
        # The move may have been meant for the last turn, or for an offer that has since been replaced.
        if (clock.opens_turn and not move.anytime) or (prompt.hidden and type(move) in prompt.moves):
            line = request.club.outbox.waiting(table, clock.line)
            if line and not line.tried and seat not in table.hinted:  # else they may be playing from the channel
                raise Refusal(
                    f"{quoted(request.text)} came before I had put this to you ({turn}), so it was not counted. "
                    "If you still mean it, send it again."
                )


def _further_moves(request: Request, change: Change, parser: Parser, seat: int, turn: str, line: str) -> str:
    """Run the moves that follow on the same line, so that one reply says what stood."""
    table = change.table
    while line.strip("; "):
        text, later = parser.next_command(line.lstrip("; "))
        if not table.knows(split_head(text)[0]):
            return line
        try:
            command = _read(request, parser, text)
            if isinstance(command, Query):
                return line
            if table.match.turn != turn or table.match.result:
                raise Refusal("play had moved on.")
            change.move(seat, command)
        except Refusal as refusal:
            change.answer_to = request.sender
            change.afterword = f"Stopped at {quoted(text)}: {refusal}"
            break
        line = later
    return ""
