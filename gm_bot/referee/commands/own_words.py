"""Carries out, offers or answers what a player says in words that are no command as they stand."""

import re
from collections.abc import Sequence

from gm_bot.api import Move, Refusal, listed, suggested
from gm_bot.api._arguments import quoted
from gm_bot.engine.parser import forms_by_word, split_head
from gm_bot.engine.reserved import RESERVED_WORDS
from gm_bot.engine.understanding.one_order import Reading
from gm_bot.engine.understanding.questions import is_about_the_rules
from gm_bot.engine.understanding.vocabulary import (
    Token,
    is_everyday,
    is_question,
    slips_from,
    tokens_of,
)
from gm_bot.referee.commands import advice, manual, pausing, reports, seat
from gm_bot.referee.commands.catalogue import NEVER_GUESSED, TABLE_COMMANDS, TableCommand, run_host_command
from gm_bot.referee.commands.sense import Sense, answer_in, sense_at
from gm_bot.referee.play import moves
from gm_bot.referee.submission import (
    MOST_IN_OWN_WORDS,
    Answer,
    NotUnderstood,
    Question,
    SeenByOthers,
    Submission,
)

_POLITE = frozenset({"can", "could", "may"})
# A refusal may suggest a whole command, or another name for a word that it quotes.
_SUGGESTION = re.compile(r'(?P<cause>.*?(?:"(?P<typed>[^"]+)"\.)?) Did you mean (?:"(?P<command>.+)"|(?P<name>.+))\?')
_PARTICULAR = frozenset({"the", "my", "i", "who", "who's", "where", "on", "at"})


def in_their_own_words(submission: Submission, text: str, later: str, misread: Refusal | None) -> Answer:
    table, sender = submission.table, submission.sender
    sender.in_own_words += 1
    if sender.in_own_words > MOST_IN_OWN_WORDS:
        raise Refusal(f"Stopped at {quoted(text.strip())}: that is too much for one line. Send the rest again.")
    tokens = tokens_of(text.lstrip("!"), table.parser(None).names, table.fold)
    if not misread and (command := TABLE_COMMANDS.said(tokens)):
        return run_host_command(command, submission, "", later)
    if misread and TABLE_COMMANDS.cued(tokens) is advice.hint and advice.hint.is_plainly_cued_by(tokens):
        return run_host_command(advice.hint, submission, "", later)  # "no idea", in a game that has a "no"
    reading = moves.interpret(table, sender.seat, text)
    asks = is_question(text, tokens)
    if reading and reading.is_certain and not asks:
        return _as_read(submission, reading, text, later)
    if asks and table.loaded_match and (answer := _answer(submission, tokens, reading)):
        answer.later = later
        return answer
    if reading and reading.is_certain:
        return _as_read(submission, reading, text, later)
    is_in_passing = TABLE_COMMANDS.cued(tokens) is reports.status and not reports.status.is_plainly_cued_by(tokens)
    is_for_the_game = misread or (reading and (answer_in(text) or (is_in_passing and not asks)))
    if not is_for_the_game and (answer := by_cue(submission, text, later)):
        return answer
    if reading and not (asks and tokens[0].word in ("what", "what's", "where", "who") and "about" not in text):
        raise _offered(submission, reading)
    if not asks and (guess := moves.guess(table, sender.seat, text, misread is not None)):
        raise _offered(submission, guess)
    if misread:
        raise _with_legal_example(submission, misread, text)
    return give_up(submission, text)


def _offered(submission: Submission, reading: Reading) -> Question:
    require_privacy(submission, reading.command)
    table = submission.table
    if table.record.paused in ("vote", "away"):
        return Question('The game is paused. Did you mean "resume"?', "resume")
    return moves.offer(table, submission.sender.seat, reading)


def _as_read(submission: Submission, reading: Reading, text: str, later: str) -> Answer:
    first, _, second = reading.command.partition(";")
    command = submission.table.parser(submission.sender.seat).parse(first)
    usual = None if second else moves.as_a_choice(submission.table, submission.sender.seat, command)
    read_back = f'(Taken as "{usual}".)' if usual else ""
    return moves.play(submission, command, text, "; ".join(filter(None, [second.strip(), later])), read_back)


