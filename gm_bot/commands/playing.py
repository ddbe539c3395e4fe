"""A line that is a command of a game: which table takes it, and whether it may count there."""

from dataclasses import dataclass

from gm_bot.api import Move, Query, Refusal
from gm_bot.api._arguments import quoted
from gm_bot.commands import table_choice
from gm_bot.commands.reply import NotSeated, NotUnderstood, SeenByOthers, confirmation, suggestion
from gm_bot.commands.request import Request
from gm_bot.engine.parser import Parser
from gm_bot.language import is_order, read_at_table
from gm_bot.referee.change import Change
from gm_bot.referee.play import moves
from gm_bot.referee.play.awaited import require_running
from gm_bot.referee.results.endings import outcome
from gm_bot.referee.table import Table

_LATE_SECONDS = 1.5  # nobody reads a new prompt and answers it this soon after missing the last
CROSSING_SECONDS = 10  # for which a line may still be meant for a turn or a game that has just ended


@dataclass(slots=True)
class Order:
    """The start of a line, as one table's game reads it."""

    table: Table
    command: Move | Query
    text: str
    later: str


def tables_knowing(request: Request, word: str) -> list[Table]:
    """The sender's own tables whose game has that word; or else any in sight, which can at least be looked at."""
    live, others = list[Table](), list[Table]()
    for table in table_choice.own(request, ended_too=True):
        if word in table.forms:
            (live if table.record.phase == "playing" else others).append(table)
    if live:
        return [*live, *filter(_has_just_ended, others)]
    near = [table for table in table_choice.in_sight(request) if word in table.forms]
    playing = [table for table in near if table.record.phase == "playing"]
    return (
        playing or [table for table in near if table.record.is_live][-1:] or [t for t in near if t.record.is_over][-1:]
    )


def orders_in(request: Request, tables: list[Table], line: str) -> list[Order]:
    orders = []
    for table in tables:
        parser = table.parser(table.seat_of(request.speaker.member))
        text, later = parser.next_command(line)
        command = parser.attempt(text)
        is_move = command and table.record.phase != "open" and _is_spelt_out(parser, command, text, later, line)
        if command and (is_move or isinstance(command, Query)):
            orders.append(Order(table, command, text, later))
    return orders


def _is_spelt_out(parser: Parser, command: Move | Query, text: str, later: str, line: str) -> bool:
    """All of the line up to its first `;` must be, so that "buy 2 and pass?" is read as a whole."""
    if not is_order(text.partition(f" {command.free_text_after} ")[0]):
        return False
    if not later or later.count(";") < line.count(";"):
        return True
    text, rest = parser.next_command(later)
    following = parser.attempt(text)
    return following is not None and _is_spelt_out(parser, following, text, rest, later)


def carry_out(request: Request, orders: list[Order]) -> str:
    """Returns what is left of the line."""
    order = orders[0] if len(orders) == 1 else _the_one(request, orders)
    table = request.table = order.table
    if isinstance(order.command, Query):
        answer_query(request, table, order.command)
        return order.later
    if table.record.is_over:
        raise (Refusal if request.message.prompt is None else moves.PromptGone)(
            outcome(table.record), cures=["rematch"]
        )
    seat = request.seat_at(table)
    turn = table.match.turn
    require_running(table, "Your command was not counted.")
    if request.turns.get(table, turn) != turn:
        raise Refusal(f"Stopped at {quoted(order.text)}: play had moved on.")
    if order.command.secret and request.message.said_in:
        raise SeenByOthers
    if request.message.prompt is None:
        _require_seen_prompt(request, table, seat, order.command, order.text)
    elif table not in request.turns:  # after its first move, a line answers the prompts that it has brought about
        moves.require_current_prompt(table, seat, order.command, request.message.prompt)
    later = _make(request, order, order.command, seat, turn)
    request.turns[table] = turn
    request.club.questions.forget_ended(request.speaker.member)
    return later


def answer_query(request: Request, table: Table, query: Query) -> None:
    seat = request.private_seat(table)
    if query.personal and seat is None:
        raise NotSeated
    if request.is_answered_in_public and not query.personal:
        lines = table.rules.answer(table.match.view(None), query)
        if len(lines) <= request.message.public_lines:
            request.answer(lines)
            return
    request.answer(table.rules.answer(table.match.view(seat), query), is_personal=True)


def could_take(request: Request, table: Table, command: Move | Query | None) -> bool:
    """Whether the line may be meant for that table. One that would refuse it may be, if the sender is asked there."""
    seat = table.seat_of(request.member)
    if not isinstance(command, Move) or seat is None:
        return not table.record.is_set_aside
    has_just_missed = table.now() - table.timed_out_at.get(seat, -CROSSING_SECONDS) < CROSSING_SECONDS
    if table.record.is_over or has_just_missed:
        return True
    if table.record.is_set_aside or table.loaded_match is None or not table.is_playing(seat):
        return False
    return any(type(command) in each.moves for each in table.prompts_of(seat)) or table.match.accepts(seat, command)


