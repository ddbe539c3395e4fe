"""Decides which messages get a hearing, and keeps any one sender from using up the bot."""

import logging
from collections import OrderedDict, deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

from gm_bot.api._text import mentioned
from gm_bot.chat.addressing import addressed_part, relayed_part
from gm_bot.chat.chat_table import ChatTables
from gm_bot.chat.network import Network, Person, Said
from gm_bot.chat.presence import Presence
from gm_bot.chat.replies import Replies
from gm_bot.chat.sending.composing import Origin
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.commands.reply import Reply, SeenByOthers
from gm_bot.commands.speaker import Message
from gm_bot.config import Settings
from gm_bot.engine.parser import split_head
from gm_bot.engine.typing_noise import clean
from gm_bot.people.member import Member
from gm_bot.problem import where_raised
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.reception import Reception
from gm_bot.referee.table import Table

log = logging.getLogger(__name__)
_LONGEST_MESSAGE = 600
_MOST_LINES_IN_CHANNEL = 4
_MOST_MISSES = 5
_MOST_WORDS_OF_A_PERSON = 12  # in a line that is no command; a program's error messages run longer
_MOST_SENDERS = 10_000
_MOST_HELD = 20  # lines of one person, while the server is asked who they are
_OPEN_TO_BOTS = frozenset({"start", "join", "rejoin", "rematch"})


@dataclass
class _Misses:
    """Lines in a row that were no command."""

    count: int = 0
    texts: deque[str] = field(default_factory=lambda: deque(maxlen=3))


