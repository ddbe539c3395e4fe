"""`gm-bot backup`, `restore`, `forget` and `prune`."""

import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from gm_bot.api import counted, listed
from gm_bot.people.member import tagged
from gm_bot.people.members import loosely
from gm_bot.problem import Problem
from gm_bot.store import backups, erasing, files, forgetting, restoring, tracing
from gm_bot.store.carrying_over import Changes
from gm_bot.store.database import (
    AlreadyRunning,
    copy_before_migration,
    locked,
    open_for_bot,
    open_for_reading,
    require_file,
    rewriting,
)

_MOST_LISTED = 10


def back_up(database: Path, file: Path) -> None:
    if str(file) == "-":
        backups.back_up_to_output(database)
    else:
        backups.back_up(database, file)
        print(f"Wrote {file}. It holds the secrets of live games, so keep it private.")


def restore(database: Path, file: Path) -> None:
    try:
        kept, changes = restoring.restore(database, file)
    except AlreadyRunning:
        raise _in_use(database) from None
    print(f"Restored {database.resolve()}." + (f" The database that was there is now {kept}." if kept else ""))
    for remark in _remarks_on(changes):
        print(remark)


def _remarks_on(changes: Changes) -> Iterator[str]:
    if changes.left_behind:
        yield f"The backup lacks {_games(changes.left_behind)}."
    if changes.unrated:
        yield f"Play goes on unrated in {_games(changes.unrated)}. The players will be told, and old links are void."
    if changes.bans_added or changes.erasures:
        yield f"Carried over: {counted(changes.bans_added, 'ban')} and {counted(changes.erasures, 'erasure')}."
    for ban in changes.bans_back:
        command = f"admin unban {ban.name} {ban.channel}".strip()
        yield f'A ban that had been lifted is back. "{command}" lifts it again.'
    if changes.is_partial or not changes.knows_since:
        yield (
            "There was no whole record of what happened after the backup. Repeat any ban, forget or "
            '"admin part" since then, and tell players that their codes and topics may be those of that time.'
        )


def forget(database: Path, name: str, is_meant: bool, backup_folder: Path) -> None:
    if not name.strip():
        raise Problem("Give the nick or the account that they played under.")
    unchanged = f"{database} was not changed, though some of its copies may have been."
    with _held(database, is_meant), files.attempting(f"forget {name}", unchanged):
        copies = backups.own_copies(database, backup_folder)
        with open_for_reading(database) as db:
            found = tracing.records_called(db, name) or forgetting.records_called_in(copies, name)
            traces = tracing.traces_of(db, _the_one_called(name, found))
        if traces.live_seats:
            games, nick = _games(traces.live_seats), min(traces.live_seats.values())
            raise Problem(
                f'{name} is playing in {games}. Wait until they have finished, or use "admin remove {nick}" first.'
            )
        # The database comes last, so that the name is gone from there only once it is gone from everywhere.
        erasure = forgetting.Erasure.of(traces.person)
        if is_meant:
            backups.remove_unfinished(database, backup_folder)
        reached = forgetting.forget_in_copies(copies, traces.person, erasure if is_meant else None)
        if not (traces or reached.copies):
            raise Problem(
                f"Nobody called {name!r} is in {database}. Give the nick or the account that they played under."
            )
        stays = forgetting.forget_in_database(database, traces, erasure) if is_meant else []
    extent = f"{listed(sorted(traces.person.names))} in {counted(len(traces.games), 'game')} and in the standings"
    if is_meant:
        print(f"{erasure.alias} has replaced {extent}. Logs, any ban and copies of your own still hold the old name.")
    else:
        print(f"This would replace {extent}, and erase their addresses. Stop the bot and add --yes to do it.")
    for copy in reached.copies:
        print(f"It {'has also gone' if is_meant else 'would also go'} from {copy}.")
    for copy in reached.unreadable:
        print(f"{copy} is damaged or from a newer release, and may hold the name. Delete it.")
    if stays:
        print(f"The word stays in moves of {_games(stays)}, whose rules depend on it.")


def _the_one_called(name: str, records: set[str]) -> tracing.Person:
    plain, dot, _ = name.partition(".")
    if len(records) > 1:
        tags = listed(sorted(tagged(plain, each) for each in records), "or")
        raise Problem(f'Several members have been called {plain}. Name one as {tags}; "me" tells a player their own.')
    return tracing.Person(records, set() if dot and not records else {loosely(plain)})


def prune(database: Path, days: float, is_meant: bool) -> None:
    with _held(database, is_meant), files.attempting(f"prune {database}"):
        with open_for_reading(database) as db:
            old = erasing.games_ended_before(db, moment := time.time() - days * 86_400)
        games, size = counted(sum(each.is_over for each in old), "game"), database.stat().st_size
        if not is_meant:
            print(f"This would remove {games}, and keep all ratings. Stop the bot and add --yes to do it.")
            return
        with rewriting(database) as db:
            erasing.prune(db, old, moment)
    print(f"Removed {games}. {database} went from {size / 1e6:.1f} MB to {database.stat().st_size / 1e6:.1f} MB.")


@contextmanager
def _held(database: Path, is_for_writing: bool) -> Iterator[None]:
    """Reading is safe beside a running bot."""
    require_file(database)
    files.require_sound_database(database)
    with ExitStack() as stack:
        if is_for_writing:
            try:
                with open_for_bot(database) as db:
                    if kept := copy_before_migration(db):
                        print(f"Migrated {database}. A checked copy of it as it was is {kept}.")
                stack.enter_context(locked(database))
            except AlreadyRunning:
                raise _in_use(database) from None
        yield


def _games(numbers: Iterable[int]) -> str:
    first, *rest = sorted(numbers)
    if len(rest) >= _MOST_LISTED:
        return f"{len(rest) + 1} games, from {first} to {rest[-1]}"
    return f"game{'s' * bool(rest)} {listed(map(str, [first, *rest]))}"


def _in_use(database: Path) -> Problem:
    return Problem(f"The bot is using {database}, so nothing was changed. Stop it first; its games will wait.")
