"""Hands each command of a message to a chat command, or to the referee at the right table."""

import re
import time
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from gm_bot.api import Refusal
from gm_bot.api._arguments import quoted
from gm_bot.chat import table_choice
from gm_bot.chat.commands import lobby
from gm_bot.chat.commands import tables as listing
from gm_bot.chat.commands.catalogue import BY_WORD, CHAT_COMMANDS, ChatCommand
from gm_bot.chat.commands.invitation import MeantStart, start_in
from gm_bot.chat.network import Person
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.recognising import (
    fits_a_game,
    fits_own_game,
    game_named,
    only_sounds_like_the_lobbys,
    said_here,
    seat_asked_for,
    without_place,
)
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import find_table, not_seated, seat_played, tables_in_sight
from gm_bot.engine.parser import forms_by_word, split_head
from gm_bot.engine.understanding.questions import is_about_the_rules
from gm_bot.engine.understanding.vocabulary import (
    QUESTION_WORDS,
    is_everyday,
    is_question,
    slips_from,
    tokens_of,
)
from gm_bot.referee.commands import reports
from gm_bot.referee.commands.catalogue import NEVER_GUESSED, TABLE_COMMANDS, TableCommand
from gm_bot.referee.commands.sense import answer_in
from gm_bot.referee.seating import votes
from gm_bot.referee.storage import StorageError
from gm_bot.referee.submission import NotSeated, NotUnderstood, Question, SeenByOthers

_MOST_COMMANDS = 12
_QUESTION_SECONDS = 300
_MY_GAMES = re.compile(r"(?i)(?:(?:show|list|what are) (?:me )?)?my (?:games?|tables?)[.?!]*")


@dataclass(frozen=True)
class _Asked:
    command: str
    table: ChatTable | None
    position: object  # it lapses when this has changed
    until: float


class Router:
    def __init__(self) -> None:
        self._asked: WeakKeyDictionary[Person, _Asked] = WeakKeyDictionary()

    def run(self, request: Request, line: str, in_silence_if_refused: bool = False) -> bool:
        """Returns whether it was carried out."""
        done: list[str] = []
        try:
            request.presence.spoke(request.sender)
            if line.count(";") >= _MOST_COMMANDS:
                raise Refusal(f'One line may join {_MOST_COMMANDS} commands with ";". Nothing was counted: send fewer.')
            line = line.strip("; ") or "help"
            while (line := without_place(request, line.strip("; "))) and len(done) < 2 * _MOST_COMMANDS:
                request.text = line.partition(";")[0]
                rest = self._run_first(request, line)
                done.append(line.removesuffix(rest).strip("; "))
                line = rest
        except StorageError:
            stood = f"{quoted('; '.join(done))} stands, but the rest was not saved" if done else "Not saved"
            cure = f"Send {quoted(line)} again." if done else "Nothing has changed; send it again."
            request.reply_at_once(f"{stood}: my database is unavailable just now. {cure}")
        except Refusal as refusal:
            request.is_muted |= in_silence_if_refused
            self._refuse(request, refusal)
        else:
            return True
        return False

    def awaits_answer(self, request: Request, text: str) -> bool:
        return request.sender in self._asked and answer_in(text) is not None

    def warn_of_exposure(self, request: Request) -> None:
        request.reply_at_once(f'{SeenByOthers()} Send secret orders in private: "/msg {request.network.nick} ..."')

    def _run_first(self, request: Request, line: str) -> str:
        """Carry out the line's first command, and return what is left."""
        text, _, later = line.partition(";")
        head, arguments = split_head(text)
        head = "my" if _MY_GAMES.fullmatch(text.strip()) else head  # the parser takes "my" for a courtesy
        asked = self._asked.pop(request.sender, None)
        if asked and (answer := answer_in(text)) and time.monotonic() < asked.until:
            if asked.table is None:
                request.answer([] if answer == "yes" else ["Nothing was done."])
                return f"{asked.command};{later}" if answer == "yes" else later
            if asked.position == _position(asked.table, request.sender):
                request.numbered = asked.table.record.id
                return self._submit(request, asked.table, line, asked.command)
        if answer_in(text) == "yes" and (invited_to := _table_inviting(request)):
            return f"join {invited_to.record.id};{later}"
        is_the_games = head in BY_WORD and BY_WORD[head].yields and fits_a_game(request, text)
        is_the_games = is_the_games or only_sounds_like_the_lobbys(request, text)
        if (command := CHAT_COMMANDS.by_word.get(head)) and not is_the_games:
            return _run_chat_command(request, command, arguments, later)
        said = None if any(map(str.isdecimal, text)) else said_here(request, text)
        if said and said in (lobby.start, lobby.join, lobby.leave) and not fits_own_game(request, text):
            return _run_chat_command(request, said, "", later)
        here = None
        if head in TABLE_COMMANDS.by_word and not is_the_games and head not in ("yes", "no"):
            here = _table_for(request, TABLE_COMMANDS.by_word[head])
            if here is None:
                return _run_chat_command(request, listing.tables, "", later)
        elif answer_in(text):
            here = find_table(
                request, lambda each: bool(votes.awaiting(each.table, each.playing_seat_of(request.sender)))
            )
        here = here or table_choice.table_for_game_command(request, text)
        try:
            if here is None:
                raise NotUnderstood(f'I don\'t know the command {quoted(head)}. "help" lists the commands.')
            return self._submit(request, here, line)
        except NotUnderstood as refusal:
            return self._in_everyday_words(request, text, later, refusal, has_been_to_a_table=here is not None)

    def _submit(self, request: Request, here: ChatTable, line: str, asked: str | None = None) -> str:
        request.table, sender = here, request.sender_at(here, asked)
        request.text = line.partition(";")[0]
        try:
            answer = request.referee.submit(here.table, sender, line)
        finally:
            request.turns[here], request.in_own_words = sender.turn, sender.in_own_words
        (request.answer_privately if answer.is_personal else request.answer)(answer.lines)
        if answer.offers:
            self._remember(request, answer.offers)
        return answer.later

    def _in_everyday_words(
        self, request: Request, text: str, later: str, refusal: NotUnderstood, has_been_to_a_table: bool
    ) -> str:
        tokens, (head, arguments) = tokens_of(text.lstrip("!")), split_head(text)
        if (meant_start := start_in(request, text)) is not None:
            return _start_as_meant(request, meant_start, later)
        if wanted := seat_asked_for(request, tokens):
            request.table, offer = None, f"sub {wanted} {request.sender.nick}"
            raise Question(f'Did you mean "{offer}"?', offer)
        if command := said_here(request, text) or CHAT_COMMANDS.cued(tokens):
            game = game_named(request, tokens) if "GAME" in command.usage else None
            return _run_chat_command(request, command, game or command.arguments_in(tokens), later)
        if not has_been_to_a_table:
            if any(head in forms_by_word(tuple(rules.commands)) for rules in request.registry) and head != "play":
                raise NotSeated
            cued = TABLE_COMMANDS.said(tokens) or TABLE_COMMANDS.cued(tokens)
            if (cued or is_question(text, tokens)) and (
                here := _table_for(request, cued or reports.status, quietly=True)
            ):
                try:
                    return self._submit(request, here, f"{text};{later}")
                except NotUnderstood:
                    pass
            elif cued:
                return f"{cued.word};{later}"
        if is_question(text, tokens) and (game := game_named(request, tokens)):
            return f"rules {game};{later}"
        if rules := request.registry.meant_by(head):
            raise Question(f'Did you mean "start {rules.name}"?', f"start {rules.name}")
        if not is_everyday(head) and (meant := slips_from(head, BY_WORD.keys() - NEVER_GUESSED - {"yes", "no"})):
            request.table, command_text = None, f"{min(meant)} {arguments[:60]}".strip()
            raise Question(f'I don\'t know the command {quoted(head)}. Did you mean "{command_text}"?', command_text)
        if head in QUESTION_WORDS and not has_been_to_a_table:
            return f"help;{later}"
        if head.removesuffix("'s") in ("what", "how", "who", "where", "which") and not is_about_the_rules(tokens):
            return f"status;{later}"
        raise refusal

    def _refuse(self, request: Request, refusal: Refusal) -> None:
        here, command = request.table, BY_WORD.get(split_head(request.text)[0])
        if isinstance(refusal, SeenByOthers):
            self.warn_of_exposure(request)
            return
        text = str(not_seated(request) if isinstance(refusal, NotSeated) else refusal)
        if isinstance(refusal, Question):
            self._remember(request, refusal.command)
            text += ' "yes" will do.' if "If you are sure" in text else ' Send "yes" if so.'
        is_seated = here is not None and here.seat_of(request.sender) is not None
        is_open_game = here is not None and here.table.installed_rules is not None and not here.table.rules.has_secrets
        if command and not command.personal and not (command.yields and is_seated) and request.answers_in_channel():
            request.answer([text])
        else:
            request.reply_at_once(text, may_be_public=is_open_game if is_seated else here is None and not command)

    def _remember(self, request: Request, command: str) -> None:
        here, sender = request.table, request.sender
        seat = here.playing_seat_of(sender) if here else None
        here = here if seat is not None else None
        position = here and _position(here, sender)
        self._asked[sender] = _Asked(command, here, position, time.monotonic() + _QUESTION_SECONDS)


