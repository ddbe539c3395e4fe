"""Turns the events of one change into lines: as few as will do, and the sender's first."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from gm_bot.api import counted
from gm_bot.chat.network import SEAM, Person
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.sending.line import Line
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind, without_stale_advice
from gm_bot.referee.play.awaited import waiting_for

_WITH_A_PROMPT = (Kind.PROMPT, Kind.TIP, Kind.WARNING)
_DONE = Event(Kind.NEWS, None, "Done.")
_COPY_SECONDS = 20  # for which the channel may lag behind a game that is played in private


@dataclass(frozen=True)
class Origin:
    """Who sent the input that brought a change about."""

    person: Person
    is_private: bool  # they did not type it in the table's channel, so they must hear something where they did
    new_table: ChatTable | None = None  # if they are opening one


@dataclass
class Composed:
    lines: list[Line] = field(default_factory=list)
    boards: dict[int, list[str]] = field(default_factory=dict)  # by seat


def compose(change: Change, here: ChatTable, events: list[Event], new_id: Callable[[], int]) -> Composed:
    origin = change.origin if isinstance(change.origin, Origin) else None
    sender: int | Person | None = None
    if origin and (origin.is_private or change.is_cut_short):
        seat = here.seat_of(origin.person) if change.record.has_begun else None
        sender = origin.person if seat is None else seat
    by_audience: dict[int | Person | None, list[Event]] = {sender: [], None: []}
    composed = Composed()
    for event in without_stale_advice(events):
        if event.kind is Kind.BOARD_ROW and event.seat is not None:
            composed.boards.setdefault(event.seat, []).append(event.text)
        elif event.kind is not Kind.ENDED or _plays_in_private(here, event.seat):
            by_audience.setdefault(event.seat, []).append(event)
    is_told = any(event.kind in (Kind.NEWS, Kind.SEATED) for event in by_audience[sender])
    public = by_audience[None]
    asked = {change.table.prompts[each.prompt].seat for each in public if each.prompt in change.table.prompts}
    for seat in sorted(asked):
        if _plays_in_private(here, seat) and (seat != sender or is_told):
            news = [each for each in _in_private(change, public, seat) if each.prompt or seat != sender]
            by_audience[seat] = [*by_audience.get(seat, []), *news]
    if sender is not None:
        own = by_audience[sender]
        if not is_told:
            own[:] = _in_private(change, public, sender) + [event for event in own if event.kind is not Kind.ENDED]
            if asked and sender not in asked:
                own[:] = [*(own or [_DONE]), Event(Kind.NEWS, None, waiting_for(change.table, timed=False))]
        if change.afterword:
            own.insert(len(own) if change.is_cut_short else 0, Event(Kind.NEWS, None, change.afterword))
        own[:] = own or [_DONE]
    for audience, heard in by_audience.items():
        rows = composed.boards.get(audience) if isinstance(audience, int) else None
        closing = [Event(Kind.NEWS, None, f"The board follows, in {counted(len(rows), 'line')}.")] if rows else []
        composed.lines += _lines(change, here, audience, heard + closing * bool(heard), new_id)
    if sender is not None and not is_told and asked and all(_plays_in_private(here, seat) for seat in asked):
        _let_the_channel_wait(composed.lines)
    return composed


def _let_the_channel_wait(lines: list[Line]) -> None:
    """All who must act are told in private, so the channel's lines are copies, and no clock waits for them."""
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
    is_secret_move = all(event.seat is not None for event in change.events)
    lines: list[Line] = []
    for event in events:
        prompt = event.prompt if event.kind in _WITH_A_PROMPT else ""
        if lines and not prompt and not lines[-1].prompt:
            lines[-1].text += SEAM + event.text
            continue
        line = Line(new_id(), audience, event.text, here, prompt=prompt, numbered=change.table.has_neighbours)
        line.stored = not isinstance(audience, Person) and event.kind is not Kind.WARNING
        if event.kind is Kind.PROMPT:
            timers = {key for key, clock in change.record.clocks.items() if clock.seat is None and clock.is_unused}
            line.is_question, line.holds = True, {prompt, *timers}
        elif is_secret_move and not prompt and audience != change.mover:
            line.provoked_by = change.mover
        lines.append(line)
    return lines
