"""A player's commands to the game itself."""

from dataclasses import replace

from gm_bot.api import LegalMove, Move, Query, Refusal, listed, suggested
from gm_bot.api._arguments import quoted
from gm_bot.engine.match import Action, Match, Snapshot
from gm_bot.engine.understanding.interpreter import Interpreter
from gm_bot.engine.understanding.one_order import Reading
from gm_bot.referee.change import Change
from gm_bot.referee.play import undo
from gm_bot.referee.play.awaited import why_stopped
from gm_bot.referee.results.endings import outcome
from gm_bot.referee.submission import Answer, IllegalMove, NotSeated, PromptGone, Question, SeenByOthers, Submission
from gm_bot.referee.table import Table

_MOST_COMPARED = 120
_LATE_SECONDS = 1.5  # nobody reads a new prompt and answers it this soon after missing the last


def play(submission: Submission, command: Move | Query, text: str, later: str, read_back: str = "") -> Answer:
    """Carry out a game command and the moves that follow it on its line, so that one reply says what stood."""
    table, sender = submission.table, submission.sender
    if isinstance(command, Query):
        answer = answer_query(submission, command)
        answer.later = later
        return answer
    if table.record.is_over:
        raise (Refusal if sender.prompt is None else PromptGone)(outcome(table.record))
    seat = submission.playing_seat
    if stopped := why_stopped(table):
        raise Refusal(f"{stopped} Your command was not counted.")
    sender.turn = sender.turn or table.match.turn
    if sender.turn != table.match.turn:
        raise Refusal(f"Stopped at {quoted(text)}: play had moved on.")
    _require_privacy(submission, command)
    if sender.prompt is None:
        _require_seen_prompt(submission, seat, command, text)
    else:
        _require_current_prompt(table, seat, command, sender.prompt)
    with submission.change() as change:
        change.afterword = read_back
        _move(change, seat, command, text)
        return Answer(later=_further_moves(submission, change, seat, later))


def answer_query(submission: Submission, query: Query) -> Answer:
    table, sender = submission.table, submission.sender
    if query.personal and (sender.seat is None or not sender.may_hear_secrets):
        raise NotSeated
    if sender.public_lines and not query.personal:
        lines = table.rules.answer(table.match.view(None), query)
        if len(lines) <= sender.public_lines:
            return Answer(lines)
    view = table.match.view(sender.seat if sender.may_hear_secrets else None)
    return Answer(table.rules.answer(view, query), is_personal=True)


def plain_move(table: Table, seat: int | None, text: str) -> Move | None:
    """The move with which the text begins, if it is one just as it stands."""
    parser = table.parser(seat)
    first = parser.next_command(text)[0]
    command = parser.parse(first) if parser.understands(first) else None
    return command if isinstance(command, Move) else None


def choices_for(table: Table, seat: int | None) -> list[LegalMove]:
    return table.match.choices_of(seat) if seat is not None and table.is_playing(seat) and table.loaded_match else []


def interpret(table: Table, seat: int | None, text: str) -> Reading | None:
    return _interpreter(table, seat).read(text) if table.loaded_match else None


def guess(table: Table, seat: int | None, text: str, is_misread: bool) -> Reading | None:
    return _interpreter(table, seat).guess(text, is_misread) if table.loaded_match else None


def offer(table: Table, seat: int | None, reading: Reading, cause: str = "") -> Question:
    parser = table.parser(seat)
    if ";" not in reading.command and parser.understands(reading.command):
        reading = replace(reading, command=as_a_choice(table, seat, parser.parse(reading.command)) or reading.command)
    preview = next((each.preview for each in choices_for(table, seat) if each.command == reading.command), "")
    alternatives = listed((f'"{each}"' for each in reading.others if each != reading.command), "or")
    others = f" Or send {alternatives}." if alternatives else ""
    return Question(f'{cause} Did you mean "{reading.command}"? {preview}'.strip() + others, reading.command)


def as_a_choice(table: Table, seat: int | None, command: Move | Query) -> str | None:
    """How `choices` writes that move, if it lists it."""
    parser = table.parser(seat)
    own = [each.command for each in choices_for(table, seat) if each.command.partition(" ")[0] == command.word]
    return next((each for each in own[:_MOST_COMPARED] if parser.parse(each) == command), None)


def _interpreter(table: Table, seat: int | None) -> Interpreter:
    playing = seat if table.is_playing(seat) else None
    return Interpreter(
        table.parser(seat),
        choices_for(table, playing),
        lambda move: playing is not None and table.match.accepts(playing, move),
    )


