"""Finds the table that a command is for. Where two would do, it asks and never guesses."""

from collections.abc import Callable, Sequence

from gm_bot.api import Refusal, listed
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.request import Request
from gm_bot.engine.parser import split_head
from gm_bot.referee.commands.sense import Sense, sense_at

Fits = Callable[[ChatTable], bool]
_STILL_OF_INTEREST_SECONDS = 600


class Ambiguous(Refusal):
    pass


def tables_in_sight(request: Request) -> list[ChatTable]:
    """Those that the command could be about, as far as its sender may know of them."""
    tables, sender = request.tables, request.sender
    if request.numbered is not None:
        near = [here] if (here := tables.numbered(request.numbered)) else []
    elif name := request.channel_name:
        near = tables.in_channel(name)
    elif sender.channels:
        near = tables.around(sender) + [here for here in tables.without_channel() if _is_proven(request, here)]
    else:
        near = [here for here in tables if here.record.is_live]
    return [here for here in near if here.is_open_to(sender) or (here.channel is None and _is_proven(request, here))]


def find_table(request: Request, fits: Fits) -> ChatTable | None:
    """The one table that fits: the sender's own, or else one in sight."""
    request.table = None
    candidates = _likeliest(request, [here for here in tables_in_sight(request) if fits(here)])
    if len(candidates) > 1:
        raise ambiguous(request, candidates)
    request.table = candidates[0] if candidates else None
    return request.table


def table_for_game_command(request: Request, text: str) -> ChatTable | None:
    """Among the sender's own tables, the one where the words make most sense; else one whose game has that word."""
    head, sender = split_head(text)[0], request.sender
    near = [here for here in tables_in_sight(request) if here.record.phase != "lapsed"]
    own = [here for here in near if here.playing_seat_of(sender) is not None]
    if own and len(near) == 1:
        request.table = own[0]
        return request.table
    senses = {here: sense_at(here.table, here.seat_of(sender), text) for here in own}
    chosen = [
        here for here in own if here.record.seats[here.seat_of(sender) or 0].spoke and senses[here] >= Sense.CLEAR
    ]
    best = max((senses[here] for here in chosen or own), default=Sense.NONE)
    if best > Sense.NONE:
        return find_table(request, lambda here: here in (chosen or own) and senses[here] == best)
    if not own or any(here.table.knows(head) and here.table.parser(None).is_query(text) for here in near):
        knowing = [here for here in near if here.table.knows(head)]
        begun = [here for here in knowing if here.record.phase == "playing"]
        return find_table(request, lambda here: here in (begun or knowing))
    # It is no move at any of them, so the likeliest can answer it or turn it down.
    request.table = max(
        own, key=lambda here: (bool(here.table.prompts_of(here.seat_of(sender))), here.record.active_at)
    )
    return request.table


def own_seat(request: Request, fits: Fits = lambda _here: True) -> tuple[ChatTable, int]:
    """The table where the sender is playing, and their seat."""
    here = find_table(request, lambda each: seat_played(request, each) is not None and fits(each))
    seat = seat_played(request, here) if here else None
    if here is None or seat is None:
        raise not_seated(request)
    return here, seat


def seat_played(request: Request, here: ChatTable) -> int | None:
    """Also while the bot is out of the channel, if the message itself shows who sent it."""
    if here.channel is None and here.record.is_live:
        return request.presence.proven_seat(here, request.sender)
    return here.playing_seat_of(request.sender)


def ambiguous(request: Request, tables: Sequence[ChatTable]) -> Ambiguous:
    channels = [here.record.channel for here in tables]
    if len(set(channels)) == len(channels):
        return which_of(request, channels, channels[0])
    names = [f"game {here.record.id} ({here.record.title})" for here in tables]
    return which_of(request, names, f"game {tables[0].record.id}")


def which_of(request: Request, places: Sequence[str], prefix: str) -> Ambiguous:
    request.table = None
    return Ambiguous(
        f'That could be for {listed(places[:6], "or")}. Say which, as in "{prefix} {request.text.strip()[:60]}".'
    )


def not_seated(request: Request) -> Refusal:
    """Why the sender has no seat, and what to do about it."""
    sender, same = request.sender, request.same
    vacant = None
    for here in request.tables:
        record = here.record
        if not record.is_live or (request.channel_name and not same(request.channel_name, record.channel)):
            continue
        if here.seat_of(sender) is not None or request.numbered not in (None, record.id):
            continue
        for number, seat in enumerate(record.seats):
            if not seat.is_person_playing or seat.guest:
                continue
            proven = same(seat.account, sender.account) or same(seat.mask, sender.mask)
            if proven and here.channel is None:
                return Refusal(
                    f"I am not in {record.channel} just now, so your game is paused. Send that when I am back."
                )
            if proven and here.channel and here.channel.blindness:
                return Refusal(here.channel.blindness)
            is_member = here.channel is not None and sender in here.channel.members
            login = f"log in as {seat.account}, or send" if seat.account else "send"
            if proven or (same(seat.name, sender.nick) and here.is_open_to(sender)):
                if not is_member:
                    return Refusal(f'You need to be in {record.channel} to play there: "/join {record.channel}".')
                return Refusal(
                    f"I cannot tell that you are the {seat.name} of game {record.id}. "
                    f'{login[0].upper()}{login[1:]} "rejoin CODE" with your code.'
                )
            if is_member and seat.held and number not in here.people and record.phase == "playing":
                vouch = "" if here.table.installed_rules is None or here.table.rules.has_secrets else (
                    f', or ask the others for "vouch {seat.name} {sender.nick}"'
                )  # fmt: skip
                vacant = f'If you are {seat.name}, {login} "rejoin CODE" with your code{vouch}. '
    return Refusal(
        f'You are not playing in a game here. {vacant or ""}"status" shows what is on, and "start" opens a table.'
    )


def _is_proven(request: Request, here: ChatTable) -> bool:
    return here.record.is_live and request.presence.proven_seat(here, request.sender) is not None


def _likeliest(request: Request, tables: list[ChatTable]) -> list[ChatTable]:
    seats = {here: seat for here in tables if (seat := seat_played(request, here)) is not None}
    live = [here for here in tables if here.record.is_live]
    ended = sorted((here for here in tables if here not in live), key=lambda here: here.record.ended_at or 0)
    own_ended = [here for here in ended if here.seat_of(request.sender) is not None][-1:]
    # A game that the sender has just finished is still theirs to look at, beside others that were already on.
    newest = max((here.record.opened_at for here in live), default=0)
    just_ended = [
        here
        for here in own_ended
        if (here.record.ended_at or 0) > newest
        and here.table.now() - (here.record.ended_at or 0) < _STILL_OF_INTEREST_SECONDS
    ]
    begun = [here for here, seat in seats.items() if here.record.seats[seat].spoke]
    return begun or list(seats) or just_ended or live or own_ended or ended[-1:]
