"""`admin`, for the bot's admins and, in their own channel, its operators. Nothing here shows a secret of any game."""

import logging
import time
from collections.abc import Callable

from gm_bot.api import Refusal, counted, listed, packed, who
from gm_bot.api._text import mentioned
from gm_bot.chat.commands.seating import hand_over
from gm_bot.chat.people.chat_table import ChatTable
from gm_bot.chat.people.lists import is_described_by
from gm_bot.chat.request import Request
from gm_bot.config import CHANNEL, NICK
from gm_bot.problem import Problem
from gm_bot.referee import phases
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.play import asking, clocks
from gm_bot.referee.records import Seat
from gm_bot.referee.results import endings, rerating
from gm_bot.referee.seating import lobby
from gm_bot.referee.storage import Batch, StoredTable

log = logging.getLogger(__name__)
_HELP = (
    'For admins, and for operators in their channel: "admin tables", "admin abort|pause|resume N", '
    '"admin remove NICK", '
    '"admin ban|unban NICK|ACCOUNT|MASK [#CHANNEL]", "admin bans". For admins only: "admin void N", '
    '"admin join #CHANNEL [KEY]", '
    '"admin part #CHANNEL", "admin reload".'
)
_PAUSES = {"vote": "by vote", "away": "as all are away", "fault": "by a fault", "admin": "by an admin"}


@host_command("admin VERB ...", _HELP, examples=("admin tables",))
def admin(request: Request, arguments: str) -> None:
    verb, name, extra, *_ = [*arguments.split(), "", "", ""]
    is_operator = any(request.sender in channel.operators for channel in request.sender.channels.values())
    if not (request.is_from_admin or (is_operator and verb.lower() not in _FOR_ADMINS)):
        raise Refusal('That is for the admins in my settings. Players can vote to "pause" or "abort" their game.')
    if (run := (_FOR_ADMINS | _FOR_OPERATORS).get(verb.lower())) is None:
        raise Refusal(_HELP)
    run(request, name, extra)


def _in_charge_of(request: Request) -> list[ChatTable]:
    live = [here for here in request.tables if here.record.is_live]
    return [
        here for here in live if request.is_from_admin or (here.channel and request.sender in here.channel.operators)
    ]


def _table_named(
    request: Request, name: str, fits: Callable[[ChatTable], bool] = lambda _here: True, unfit: str = ""
) -> ChatTable:
    """By its number or its channel, if there is any doubt. `unfit` is the refusal if none of those named fits."""
    number = int(name[:12]) if name.isdecimal() else request.numbered
    channel = name or request.channel_name
    named = [
        here
        for here in _in_charge_of(request)
        if (here.record.id == number if number else not channel or request.same(channel, here.record.channel))
    ]
    near = [here for here in named if fits(here)]
    if not near:
        raise Refusal(f'{unfit if named else "No such game is on."} "admin tables" lists them.')
    if len(near) > 1:
        raise Refusal(f"Add the game's number: {listed((str(here.record.id) for here in near[:8]), 'or')}.")
    return near[0]


def _log(request: Request, act: str) -> None:
    log.info("Admin %r: %s", request.sender.nick, act)


def _tables(request: Request, _name: str, _extra: str) -> None:
    rows = []
    for here in _in_charge_of(request):
        record, table = here.record, here.table
        why = _PAUSES.get(record.paused or "") or (
            "as I cannot speak there" if table.obstacle else "as it will not load"
        )
        state = "open" if record.phase == "open" else "running" if table.is_running else f"paused {why}"
        rows.append(
            f"{record.channel}: game {record.id}, {record.title}, {counted(len(record.seats), 'seat')}, {state}"
        )
    request.answer_privately(packed([counted(len(rows), "live table"), *rows], " | ")[:20])


def _abort(request: Request, name: str, _extra: str) -> None:
    here = _table_named(request, name)
    with request.change(here, taking_part=False) as change:
        endings.abort(change, "an admin aborted it")
    _log(request, f"abort game {here.record.id}")


