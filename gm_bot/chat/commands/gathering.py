"""`next`, `ping` and `notify`: being called to a game."""

import secrets

from gm_bot.api import Refusal, Words, listed
from gm_bot.api._text import mentioned
from gm_bot.chat.commands.lobby import channel_to_start_in, join
from gm_bot.chat.people.lists import notify_fact
from gm_bot.chat.request import Request
from gm_bot.chat.table_choice import tables_in_sight
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.results.ratings import player_key
from gm_bot.referee.submission import Question

_MOST_CALLED = 25


@host_command(
    "next [off]",
    "Take a place in the channel's next game among people, or its next rematch.",
    examples=("next", "next off"),
    sayings=("queue", "me next", "i'm next", "im next", "next game"),
)
def next_game(request: Request, arguments: str) -> None:
    sender, channel = request.sender, channel_to_start_in(request, prefer_idle=False)
    if Words(arguments).accept("off", "no", "cancel"):
        request.lists.waiting.remove(channel, sender)
        request.answer([f"{mentioned(sender.nick)} is no longer waiting for a game."])
    elif any(here.record.phase == "open" and here.has_room_for(sender) for here in tables_in_sight(request)):
        join.run(request, "")
    else:
        request.lists.waiting.add(channel, sender)
        names = listed(mentioned(person.nick) for person in request.lists.waiting.present(channel))
        request.answer(
            [f'Waiting for the next game or rematch in {channel.name}: {names}. "next off" gives up a place.']
        )


@host_command(
    "ping [on|off]",
    'From an open table, call those who have asked to be called with "ping on". Nobody is called twice in an hour.',
    examples=("ping", "ping on", "ping off"),
)
def ping(request: Request, arguments: str) -> None:
    sender, word, callable_ = request.sender, Words(arguments).peek(), request.lists.to_call
    if word in ("on", "off"):
        channel = channel_to_start_in(request, prefer_idle=False)
        (callable_.add if word == "on" else callable_.remove)(channel, sender)
        news = f'I will call you when a table in {channel.name} wants players; "ping off" stops that.'
        request.answer_privately([news if word == "on" else f"I will not call you in {channel.name}."])
        return
    own = [
        here for here in tables_in_sight(request) if here.record.phase == "open" and here.seat_of(sender) is not None
    ]
    if not own or own[-1].channel is None:
        raise Refusal(
            'Open a table with "start", and "ping" calls those who want to be called. "ping on" makes you one.'
        )
    here, limits = own[-1], request.limits
    wanted = [each for each in callable_.present(own[-1].channel) if not request.tables.played_by(each)]
    called = [each for each in wanted if limits.calls_to.has_room(each.origin + each.nick)][:_MOST_CALLED]
    if not called or not limits.calls_from.allow(sender.origin):
        raise Refusal('There is nobody that I may call just now. People ask to be called with "ping on".')
    for person in called:
        limits.calls_to.allow(person.origin + person.nick)
    news = f'{mentioned(sender.nick)} has opened {here.record.title}. "join {here.record.id}" takes a seat.'
    request.outbox.note(here, None, f"{', '.join(person.nick for person in called)}: {news}")
    request.answer([] if request.said_in else [f"I have called {listed(each.nick for each in called)}."])


@host_command(
    "notify on|off",
    "Be told of your turn while you are away from IRC: on your phone, if this bot can, and in daily games by memo.",
    examples=("notify on", "notify off"),
    sayings=("remind", "remind when"),
    personal=True,
)
def notify(request: Request, arguments: str) -> None:
    sender, word = request.sender, Words(arguments).peek()
    if not word:
        raise Question('Did you mean "notify on"? It tells you of your turn while you are away.', "notify on")
    if word not in ("on", "off"):
        raise Refusal('Send "notify on" or "notify off".')
    own = [here.record.seats[here.seat_of(sender) or 0].player for here in request.tables.played_by(sender)]
    keys = {*own, player_key(sender.nick, sender.account, request.network.fold)}
    others = (seat for here in request.tables if here.record.is_live for seat in here.record.seats if not seat.left)
    if not (sender.account or own) and any(seat.player in keys for seat in others):
        raise Refusal('Someone is playing under this nick. If it is you, take your seat back with "rejoin CODE" first.')
    topic, server = f"gm-{secrets.token_hex(12)}", request.settings.notify.ntfy_url
    for key in keys:
        request.storage.set_fact(notify_fact(key), "off" if word == "off" else topic if server else None)
    if word == "off":
        news = "I will not tell you of your turn while you are away."
    elif server:
        news = (
            f"In the ntfy app, subscribe to {server.rstrip('/')}/{topic} and keep that to yourself. "
            "It replaces any earlier one."
        )
    else:
        news = (
            "In daily games I will tell you of your turn when you connect, and by memo. This bot cannot reach phones."
        )
    request.answer_privately([news])
