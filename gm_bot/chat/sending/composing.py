"""Turns the events of one change into lines: as few as will do, and the sender's first."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter

from gm_bot.api import counted
from gm_bot.chat.chat_table import ChatTable
from gm_bot.chat.network import SEAM, Channel, Person
from gm_bot.chat.sending.line import Line
from gm_bot.commands.speaker import Speaker
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind, without_stale_advice
from gm_bot.referee.play.awaited import waiting_for
from gm_bot.referee.seating import votes

_WITH_A_PROMPT = (Kind.PROMPT, Kind.TIP, Kind.WARNING)
_DONE = Event(Kind.NEWS, None, "Done.")
_KIND, _SEAT = attrgetter("kind"), attrgetter("seat")
_COPY_SECONDS = 20  # for which the channel may lag behind a game that is played in private


@dataclass(slots=True)
class Origin:
    """Who sent the input that brought a change about."""

    person: Person
    said_in: Channel | None
    speaker: Speaker

    def is_private(self, here: ChatTable) -> bool:
        """Whether they did not type it in the table's channel, and so must hear something where they did."""
        return self.said_in is None or self.said_in is not here.channel

    def seat_at(self, here: ChatTable) -> int | None:
        seat = here.table.seat_of(self.speaker.member)
        return seat if seat is not None and here.person_at(seat) is self.person else None


@dataclass
class Composed:
    lines: list[Line] = field(default_factory=list)
    boards: dict[int, list[str]] = field(default_factory=dict)  # by seat


def compose(
    change: Change, here: ChatTable, events: list[Event], own_seat: int | None, new_id: Callable[[], int]
) -> Composed:
    """`own_seat` is that of the change's origin."""
    origin = change.origin if isinstance(change.origin, Origin) else None
    sender: int | Person | None = None
    if origin and (origin.is_private(here) or change.is_cut_short):
        sender = own_seat if own_seat is not None and change.record.has_begun else origin.person
    by_audience: dict[int | Person | None, list[Event]] = {sender: [], None: []}
    composed = Composed()
    for event in without_stale_advice(events):
        if event.kind is Kind.BOARD_ROW and event.seat is not None:
            composed.boards.setdefault(event.seat, []).append(event.text)
        elif event.kind is not Kind.ENDED or _plays_in_private(here, event.seat):
            by_audience.setdefault(event.seat, []).append(event)
    is_told = not {Kind.NEWS, Kind.SEATED}.isdisjoint(map(_KIND, by_audience[sender]))
    public = by_audience[None]
    asked = _asked_by(change, public) if public else set()
    for seat, copies in _copies(change, here, public, asked, sender, is_told) if public else ():
        by_audience.setdefault(seat, []).extend(copies)
    if sender is not None:
        own = by_audience[sender]
        if not is_told:
            own[:] = _in_private(change, public, sender) + [event for event in own if event.kind is not Kind.ENDED]
            if asked and sender not in asked:
                own[:] = [*(own or [_DONE]), Event(Kind.NEWS, None, waiting_for(change.table, timed=False))]
        if change.afterword:
            own.insert(len(own) if change.is_cut_short else 0, Event(Kind.NEWS, None, change.afterword))
        own[:] = own or [_DONE]
    for audience, heard in filter(itemgetter(1), by_audience.items()):
        rows = composed.boards.get(audience) if isinstance(audience, int) else None
        closing = [Event(Kind.NEWS, None, f"The board follows, in {counted(len(rows), 'line')}.")] if rows else []
        composed.lines += _lines(change, here, audience, heard + closing, new_id)
    if origin and composed.lines:
        composed.lines[0].is_receipt = composed.lines[0].to == sender
    if public and _can_the_channel_wait(change, here, events, asked, None if is_told else sender):
        _let_the_channel_wait(composed.lines)
    return composed


def _asked_by(change: Change, events: list[Event]) -> set[int]:
    prompts = change.table.prompts
    return {prompts[each.prompt].seat for each in events if each.prompt in prompts}


def _copies(
    change: Change, here: ChatTable, public: list[Event], asked: set[int], sender: object, is_told: bool
) -> Iterator[tuple[int, list[Event]]]:
    """What is put to someone in the channel is put in private too, if that is where they play."""
    for seat in sorted(asked):
        if _plays_in_private(here, seat) and not here.is_asked_on_a_page(seat) and (seat != sender or is_told):
            yield seat, [each for each in _in_private(change, public, seat) if each.prompt or seat != sender]
    for vote in [each for each in public if each.kind is Kind.QUESTION]:
        for seat in votes.awaited(change.table, vote.prompt):
            if seat != sender and seat not in asked and _plays_in_private(here, seat):
                yield seat, [vote]


def _can_the_channel_wait(
    change: Change, here: ChatTable, events: list[Event], asked: set[int], copied_to: int | Person | None
) -> bool:
    """Whether the mover and all who must now act have the news by another way."""
    is_by_page = change.mover is not None and here.on_page.get(change.mover, False)
    is_play = bool(asked) or (change.mover is not None and change.record.is_live)
    if not (is_play and (is_by_page or copied_to is not None)):
        return False
    in_private = {each.seat for each in events if each.kind is Kind.PROMPT and each.seat not in (None, copied_to)}
    are_told = all(_plays_in_private(here, seat) or here.is_asked_on_a_page(seat) for seat in asked)
    return are_told and all(here.is_asked_on_a_page(seat or 0) for seat in in_private)


def _let_the_channel_wait(lines: list[Line]) -> None:
    """Its lines are copies, and no clock waits for them."""
    for line in lines:
        if line.to is None:
            line.may_wait_until, line.is_question, line.holds = time.monotonic() + _COPY_SECONDS, False, frozenset()


def _in_private(change: Change, public: list[Event], reader: int | Person) -> list[Event]:
    """The announcements, without what is put to others."""
    prompts = change.table.prompts
    return [event for event in public if event.prompt not in prompts or prompts[event.prompt].seat == reader]


def _plays_in_private(here: ChatTable, seat: int | None) -> bool:
    return seat is not None and seat in here.in_private and here.reach(seat) is not None


def _lines(
    change: Change, here: ChatTable, audience: int | Person | None, events: list[Event], new_id: Callable[[], int]
) -> list[Line]:
    """What goes with a prompt has a line to itself, so that it can be dropped if the prompt goes before it does."""
    is_secret_move = None not in map(_SEAT, change.events)
    lines: list[Line] = []
    for event in events:
        prompt = event.prompt if event.kind in _WITH_A_PROMPT else ""
        stands_alone = event.kind in (Kind.CODE, Kind.QUESTION)
        if lines and not (prompt or stands_alone or lines[-1].prompt or lines[-1].asks or lines[-1].only_to):
            lines[-1].text += SEAM + event.text
            continue
        line = Line(new_id(), audience, event.text, here, prompt=prompt, numbered=change.table.has_neighbours)
        line.stored = not isinstance(audience, Person) and event.kind not in (Kind.WARNING, Kind.CODE)
        if event.kind is Kind.PROMPT:
            timers = {key for key, clock in change.record.clocks.items() if clock.seat is None and clock.is_unused}
            line.asks, line.is_question, line.holds = prompt, True, {prompt, *timers}
        elif event.kind is Kind.QUESTION:
            line.asks, line.is_question, line.holds = event.prompt, True, {event.prompt}
        elif event.kind is Kind.CODE and isinstance(audience, int):
            line.only_to = here.person_at(audience)
        elif is_secret_move and not prompt and audience != change.mover:
            line.provoked_by = change.mover
        lines.append(line)
    return lines