def explained(table: Table, seat: int | None, refusal: Refusal, move: Move | None = None) -> Refusal:
    """The refusal with commands that would work, or as a question if it has an offer that would."""
    if seat is None or not table.is_playing(seat) or table.loaded_match is None:
        return Refusal(refusal.cause, cures=refusal.cures)
    offered = table.parser(seat).attempt(refusal.offer) if refusal.offer else None
    if isinstance(offered, Query) or (offered and table.match.accepts(seat, offered)):
        return suggestion(refusal.offer, refusal.cause)
    return table.match.cured(Refusal(refusal.cause, cures=refusal.cures), seat, move)


def _the_one(request: Request, orders: list[Order]) -> Order:
    if request.message.said_in and any(isinstance(each.command, Move) and each.command.secret for each in orders):
        raise SeenByOthers
    takers = [each for each in orders if could_take(request, each.table, each.command)] or orders
    table_choice.the_one(request, [each.table for each in takers])
    return takers[0]


def _has_just_ended(table: Table) -> bool:
    return table.now() - (table.record.ended_at or 0) < CROSSING_SECONDS


def _require_seen_prompt(request: Request, table: Table, seat: int, move: Move, text: str) -> None:
    """The move may have been meant for the last turn, or for an offer that has since been replaced."""
    is_late = table.now() - table.timed_out_at.get(seat, -_LATE_SECONDS) < _LATE_SECONDS
    for key, prompt in table.prompts.items():
        if prompt.seat != seat or (clock := table.record.clocks.get(key)) is None:
            continue
        is_new_question = (clock.opens_turn and not move.anytime) or (prompt.hidden and type(move) in prompt.moves)
        if is_new_question and (is_late or not request.message.could_have_seen(table, key)):
            cause = "just after your time ran out" if is_late else "before I had put this to you"
            raise Refusal(
                f"{quoted(text)} came {cause}, so it was not counted. If you mean it for {table.match.turn}, "
                "send it again."
            )


def _make(request: Request, order: Order, move: Move, seat: int, turn: str) -> str:
    """Make the move and those that follow it on its line in one change, so that one reply says what stood."""
    table = order.table
    table.last_orders[seat] = (order.text, False)
    try:
        with request.change(table) as change:
            change.record.seats[seat].spoke, change.afterword = True, request.read_back
            try:
                moves.make(change, seat, move, request.is_confirmed)
            except moves.WouldLose as warning:
                raise confirmation(order.text, warning.cause) from None
            except Refusal as refusal:
                cured = explained(table, seat, refusal, move)
                if _is_everyday_words(request, order, seat, refusal):
                    request.number, cured = table.record.id, NotUnderstood(cured.cause, cures=cured.cures)
                raise cured from None
            later = _further_moves(request, change, seat, order.later, turn) if order.later else ""
    finally:
        request.read_back = ""
    table.last_orders[seat] = ("; ".join(filter(None, [order.text, order.later])), True)
    return later


def _is_everyday_words(request: Request, order: Order, seat: int, refusal: Refusal) -> bool:
    """Whether a command that is refused may be the player's own words for a legal one, as `pass` is for `done`."""
    if refusal.offer or order.later or request.in_own_words or request.message.prompt is not None:
        return False
    match, parser = order.table.match, order.table.parser(seat)
    reading = read_at_table(order.text, match, parser, match.choices_of(seat))
    meant = parser.attempt(reading.command) if reading and not reading.is_refused else None
    # The rules' own cures say more than a guess at another use of the same command would.
    return bool(reading and isinstance(meant, Move) and (reading.is_certain or meant.word != order.command.word))


def _further_moves(request: Request, change: Change, seat: int, line: str, turn: str) -> str:
    """Returns what is left of the line from its first command that is not plainly a move at this table."""
    table = change.table
    while line := line.strip("; "):
        orders = orders_in(request, [table], line)
        if not orders or not isinstance(move := orders[0].command, Move):
            return line
        text = orders[0].text
        try:
            if table.match.turn != turn or table.match.result:
                raise Refusal("play had moved on.")
            if move.secret and request.message.said_in:
                raise SeenByOthers
            moves.make(change, seat, move, is_confirmed=False)
        except moves.WouldLose:
            raise Refusal(f"Nothing on that line was counted: {quoted(text)} would lose you the game.") from None
        except Refusal as refusal:
            cured = table.match.cured(refusal, seat, move) if table.match.turn == turn else refusal
            change.afterword = f"{change.afterword} Stopped at {quoted(text)}: {cured}".strip()
            change.is_cut_short = True
            break
        line = orders[0].later
    return ""
