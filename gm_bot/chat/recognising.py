"""Tells whose words a message holds: the lobby's, a game's, or nobody's; and which table it names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gm_bot.chat.commands import lobby, seating
from gm_bot.chat.commands.catalogue import BY_WORD, CHAT_COMMANDS, ChatCommand
from gm_bot.chat.commands.invitation import start_in
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import tables_in_sight
from gm_bot.engine.parser import split_head
from gm_bot.engine.understanding.vocabulary import (
    Token,
    is_question,
    tokens_of,
)
from gm_bot.referee.commands.catalogue import TABLE_COMMANDS
from gm_bot.referee.commands.sense import Sense, answer_in, sense_at

_NUMBERED = re.compile(r"(?i)(?:(?:game|table) #?(\d{1,12})|\[(\d{1,12})\])(?:[:,]? |[:,.]?$|(?=;))")
_MAY_NAME_A_PLACE = re.compile(r"(?i)[#&\[]|game|table")  # before the command's own word
_TAKE_A_NUMBER = frozenset({"join", "link", "leave", "rematch", "pause", "resume", "abort", "seat", "next"})


def is_command(request: Request, text: str) -> bool:
    """Whether it starts with the very word of a command."""
    head = split_head(without_place(replace(request), text) if _MAY_NAME_A_PLACE.search(text) else text)[0]
    return head in BY_WORD or any(here.table.knows(head) for here in request.tables.around(request.sender))


def is_for_us(request: Request, text: str, command: str) -> bool:
    """Other bots answer to "!" too, so in a channel only our own words count, and all of a player's."""
    if request.said_in is None or not text.startswith("!"):
        return True
    command = without_place(replace(request), command)
    head, tables = split_head(command)[0], request.tables.in_channel(request.said_in.name)
    if any(here.playing_seat_of(request.sender) is not None or here.table.knows(head) for here in tables):
        return True
    if head in TABLE_COMMANDS.by_word and TABLE_COMMANDS.by_word[head].yields:
        return head not in ("yes", "no") and any(here.record.is_live for here in tables)
    said, tokens = said_here(request, command), tokens_of(command)
    if head in BY_WORD or head == "" or (said is not None and said.word != "help") or seat_asked_for(request, tokens):
        return True
    is_about_a_game = is_question(command, tokens) and game_named(request, tokens) is not None
    return is_about_a_game or CHAT_COMMANDS.cued(tokens) is BY_WORD["games"] or start_in(request, command) is not None


def said_here(request: Request, text: str) -> ChatCommand | None:
    """The chat command for which the text is a saying, if that fits how things stand."""
    tokens = tokens_of(text.lstrip("!"))
    command = CHAT_COMMANDS.said(tokens)
    if command is lobby.rematch and request.tables.played_by(request.sender):
        return None  # "again" is then about their turn
    if command not in (lobby.start, lobby.join, lobby.leave):
        return command
    open_tables = [here for here in tables_in_sight(request) if here.record.phase == "open"]
    is_waiting = any(here.seat_of(request.sender) is not None for here in open_tables)
    if command is lobby.join:  # a word or two, such as "me", could mean anything unless a table is open
        return command if open_tables or (len(tokens) > 2 and not request.tables.played_by(request.sender)) else None
    return command if is_waiting else None


def seat_asked_for(request: Request, tokens: Sequence[Token]) -> str | None:
    """The player whom a spectator offers to replace."""
    if CHAT_COMMANDS.cued(tokens) is not seating.sub:
        return None
    watched = [here for here in tables_in_sight(request) if here.seat_of(request.sender) is None]
    names = (token.word.removesuffix("'s") for token in tokens)
    return next((name for name in names if any(here.table.seat_named(name) is not None for here in watched)), None)


def game_named(request: Request, tokens: Sequence[Token]) -> str | None:
    named = (request.registry.meant_by(token.word) for token in tokens if token.word not in BY_WORD)
    return next((rules.name for rules in named if rules), None)


def fits_a_game(request: Request, text: str) -> bool:
    head = split_head(text)[0]
    for here in tables_in_sight(request):
        if here.record.has_begun and here.table.knows(head):
            parser = here.table.parser(here.seat_of(request.sender))
            is_theirs = here.playing_seat_of(request.sender) is not None or parser.is_query(text)
            if is_theirs and (parser.understands(parser.next_command(text)[0]) or head in TABLE_COMMANDS.by_word):
                return True
        elif head in CHAT_COMMANDS.by_word and split_head(text)[1].lower() in ("", "player", "turn", "round"):
            seat = here.seat_of(request.sender)
            least = Sense.FULL if request.said_in else Sense.SOME
            if head == "next" and here.table.prompts_of(seat) and sense_at(here.table, seat, text) >= least:
                return True  # to get on with one's own turn
    return False


def only_sounds_like_the_lobbys(request: Request, text: str) -> bool:
    """Such as "leave it" or "start on f1", from a player who is being asked something."""
    head, arguments = split_head(text)
    if head == "leave":
        return answer_in(text) == "no" and fits_own_game(request, text)
    if head != "start" or not arguments or "=" in text or start_in(request, text):
        return False
    if any(request.network.person(token.typed) for token in tokens_of(arguments)):
        return False
    own = request.tables.played_by(request.sender)
    return any(sense_at(here.table, here.seat_of(request.sender), arguments) is Sense.FULL for here in own)


def fits_own_game(request: Request, text: str) -> bool:
    own = request.tables.played_by(request.sender)
    return any(
        sense_at(here.table, here.seat_of(request.sender), text) is Sense.FULL for here in own if here.record.has_begun
    )


def without_place(request: Request, line: str) -> str:
    """Take a #channel or a game's number from before a command, or from just after one of the host's."""
    first, _, rest = line.partition(" ")
    second, _, after = rest.partition(" ")
    is_channel = request.network.is_channel_name
    if first.startswith(("#", "&")) and is_channel(first):
        request.named, request.numbered = first.rstrip(":,;"), None
        return _without_number(request, rest.lstrip("!")) or "status"
    if first.lower() in BY_WORD and second.startswith(("#", "&")) and is_channel(second):
        request.named, request.numbered = second.rstrip(":,.;"), None
        return f"{first}{';' if second.endswith(';') else ''} {after}"
    return _without_number(request, line)


def _without_number(request: Request, line: str) -> str:
    if (numbered := _NUMBERED.match(line)) and not fits_a_game(request, line.partition(";")[0]):
        request.numbered = int(numbered[1] or numbered[2])
        rest = line[numbered.end() :].lstrip("!")
        return f"status{rest}" if rest[:1] in ("", ";") else rest
    first, _, rest = line.partition(" ")
    if first.lower() in _TAKE_A_NUMBER and (
        numbered := re.match(r"(?i)(?:game |table )?\[?(\d{1,12})\]?\.?(?= ?;|$)", rest)
    ):
        request.numbered = int(numbered[1])
        return first + rest[numbered.end() :]
    return line
