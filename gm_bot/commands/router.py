"""The one way in: takes a line from any front end to the commands that it holds, and gives back the replies."""

import re

from gm_bot.api import Move, Query, Refusal
from gm_bot.api._arguments import quoted
from gm_bot.commands import answering, own_words, playing, table_choice
from gm_bot.commands.catalogue import COMMANDS
from gm_bot.commands.club import identity
from gm_bot.commands.context import Club
from gm_bot.commands.declaration import HostCommand
from gm_bot.commands.open_question import OpenQuestions
from gm_bot.commands.reply import Asking, NotSeated, NotUnderstood, Reply, SeenByOthers, Trouble, suggestion
from gm_bot.commands.request import Request
from gm_bot.commands.speaker import Message, Room, Rooms, Speaker
from gm_bot.commands.table import seating, talk
from gm_bot.commands.venue import ClubVenue
from gm_bot.commands.visitors import Visitors
from gm_bot.config import Settings
from gm_bot.engine.parser import split_head
from gm_bot.engine.registry import Registry
from gm_bot.language import answer_in, is_conditional, is_order
from gm_bot.referee.play import clocks
from gm_bot.referee.play.moves import PromptGone
from gm_bot.referee.referee import Referee
from gm_bot.referee.seating import seats
from gm_bot.referee.storage import StorageError
from gm_bot.referee.table import Table

MOST_COMMANDS = 12
_TROUBLES: dict[type[Refusal], Trouble] = {
    NotUnderstood: "not understood",
    SeenByOthers: "overheard",
    PromptGone: "stale",
}


class Router:
    def __init__(self, settings: Settings, registry: Registry, referee: Referee, rooms: Rooms) -> None:
        questions, visitors = OpenQuestions(referee, rooms), Visitors(referee, rooms)
        self.club = Club(settings, registry, referee, rooms, COMMANDS, questions, visitors)
        referee.venue = ClubVenue(self.club)
        self.registry = registry
        self.shown, self.put_again = questions.shown, questions.put_again

    def run(self, speaker: Speaker, message: Message) -> list[Reply]:
        """Commands are carried out in order until one is refused. Only the last reply can have a `trouble`."""
        request, line, done = Request(self.club, speaker, message), message.text.strip("; "), list[str]()
        line = line if line.strip("?") else "help"
        try:
            _welcome_back(request)
            if line.count(";") >= MOST_COMMANDS and joins_too_many(line):
                raise Refusal(f'One line may join {MOST_COMMANDS} commands with ";". Nothing was counted: send fewer.')
            while line and len(done) < 2 * MOST_COMMANDS:
                rest = _run_first(request, line).strip("; ")
                done.append(line.removesuffix(rest).strip("; "))
                line = rest
        except StorageError:
            self.club.questions.reopen(request.member, request.asked)
            stood = f"{quoted('; '.join(done))} stands, but the rest was not saved" if done else "Not saved"
            cure = f"Send {quoted(line)} again." if done else "Nothing has changed; send it again."
            cause = f"{stood}: my database is unavailable just now. {cure}"
            request.replies.append(Reply(trouble="unsaved", cause=cause, table=request.table))
        except Refusal as refusal:
            request.replies.append(_reply_to(request, refusal))
        return request.replies

    def is_command(self, speaker: Speaker, message: Message) -> bool:
        """Whether it starts with the very word of a command."""
        request = Request(self.club, speaker, message)
        word = split_head(table_choice.without_place(request, message.text))[0]
        return word in COMMANDS.by_word or bool(playing.tables_knowing(request, word))

    def is_ours(self, speaker: Speaker, message: Message) -> bool:
        """For a line in a room, which might be for another bot: only our own words count, and all of a player's."""
        request = Request(self.club, speaker, message)
        text = table_choice.without_place(request, message.text).partition(";")[0]
        word, question = split_head(text)[0], speaker.member.question
        if table_choice.own(request) or not word or playing.tables_knowing(request, word):
            return True
        if answer_in(text):
            return question is not None and self.club.questions.stands(speaker.member, question)
        if command := _host_command(text)[0]:
            return not command.is_for_a_table or command.word == "status" or bool(table_choice.in_sight(request))
        return own_words.is_for_the_host(request, text)

    def is_banned(self, speaker: Speaker, message: Message) -> bool:
        if not self.club.referee.bans.entries:
            return False
        request = Request(self.club, speaker, message)
        holds = self.club.referee.bans.holds(speaker.member, speaker.account, speaker.mask, request.channel_name)
        return holds and not request.is_from_admin

    def overhear(self, speaker: Speaker, room: Room, text: str) -> tuple[Table, Move] | None:
        """Talk shows that the speaker is there. Returns the move that it spells, if they may think it made."""
        request = Request(self.club, speaker, Message(text, room))
        tables = [table for table in table_choice.own(request) if table.prompts and request.is_at(table)]
        for table in tables:
            clocks.note_presence(table, request.seat_at(table))
        for order in playing.orders_in(request, tables, text):
            move, prompts = order.command, order.table.prompts_of(request.seat_at(order.table))
            if isinstance(move, Move) and (move.secret or any(type(move) in each.moves for each in prompts)):
                return order.table, move
        return None

    def carry(self, speaker: Speaker, room: Room, text: str) -> Reply | None:
        """For a line in a room that is not for the bot, but may be for a player in a browser. Says why if it fails."""
        try:
            talk.pass_to_whom_it_names(Request(self.club, speaker, Message(text, room)), room, text)
        except StorageError:
            return Reply(trouble="unsaved", cause="My database is unavailable just now, so that was not passed on.")
        except Refusal as refusal:
            return Reply(trouble="refused", cause=refusal.cause)
        return None

    def how_to_prove(self, speaker: Speaker) -> str:
        return identity.how_to_prove(self.club, speaker)

    def has_seats_to_prove(self, speaker: Speaker) -> bool:
        return identity.has_seats_to_prove(self.club, speaker)

    def meet(self, speaker: Speaker, room: Room) -> None:
        """Someone is here under a name for which a seat may be waiting, and has not proved that it is theirs."""
        seating.ask_about_newcomer(self.club, speaker, room)


