"""Decides what a line sent to a table means: a host command, a command of the game, or a question."""

from collections.abc import Sequence
from enum import IntEnum

from gm_bot.api import Move, Query, Refusal, suggested
from gm_bot.api._arguments import quoted
from gm_bot.api._commands import Misread
from gm_bot.engine.parser import forms_by_word, split_head
from gm_bot.engine.reserved import RESERVED_WORDS
from gm_bot.engine.understanding.orders import Reading
from gm_bot.engine.understanding.vocabulary import (
    ASSENT,
    DISSENT,
    NOISE,
    Token,
    is_everyday,
    is_question,
    lower_words,
    slips_from,
    tokens_of,
)
from gm_bot.referee.commands import advice, manual, pausing, reports, seat, waiting
from gm_bot.referee.commands.declaration import Catalogue, HostCommand, declared_in
from gm_bot.referee.play import clocks, moves
from gm_bot.referee.seating import seats, votes
from gm_bot.referee.submission import Answer, IllegalMove, NotUnderstood, Question, SeenByOthers, Submission
from gm_bot.referee.table import Table

TableCommand = HostCommand[Submission, Answer]
TABLE_COMMANDS: Catalogue[Submission, Answer] = Catalogue(declared_in(reports, advice, seat, pausing, waiting))
NEVER_GUESSED = frozenset({"resign", "quit", "leave", "abort"})  # they give a game up
_POLITE = frozenset({"can", "could", "may"})
_PARTICULAR = frozenset({"the", "my", "i", "who", "who's", "where", "on", "at"})


class Sense(IntEnum):
    """How much sense a command makes at a table."""

    NONE = 0
    SOME = 1  # the game has that word, or could guess
    CLEAR = 2  # it is understood, but is not legal now
    FULL = 3


def carry_out(submission: Submission, line: str) -> Answer:
    table, sender = submission.table, submission.sender
    if sender.seat is not None:
        clocks.note_presence(table, sender.seat)
    if table.is_playing(sender.seat) and table.loaded_match and table.record.seats[submission.playing_seat].away:
        with submission.change(taking_part=False) as change:
            seats.come_back(change, submission.playing_seat)
    first, _, later = line.partition(";")
    if command := host_command_for(submission, first):
        return _run(command, submission, split_head(first)[1], later)
    if table.loaded_match is None and not table.knows(split_head(first)[0]):
        return _by_cue(submission, first, later) or _give_up(submission, first)
    text, later = table.parser(sender.seat).next_command(line)
    try:
        return _carry_out_for_the_game(submission, text, later)
    except Refusal as refusal:
        if later.strip("; ") and type(refusal) in (Refusal, Misread, IllegalMove):
            raise Refusal(f"{refusal} The rest of your line was dropped too.") from None
        raise


def host_command_for(submission: Submission, text: str) -> TableCommand | None:
    table, sender = submission.table, submission.sender
    head, arguments = split_head(text)
    if sender.asked or votes.awaiting(table, sender.seat):
        answer = answer_in(text)
        # An offer that awaits a "yes" had that word first.
        if answer and sense_at(table, sender.seat, text, loosely=False) < Sense.FULL:
            return TABLE_COMMANDS.by_word[answer]
    command = TABLE_COMMANDS.by_word.get(head)
    if command is None or command.word in ("yes", "no"):  # with no question open, they may answer the prompt
        return None
    is_bare = all(token.word in NOISE for token in tokens_of(arguments, table.parser(None).names, table.fold))
    if command.word == "skip" and is_bare and table.prompts_of(sender.seat):
        return None  # their own turn
    if command.yields and table.knows(head):
        return None  # it gets its turn if the game cannot read the rest
    if command.yields and arguments and "[" not in command.usage and " " not in command.usage:
        return None if moves.interpret(table, sender.seat, text) else command  # such as "moves north"
    return command


def answer_in(text: str) -> str | None:
    """The word "yes" or "no", if the text amounts to either."""
    words = lower_words(text.lstrip("!"))
    plain = [word for word in words if word not in NOISE]
    for answer, phrases in (("no", DISSENT), ("yes", ASSENT)):
        is_one_phrase = " ".join(words) in phrases or " ".join(plain) in phrases
        if is_one_phrase or (words[1:] and words[0] in phrases and " ".join(words[1:]) in phrases | NOISE):
            return answer
    return None


