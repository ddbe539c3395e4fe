"""Which function carries out which host command."""

from collections.abc import Callable

from gm_bot.host.commands import admin, help, lobby, looking, motions, results, seating
from gm_bot.host.request import Request

HANDLERS: dict[str, Callable[[Request, str], None]] = {
    "help": help.help,
    "rules": help.rules,
    "games": help.games,
    "start": lobby.start,
    "join": lobby.join,
    "leave": lobby.leave,
    "rematch": lobby.rematch,
    "status": looking.status,
    "history": looking.history,
    "link": looking.link,
    "changenick": seating.changenick,
    "rejoin": seating.rejoin,
    "resign": seating.resign,
    "pause": motions.pause,
    "resume": motions.resume,
    "abort": motions.abort,
    "sub": motions.sub,
    "stats": results.stats,
    "top": results.top,
    "admin": admin.admin,
}
