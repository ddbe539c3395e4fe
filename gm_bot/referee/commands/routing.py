"""Decides what a line sent to a table means: a host command, a command of the game, or a question."""

from gm_bot.api import Move, Query, Refusal
from gm_bot.api._commands import Misread
from gm_bot.engine.parser import forms_by_word, split_head
from gm_bot.engine.understanding.one_order import Reading
from gm_bot.engine.understanding.vocabulary import (
    NOISE,
    tokens_of,
)
from gm_bot.referee.commands import advice
from gm_bot.referee.commands.catalogue import TABLE_COMMANDS, TableCommand, run_host_command
from gm_bot.referee.commands.own_words import as_an_offer, by_cue, give_up, in_their_own_words, require_privacy
from gm_bot.referee.commands.sense import Sense, answer_in, sense_at
from gm_bot.referee.play import clocks, moves
from gm_bot.referee.seating import seats, votes
from gm_bot.referee.submission import Answer, IllegalMove, Submission


def carry_out(submission: Submission, line: str) -> Answer:
    table, sender = submission.table, submission.sender
    if sender.seat is not None:
        clocks.note_presence(table, sender.seat)
    if table.is_playing(sender.seat) and table.loaded_match and table.record.seats[submission.playing_seat].away:
        with submission.change(taking_part=False) as change:
            seats.come_back(change, submission.playing_seat)
    first, _, later = line.partition(";")
    if command := host_command_for(submission, first):
        return run_host_command(command, submission, split_head(first)[1], later)
    if table.loaded_match is None and not table.knows(split_head(first)[0]):
        return by_cue(submission, first, later) or give_up(submission, first)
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
        # The bot's own question is the latest put to them. A vote yields to an offer that awaits a "yes".
        if answer and (sender.asked or sense_at(table, sender.seat, text, loosely=False) < Sense.FULL):
            return TABLE_COMMANDS.by_word[answer]
    command = TABLE_COMMANDS.by_word.get(head)
    if command is None or command.word in ("yes", "no"):  # with no question open, they may answer the prompt
        return None
    is_bare = all(token.word in NOISE for token in tokens_of(arguments, table.parser(None).names, table.fold))
    is_own_turn = is_bare or not table.parser(sender.seat).names_a_player(arguments)
    if command.word == "skip" and table.prompts_of(sender.seat) and is_own_turn:
        return None
    if command.yields and table.knows(head):
        return None  # it gets its turn if the game cannot read the rest
    if command.yields and arguments and "[" not in command.usage and " " not in command.usage:
        return None if moves.interpret(table, sender.seat, text) else command  # such as "moves north"
    return command


def _carry_out_for_the_game(submission: Submission, text: str, later: str) -> Answer:
    table, sender = submission.table, submission.sender
    head, arguments = split_head(text)
    forms = forms_by_word(tuple(table.rules.commands)).get(head, [])
    misread = None
    if forms:
        try:
            command = table.parser(sender.seat).parse(text)
        except Refusal as refusal:
            require_privacy(submission, text)
            misread = refusal
        else:
            return _play_or_look_up(submission, command, text, later)
        if own := TABLE_COMMANDS.by_word.get(head):
            try:
                return run_host_command(own, submission, arguments, later)
            except Refusal:
                if table.parser(sender.seat).names_a_player(arguments):  # else the game's complaint is the more precise
                    raise
    return in_their_own_words(submission, text, later, misread)


def _play_or_look_up(submission: Submission, command: Move | Query, text: str, later: str) -> Answer:
    try:
        return moves.play(submission, command, text, later)
    except IllegalMove as refusal:
        table, seat_number = submission.table, submission.sender.seat
        reading = moves.interpret(table, seat_number, text)
        if reading and sense_at(table, seat_number, reading.command, loosely=False) is Sense.FULL:
            require_privacy(submission, reading.command)
            cause = "".join(refusal.cause.partition(". ")[:2]).strip()  # without the cure, which the offer replaces
            if rest := later.strip("; "):
                reading = Reading(f"{reading.command}; {rest}", False)
            raise moves.offer(table, seat_number, reading, cause) from None
        if not later.strip("; ") and (offer := as_an_offer(submission, refusal.cause, text)):
            raise offer from None
        raise
    except Refusal as refusal:
        if isinstance(command, Query) and command.word == "info":
            try:
                return run_host_command(advice.info, submission, split_head(text)[1], later)
            except Refusal:
                pass
        raise refusal from None