def _answer(submission: Submission, tokens: Sequence[Token], reading: Reading | None) -> Answer | None:
    words = [token.word for token in tokens]
    asks_why = "why" in words or words[:2] == ["how", "come"] or words[-2:] == ["come", "from"]
    if asks_why and (answer := advice.why_not(submission, tokens) or advice.explain(submission, tokens)):
        return answer
    cued = TABLE_COMMANDS.cued(tokens)
    if cued is reports.status and is_about_the_rules(tokens):
        cued = None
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


def by_cue(submission: Submission, text: str, later: str) -> Answer | None:
    tokens = tokens_of(text.lstrip("!"))
    command = TABLE_COMMANDS.said(tokens)
    if command is None and (cued := TABLE_COMMANDS.cued(tokens)):
        is_asked_about = cued.acts and is_question(text, tokens) and tokens[0].word not in _POLITE
        return None if is_asked_about else _as_cued(cued, submission, tokens, later)
    if command is None and (word := answer_in(text)):
        command = TABLE_COMMANDS.by_word[word]
    return run_host_command(command, submission, "", later) if command else None


def _as_cued(command: TableCommand, submission: Submission, tokens: Sequence[Token], later: str) -> Answer:
    asks_for_itself = command is seat.resign
    if command.acts and not asks_for_itself and (command is pausing.abort or not command.is_plainly_cued_by(tokens)):
        raise Question(f'Did you mean "{command.word}"? {command.help.partition(". ")[0].rstrip(".")}.', command.word)
    return run_host_command(command, submission, command.arguments_in(tokens), later)


def require_privacy(submission: Submission, text: str) -> None:
    forms = forms_by_word(tuple(submission.table.rules.commands)).get(split_head(text)[0], [])
    sender = submission.sender
    if (
        sender.is_overheard
        and sender.seat is not None
        and any(issubclass(form, Move) and form.secret for form in forms)
    ):
        raise SeenByOthers


def as_an_offer(submission: Submission, refusal: str, text: str) -> Question | None:
    """The suggestion in a refusal, if it is legal, as a question that "yes" answers."""
    if not (found := _SUGGESTION.match(refusal)):
        return None
    table, seat_number = submission.table, submission.sender.seat
    command = found["command"] or (found["typed"] and text.replace(found["typed"], found["name"], 1))
    if command and sense_at(table, seat_number, command, loosely=False) is Sense.FULL:
        return moves.offer(table, seat_number, Reading(command, False), found["cause"])
    return None


def _with_legal_example(submission: Submission, misread: Refusal, text: str) -> Refusal:
    """The parser's own example knows nothing of the position."""
    table, seat_number = submission.table, submission.sender.seat
    if offer := as_an_offer(submission, str(misread), text):
        return offer
    cause = misread.cause.partition(" Did you mean ")[0].partition(" For example: ")[0]
    words = {form.word for form in forms_by_word(tuple(table.rules.commands))[split_head(text)[0]]}
    own = [each for each in moves.choices_for(table, seat_number) if each.command.partition(" ")[0] in words]
    return Refusal(f"{cause} For example: {suggested(own, 1)}.") if suggested(own, 1) else misread


def give_up(submission: Submission, text: str) -> Answer:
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
    if table.loaded_match and table.rules.topics and is_question(text, tokens_of(text)):
        topics = listed(table.rules.topics, "or")
        raise NotUnderstood(f'I have no answer to that. Try "status", "hint", or "rules" with a topic: {topics}.')
    cures = moves.cures(moves.choices_for(table, seat_number)) if table.is_playing(seat_number) else ""
    cure = f'You can send {cures}; "help" lists the commands.' if cures else '"help" lists the commands.'
    raise NotUnderstood(f"I don't understand {quoted(text.strip())} in {table.record.title}. {cure}")
