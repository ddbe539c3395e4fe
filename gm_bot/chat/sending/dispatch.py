"""Picks what goes next, and packs it into one message."""

import time
from bisect import insort
from collections.abc import Callable, Hashable
from functools import partial
from operator import attrgetter

from gm_bot.chat.chat_table import ChatTable
from gm_bot.chat.network import Channel, Network, Person, Undelivered
from gm_bot.chat.sending.delivery import Delivery
from gm_bot.chat.sending.line import Line, Parcel, name_of
from gm_bot.chat.sending.outbox import Outbox, Rank
from gm_bot.chat.sending.wording import Wording

# Urgent lines in a row, after which one answer may go so that none waits for ever.
_URGENT_RUN = {Rank.PLAYER: 7, Rank.SPECTATOR: 15, Rank.STRANGER: 30}
_ROWS_RUN = 3  # of boards that clocks wait for, after which a prompt or an announcement goes
_STILL_TYPING_SECONDS = 3
_MOST_ATTEMPTS = 3  # for a line that is not a seat's or a table's
_TO = attrgetter("to")


class Dispatch:
    """Receipts go first. Tables share the other urgent lines, and askers take turns, by rank, with what is left."""

    def __init__(self, network: Network, outbox: Outbox, wording: Wording, delivery: Delivery) -> None:
        self._network = network
        self._outbox = outbox
        self._wording = wording
        self._delivery = delivery
        self._urgent_run = 0
        self._rows_run = 0
        self._postponed: set[ChatTable] = set()  # by the server's limits
        self._awaiting_room: set[ChatTable] = set()  # they have had their share of the burst

    def take(self, can_spare: bool) -> Parcel | None:
        has_answers = any(self._outbox.answers.values())
        if not (self._outbox.urgent or has_answers):
            return None
        if can_spare and self._awaiting_room:
            self._wake(self._awaiting_room)
        if has_answers:
            first_rank = next(rank for rank, askers in self._outbox.answers.items() if askers)
            if self._urgent_run >= _URGENT_RUN[first_rank] and (parcel := self._take_answer()):
                return parcel
        parcel = self._take_receipt(can_spare) if has_answers or len(self._outbox.urgent) > 1 else None
        if parcel is None:
            if has_answers and self._rows_run < _ROWS_RUN and (row := self._take_answer(only_awaited=True)):
                self._rows_run += 1
                return row
            self._rows_run = 0
            for table in self._outbox.shares.drain():
                if parcel := self._take_from(table, can_spare):
                    break
        if parcel:
            self._urgent_run = self._urgent_run + 1 if has_answers else 0
            return parcel
        # A board that a clock waits for is worth the burst.
        return self._take_answer(only_awaited=not can_spare) if has_answers else None

    def retry_postponed(self) -> None:
        self._wake(self._postponed)
        self._wake(self._awaiting_room)

    def _wake(self, tables: set[ChatTable]) -> None:
        for table in sorted(tables, key=lambda each: each.record.id):
            self._outbox.wake(table)
        tables.clear()

    def _take_receipt(self, can_spare: bool) -> Parcel | None:
        """A line towards one that has yet to begin: the oldest, of the tables that have had least."""
        outbox, now = self._outbox, time.monotonic()
        receipts = [
            (max(now, outbox.shares.paid_until(table)), line.id, table, line)
            for table, lane in outbox.urgent.items()
            for line in lane
            if line.is_receipt and line.rest is None and line.target
        ]
        for *_, table, line in sorted(receipts, key=lambda each: each[:2]):
            if parcel := self._take_from(table, can_spare, line):
                return parcel
        return None

    def _take_from(self, table: ChatTable, can_spare: bool, receipt: Line | None = None) -> Parcel | None:
        outbox, pace = self._outbox, self._network.seconds_per_line
        outbox.forget(table, _is_for_nobody)
        if not can_spare and outbox.shares.must_leave_the_burst(table, pace):
            self._awaiting_room.add(table)
            return None
        lane = outbox.urgent.get(table, [])
        is_gathering = not can_spare and self._is_gathering(lane)
        has_news = len(lane) > 1 and None in map(_TO, lane)
        held = _behind_the_news(lane) if has_news else set()
        lines = _in_order(lane, receipt) if has_news or receipt else lane
        for line in lines:
            if (target := line.target) is None or line in held:
                continue
            if is_gathering and line.to is None:
                self._awaiting_room.add(table)
                continue
            is_early = line.to is None and table.quiet_until > time.monotonic() and not held
            if is_early or not self._network.may_address(name_of(target), can_wait=False):
                self._postponed.add(table)
                continue
            later = lane[lane.index(line) + 1 :]
            followers = [each for each in later if each.target is target and each not in held] if later else []
            parcel = self._packed(lane, line, target, followers)
            outbox.shares.charge(table, pace)
            if lane:
                outbox.wake(table)
            else:
                del outbox.urgent[table]
            return parcel
        return None

    def _is_gathering(self, lane: list[Line]) -> bool:
        """Whether all that the channel is owed can wait, and does not yet fill a line."""
        public = [line for line in lane if line.to is None]
        target, now = public[0].target if public else None, time.monotonic()
        if target is None or any(line.may_wait_until <= now or line.rest for line in public):
            return False
        news = " ".join(self._wording.spelt(line, target) for line in public if not line.prompt)
        return not (news and self._network.cut(name_of(target), news)[1])

    def _take_answer(self, only_awaited: bool = False) -> Parcel | None:
        for rank, askers in self._outbox.answers.items():
            for asker, lane in list(askers.items()):
                for line in [line for line in lane if line.target is None]:
                    lane.remove(line)
                    self._outbox.finish(line)
                target = lane[0].target if lane else None
                if target is None:
                    del askers[asker]
                elif self._is_due(lane[0], only_awaited) and self._network.may_address(
                    name_of(target), rank > Rank.PLAYER
                ):
                    parcel = self._rows(lane, target, partial(self._answer_again, rank, asker))
                    del askers[asker]
                    if lane:
                        askers[asker] = lane
                    self._urgent_run = 0
                    return parcel
            if only_awaited:
                break
        return None

    def _is_due(self, line: Line, only_awaited: bool) -> bool:
        """A board that a clock waits for follows the lines that lead to it."""
        return not self._outbox.backlog(line.table, line.to) if line.holds and line.table else not only_awaited

    def _answer_again(self, rank: Rank, asker: Hashable, line: Line) -> None:
        if line not in (lane := self._outbox.answers[rank].setdefault(asker, [])):
            insort(lane, line, key=lambda each: each.id)

    def _cut(self, line: Line, target: Person | Channel) -> tuple[str, str]:
        return self._network.cut(name_of(target), self._wording.labelled(line, target))

    def _packed(self, lane: list[Line], line: Line, target: Person | Channel, followers: list[Line]) -> Parcel:
        """Cut one line's worth from `line`, and add those of its followers that fit whole."""
        text, line.rest = self._cut(line, target)
        carried = [line]
        for follower in [] if line.rest else followers:
            joined, over = self._network.cut(name_of(target), f"{text} {self._wording.spelt(follower, target)}")
            if over:
                break
            text, follower.rest = joined, ""
            carried.append(follower)
        return self._parcel(lane, carried, target, [text], self._outbox.put_back)

    def _rows(self, lane: list[Line], target: Person | Channel, put_back: Callable[[Line], None]) -> Parcel:
        """The next line of an answer, with as many more of it as the server takes in one message."""
        first, rows, carried = lane[0], list[str](), list[Line]()
        for line in lane[: self._network.most_rows]:
            if (line.topic, line.to) != (first.topic, first.to) or (carried and carried[-1].rest):
                break
            text, line.rest = self._cut(line, target)
            rows.append(text)
            carried.append(line)
        return self._parcel(lane, carried, target, rows, put_back)

    def _parcel(
        self,
        lane: list[Line],
        carried: list[Line],
        target: Person | Channel,
        rows: list[str],
        put_back: Callable[[Line], None],
    ) -> Parcel:
        name, attempts, is_awaited = name_of(target), list[tuple[Line, int, bool]](), False
        for line in carried:
            attempts.append((line, line.attempt, not line.rest))
            is_awaited |= bool(line.holds)
            if not line.rest:
                lane.remove(line)
        if (table := carried[0].table) and isinstance(target, Channel):
            table.spoken_at = time.monotonic()

        def readable() -> None:
            for line in carried:
                was_readable, line.readable = line.readable, True
                if line.is_question and line.asks and not was_readable:
                    self._delivery.shown(line)

        def delivered() -> None:
            for line, attempt, is_whole in attempts:
                if is_whole and attempt == line.attempt:
                    self._delivery.arrived(line)

        def failed(why: Undelivered) -> None:
            lost = [line for line, attempt, _ in attempts if attempt == line.attempt]
            if why in (Undelivered.NOT_YET, Undelivered.BUSY):
                for line in [each for each in lost if isinstance(each.to, Person | Channel)]:
                    if line.attempt + 1 < _MOST_ATTEMPTS:
                        line.attempt, line.rest = line.attempt + 1, None
                        lost.remove(line)
                        put_back(line)
            was_renamed = name_of(target) != name
            self._delivery.failed(lost, target, Undelivered.LINK_LOST if was_renamed else why, " ".join(rows))

        return Parcel(name, rows, is_awaited, any(map(_may_cross_a_move, carried)), readable, delivered, failed)


