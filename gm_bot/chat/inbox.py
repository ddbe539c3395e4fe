"""Decides which messages get a hearing, and keeps any one sender from using up the bot."""

import logging
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from gm_bot.api._text import mentioned
from gm_bot.chat.addressing import addressed_part, relayed_part
from gm_bot.chat.commands.catalogue import BY_WORD
from gm_bot.chat.network import Channel, Person, Said
from gm_bot.chat.people.shown_secrets import void_shown_secrets
from gm_bot.chat.recognising import is_command, is_for_us
from gm_bot.chat.request import Request
from gm_bot.chat.routing import Router
from gm_bot.engine.parser import split_head
from gm_bot.engine.typing_noise import clean
from gm_bot.problem import where_raised
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.play import clocks, moves

log = logging.getLogger(__name__)
_LONGEST_MESSAGE = 600
_MOST_MISSES = 5
_MOST_WORDS_OF_A_PERSON = 12  # in a line that is no command; a program's error messages run longer
_MOST_SENDERS = 10_000
_OPEN_TO_BOTS = frozenset({"start", "join", "rejoin", "rematch"})


@dataclass
class _Misses:
    """Lines in a row that were no command."""

    count: int = 0
    texts: deque[str] = field(default_factory=lambda: deque(maxlen=3))


class Inbox:
    def __init__(self, new_request: Callable[[Person, Channel | None], Request], commands_per_minute: int) -> None:
        self._new_request = new_request
        self._router = Router()
        self._commands = RateLimit(commands_per_minute, 60)
        self._limit_notices = RateLimit(1, 60)
        self._prefix_hints = RateLimit(1, 600)
        self._replay_notices = RateLimit(1, 60)
        self._relay_notices = RateLimit(1, 24 * 3600)
        self._ban_notices = RateLimit(1, 3600)
        self._misses: OrderedDict[Hashable, _Misses] = OrderedDict()

    def receive(self, said: Said) -> None:
        request, text = self._new_request(said.person, said.channel), clean(said.text[:_LONGEST_MESSAGE])
        command = addressed_part(text, said.channel is None, request.network)
        try:
            referee = request.referee
            if said.channel and (voided := void_shown_secrets(referee.tables, referee.keeper, text)):
                if request.tables.of(voided).seat_of(said.person) is None:
                    news = "Others could see that, so it no longer works. Its successor goes only to the seat's owner."
                    request.answer_privately([news])
            elif command is None:
                self._overhear(request, text)
            elif self._is_heard(request, text, command) and self._within_limit(request):
                if said.channel and said.channel.blindness:
                    request.answer([said.channel.blindness])
                else:
                    self._run(request, command)
        except Exception as error:
            log.error("A command failed: %s", where_raised(error))
            request.referee.keeper.counts["faults"] += 1
            news = 'That failed on my side, and the operator\'s log says where. "status" shows how things stand.'
            request.answer_privately([news])

    def replayed(self, said: Said) -> None:
        """An old command is never run, since the game may have moved on."""
        request, text = self._new_request(said.person, said.channel), clean(said.text[:_LONGEST_MESSAGE])
        command = addressed_part(text, said.channel is None, request.network)
        is_ours = command is not None and not said.person.is_bot and is_for_us(request, text, command)
        if is_ours and self._replay_notices.allow(said.person.origin):
            news = (
                'What you sent while I was away reached me late, and was not counted. "status" shows how things stand.'
            )
            request.answer_privately([news])

    def _is_heard(self, request: Request, text: str, command: str) -> bool:
        if request.is_banned and is_for_us(request, text, command):
            if self._ban_notices.allow(request.sender.origin):
                request.answer_privately(["An admin has banned you from my games."])
            return False
        if request.sender.is_bot:  # it may play, but is never drawn into talk
            is_playing = bool(request.tables.played_by(request.sender))
            return split_head(command)[0] in _OPEN_TO_BOTS or (is_playing and is_command(request, command))
        return is_for_us(request, text, command) or self._router.awaits_answer(request, command)

    def _within_limit(self, request: Request) -> bool:
        sender = request.sender
        if self._commands.allow(_limit_key(request)):
            return True
        if self._limit_notices.allow(sender.origin):
            limit = request.settings.irc.commands_per_minute
            news = f"I take {limit} commands a minute from each person, and ignore the rest."
            request.answer_privately([f"{news} Wait a minute, then send it again."])
        return False

    def _run(self, request: Request, command: str) -> None:
        key = _limit_key(request)
        misses = self._misses.pop(key, None) or _Misses()
        is_exact = is_command(request, command)
        is_repeat = command in misses.texts
        is_suspect = is_repeat or (not is_exact and len(command.split()) > _MOST_WORDS_OF_A_PERSON)
        may_tire = misses.count >= _MOST_MISSES - 1 and not _has_moved(request)
        is_tired = may_tire and misses.count >= _MOST_MISSES
        request.is_muted = is_tired and is_suspect and not is_exact
        was_carried_out = self._router.run(
            request, command, in_silence_if_refused=is_tired and (is_repeat or not is_exact)
        )
        is_real = (was_carried_out and (is_exact or not is_suspect)) or (is_exact and not is_repeat)
        misses.count = 0 if is_real else misses.count + 1
        if not (was_carried_out and is_exact):
            misses.texts.append(command)
            self._misses[key] = misses
            if len(self._misses) > _MOST_SENDERS:
                self._misses.popitem(last=False)
        if misses.count == _MOST_MISSES and may_tire and not is_tired:
            request.text = ""
            request.answer_privately(['I will say no more until you send a command, such as "help".'])

    def _overhear(self, request: Request, text: str) -> None:
        """Tell a player that what they typed in the channel was not counted, if they may think that it was."""
        if (relayed := relayed_part(text, request.network)) and split_head(relayed[1])[0] in BY_WORD:
            self._answer_relayed(request, relayed[0])
        for here in request.tables.in_channel(request.channel_name or ""):
            seat = here.playing_seat_of(request.sender)
            if seat is not None:
                clocks.note_presence(here.table, seat)
            move = moves.plain_move(here.table, seat, text) if seat is not None and here.table.prompts else None
            if move is None:
                continue
            request.table = here
            if move.secret:
                if self._within_limit(request):
                    self._router.warn_of_exposure(request)
                return
            is_awaited = any(type(move) in prompt.moves for prompt in here.table.prompts_of(seat))
            if is_awaited and self._prefix_hints.allow(_limit_key(request)):
                request.reply_at_once(f'If that was a move: in the channel it needs a "!", as in "!{text[:60]}".')
                return

    def _answer_relayed(self, request: Request, name: str) -> None:
        if self._relay_notices.allow((request.sender.origin, name.lower())) and self._within_limit(request):
            settings, word = request.settings, name.split()[0]
            by_web = (
                f', or ask a player to "invite {word} web"'
                if settings.web.gives_secret_links and settings.web.guests
                else ""
            )
            way = f"connect to {settings.irc.for_players or 'this IRC network'} and join {request.channel_name}{by_web}"
            request.answer(
                [f"{mentioned(name)}: through a relay you can watch, but I cannot keep your secrets. To play, {way}."]
            )


def _has_moved(request: Request) -> bool:
    sender = request.sender
    return any(here.record.seats[here.seat_of(sender) or 0].moves for here in request.tables.played_by(sender))


def _limit_key(request: Request) -> Hashable:
    """Players who share an address, as a household may, each have their own allowance."""
    tables = request.tables.played_by(request.sender)
    return request.sender.origin, (tables[0].seat_of(request.sender) if tables else None)
