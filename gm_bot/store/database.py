"""The database file: opening, locking and migrating it."""

import glob
import logging
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from gm_bot.problem import Problem
from gm_bot.store import files
from gm_bot.store.files import Unusable, driver_for

log = logging.getLogger(__name__)
_MIGRATIONS = Path(__file__).parent.parent / "migrations"
_KEPT = "copy before migration"


class AlreadyRunning(Problem):
    pass


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps every other gm-bot from writing the database."""
    lock = FileLock(f"{path.resolve()}.lock", blocking=False, mode=0o600)  # the kernel frees it after a crash
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise AlreadyRunning(
            f"Another gm-bot is using {path}. Stop it, or give this one its own database.path."
        ) from None
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        files.sweep(path.resolve().parent)
        yield
    finally:
        lock.release()


def _unwritable(path: Path, error: OSError) -> Problem:
    user = os.getuid() if hasattr(os, "getuid") else "this user"
    return Problem(
        f"Cannot write the database {path.resolve()} as user id {user}: {error.strerror}. "
        f"Give that user the folder (chown -R {user} {path.resolve().parent}), or set database.path."
    )


@contextmanager
def open_for_bot(path: Path) -> Iterator[Connection]:
    """The one writing connection, to a database that has been created or migrated."""
    with locked(path):
        try:
            os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
        except OSError as error:
            raise _unwritable(path, error) from None
        with _connected(path, "rw") as connection:
            with _explained(path):
                revision = _revision(connection, path)
                if revision is None:
                    _tell_of_new_database(path)
                elif revision != _known_revisions()[-1]:
                    connection.info[_KEPT] = _keep_copy(path, f"upgrade-{revision}-{time.strftime('%Y-%m-%d')}")
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                connection.exec_driver_sql("PRAGMA synchronous=FULL")
                connection.exec_driver_sql("PRAGMA foreign_keys=ON")
                connection.commit()
                if revision != _known_revisions()[-1]:
                    _migrate(connection)
            _keep_private(path)
            yield connection


def copy_before_migration(connection: Connection) -> Path | None:
    """Where `open_for_bot` kept the database as it was, if it has just migrated it."""
    kept: Path | None = connection.info.get(_KEPT)
    return kept


def place_to_set_aside(path: Path, occasion: str) -> Path:
    return Path(f"{path.resolve()}.before-{occasion}")


def _tell_of_new_database(path: Path) -> None:
    """An operator whose database has gone missing must hear of it before new backups displace the old."""
    stem = glob.escape(path.stem)
    if copies := [*path.parent.glob(f"{stem}*.before-*"), *path.parent.glob(f"backups/{stem}-*.sqlite3")]:
        cure = 'If its games are wanted, stop the bot and use "gm-bot restore FILE".'
        log.warning("There was no database at %s, so it begins empty, though %s exists. %s", path, max(copies), cure)
    else:
        log.info("There was no database at %s, so it begins empty", path)


def _keep_copy(path: Path, occasion: str) -> Path:
    """A migration that fails at every start makes the same name again, and so does not fill the disk."""
    kept = place_to_set_aside(path, occasion)
    with files.attempting(f"copy {path} before migrating it"), files.scratch_in(kept.parent) as scratch:
        files.put_in_place(files.checked_copy(path, scratch), kept)
    log.info("Migrating %s. A checked copy of it as it was is %s", path, kept)
    return kept


@contextmanager
def open_draft(draft: Path, name: object) -> Iterator[Connection]:
    """A copy in a scratch folder, migrated if it is old. Messages call it `name`."""
    with _connected(draft, "rw") as connection:
        revision = _revision(connection, name)
        if revision is None:
            raise Unusable(f"{name} is empty. Nothing was changed.")
        connection.exec_driver_sql("PRAGMA journal_mode=MEMORY")  # a draft that is cut short is thrown away
        connection.exec_driver_sql("PRAGMA synchronous=OFF")
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
        connection.commit()
        if revision != _known_revisions()[-1]:
            _migrate(connection)
        yield connection


@contextmanager
def rewriting(path: Path) -> Iterator[Connection]:
    """A draft of the database, which takes its place if the block ends well. Call it under the lock."""
    with files.scratch_in(path.resolve().parent) as scratch:
        with open_draft(files.copy_as_it_is(path, scratch / "draft"), path) as draft:
            yield draft
            fair = fair_copy(draft, scratch, is_for_the_bot=True)
        files.put_in_place(fair, path)


def fair_copy(draft: Connection, scratch: Path, is_for_the_bot: bool = False) -> Path:
    """Written afresh, so that no free page holds what was deleted."""
    copy = scratch / "fair"
    draft.exec_driver_sql("VACUUM INTO ?", (str(copy),))
    draft.rollback()
    files.require_sound(copy, "Check the disk that it is on.")
    if is_for_the_bot:  # which could not change the mode while anything was reading
        with closing(driver_for(copy, "rw")) as database:
            database.execute("PRAGMA journal_mode=WAL").fetchall()
    return copy


@contextmanager
def open_for_reading(path: Path) -> Iterator[Connection]:
    """A connection that is safe beside a running bot."""
    require_file(path)
    with _connected(path, "ro") as connection:
        with _explained(path):
            if _revision(connection, path) != _known_revisions()[-1]:
                raise Problem(f'{path} is from an earlier release. "gm-bot run" or "gm-bot check" migrates it.')
        yield connection


def require_file(path: Path) -> None:
    try:
        path.stat()
    except PermissionError:
        raise Problem(f"Cannot read {path}: permission denied. Run this as the bot's own user.") from None
    except OSError:
        raise Problem(
            f"There is no database at {path}. Use the same --config or GM_DATABASE__PATH as the bot."
        ) from None


@contextmanager
def _connected(path: Path, mode: str) -> Iterator[Connection]:
    engine = create_engine(
        "sqlite://", creator=lambda: driver_for(path, mode), poolclass=NullPool, hide_parameters=True
    )
    with _explained(path):
        connection = engine.connect()
    with connection:
        yield connection


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        cure = "database.path, or restore a backup" if files.is_damage(error.orig) else "its owner and the free space"
        raise Problem(f"Cannot use the database {path}: {error.orig}. Check {cure}.") from None


def _known_revisions() -> list[str]:
    """From the files' names, which spares loading Alembic at most starts."""
    return sorted(file.name.partition("_")[0] for file in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


def _revision(connection: Connection, path: object) -> str | None:
    """None for an empty database. It only reads."""
    tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars())
    if tables and "alembic_version" not in tables:
        raise Unusable(
            f"{path} is another program's database, and was left untouched. Name one of gm-bot's, or set database.path."
        )
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if tables else None
    connection.rollback()
    if revision is not None and revision not in _known_revisions():
        raise Unusable(
            f"{path} is from a newer release of gm-bot, and was left untouched. Upgrade, or restore a backup."
        )
    return revision


def _migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    # The driver begins no transaction for DDL by itself, and a crash must not leave half a migration.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(config, "head")
    connection.commit()


def _keep_private(path: Path) -> None:
    """A restored copy may have come with wider permissions."""
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):
            file.chmod(0o600)
