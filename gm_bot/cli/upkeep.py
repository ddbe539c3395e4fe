"""`gm-bot forget` and `prune`. Without --yes each only says what it would do, which is safe beside a running bot."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gm_bot.api import counted, listed
from gm_bot.problem import Problem
from gm_bot.store import erasing
from gm_bot.store.database import AlreadyRunning, open_for_bot, open_for_reading, require_file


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
        extent = f"{counted(len(traces.names), 'game')} and in the standings"
        if not is_meant:
            print(f"This would replace {name}'s names and addresses in {extent}. Stop the bot and add --yes to do it.")
            return
        alias = erasing.forget(db, name, traces)
        erasing.compact(db)
        print(f"{name} is now {alias} in {extent}. Backups and logs still hold the old name.")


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
    require_file(database)
    try:
        with (open_for_bot if is_for_writing else open_for_reading)(database) as db:
            yield db
    except AlreadyRunning:
        raise Problem(
            f"The bot is using {database}, so nothing was changed. Stop it first; its games will wait."
        ) from None
    except DBAPIError as error:
        raise Problem(f"Cannot use {database}: {error.orig}. Nothing was changed.") from None