def joins_too_many(line: str) -> bool:
    """A `;` in talk joins nothing."""
    parts = [re.sub(r"(?i)^ *(?:(?:game|table) #?\d+|\[\d+\]|[#&]\S+)[:,]? ", "", each) for each in line.split(";")]
    return len(parts) > MOST_COMMANDS and not any(map(COMMANDS.with_text.match, parts[:MOST_COMMANDS]))


def _welcome_back(request: Request) -> None:
    """Any line shows that its sender is here, at all of their tables."""
    for table in request.club.referee.tables.played_by(request.speaker.member):
        seat = table.seat_of(request.speaker.member) or 0
        clocks.note_presence(table, seat)
        if table.record.seats[seat].away and table.loaded_match and request.is_at(table):
            with request.club.referee.keeper.change(table) as change:
                seats.come_back(change, seat)


def _run_first(request: Request, line: str) -> str:
    """Carry out the line's first command, and return what is left."""
    request.table, request.is_confirmed, request.asked = None, False, request.speaker.member.question
    line = request.line = table_choice.without_place(request, line)
    text, _, later = line.partition(";")
    request.club.questions.end(request.speaker.member)
    if (spoken := COMMANDS.with_text.match(line)) and _carry_out_talk(request, spoken):
        return ""
    meant = answering.command_meant(request, text)
    if meant is None:
        try:
            return _carry_out(request, line)
        except NotUnderstood as misread:
            meant = own_words.command_meant(request, text, misread)
    elif request.asked and request.asked.topic == "which" and meant:
        if (spoken := COMMANDS.with_text.match(meant)) and _carry_out_talk(request, spoken):
            return later
        return f"{meant};{later}"  # it has its place now, and may still be in the sender's own words
    return _carry_out(request, f"{meant}; {later}".strip("; ")) if meant else later


def _carry_out_talk(request: Request, spoken: re.Match[str]) -> bool:
    """Unless it is a move in a game that has the same word. No reader sees its text."""
    word, request.line = spoken["word"].lower(), spoken.string
    own = [table for table in table_choice.own(request) if table.knows(word)]
    if playing.orders_in(request, own, spoken.string):
        return False
    COMMANDS.by_word[word].run(request, spoken["text"])
    return True


