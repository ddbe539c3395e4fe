"""Spares the channel what is meant for players who are looking at their pages."""

from dataclasses import replace
from functools import partial

from gm_bot.api import call, listed, who
from gm_bot.chat.chat_table import ChatTable
from gm_bot.chat.network import SEAM
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.seating import votes

_WITH_A_PROMPT = (Kind.PROMPT, Kind.TIP, Kind.WARNING)


def spare_the_channel(change: Change, here: ChatTable, events: list[Event], is_from_chat: bool) -> list[Event]:
    is_heard = is_from_chat or not change.record.is_live or any(_asks_an_outsider(change, event) for event in events)
    if is_heard or not here.is_off_irc():
        _owe(change, here, "")
        return _without_prompts_for_pages(change, here, events)
    return _without_the_channel(change, here, events)


def _without_prompts_for_pages(change: Change, here: ChatTable, events: list[Event]) -> list[Event]:
    """The channel hears only who is awaited. If the page is put away, the prompt follows in private."""
    kept = []
    for event in events:
        prompt = change.table.prompts.get(event.prompt) if event.seat is None else None
        if prompt is None or not here.is_asked_on_a_page(prompt.seat):
            kept.append(event)
        elif event.kind is Kind.PROMPT:
            awaited = f"{who(prompt.seat)} is to {prompt.decision}."
            kept.append(Event(Kind.TIP, None, awaited, event.prompt))  # like a tip, it goes when its prompt does
            kept += [] if change.record.seats[prompt.seat].guest else [replace(event, seat=prompt.seat)]
    return kept


def _without_the_channel(change: Change, here: ChatTable, events: list[Event]) -> list[Event]:
    """For a table at which nobody plays by IRC. The channel hears its start and its end, and otherwise a digest.

    A player who is in the channel and has put their page away is told in private what concerns them.
    """
    record, public = change.record, [event for event in events if event.seat is None]
    is_start = change.is_new or any(event.kind is Kind.BEGAN for event in public)
    news = [event for event in public if event.kind not in (*_WITH_A_PROMPT, Kind.ADVICE, Kind.BOARD_ROW)]
    if news:
        _owe(change, here, "" if is_start else _digest(change, news))
    kept = [event for event in events if event.seat is not None or (is_start and event in news)]
    for seat in [seat for seat in range(len(record.seats)) if here.reach(seat)]:
        own = [event for event in public if _concerns(change, event, seat)]
        told = [event for event in public if event in own or (event in news and not is_start)] if own else []
        kept += [replace(event, seat=seat) for event in told]
    return kept


def _owe(change: Change, here: ChatTable, digest: str) -> None:
    change.on_saved.append(partial(setattr, here, "digest", digest))


def _concerns(change: Change, event: Event, seat: int) -> bool:
    if event.kind is Kind.QUESTION:
        return seat in votes.awaited(change.table, event.prompt)
    prompt = change.table.prompts.get(event.prompt)
    return prompt.seat == seat if prompt else call(seat) in event.text


def _asks_an_outsider(change: Change, event: Event) -> bool:
    """A substitute must consent, and reads only the channel."""
    vote = change.record.votes.get(event.prompt) if event.kind is Kind.QUESTION else None
    return vote is not None and not vote.accepted


def _digest(change: Change, news: list[Event]) -> str:
    record, latest = change.record, SEAM.join(event.text for event in news)
    if not record.has_begun:
        return latest  # each announcement of an open table says all that the last did
    for seat in range(len(record.seats)):  # it is for spectators, and may be a minute old
        latest = latest.replace(call(seat), who(seat))
    players = listed(who(number) for number, seat in enumerate(record.seats) if not seat.computer)
    return f"{record.title} goes on in the browser{'s' * (record.people > 1)} of {players}. Latest: {latest}"