def _is_for_nobody(line: Line) -> bool:
    """A stored line waits for its reader to come back."""
    return not line.stored and line.target is None


def _in_order(lane: list[Line], receipt: Line | None) -> list[Line]:
    """As written, but with the channel last if it is owed only copies. A receipt may have to follow the news."""
    if receipt:
        return sorted(lane, key=lambda line: (line.to != receipt.to, line.to is not None))
    public = [line for line in lane if line.to is None]
    if public and all(line.may_wait_until for line in public):
        return [line for line in lane if line.to is not None] + public
    return lane


def _behind_the_news(lane: list[Line]) -> set[Line]:
    """Private prompts that must wait, with what goes with them, since the channel has not heard what led to them."""
    news = next((line for line in lane if line.to is None and not line.may_wait_until and line.target), None)
    if news is None:
        return set()
    # Whoever made the change has their lines numbered just ahead of the channel's.
    by_id, first = {line.id: line for line in lane}, news.id
    while (line := by_id.get(first - 1)) and line.to == by_id[news.id - 1].to:
        first -= 1
    later = [line for line in lane if line.id >= first and line.to is not None and line.target]
    asked = {line.to for line in later if line.is_question}
    return {line for line in later if line.to in asked}


def _may_cross_a_move(line: Line) -> bool:
    """Whether it opens a turn for someone who has only just spoken, and whose next line may be on its way."""
    here = line.table
    clock = here.record.clocks.get(line.prompt) if here and line.is_question else None
    if here is None or clock is None or clock.seat is None or not clock.opens_turn:
        return False
    return here.table.now() - here.spoke_at.get(clock.seat, 0) < _STILL_TYPING_SECONDS