class Inbox:
    def __init__(
        self,
        settings: Settings,
        network: Network,
        tables: ChatTables,
        presence: Presence,
        reception: Reception,
        outbox: Outbox,
    ) -> None:
        self.settings = settings
        self._network = network
        self._tables = tables
        self._presence = presence
        self._connections = presence.connections
        self._router = presence.router
        self._reception = reception
        self._outbox = outbox
        self._replies = Replies(network, tables, reception, outbox)
        self._commands = RateLimit(settings.irc.commands_per_minute, 60)
        self._limit_notices = RateLimit(1, 60)
        self._prefix_hints = RateLimit(1, 600)
        self._replay_notices = RateLimit(1, 60)
        self._relay_notices = RateLimit(1, 24 * 3600)
        self._talk_notices = RateLimit(2, 60)
        self._ban_notices = RateLimit(1, 3600)
        self._misses: OrderedDict[Hashable, _Misses] = OrderedDict()
        self.held: dict[Person, list[tuple[Said, set[tuple[Table, str]]]]] = {}

    def receive(self, said: Said, unseen: set[tuple[Table, str]] | None = None) -> None:
        """`unseen` is for a line that has been held: the prompts and questions that had not been shown when it came."""
        origin, text = self._origin_of(said), clean(said.text[:_LONGEST_MESSAGE])
        command = addressed_part(text, said.channel is None, self._network)
        try:
            if said.channel and (owners := self.void_shown(said.text)):
                if all(each is not origin.speaker.member for each in owners):
                    self._tell(
                        origin, "Others could see that, so it no longer works. Its successor goes only to its owner."
                    )
            elif command is None:
                self._overhear(origin, text)
            elif origin.speaker.is_being_checked:
                self._hold(said)
            else:
                could_have_seen = partial(self._could_have_seen, origin, unseen or set())
                message = Message(command, said.channel, _MOST_LINES_IN_CHANNEL, None, could_have_seen, origin)
                key = self._limit_key(origin)
                if self._is_heard(origin, text, message) and self._within_limit(origin, key):
                    self._run(origin, message, key)
        except Exception as error:
            log.error("A command failed: %s", where_raised(error))
            self._reception.counts["faults"] += 1
            self._tell(
                origin, 'That failed on my side, and the operator\'s log says where. "status" shows how things stand.'
            )

    def release_checked(self) -> None:
        """Run the lines of those about whom the server has now answered."""
        for person in [each for each in self.held if each.gone or not self._connections.of(each).may_be]:
            for said, unseen in self.held.pop(person):
                if not person.gone:
                    self.receive(said, unseen)

    def replayed(self, said: Said) -> None:
        """An old command is never run, since the game may have moved on."""
        origin, text = self._origin_of(said), clean(said.text[:_LONGEST_MESSAGE])
        command = addressed_part(text, said.channel is None, self._network)
        is_ours = command is not None and self._is_for_us(origin, text, Message(command, said.channel))
        if is_ours and not said.person.is_bot and self._replay_notices.allow(said.person.origin):
            late = "What you sent while I was away reached me late, and was not counted."
            self._tell(origin, f'{late} "status" shows how things stand.')

    def void_shown(self, text: str) -> list[Member]:
        """Returns the members whose code or link the text held."""
        owners = self._reception.void_shown(clean(text))
        for member in owners:
            self._presence.give_what_is_owed(member)
        return owners

    def has_shown(self, table: Table, key: str) -> bool:
        return self._outbox.has_shown(self._tables.of(table), key)

    def _origin_of(self, said: Said) -> Origin:
        return Origin(said.person, said.channel, self._connections.speaker(said.person))

    def _hold(self, said: Said) -> None:
        connection, held = self._connections.of(said.person), self.held.setdefault(said.person, [])
        self._connections.put_first(connection)
        tables = [table for member in connection.may_be for table in self._reception.tables.played_by(member)]
        keys = [(table, key) for table in tables for key in (*table.prompts, *table.record.votes)]
        if len(held) < _MOST_HELD:
            held.append((said, {each for each in keys if not self.has_shown(*each)}))

    def _could_have_seen(self, origin: Origin, unseen: set[tuple[Table, str]], table: Table, key: str) -> bool:
        here = self._tables.of(table)
        # Someone whose private lines have been refused may be playing from the channel's news.
        is_by_news = table.seat_of(origin.speaker.member) in here.told_of_refusal
        return is_by_news or ((table, key) not in unseen and self._outbox.has_shown(here, key))

    def _is_for_us(self, origin: Origin, text: str, message: Message) -> bool:
        """Other bots answer to "!" too."""
        return origin.said_in is None or not text.startswith("!") or self._router.is_ours(origin.speaker, message)

    def _is_heard(self, origin: Origin, text: str, message: Message) -> bool:
        speaker = origin.speaker
        if not self._is_for_us(origin, text, message):
            return False
        if self._router.is_banned(speaker, message):
            if self._ban_notices.allow(speaker.origin):
                self._tell(origin, "An admin has banned you from my games.")
            return False
        if speaker.is_bot:  # it may play, but is never drawn into talk
            is_playing = bool(self._reception.tables.played_by(speaker.member))
            return split_head(message.text)[0] in _OPEN_TO_BOTS or (
                is_playing and self._router.is_command(speaker, message)
            )
        return True

    def _limit_key(self, origin: Origin) -> Hashable:
        """Players who share an address, as a household may, each have their own allowance."""
        speaker = origin.speaker
        own = self._reception.tables.played_by(speaker.member)
        return speaker.origin, own[0].seat_of(speaker.member) if own else None

    def _within_limit(self, origin: Origin, key: Hashable) -> bool:
        if self._commands.allow(key):
            return True
        if self._limit_notices.allow(origin.speaker.origin):
            limit = self.settings.irc.commands_per_minute
            news = f"I take {limit} commands a minute from each person, and ignore the rest."
            self._tell(origin, f"{news} Wait a minute, then send it again.")
        return False

    def _run(self, origin: Origin, message: Message, key: Hashable) -> None:
        person, speaker = origin.person, origin.speaker
        if blindness := self._blindness(origin):
            self._replies.send(origin, Reply([blindness], is_personal=False))
            return
        connection = self._connections.of(person) if person.channels else None
        if connection:
            self._presence.spoke(connection)
        replies = self._router.run(speaker, message)
        if replies:
            for reply in self._unless_tired(origin, message, replies):
                self._replies.send(origin, reply)
        else:
            self._misses.pop(key, None)
        if connection and not connection.has_been_told and not speaker.member.resembles:
            self._presence.tell_how_to_prove(connection)
        self._presence.give_what_is_owed(speaker.member)

    def _blindness(self, origin: Origin) -> str:
        """Someone in a channel that hides its members seems to be in none."""
        if origin.said_in or origin.person.channels:
            return origin.said_in.blindness if origin.said_in else ""
        channels = filter(None, map(self._network.channel, self.settings.irc.channels))
        return next((each.blindness for each in channels if each.blindness and not each.secret), "")

    def _unless_tired(self, origin: Origin, message: Message, replies: list[Reply]) -> list[Reply]:
        """After many lines that were no command it falls silent, or two programs could talk to each other for ever."""
        key, command, member = self._limit_key(origin), message.text, origin.speaker.member
        misses = self._misses.pop(key, None) or _Misses()
        was_carried_out = not replies[-1].trouble
        is_exact, is_repeat = self._router.is_command(origin.speaker, message), command in misses.texts
        is_suspect = is_repeat or (not is_exact and len(command.split()) > _MOST_WORDS_OF_A_PERSON)
        own = self._reception.tables.played_by(member)
        has_moved = any(table.record.seats[table.seat_of(member) or 0].moves for table in own)
        may_tire = misses.count >= _MOST_MISSES - 1 and not has_moved
        is_tired = may_tire and misses.count >= _MOST_MISSES
        is_real = (was_carried_out and (is_exact or not is_suspect)) or (is_exact and not is_repeat)
        misses.count = 0 if is_real else misses.count + 1
        if not (was_carried_out and is_exact):
            misses.texts.append(command)
            self._misses[key] = misses
            if len(self._misses) > _MOST_SENDERS:
                self._misses.popitem(last=False)
        if is_tired and not is_real and any(reply.question for reply in replies):
            self._router.club.questions.end(member)  # or a later "ok" would agree to what was never said
        if is_tired:
            return replies if is_real else []
        farewell = Reply(['I will say no more until you send a command, such as "help".'])
        return [*replies, farewell] if misses.count == _MOST_MISSES and may_tire else replies

    def _overhear(self, origin: Origin, text: str) -> None:
        """Tell a player that what they typed in the channel was not counted, if they may think that it was."""
        speaker, channel = origin.speaker, origin.said_in
        if channel is None:
            return
        if (relayed := relayed_part(text, self._network)) and self._router.is_command(
            speaker, Message(relayed[1], channel)
        ):
            self._answer_relayed(origin, relayed[0], channel.name)
        if (trouble := self._router.carry(speaker, channel, text)) and self._talk_notices.allow(speaker.origin):
            self._replies.send(origin, trouble)
        if (heard := self._router.overhear(speaker, channel, text)) is None:
            return
        table, move = heard
        key = self._limit_key(origin)
        if move.secret and self._within_limit(origin, key):
            self._replies.send(origin, Reply(trouble="overheard", cause=SeenByOthers().cause, table=table))
        elif not move.secret and self._prefix_hints.allow(key):
            hint = f'If that was a move: in the channel it needs a "!", as in "!{text[:60]}".'
            self._replies.send(origin, Reply(trouble="refused", cause=hint, table=table))

    def _answer_relayed(self, origin: Origin, name: str, channel: str) -> None:
        is_due = self._relay_notices.allow((origin.speaker.origin, name.lower()))
        if is_due and self._within_limit(origin, self._limit_key(origin)):
            web, word = self.settings.web, name.split()[0]
            by_web = f', or ask a player to "invite {word} web"' if web.gives_secret_links and web.guests else ""
            way = f"connect to {self.settings.irc.for_players or 'this IRC network'} and join {channel}{by_web}"
            news = f"{mentioned(name)}: through a relay you can watch, but I cannot keep your secrets. To play, {way}."
            self._replies.send(origin, Reply([news], is_personal=False))

    def _tell(self, origin: Origin, text: str) -> None:
        self._replies.send(origin, Reply([text]))
