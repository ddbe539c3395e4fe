"""`next`, `ping` and `notify`: being called to a game."""

import secrets
import time

from gm_bot.api import Refusal, listed
from gm_bot.api._text import mentioned
from gm_bot.commands import naming, table_choice
from gm_bot.commands.club import identity, opening
from gm_bot.commands.club.lobby import join
from gm_bot.commands.declaration import host_command
from gm_bot.commands.reply import NotUnderstood, suggestion
from gm_bot.commands.request import Request
from gm_bot.commands.table.advice import switch_in
from gm_bot.people.member import Member

_MOST_CALLED = 25


@host_command(
    "next [off]",
    "Take a place in the channel's next game among people, or its next rematch.",
    examples=("next", "next off"),
    sayings=("queue", "me next", "i'm next", "im next", "next game"),
    acts=True,
)
def next_game(request: Request, arguments: str) -> None:
    member, is_off = request.member, arguments.lower() in ("off", "no", "cancel")
    is_asked = any(table.prompts_of(table.seat_of(member)) for table in table_choice.own(request))
    if arguments.lower() not in ("", "game") and not is_off:
        raise NotUnderstood('"next" takes a place in the next game.', cures=["next", "next off"])
    if is_asked and not (arguments or request.message.said_in):  # it is as likely to be about their own turn
        raise NotUnderstood("It is your move.", cures=["moves", "next game"])
    room = table_choice.room_meant(request)
    others = {channel: since for channel, since in member.waiting.items() if channel != room.key}
    tables = [table for table in request.club.referee.tables.under(room.key) if table.record.phase == "open"]
    if is_off:
        request.club.referee.members.save(member, waiting=others)
        request.answer([f"{mentioned(request.speaker.name)} is no longer waiting for a game."])
    elif any(table.seat_of(member) is None and len(table.record.seats) < table.rules.max_players for table in tables):
        request.channel = room.name
        join.run(request, "")
    else:
        request.club.referee.members.save(member, waiting=others | {room.key: time.time()})
        names = listed(mentioned(each.name) for each in opening.waiting_in(request, room))
        request.answer([f'Waiting for the next game or rematch in {room.name}: {names}. "next off" gives up a place.'])


@host_command(
    "ping [on|off]",
    'From an open table, call those who have asked to be called with "ping on". Nobody is called twice in an hour.',
    examples=("ping", "ping on", "ping off"),
    acts=True,
)
def ping(request: Request, arguments: str) -> None:
    if arguments:
        _ask_to_be_called(request, switch_in("ping", arguments))
        return
    club, own = request.club, [table for table in table_choice.own(request) if table.record.phase == "open"]
    table = table_choice.the_one(request, own) if own else None
    room, limits = request.room_of(table) if table else None, club.limits
    if table is None or room is None:
        raise Refusal("Open a table first to call people to it, or ask to be called.", cures=["start", "ping on"])
    free = [each for each in naming.everyone_in(request, room) if not club.referee.tables.played_by(each.member)]
    wanted = {each.member.record: each for each in free if _is_on_call(request, each.member, room.key)}
    called = {record: each for record, each in list(wanted.items()) if limits.calls_to.has_room(record)}
    called = dict(list(called.items())[:_MOST_CALLED])
    if not called or not limits.calls_from.allow(request.speaker.origin):
        raise Refusal('There is nobody that I may call just now. People ask to be called with "ping on".')
    for record, each in called.items():
        limits.calls_to.allow(record)
        if not each.is_in_chat:
            club.invite_from_afar(each.member, table, request.speaker.name)
    names = sorted(each.name for each in called.values())
    news = f'{mentioned(request.speaker.name)} has opened {table.record.title}. "join {table.record.id}" takes a seat.'
    club.rooms.tell(table, None, f"{', '.join(names)}: {news}")
    request.answer([] if request.message.said_in else [f"I have called {listed(names)}."])


@host_command(
    "notify on|off",
    "Be told of your turn, a vote or a result while you are away: on your phone, if this bot can, and in daily games "
    "by memo.",
    examples=("notify on", "notify off"),
    sayings=("remind", "remind when"),
    personal=True,
)
def notify(request: Request, arguments: str) -> None:
    club, speaker = request.club, request.speaker
    if not arguments:
        raise suggestion("notify on", detail="It tells you of your turn while you are away.")
    is_on, server = switch_in("notify", arguments), club.settings.notify.ntfy_url
    identity.require_in_sight(request)
    if not club.referee.members.is_stored(speaker.member) and speaker.member.resembles:
        raise Refusal(identity.how_to_prove(club, speaker) or "That needs proof of who you are, which a seat brings.")
    topic = f"gm-{secrets.token_hex(12)}"
    club.referee.members.save(speaker.member, notify="off" if not is_on else topic if server else "")
    memo = ", and by memo" * bool(speaker.member.account)
    in_chat = f"In daily games I will tell you of your turn when you connect{memo}."
    if not is_on:
        news = "I will not tell you of your turn while you are away."
    elif server:
        news = "This replaces any earlier topic, and is for you alone. In the ntfy app, subscribe to"
        request.answer_in_secret(news, f"{server.rstrip('/')}/{topic}")
        return
    elif club.settings.notify.web_push and club.settings.web.gives_secret_links:
        way = '"login" opens your home page, where' if speaker.is_in_chat else "On your home page"
        news = f"{in_chat} {way} you can turn on notices for your phone."
    else:
        news = f"{in_chat} This bot cannot reach phones."
    request.answer([news], is_personal=True)


def _is_on_call(request: Request, member: Member, channel: str) -> bool:
    return any(channel in each.on_call for each in _sharing_a_call(request, member))


def _sharing_a_call(request: Request, member: Member) -> list[Member]:
    """A call opens no secret, so it holds for all who share the record, and by nick where nothing else is known."""
    members = request.club.referee.members
    namesakes = [each for each in members.called(member.name) if not (each.mask or each.account)]
    return [*members.with_record(member.record), *namesakes]


def _ask_to_be_called(request: Request, is_on: bool) -> None:
    room, members = table_choice.room_meant(request), request.club.referee.members
    for member in [request.member] if is_on else _sharing_a_call(request, request.member):
        others = {channel: since for channel, since in member.on_call.items() if channel != room.key}
        members.save(member, on_call=others | {room.key: time.time()} if is_on else others)
    news = f'I will call you when a table in {room.name} wants players; "ping off" stops that.'
    request.answer([news if is_on else f"I will not call you in {room.name}."], is_personal=True)
