"""`gm-bot backup`, `restore`, `forget` and `prune`."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gm_bot.api import counted, listed
from gm_bot.problem import Problem
from gm_bot.store import backups, erasing
from gm_bot.store.database import AlreadyRunning, open_for_bot, open_for_reading, require_file


def back_up(database: Path, file: Path) -> None:
    if str(file) == "-":
        backups.back_up_to_output(database)
    else:
        backups.back_up(database, file)
        print(f"Wrote {file}. It holds the secrets of live games, so keep it private.")


def restore(database: Path, file: Path) -> None:
    try:
        kept = backups.restore(database, file)
    except AlreadyRunning:
        raise _in_use(database) from None
    print(f"Restored {database.resolve()}." + (f" The database that was there is now {kept}." if kept else ""))


def forget(database: Path, name: str, is_meant: bool) -> None:
    with _opened(database, is_meant) as db:
        traces = erasing.traces_of(db, name)
        if not (traces.names or traces.players):
            raise Problem(
                f"Nobody called {name!r} is in {database}. Give the nick or the account that they played under."
            )
        if traces.live_games:
            games = listed(map(str, traces.live_games))
            raise Problem(f'{name} is playing in game {games}. Wait for its end, or use "admin remove {name}" first.')
        names = listed(sorted(traces.known_as))
        extent = f"{names} in {counted(len(traces.names), 'game')}, the standings and the lists"
        if not is_meant:
            print(f"This would replace {extent}, and erase their addresses. Stop the bot and add --yes to do it.")
            return
        alias = erasing.forget(db, traces)
        erasing.compact(db)
        print(f"{alias} has replaced {extent}. Backups, logs and any ban still hold the old name.")


def prune(database: Path, days: float, is_meant: bool) -> None:
    with _opened(database, is_meant) as db:
        old = erasing.games_ended_before(db, time.time() - days * 86_400)
        games, size = counted(sum(each.is_over for each in old), "game"), database.stat().st_size
        if not is_meant:
            print(f"This would remove {games}, and keep all ratings. Stop the bot and add --yes to do it.")
            return
        erasing.prune(db, old)
        erasing.compact(db)
        print(f"Removed {games}. {database} went from {size / 1e6:.1f} MB to {database.stat().st_size / 1e6:.1f} MB.")


@contextmanager
def _opened(database: Path, is_for_writing: bool) -> Iterator[Connection]:
    """Reading is safe beside a running bot."""
    require_file(database)
    backups.require_sound_database(database)
    try:
        with (open_for_bot if is_for_writing else open_for_reading)(database) as db:
            yield db
    except AlreadyRunning:
        raise _in_use(database) from None
    except DBAPIError as error:
        raise Problem(f"Cannot use {database}: {error.orig}. Nothing was changed.") from None


def _in_use(database: Path) -> Problem:
    return Problem(f"The bot is using {database}, so nothing was changed. Stop it first; its games will wait.")