def _carry_out(request: Request, line: str) -> str:
    """A command that is spelt out means itself, and at its own table a game's word comes before the host's."""
    request.line = line
    text, _, later = line.partition(";")
    tables = playing.tables_knowing(request, split_head(text)[0])
    orders = playing.orders_in(request, tables, line)
    host, arguments = _host_command(text)
    host = None if host and host.text else host
    if host and orders and not isinstance(orders[0].command, Query):
        own = table_choice.own(request)
        orders = [order for order in orders if order.table in own]
        if orders and host.is_for_a_table:
            table_choice.the_one(request, own)
    if orders:
        try:
            return playing.carry_out(request, orders)
        except Refusal as refusal:
            if not (host and isinstance(orders[0].command, Query)) or isinstance(refusal, Asking):
                raise
    if host is None or (arguments and not host.takes_arguments) or (host.acts and not _is_meant(request, text)):
        raise _misread(request, tables, line)
    if request.speaker.seat_link and not host.by_link:
        raise Refusal(f'"{host.word}" is for the chat, since a seat\'s link opens only its own game.')
    request.table = None
    host.run(request, arguments)
    return later


def _is_meant(request: Request, text: str) -> bool:
    return request.is_confirmed or (is_order(text) and not is_conditional(text))


def _host_command(text: str) -> tuple[HostCommand | None, str]:
    if command := COMMANDS.by_word.get(text.strip(" .?!").lower()):
        return command, ""
    word, arguments = split_head(text)
    return COMMANDS.by_word.get(word), arguments


def _misread(request: Request, tables: list[Table], line: str) -> Refusal:
    """With the parser's complaint, if one table has that word."""
    for table in tables:
        forms = table.forms[split_head(line.partition(";")[0])[0]]
        is_secret = any(issubclass(form, Move) and form.secret for form in forms)
        if is_secret and request.message.said_in and table.playing_seat_of(request.member) is not None:
            request.table = table
            return SeenByOthers()
    for table in tables if len(tables) == 1 else ():
        request.table, parser = table, table.parser(table.seat_of(request.member))
        try:
            parser.parse(parser.next_command(line)[0])
        except Refusal as refusal:
            return NotUnderstood(refusal.cause, cures=refusal.cures, offer=refusal.offer)
    return NotUnderstood("")


def _keep_the_place(request: Request, asking: Asking) -> None:
    """The answer is for the table or the channel that the line was about."""
    if request.number is not None or request.speaker.seat_link:
        request.table = next(iter(table_choice.in_sight(request)), None)
    asking.question = asking.question.model_copy(update={"channel": request.channel_name})


def _reply_to(request: Request, refusal: Refusal) -> Reply:
    text, _, later = (request.line, "", "") if COMMANDS.with_text.match(request.line) else request.line.partition(";")
    if isinstance(refusal, NotSeated):
        request.table, refusal = None, identity.why_not_seated(request)
    elif refusal.offer:
        refusal = suggestion(refusal.offer, refusal.cause)
    if isinstance(refusal, Asking) and request.table is None and refusal.question.topic != "which":
        _keep_the_place(request, refusal)
    table, trouble = request.table, _TROUBLES.get(type(refusal), "refused")
    reply = Reply(trouble=trouble, cause=refusal.cause, cures=refusal.cures, table=table, subject=text)
    if isinstance(refusal, Asking):
        reply.question = request.club.questions.put(request.member, refusal.question, table)
        reply.detail = refusal.detail
    if later.strip("; ") and trouble != "overheard" and not (reply.question and later in reply.question.yes):
        reply.cause = f"{reply.cause} The rest of your line was dropped{' too' if reply.cause else ''}.".strip()
    # A refusal goes where the line was typed, unless it could tell of a secret.
    host = None if table and table.knows(split_head(text)[0]) else _host_command(text)[0]
    is_open = not host.personal if host else not (answer_in(text) or (table and table.has_secrets))
    reply.is_personal = not (is_open and request.is_answered_in_public) or trouble == "overheard"
    return reply