def sense_at(table: Table, seat_number: int | None, text: str, loosely: bool = True) -> Sense:
    if table.installed_rules is None:
        return Sense.NONE
    parser = table.parser(seat_number)
    text = parser.next_command(text)[0]
    if not parser.understands(text):
        reading = moves.interpret(table, seat_number, text) if loosely and table.is_playing(seat_number) else None
        if reading is None or not reading.is_certain:
            return Sense.SOME if reading or table.knows(split_head(text)[0]) else Sense.NONE
        text = reading.command.partition(";")[0]
    command = parser.parse(text) if parser.understands(text) else None
    if not isinstance(command, Move):
        return Sense.FULL if command else Sense.SOME
    is_open = seat_number is not None and table.is_playing(seat_number) and table.loaded_match is not None
    return Sense.FULL if is_open and table.match.accepts(seat_number or 0, command) else Sense.CLEAR


def _run(command: TableCommand, submission: Submission, arguments: str, later: str) -> Answer:
    answer = command.run(submission, arguments)
    answer.later = "; ".join(filter(None, [answer.later, later.strip()]))
    return answer


def _carry_out_for_the_game(submission: Submission, text: str, later: str) -> Answer:
    table, sender = submission.table, submission.sender
    head, arguments = split_head(text)
    forms = forms_by_word(tuple(table.rules.commands)).get(head, [])
    misread = None
    if forms:
        try:
            command = table.parser(sender.seat).parse(text)
        except Refusal as refusal:
            _require_privacy(submission, text)
            misread = refusal
        else:
            return _play_or_look_up(submission, command, text, later)
        if own := TABLE_COMMANDS.by_word.get(head):
            try:
                return _run(own, submission, arguments, later)
            except Refusal:
                if table.parser(sender.seat).names_a_player(arguments):  # else the game's complaint is the more precise
                    raise
    return _in_their_own_words(submission, text, later, misread)


def _play_or_look_up(submission: Submission, command: Move | Query, text: str, later: str) -> Answer:
    try:
        return moves.play(submission, command, text, later)
    except IllegalMove as refusal:
        table, seat_number = submission.table, submission.sender.seat
        reading = None if later.strip("; ") else moves.interpret(table, seat_number, text)
        if reading and sense_at(table, seat_number, reading.command, loosely=False) is Sense.FULL:
            _require_privacy(submission, reading.command)
            cause = "".join(refusal.cause.partition(". ")[:2]).strip()  # without the cure, which the offer replaces
            raise moves.offer(table, seat_number, reading, cause) from None
        raise
    except Refusal as refusal:
        if isinstance(command, Query) and command.word == "info":
            try:
                return _run(advice.info, submission, split_head(text)[1], later)
            except Refusal:
                pass
        raise refusal from None


def _in_their_own_words(submission: Submission, text: str, later: str, misread: Refusal | None) -> Answer:
    table, sender = submission.table, submission.sender
    tokens = tokens_of(text.lstrip("!"), table.parser(None).names, table.fold)
    if not misread and (command := TABLE_COMMANDS.said(tokens)):
        return _run(command, submission, "", later)
    if misread and TABLE_COMMANDS.cued(tokens) is advice.hint and advice.hint.is_plainly_cued_by(tokens):
        return _run(advice.hint, submission, "", later)  # "no idea", in a game that has a "no"
    reading = moves.interpret(table, sender.seat, text)
    asks = is_question(text, tokens)
    if reading and reading.is_certain and not asks:
        return _as_read(submission, reading, text, later)
    if asks and table.loaded_match and (answer := _answer(submission, tokens, reading)):
        answer.later = later
        return answer
    if reading and reading.is_certain:
        return _as_read(submission, reading, text, later)
    if not misread and not (reading and answer_in(text)) and (answer := _by_cue(submission, text, later)):
        return answer
    if reading and not (asks and tokens[0].word in ("what", "what's", "where", "who") and "about" not in text):
        _require_privacy(submission, reading.command)
        raise moves.offer(table, sender.seat, reading)
    if misread:
        raise _with_legal_example(submission, misread, text)
    return _give_up(submission, text)


def _as_read(submission: Submission, reading: Reading, text: str, later: str) -> Answer:
    first, _, second = reading.command.partition(";")
    command = submission.table.parser(submission.sender.seat).parse(first)
    usual = None if second else moves.as_a_choice(submission.table, submission.sender.seat, command)
    read_back = f'(Taken as "{usual}".)' if usual else ""
    return moves.play(submission, command, text, "; ".join(filter(None, [second.strip(), later])), read_back)