def _pause(request: Request, name: str, _extra: str) -> None:
    here = _table_named(
        request,
        name,
        lambda each: each.record.has_begun and each.record.paused != "admin",
        "No such game is left to pause.",
    )
    with request.change(here, taking_part=False) as change:
        phases.advance(change.record, "pause", "admin")
        change.announce("An admin has paused the game, and only an admin can resume it.")
    _log(request, f"pause game {here.record.id}")


def _resume(request: Request, name: str, _extra: str) -> None:
    here = _table_named(request, name, lambda each: each.record.paused is not None, "No such game is paused.")
    with request.change(here, taking_part=False) as change:
        phases.advance(change.record, "resume")
        change.announce(f"An admin lets the game go on: {here.table.match.turn}.")
        asking.ask_again(change)
    _log(request, f"resume game {here.record.id}")


def _remove(request: Request, nick: str, number: str) -> None:
    if not any(here.table.is_playing(here.table.seat_named(nick)) for here in _in_charge_of(request)):
        nobody = f"Nobody called {nick[:40]} is playing. " if nick else ""
        raise Refusal(f'{nobody}Name a player, as in "admin remove bob".')
    here = _table_named(
        request, number, lambda each: each.table.is_playing(each.table.seat_named(nick)), f"{nick} is in another game."
    )
    _take_out(request, here, here.table.seat_named(nick) or 0)


def _take_out(request: Request, here: ChatTable, seat: int) -> None:
    """A computer plays the seat on, so that the others' game is not ended by it."""
    name = here.record.name_of(seat)
    with request.change(here, taking_part=False) as change:
        if change.record.phase == "open":
            lobby.give_up_seat(change, seat, f"An admin has removed {mentioned(name)}.")
        else:
            change.record.rated = False
            hand_over(request, here, change, seat, Seat(name=lobby.computer_name(here.table), computer=True), None)
            clocks.restart_for(here.table, seat)
            change.announce(f"An admin has removed {mentioned(name)}, and {who(seat)} plays on in that seat.")
    _log(request, f"remove {name!r} from game {here.record.id}")


def _ban(request: Request, name: str, channel: str) -> None:
    pattern, place = _pattern_for(request, name), _place_of_ban(request, channel)
    if is_described_by(pattern, request.sender.account, request.sender.mask, request.network.fold):
        raise Refusal(f"{pattern} would ban you too. Name an account, or a narrower mask.")
    request.lists.bans.set(pattern, place, is_banned=True)
    _log(request, f"ban {pattern!r} in {place or 'every channel'}")
    for here in _in_charge_of(request):
        for number, seat in reversed(list(enumerate(here.record.seats))):
            if here.table.is_playing(number) and request.lists.bans.holds(seat.account, seat.mask, here.record.channel):
                _take_out(request, here, number)
    request.announce(place, f"{_described(pattern)} is banned from games{f' in {place}' if place else ''}.")


def _unban(request: Request, name: str, channel: str) -> None:
    is_listed = any(request.same(name, pattern) for pattern, _ in request.lists.bans.entries)
    pattern, place = name if is_listed else _pattern_for(request, name), _place_of_ban(request, channel)
    places = [each for banned, each in request.lists.bans.entries if request.same(banned, pattern)]
    if places and request.network.fold(place) not in places:
        command = f"admin unban {pattern} {places[0]}".strip()
        cure = f'An admin lifts it with "{command}".'
        raise Refusal(f"That ban is for {places[0] or 'every channel'}. {cure}")
    request.lists.bans.set(pattern, place, is_banned=False)
    _log(request, f"unban {pattern!r} in {place or 'every channel'}")
    request.announce(place, f"{_described(pattern)} may play again.")


def _bans(request: Request, channel: str, _extra: str) -> None:
    own = request.network.fold(_place_of_ban(request, channel)) or None
    rows = [f"{pattern} {place}".strip() for pattern, place in request.lists.bans.entries if own in (None, place)]
    request.answer_privately(packed(rows, " | ")[:20] or ["Nobody is banned."])


def _described(pattern: str) -> str:
    return pattern if "@" in pattern else f"The account {pattern}"