def cures(choices: list[LegalMove], most: int = 3) -> str:
    """The first choice is the prompt's usual answer, so it is named even if it may end the game, as a roll may."""
    return suggested([replace(each, ends_game=False) for each in choices[:1]] + choices[1:], most)


def _with_cure(table: Table, seat: int, refusal: Refusal, move: Move) -> IllegalMove:
    """Add commands that would work to a refusal that names none."""
    if refusal.offer:
        return IllegalMove(str(refusal), "")
    return IllegalMove(refusal.cause, str(table.match.cured(refusal, seat, move)).removeprefix(refusal.cause).strip())


def _require_privacy(submission: Submission, move: Move) -> None:
    if move.secret and submission.sender.is_overheard:
        raise SeenByOthers


def _require_seen_prompt(submission: Submission, seat: int, move: Move, text: str) -> None:
    """The move may have been meant for the last turn, or for an offer that has since been replaced."""
    table = submission.table
    is_late = table.now() - table.timed_out_at.get(seat, -_LATE_SECONDS) < _LATE_SECONDS
    for key, prompt in table.prompts.items():
        if prompt.seat != seat or (clock := table.record.clocks.get(key)) is None:
            continue
        is_new_question = (clock.opens_turn and not move.anytime) or (prompt.hidden and type(move) in prompt.moves)
        if is_new_question and (is_late or not submission.sender.could_have_seen(key)):
            cause = "just after your time ran out" if is_late else "before I had put this to you"
            raise Refusal(
                f"{quoted(text)} came {cause}, so it was not counted. If you mean it for {table.match.turn}, "
                "send it again."
            )


def _require_current_prompt(table: Table, seat: int, move: Move, prompt_id: str) -> None:
    serial, _, moves_then = prompt_id.partition("-")
    serials = {str(clock.serial) for clock in table.record.clocks.values() if clock.seat == seat} or {"0"}
    if serial not in serials or not moves_then.isdecimal():
        raise PromptGone("That prompt has gone, so your command was not counted.")
    moves_since, latest = table.record.seats[seat].moves - int(moves_then), list(table.latest_moves.get(seat, ()))
    if moves_since and (not 0 < moves_since <= len(latest) or Action.of_move(seat, move) in latest[-moves_since:]):
        raise PromptGone("You have already answered that prompt, so your command was not counted again.")


def _move(change: Change, seat: int, move: Move, text: str) -> None:
    table = change.table
    before = table.match.snapshot
    undo.note_time_left(table, seat)
    is_confirmed = table.warned_of.pop(seat, None) == (before, move)
    try:
        change.move(seat, move)
    except Refusal as refusal:
        raise _with_cure(table, seat, refusal, move) from None
    result = table.match.result
    # If dice decided it, asking would show them.
    is_lost = result is not None and seat not in result.winners and table.match.counters == before.counters
    if is_lost and not is_confirmed and (choice := _ending_choice(table, seat, move, before)):
        table.warned_of[seat] = (before, move)
        warning = choice.preview or "That would lose you the game."
        raise Question(f'Not counted yet. {warning} If you are sure, send "{text}" again.', text)


def _ending_choice(table: Table, seat: int, move: Move, position: Snapshot) -> LegalMove | None:
    """The move as a choice that ends the game, if the seat had one that does not."""
    match = Match(table.rules, table.match.seed).load(position)
    choices = [each for prompt in match.prompts_of(seat) for each in table.rules.choices(match.view(seat), prompt)]
    if all(each.ends_game for each in choices):
        return None
    return next((each for each in choices if each.ends_game and table.parser(seat).parse(each.command) == move), None)


def _further_moves(submission: Submission, change: Change, seat: int, line: str) -> str:
    """Returns what is left of the line from its first command that is not plainly a move."""
    table, parser = change.table, change.table.parser(seat)
    while line.strip("; "):
        text, later = parser.next_command(line.lstrip("; "))
        if not parser.understands(text) or not isinstance(move := parser.parse(text), Move):
            return line
        try:
            if table.match.turn != submission.sender.turn or table.match.result:
                raise Refusal("play had moved on.")
            _require_privacy(submission, move)
            _move(change, seat, move, text)
        except Question as question:
            table.warned_of.pop(seat)  # the whole line is undone with it, so the position will differ
            raise Refusal(f"Nothing on that line was counted: {quoted(text)} would lose you the game.") from question
        except Refusal as refusal:
            change.afterword = f"{change.afterword} Stopped at {quoted(text)}: {refusal}".strip()
            change.is_cut_short = True
            break
        line = later
    return ""
