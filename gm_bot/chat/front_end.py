"""Chat as the referee sees it."""

import math
import time
from dataclasses import replace
from functools import partial
from operator import attrgetter

from gm_bot.chat.chat_table import ChatTable, ChatTables
from gm_bot.chat.network import Channel, Network, Person
from gm_bot.chat.presence import Presence
from gm_bot.chat.sending import sparing
from gm_bot.chat.sending.asides import Asides
from gm_bot.chat.sending.composing import Composed, Origin, compose
from gm_bot.chat.sending.line import Line
from gm_bot.chat.sending.outbox import Outbox
from gm_bot.config import Web
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.front_end import Contact
from gm_bot.referee.play.awaited import questions_for
from gm_bot.referee.storage import StoredLine
from gm_bot.referee.table import Table

_MOST_LINES_AHEAD = 10  # of the channel, before computers wait for it
_TURN_SECONDS = 10  # for which the start of a computer's turn waits to share a line with the rest
_MOST_RETIRED = 50
_SEAT, _TO, _HOLDING = attrgetter("seat"), attrgetter("to"), attrgetter("member", "left")
_TO_BE_WORDED = (Kind.BEGAN, Kind.SEATED)
_NEVER_SPARED = (Kind.ALERT, Kind.CODE)


class ChatFrontEnd:
    def __init__(
        self, web: Web, network: Network, tables: ChatTables, presence: Presence, outbox: Outbox, asides: Asides
    ) -> None:
        self.web = web
        self._presence = presence
        self._connections = presence.connections
        self._network = network
        self._tables = tables
        self._outbox = outbox
        self._asides = asides
        self._faulted: set[Table] = set()  # whose channels have been told

    def restore(self, stored: list[StoredLine], tables: list[Table]) -> None:
        """Queue the lines that were waiting when the bot stopped. A seat's clocks wait for the last of its lines."""
        by_id = {table.record.id: self._tables.of(table) for table in tables}
        last = {(each.table, each.seat): each for each in stored}
        for each in stored:
            self._outbox.last_id = max(self._outbox.last_id, each.id)
            if here := by_id.get(each.table):
                line = Line(each.id, each.seat, each.text, here, stored=True, numbered=here.table.has_neighbours)
                if last[each.table, each.seat] is each:
                    line.holds = {key for key, clock in here.record.clocks.items() if each.seat in (None, clock.seat)}
                    line.is_question = any(here.record.clocks[key].is_unused for key in line.holds)
                self._outbox.add(line)
        for here in self._tables.retired:
            self._outbox.forget(here, lambda line: line.to is not None)

    def prepare(self, change: Change) -> None:
        if change.talk:  # it is stored already, and goes when no game wants the line
            return
        origin, here = change.origin if isinstance(change.origin, Origin) else None, self._tables.of(change.table)
        if change.is_new:
            change.on_failure.append(lambda: self._tables.forget(change.table))
        if change.seat_order is not None:
            here.reseat(change.seat_order)
        own_seat = origin.seat_at(here) if origin else None
        if origin and own_seat is not None:
            (here.in_private.add if origin.is_private(here) else here.in_private.discard)(own_seat)
        if change.mover is not None and change.origin is not None:
            here.on_page[change.mover] = origin is None
        events, unspared = list[Event](), {own_seat}
        for event in change.events:
            if event.kind is not Kind.CODE or self._has_proved(here, event.seat or 0):
                events.append(self._worded(event, change.table) if event.kind in _TO_BE_WORDED else event)
                if event.kind in _NEVER_SPARED:
                    unspared.add(event.seat)
        if None in map(_SEAT, events):
            events = sparing.spare_the_channel(change, here, events, is_from_chat=origin is not None)
        composed = compose(change, here, events, own_seat, self._outbox.new_id)
        self._spare_lines(here, composed, unspared)
        for line in composed.lines:
            if line.only_to:
                change.on_saved.append(
                    partial(self._presence.follow_code, line, self._connections.of(line.only_to).member)
                )
            if isinstance(line.to, int) and not change.record.has_begun:
                # Seats can still move, so private lines go by person, and are not stored.
                line.to, line.stored = here.person_at(line.to) or Person("", gone=True), False
            elif line.stored and not isinstance(line.to, (Person, Channel)):
                change.lines.append(StoredLine(line.id, change.record.id, line.to, line.text))
        change.on_saved.append(partial(self._queue, change, here, composed))

    def refreshed(self, table: Table) -> None:
        here = self._tables.of(table)
        self._outbox.wake(here)
        if table.talk or here.digest:
            self._asides.waiting[here] = None
        if here.spared:
            self._catch_up_the_spared(here)
        record = table.record
        if record.paused != "fault":
            self._faulted.discard(table)
        elif table not in self._faulted and here.can_speak:
            self._faulted.add(table)
            news = f'Game {record.id} is paused by a fault. Nothing is lost; "resume" tries again.'
            self._outbox.note(here, None, news)
        if here.seating != (seating := (record.phase, *map(_HOLDING, record.seats))):
            here.seating = seating
            self._presence.note_players(here)

    def obstacle(self, table: Table) -> str | None:
        here = self._tables.of(table)
        if here.channel is None:
            return f"The game is paused while I am not in {here.record.channel}."
        if here.channel.blindness:
            return here.channel.blindness
        return None if here.can_speak else f"The game is paused while I cannot speak in {here.record.channel}."

    def contact(self, table: Table, key: str, seat: int | None) -> Contact:
        here = self._tables.of(table)
        if seat is not None and table.record.seats[seat].guest:
            return Contact.ABSENT
        if seat is not None and seat in here.spared:
            if here.is_shown(seat):
                return Contact.ABSENT
            self._catch_up_the_spared(here)
        if not (here.can_speak and self._network.can_hear):
            in_chat = (number for number, each in enumerate(here.record.seats) if each.has_a_say and not each.guest)
            is_needed = seat is not None or not all(here.is_shown(number) for number in in_chat)
            return Contact.DELAYED if is_needed else Contact.ABSENT
        if self._outbox.holds_up(here, key):
            return Contact.DELAYED
        if seat is None or here.reach(seat):
            return Contact.ARRIVED
        return Contact.DELAYED if self._connections.is_checking(table.record.seats[seat].member) else Contact.ABSENT

    def is_attended(self, table: Table, seat: int) -> bool:
        person = self._tables.of(table).reach(seat)
        return person is not None and not person.is_away and self._network.can_hear

    def is_showing(self, table: Table, seat: int) -> bool:
        return False  # there is no telling whether a chat window is being read

    def has_heard_all(self, table: Table, overdue: float) -> bool:
        return not self._network.can_hear or self._network.has_heard_all(overdue)

    def is_behind(self, table: Table) -> bool:
        here = self._tables.of(table)
        is_sending = here.can_speak and self._network.can_hear and here.quiet_until < time.monotonic()
        return is_sending and self._outbox.backlog(here, None) >= _MOST_LINES_AHEAD

    def _has_proved(self, here: ChatTable, seat: int) -> bool:
        """A code goes only to a connection that is its member's own. Otherwise they get one when they are next here."""
        person = here.reach(seat)
        return person is not None and self._connections.of(person).member.id == here.record.seats[seat].member

    def _worded(self, event: Event, table: Table) -> Event:
        if event.kind is Kind.BEGAN:
            nick, address = self._network.nick, self.web.address
            how = f'Send orders with "/msg {nick}"'
            how = how if table.rules.has_secrets else f'Play here with "!" before a command, or by "/msg {nick}"'
            ways = {seat.guest for seat in table.record.seats if not seat.computer}
            has_talk = len(ways) > 1 and self._asides.settings.games_in(table.record.channel).talk
            talk = '"say TEXT" talks to those in browsers. ' if has_talk else ""
            page = f" Watch at {address}/games/{table.record.slug} |" if address else ""
            return replace(event, text=f'{how}; "help" explains. {talk}{event.text}{page}')
        if event.kind is Kind.SEATED:
            additions = ['"seat" gives you a link to play in your browser.'] if self.web.gives_secret_links else []
            if self._network.may_lose_messages:
                additions.append(
                    'This network drops messages when it is busy, so join a round\'s orders with ";". '
                    "I answer every order: no answer means that it was lost."
                )
            return replace(event, text=" ".join([event.text, *additions]))
        return event

    def _spare_lines(self, here: ChatTable, composed: Composed, unspared: set[int | None]) -> None:
        for seat in {*map(_TO, composed.lines), *composed.boards}:
            if not isinstance(seat, int):
                continue
            is_guest = here.record.seats[seat].guest
            if is_guest or (seat not in unspared and here.is_shown(seat)):
                composed.lines = [line for line in composed.lines if line.to != seat]
                composed.boards.pop(seat, None)
                here.spared |= set() if is_guest else {seat}

    def _catch_up_the_spared(self, here: ChatTable) -> None:
        for seat in [seat for seat in here.spared if not here.is_shown(seat)]:
            here.spared.remove(seat)
            if questions := questions_for(here.table, seat):
                holds = {key for key, clock in here.record.clocks.items() if clock.seat == seat and clock.is_unused}
                self._outbox.note(here, seat, questions, holds)
                self._presence.router.put_again(here.table, seat)

    def _queue(self, change: Change, here: ChatTable, composed: Composed) -> None:
        outbox, record = self._outbox, change.table.record
        for table in change.retired:
            self._retire(table)
        if not record.has_begun:  # each announcement of an open table says all that the last did
            outbox.forget(here, lambda line: line.rest is None and (line.to is None or record.phase == "lapsed"))
        elif record.handovers:
            outbox.forget(here, lambda line: isinstance(line.to, int) and record.seats[line.to].computer)
        outbox.forget(here, lambda line: bool(line.prompt) and line.rest is None and line.prompt not in record.clocks)
        is_all_unfinished = change.is_mid_turn and (here.quiet_until > 0 or not outbox.backlog(here, None))
        here.quiet_until = (here.quiet_until or time.monotonic() + _TURN_SECONDS) if is_all_unfinished else 0
        for line in composed.lines:
            is_news_of_nothing = record.phase == "lapsed" and line.to is None and here.spoken_at == -math.inf
            (outbox.finish if is_news_of_nothing else outbox.add)(line)
        for seat, rows in composed.boards.items():
            holds = {key for key, clock in record.clocks.items() if clock.seat == seat and clock.is_unused}
            outbox.answer((here, seat), seat, rows, topic="board", table=here, holds=holds)

    def _retire(self, table: Table) -> None:
        here = self._tables.retire(table)
        self._outbox.forget_answers(here)
        self._outbox.forget(here, lambda line: isinstance(line.to, int) and not here.reach(line.to))
        if len(self._tables.retired) > _MOST_RETIRED:
            self._outbox.forget(self._tables.forget_oldest_retired(), lambda _line: True)
