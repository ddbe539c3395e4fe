"""`admin`. Nothing here shows a secret of any game."""

import logging

from gm_bot.api import Refusal, counted, listed, packed
from gm_bot.chat.request import Request
from gm_bot.config import CHANNEL
from gm_bot.referee.commands.declaration import host_command
from gm_bot.referee.results import endings

log = logging.getLogger(__name__)
_HELP = (
    'For admins: "admin tables", "admin abort N" or "admin abort #CHANNEL", "admin join #CHANNEL [KEY]", '
    '"admin part #CHANNEL".'
)
_PAUSES = {"vote": "by vote", "away": "as all are away", "fault": "by a fault", "admin": "by an admin"}


@host_command("admin tables|abort|join|part", _HELP, examples=("admin tables",))
def admin(request: Request, arguments: str) -> None:
    if not request.is_from_admin:
        raise Refusal('That is for the admins in my settings. Players can vote to "pause" or "abort" their game.')
    verb, name, key, *_ = [*arguments.split(), "", "", ""]
    verb, name = verb.lower(), name or request.channel_name or ""
    is_channel = bool(CHANNEL.fullmatch(name)) and request.network.is_channel_name(name)
    if verb == "tables":
        _tables(request)
    elif verb == "abort" and (is_channel or name.isdecimal() or request.numbered):
        _abort(request, name)
    elif verb in ("join", "part") and is_channel:
        log.info("Admin %r: %s %s", request.sender.nick, verb, name)
        _join(request, name, key or None) if verb == "join" else _part(request, name)
    else:
        raise Refusal(_HELP)


def _tables(request: Request) -> None:
    rows = []
    for table in request.referee.tables:
        record = table.record
        if record.is_live:
            why = _PAUSES.get(record.paused or "") or ("as I cannot speak there" if table.obstacle else "unloadable")
            state = "open" if record.phase == "open" else "running" if table.is_running else f"paused {why}"
            rows.append(
                f"{record.channel}: game {record.id}, {record.title}, {counted(len(record.seats), 'seat')}, {state}"
            )
    request.answer_privately(packed([counted(len(rows), "live table"), *rows], " | ")[:20])


def _abort(request: Request, name: str) -> None:
    number = int(name[:12]) if name.isdecimal() else request.numbered
    near = request.tables.in_channel(name) if number is None else [request.tables.numbered(number)]
    live = [here for here in near if here and here.record.is_live]
    if not live:
        raise Refusal(
            f'No game {f"is on in {name}" if number is None else f"{number} is on"}. "admin tables" lists them.'
        )
    if len(live) > 1:
        choices = listed((f'"admin abort {here.record.id}"' for here in live), "or")
        raise Refusal(f"{name} has several tables. Send {choices}.")
    log.info("Admin %r: abort game %d", request.sender.nick, live[0].record.id)
    with request.change(live[0], taking_part=False) as change:
        endings.abort(change, "an admin aborted it")


def _join(request: Request, name: str, key: str | None) -> None:
    request.storage.remember_channel(request.network.fold(name), key)
    request.network.join(name, key)
    request.answer_privately([f"Joining {name}, now and after each restart. If the server refuses, my log says why."])


def _part(request: Request, name: str) -> None:
    request.storage.forget_channel(request.network.fold(name))
    request.network.part(name)
    in_settings = any(request.same(name, each) for each in request.settings.irc.channels)
    until = " It is in my settings, so I will join it again after a restart." if in_settings else ""
    request.answer_privately([f"Leaving {name}; any game there is paused.{until}"])
