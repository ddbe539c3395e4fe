"""`admin`, and those of its verbs that are for the bot's admins alone."""

from collections.abc import Callable

from gm_bot.api import Refusal
from gm_bot.commands import naming
from gm_bot.commands.club import banning, browsers, moderating
from gm_bot.commands.club.moderating import log_act
from gm_bot.commands.declaration import host_command
from gm_bot.commands.request import Request
from gm_bot.config import CHANNEL
from gm_bot.people.member import tagged
from gm_bot.problem import Problem
from gm_bot.referee import amending

_HELP = (
    'For admins, and for operators in their channel: "admin tables", "admin abort|pause|resume N", '
    '"admin remove NICK", "admin ban|unban NICK|ACCOUNT|MASK [#CHANNEL]", "admin bans". For admins only: '
    '"admin void N", "admin merge OLD NEW", "admin login NAME", '
    '"admin join #CHANNEL [KEY]", "admin part #CHANNEL", "admin reload".'
)


@host_command("admin VERB ...", _HELP, examples=("admin tables",))
def admin(request: Request, arguments: str) -> None:
    verb, name, extra, *_ = [*arguments.split(), "", "", ""]
    if not (request.is_from_admin or (moderating.operated(request) and verb.lower() not in _FOR_ADMINS)):
        raise Refusal('That is for the admins in my settings. Players can vote to "pause" or "abort" their game.')
    if (run := (_FOR_ADMINS | _FOR_OPERATORS).get(verb.lower())) is None:
        raise Refusal(_HELP)
    run(request, name, extra)


def _void(request: Request, name: str, _extra: str) -> None:
    record = amending.void(request.club.referee, int(name[:12]) if name.isdecimal() else 0)
    log_act(request, f"void game {record.id}")
    news = f"An admin has voided game {record.id}, and ratings and standings are worked out without it."
    moderating.announce(request, record.channel, news)


def _merge(request: Request, old: str, new: str) -> None:
    if not new:
        raise Refusal('Name the record that has been lost and whose it is, as in "admin merge bob bob_phone".')
    referee = request.club.referee
    found = naming.the_member_called(new, naming.members_called(request, new))
    named = sorted(referee.members.called(old), key=lambda each: each.has_own_record)
    others = {each.record: each for each in named if each.record != found.record and not each.guest}
    if named and not others:
        raise Refusal(f"{old} and {new} have one record already.")
    lost = naming.the_member_called(old, list(others.values()))
    names = tagged(old.partition(".")[0], lost.record), tagged(found.name, found.record)
    amending.restore_record(referee, lost, found)
    request.club.rooms.reseated(found)
    log_act(request, "merge {} into {}".format(*names))
    request.answer(["The record of {} and its games without secrets are now those of {}.".format(*names)])


def _channel_named(request: Request, name: str) -> str:
    name = name or request.channel_name or ""
    if not (CHANNEL.fullmatch(name) and request.club.rooms.is_channel_name(name)):
        raise Refusal('Name a channel, as in "admin join #games".')
    return name


def _join(request: Request, name: str, key: str) -> None:
    name, referee = _channel_named(request, name), request.club.referee
    referee.storage.remember_channel(referee.members.fold(name), key or None)
    request.club.rooms.join(name, key or None)
    log_act(request, f"join {name}")
    news = f"Joining {name}, now and after each restart. If the server refuses, my log says why."
    request.answer([news], is_personal=True)


def _part(request: Request, name: str, _extra: str) -> None:
    name, club = _channel_named(request, name), request.club
    in_settings = any(request.same(name, each) for each in club.settings.irc.channels)
    if not club.rooms.wants(name):
        raise Refusal(f"I am not in {name}, nor trying to join it.")
    club.referee.storage.forget_channel(club.referee.members.fold(name))
    club.rooms.part(name)
    log_act(request, f"part {name}")
    until = " It is in my settings, so I will join it again after a reload or a restart." if in_settings else ""
    request.answer([f"Leaving {name}; any game there is paused.{until}"], is_personal=True)


def _reload(request: Request, _name: str, _extra: str) -> None:
    log_act(request, "reload")
    try:
        request.answer([request.club.reload_settings()], is_personal=True)
    except Problem as problem:
        request.answer([f"The old settings stay. {problem}"], is_personal=True)


Verbs = dict[str, Callable[[Request, str, str], None]]
_FOR_OPERATORS: Verbs = {
    "tables": moderating.list_tables,
    "abort": moderating.abort,
    "pause": moderating.pause,
    "resume": moderating.resume,
    "remove": moderating.remove,
    "ban": banning.ban,
    "unban": banning.unban,
    "bans": banning.list_bans,
}
_FOR_ADMINS: Verbs = {
    "void": _void,
    "merge": _merge,
    "login": browsers.admin_login,
    "join": _join,
    "part": _part,
    "reload": _reload,
}