def _pattern_for(request: Request, name: str) -> str:
    """A nick that is here, or that has a seat, stands for its account, or else for its address."""
    if request.same(name, request.network.nick):
        raise Refusal('That is my own nick. "admin part #CHANNEL" sends me away.')
    if person := request.network.person(name):
        return person.account or (f"*!{person.address}" if person.address else f"{person.nick}!*@*")
    for seat in (seat for here in _in_charge_of(request) for seat in here.record.seats):
        if request.same(name, seat.name):
            if not (seat.account or seat.mask):
                raise Refusal(f'{name} has no account or address to ban. "admin remove {name}" takes the seat away.')
            return seat.account or f"*!{str(seat.mask).partition('!')[2]}"
    if len(name) > 200 or not ("@" in name or NICK.fullmatch(name)):
        raise Refusal('Name an account, a nick that is here, or a mask, as in "admin ban *!*@some.host".')
    return name if "!" in name or "@" not in name else f"*!{name}"


def _place_of_ban(request: Request, channel: str) -> str:
    """An admin's holds everywhere, unless they name a channel; an operator's holds in their own."""
    has_bans = any(request.same(channel, place) for _, place in request.lists.bans.entries)
    if channel and not (has_bans or request.network.wants(channel)):
        raise Refusal(f'I am in no channel called {channel[:64]}. Name one, as in "admin ban bob #games", or none.')
    if request.is_from_admin:
        return channel or request.named or ""
    meant = channel or request.channel_name
    own = [each.name for each in request.sender.channels.values() if request.sender in each.operators]
    own = [name for name in own if meant is None or request.same(name, meant)]
    if len(own) != 1:
        raise Refusal("Send that in the channel that you are an operator of.")
    return own[0]


def _void(request: Request, name: str, _extra: str) -> None:
    number = int(name[:12]) if name.isdecimal() else 0
    here, stored = request.tables.numbered(number), request.storage.table(number)
    record = here.record if here else stored.record if stored else None
    if record is None or not (record.rated and record.result):
        raise Refusal(
            'That is not a finished, rated game. Give its number, as in "admin void 7"; "results" lists them.'
        )
    standings, past = rerating.standings_without(request.storage, record, request.network.fold)
    voided = record.model_copy(update={"rated": False})
    batch = Batch(time.time(), tables=[StoredTable(voided, None)], rerated=standings, past_ratings=past)
    request.referee.keeper.writer.write(batch)
    record.rated = False
    _log(request, f"void game {number}")
    request.announce(record.channel, f"An admin has voided game {number}, and the ratings are worked out without it.")


def _channel_named(request: Request, name: str) -> str:
    name = name or request.channel_name or ""
    if not (CHANNEL.fullmatch(name) and request.network.is_channel_name(name)):
        raise Refusal('Name a channel, as in "admin join #games".')
    return name


def _join(request: Request, name: str, key: str) -> None:
    name = _channel_named(request, name)
    request.storage.remember_channel(request.network.fold(name), key or None)
    request.network.join(name, key or None)
    _log(request, f"join {name}")
    request.answer_privately([f"Joining {name}, now and after each restart. If the server refuses, my log says why."])


def _part(request: Request, name: str, _extra: str) -> None:
    name = _channel_named(request, name)
    in_settings = any(request.same(name, each) for each in request.settings.irc.channels)
    if not request.network.wants(name):
        raise Refusal(f"I am not in {name}, nor trying to join it.")
    request.storage.forget_channel(request.network.fold(name))
    request.network.part(name)
    _log(request, f"part {name}")
    until = " It is in my settings, so I will join it again after a reload or a restart." if in_settings else ""
    request.answer_privately([f"Leaving {name}; any game there is paused.{until}"])


def _reload(request: Request, _name: str, _extra: str) -> None:
    _log(request, "reload")
    try:
        request.answer_privately([request.reload_settings()])
    except Problem as problem:
        request.answer_privately([f"The old settings stay. {problem}"])


Verbs = dict[str, Callable[[Request, str, str], None]]
_FOR_OPERATORS: Verbs = {
    "tables": _tables, "abort": _abort, "pause": _pause, "resume": _resume, "remove": _remove,
    "ban": _ban, "unban": _unban, "bans": _bans,
}  # fmt: skip
_FOR_ADMINS: Verbs = {"void": _void, "join": _join, "part": _part, "reload": _reload}