def _answer(submission: Submission, tokens: Sequence[Token], reading: Reading | None) -> Answer | None:
    words = [token.word for token in tokens]
    if ("why" in words or words[:2] == ["how", "come"]) and (answer := advice.explain(submission, tokens)):
        return answer
    cued = TABLE_COMMANDS.cued(tokens)
    is_polite = words[0] in _POLITE
    if cued and cued is not reports.status and (is_polite or not cued.acts):
        return _as_cued(cued, submission, tokens, "")
    # "Where are my objectives" wants a look at the game, and "what are objectives" their meaning.
    if reading and (is_polite or (reading.is_certain and _PARTICULAR.intersection(words))):
        return None
    if cued is reports.status and cued.is_plainly_cued_by(tokens) and not {"own", "is"}.intersection(words):
        return cued.run(submission, "")
    answer = advice.answer_question(submission, tokens)
    return answer or (reports.history.run(submission, "") if "why" in words and not reading else None)


def _by_cue(submission: Submission, text: str, later: str) -> Answer | None:
    tokens = tokens_of(text.lstrip("!"))
    command = TABLE_COMMANDS.said(tokens)
    if command is None and (cued := TABLE_COMMANDS.cued(tokens)):
        is_asked_about = cued.acts and is_question(text, tokens) and tokens[0].word not in _POLITE
        return None if is_asked_about else _as_cued(cued, submission, tokens, later)
    if command is None and (word := answer_in(text)):
        command = TABLE_COMMANDS.by_word[word]
    return _run(command, submission, "", later) if command else None


def _as_cued(command: TableCommand, submission: Submission, tokens: Sequence[Token], later: str) -> Answer:
    asks_for_itself = command is seat.resign
    if command.acts and not asks_for_itself and (command is pausing.abort or not command.is_plainly_cued_by(tokens)):
        raise Question(f'Did you mean "{command.word}"? {command.help.partition(". ")[0].rstrip(".")}.', command.word)
    return _run(command, submission, command.arguments_in(tokens), later)


def _require_privacy(submission: Submission, text: str) -> None:
    forms = forms_by_word(tuple(submission.table.rules.commands)).get(split_head(text)[0], [])
    sender = submission.sender
    if (
        sender.is_overheard
        and sender.seat is not None
        and any(issubclass(form, Move) and form.secret for form in forms)
    ):
        raise SeenByOthers


def _with_legal_example(submission: Submission, misread: Refusal, text: str) -> Refusal:
    """The parser's own example knows nothing of the position."""
    table, seat_number = submission.table, submission.sender.seat
    cause, marker, cure = str(misread).rpartition(" Did you mean ")
    if marker and sense_at(table, seat_number, cure.strip('"?'), loosely=False) is Sense.FULL:
        return moves.offer(table, seat_number, Reading(cure.strip('"?'), False), cause)
    cause = (cause or str(misread)).partition(" For example: ")[0]
    words = {form.word for form in forms_by_word(tuple(table.rules.commands))[split_head(text)[0]]}
    own = [each for each in moves.choices_for(table, seat_number) if each.command.partition(" ")[0] in words]
    return Refusal(f"{cause} For example: {suggested(own, 1)}.") if suggested(own, 1) else misread


def _give_up(submission: Submission, text: str) -> Answer:
    table, seat_number = submission.table, submission.sender.seat
    head, arguments = split_head(text)
    if head in ("help", "rules", "commands") and table.loaded_match:  # from a front end with no help of its own
        return advice.info.run(submission, arguments) if arguments else Answer(manual.introduction(table.rules, True))
    if head in RESERVED_WORDS:
        raise NotUnderstood(f'"{head}" is for the chat, and does not work from here.')
    head = "" if is_everyday(head) else head
    if meant := slips_from(head, TABLE_COMMANDS.by_word.keys() - NEVER_GUESSED - {"yes", "no"}):
        command = f"{min(meant)} {arguments[:60]}".strip()
        raise Question(f'I don\'t know the command {quoted(head)}. Did you mean "{command}"?', command)
    if table.installed_rules and (meant := slips_from(head, forms_by_word(tuple(table.rules.commands)))):
        example = table.parser(seat_number).examples(forms_by_word(tuple(table.rules.commands))[meant[0]][0])[0]
        known = _with_legal_example(submission, Refusal(f'"{meant[0]}" is one. For example: "{example}".'), meant[0])
        raise NotUnderstood(f"I don't know the command {quoted(head)}, but {known}")
    cures = suggested(moves.choices_for(table, seat_number)) if table.is_playing(seat_number) else ""
    cure = f'You can send {cures}; "help" lists the commands.' if cures else '"help" lists the commands.'
    raise NotUnderstood(f"I don't understand {quoted(text.strip())} in {table.record.title}. {cure}")