def _table_inviting(request: Request) -> ChatTable | None:
    """At a table of their own, the sender's "yes" is for that."""
    sender = request.sender
    inviting = [here for here in request.tables if here.record.phase == "open" and sender.origin in here.invited]
    return inviting[-1] if inviting and not request.tables.played_by(sender) else None


def _position(here: ChatTable, person: Person) -> object:
    seat = here.seat_of(person)
    return here.record.turn, None if seat is None else here.record.seats[seat].progress


def _run_chat_command(request: Request, command: ChatCommand, arguments: str, later: str) -> str:
    request.table = None
    request.text = (
        request.text
        if command is listing.my_games or split_head(request.text)[0] in command.words
        else f"{command.word} {arguments}"
    )
    command.run(request, arguments)
    return later


def _start_as_meant(request: Request, meant: MeantStart, later: str) -> str:
    if meant.is_certain:
        return _run_chat_command(request, lobby.start, meant.arguments, later)
    request.table, command = None, f"start {meant.arguments}".strip()
    raise Question(f'Did you mean "{command}"?', command)


def _table_for(request: Request, command: TableCommand, quietly: bool = False) -> ChatTable | None:
    """None if a spectator asks after several tables at once, or, `quietly`, if there is no one table."""
    try:
        if command.needs_seat and (command.personal or not request.is_from_admin):
            own = [here for here in tables_in_sight(request) if seat_played(request, here) is not None]
            awaiting = [here for here in own if here.table.prompts_of(seat_played(request, here))]
            begun = [here for here in own if here.record.has_begun]
            likeliest = awaiting if command.word in ("moves", "hint") and len(awaiting) == 1 else begun or own
            return table_choice.own_seat(request, lambda here: here in likeliest)[0]
        here = find_table(request, lambda each: each.record.is_live or (each.record.is_over and not command.needs_seat))
    except table_choice.Ambiguous:
        if quietly or command is reports.status:
            return None
        raise
    except Refusal:
        if quietly:
            return None
        raise
    if here is None and not quietly:
        raise NotSeated if command.needs_seat else listing.nothing_on(request)
    return here
