"""`admin`. Nothing here shows a secret of any game."""

import logging

from gm_bot.api import Refusal, counted
from gm_bot.config import CHANNEL
from gm_bot.host import endings
from gm_bot.host.commands.catalogue import BY_WORD
from gm_bot.host.commands.looking import packed
from gm_bot.host.request import Request

log = logging.getLogger(__name__)


def admin(request: Request, arguments: str) -> None:
    if not request.club.is_admin(request.sender):
        raise Refusal('That is for the admins in my settings. Players can vote to "pause" or "abort" their game.')
    verb, name, key, *_ = [*arguments.split(), "", "", ""]
    verb, name = verb.lower(), name or request.channel_name or ""
    if verb == "tables":
        _tables(request)
    elif verb not in ("abort", "join", "part") or not (
        CHANNEL.fullmatch(name) and request.club.network.is_channel_name(name)
    ):
        raise Refusal(BY_WORD["admin"].help)
    else:
        log.info("Admin %r: %s %s", request.sender.nick, verb, name)
        if verb == "join":
            _join(request, name, key or None)
        else:
            (_abort if verb == "abort" else _part)(request, name)


def _tables(request: Request) -> None:
    rows = []
    for table in request.club.tables:
        record = table.record
        if record.is_live:
            state = "open" if record.phase == "open" else "running" if table.is_running else "paused"
            rows.append(
                f"{record.channel}: game {record.id}, {record.title}, {counted(len(record.seats), 'seat')}, {state}"
            )
    request.answer_privately(packed([f"{counted(len(rows), 'live table')}", *rows], " | ")[:20])


def _abort(request: Request, name: str) -> None:
    table = request.club.tables.at(name)
    if table is None or not table.record.is_live:
        raise Refusal(f'No game is on in {name}. "admin tables" lists them.')
    with request.change(table, taking_part=False) as change:
        endings.abort(change, "an admin aborted it")


def _join(request: Request, name: str, key: str | None) -> None:
    club = request.club
    club.storage.remember_channel(club.network.fold(name), key)
    club.network.join(name, key)
    request.answer_privately([f"Joining {name}, now and after each restart. If the server refuses, my log says why."])


def _part(request: Request, name: str) -> None:
    club = request.club
    club.storage.forget_channel(club.network.fold(name))
    club.network.part(name)
    in_settings = any(club.same(name, each) for each in club.settings.irc.channels)
    until = " It is in my settings, so I will join it again after a restart." if in_settings else ""
    request.answer_privately([f"Leaving {name}; any game there is paused.{until}"])
