"""The database file: opening, locking and migrating it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import Connection, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import NullPool

from gm_bot.problem import Problem

_MIGRATIONS = Path(__file__).parent.parent / "migrations"
_BUSY_SECONDS = 0.1  # the event loop waits this long for another program's lock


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
                is_current = _is_current(connection, path)
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                connection.exec_driver_sql("PRAGMA synchronous=FULL")
                connection.exec_driver_sql("PRAGMA foreign_keys=ON")
                connection.commit()
                if not is_current:
                    _migrate(connection)
            _keep_private(path)
            yield connection


@contextmanager
def open_for_reading(path: Path) -> Iterator[Connection]:
    """A connection that is safe beside a running bot."""
    require_file(path)
    with _connected(path, "ro") as connection:
        with _explained(path):
            if not _is_current(connection, path):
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


def driver_for(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=_BUSY_SECONDS)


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
        raise Problem(
            f"Cannot use the database {path}: {error.orig}. Check database.path, or restore a backup."
        ) from None


def _is_current(connection: Connection, path: Path) -> bool:
    """Reads only. The revisions come from the files' names, which spares loading Alembic at most starts."""
    known = sorted(file.name.partition("_")[0] for file in (_MIGRATIONS / "versions").glob("[0-9]*.py"))
    tables = set(connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'").scalars())
    if tables and "alembic_version" not in tables:
        raise Problem(f"{path} is another program's database, and was left untouched. Set database.path.")
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() if tables else None
    connection.rollback()
    if revision is not None and revision not in known:
        raise Problem(
            f"{path} is from a newer release of gm-bot, and was left untouched. Upgrade, or restore a backup."
        )
    return revision == known[-1]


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
