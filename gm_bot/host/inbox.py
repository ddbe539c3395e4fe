"""Decides whether a message is for the bot, and hands each command in it to the host or to a game."""

import logging
import re
from dataclasses import replace

from gm_bot.api import Refusal
from gm_bot.api._arguments import nearest, quoted
from gm_bot.engine.parser import forms_by_word, split_head
from gm_bot.engine.typing_noise import clean
from gm_bot.host import moves, presence
from gm_bot.host.club import Club
from gm_bot.host.commands.catalogue import BY_WORD, LOOSE_WORDS
from gm_bot.host.commands.handlers import HANDLERS
from gm_bot.host.limits import RateLimit
from gm_bot.host.network import Channel, Person
from gm_bot.host.request import Request
from gm_bot.host.storage import StorageError
from gm_bot.host.table import Table
from gm_bot.problem import where_raised

log = logging.getLogger(__name__)
_MOST_COMMANDS = 12
_LONGEST_MESSAGE = 600
# What comes along when a line is copied from a log or relayed by a bridge.
_PASTED = re.compile(r"(?:\[?\d\d?:\d\d(?::\d\d)?\]? )?(?:<[ @+]?[^ <>]+> (?=\S))?(?:> )?[\"'`]*")


class Inbox:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._commands = RateLimit(club.settings.irc.commands_per_minute, 60)
        self._limit_notices = RateLimit(1, 60)
        self._prefix_hints = RateLimit(1, 600)
        self._code_guesses = RateLimit(5, 600)

    def receive(self, sender: Person, channel: Channel | None, raw: str) -> None:
        request = Request(self._club, sender, channel, self._code_guesses)
        text = clean(raw[:_LONGEST_MESSAGE])
        command = self._addressed_part(text, channel)
        try:
            if channel and (voided := presence.replace_shown_code(self._club, text)):
                if voided.seat_of(sender) is None:
                    request.answer_privately(
                        [
                            "Others could see that code, so it no longer works. "
                            "Its successor goes only to the seat's own connection or account."
                        ]
                    )
            elif command is None:
                self._overhear(request, text)
            elif self._is_for_us(request, text, command) and self._within_limit(request):
                self._run(request, command)
        except StorageError:
            request.refuse_privately(
                "Not saved: my database is unavailable just now. Nothing has changed; send it again."
            )
        except Exception as error:
            log.error("A command failed: %s", where_raised(error))
            self._club.tables.counts["faults"] += 1
            request.answer_privately(
                ['That failed on my side, and the operator\'s log says where. "status" shows how things stand.']
            )

    def _addressed_part(self, text: str, channel: Channel | None) -> str | None:
        """The message without its way of addressing the bot, or None for mere talk in a channel."""
        if channel is None:
            text = text[pasted.end() :] if (pasted := _PASTED.match(text)) else text
            text = text.rstrip("`")
        text, is_msg = re.subn(r"(?i)^/?(?:msg|query|pm) (?=\S+ )", "", text)
        first, _, rest = text.partition(" ")
        if self._club.same(first.lstrip("@").rstrip(":,"), self._club.network.nick):
            marked = is_msg or first[-1] in ":," or first[0] == "@"
            return rest if marked or channel is None else None
        if channel is None or re.match(r"![\w?#]", text):
            return text.lstrip("!")
        return None

    def _is_for_us(self, request: Request, text: str, command: str) -> bool:
        """Other bots answer to "!" too, so in a channel only our own words count."""
        if request.said_in is None or not text.startswith("!"):
            return True
        table = self._club.tables.at(request.said_in.name)
        head = split_head(self._without_channel(replace(request), command))[0]
        if head in BY_WORD or head == "" or (table and table.knows(head)):
            return True
        if table is None or table.playing_seat_of(request.sender) is None or table.installed_rules is None:
            return False
        return head in LOOSE_WORDS or nearest(head, [*BY_WORD, *forms_by_word(tuple(table.rules.commands))]) is not None

    def _within_limit(self, request: Request) -> bool:
        if self._commands.allow(request.sender):
            return True
        if self._limit_notices.allow(request.sender):
            limit = self._club.settings.irc.commands_per_minute
            request.answer_privately(
                [
                    f"I take {limit} commands a minute from each person, and ignore the rest. Wait a minute, "
                    "then send it again."
                ]
            )
        return False

    def _run(self, request: Request, line: str) -> None:
        presence.spoke(self._club, request.sender)
        in_public = False
        try:
            if line.count(";") >= _MOST_COMMANDS:
                raise Refusal(f'One line may join {_MOST_COMMANDS} commands with ";". Nothing was counted: send fewer.')
            line = line.strip("; ") or "help"
            while line := self._without_channel(request, line.strip("; ")):
                request.text, _, later = line.partition(";")
                head, arguments = split_head(request.text)
                in_public = False
                if head not in BY_WORD and (table := self._game_table(request, head)):
                    line = moves.play(request, table, line)
                    continue
                word = BY_WORD[head].word if head in BY_WORD else self._loose_word(request, head)
                in_public = True
                HANDLERS[word](request, arguments if head in BY_WORD else "")
                line = later
        except Refusal as refusal:
            if in_public and request.answers_in_channel():
                request.answer([str(refusal)])
            else:
                request.refuse_privately(str(refusal))

    def _without_channel(self, request: Request, line: str) -> str:
        """Take the #channel from before a command, or from just after one of the host's."""
        first, _, rest = line.partition(" ")
        second, _, after = rest.partition(" ")
        is_channel = self._club.network.is_channel_name
        if first.startswith(("#", "&")) and is_channel(first):
            request.named = first.rstrip(":,;")
            return rest.lstrip("!") or "status"
        if first.lower() in BY_WORD and second.startswith(("#", "&")) and is_channel(second):
            request.named = second.rstrip(":,.;")
            return f"{first}{';' if second.endswith(';') else ''} {after}"
        return line

    def _game_table(self, request: Request, head: str) -> Table | None:
        return request.find_table(lambda table: table.knows(head) and table.record.phase != "lapsed")

    def _loose_word(self, request: Request, head: str) -> str:
        """The host command that everyday words stand for. Otherwise, refuse with the likeliest cure."""
        if head in LOOSE_WORDS:
            return LOOSE_WORDS[head]
        club, text = self._club, request.text.strip()
        table = request.find_table(lambda each: each.playing_seat_of(request.sender) is not None)
        if table is None and any(head in forms_by_word(tuple(rules.commands)) for rules in club.registry):
            raise request.not_seated()
        meant = None
        if rules := club.registry.find(head):
            meant = f"start {rules.name}"
        elif table:
            meant = table.parser(table.seat_of(request.sender), club.network.fold).suggestion(text)
        host_word = nearest(head, BY_WORD)
        if host_word and (meant is None or nearest(head, [host_word, meant.split()[0]]) == host_word):
            meant = f"{host_word} {split_head(text)[1][:60]}".strip()
        cure = f'Did you mean "{meant}"?' if meant else '"help" lists the commands.'
        raise Refusal(f"I don't know the command {quoted(head)}{f' in {table.record.title}' if table else ''}. {cure}")

    def _overhear(self, request: Request, text: str) -> None:
        """Tell a player that what they typed in the channel was not counted, if they may think that it was."""
        table = request.table = self._club.tables.at(request.channel_name or "")
        seat = table.playing_seat_of(request.sender) if table else None
        if table and seat is not None and table.prompts:
            parser = table.parser(seat, self._club.network.fold)
            first = parser.next_command(text)[0]
            if moves.is_secret(parser, first, must_parse=True) and self._within_limit(request):
                request.refuse_privately(moves.SEEN_IN_CHANNEL.format(nick=self._club.network.nick))
            elif moves.is_awaited(table, parser, first) and self._prefix_hints.allow(request.sender):
                request.refuse_privately(f'If that was a move: in the channel it needs a "!", as in "!{first[:60]}".')
