"""Making and replacing database files so that a kill or a full disk leaves the old one or the new one, whole.

Each new file is made in a scratch folder, checked, and given its place by one rename.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from sqlalchemy.exc import DBAPIError

from gm_bot.problem import Problem
from gm_bot.referee.storage import StorageError

_BUSY_SECONDS = 0.1  # the event loop waits this long for another program's lock
_SCRATCH_PREFIX, _SCRATCH_SUFFIX = "gm-bot-", ".partial"
_LOGS = ("-wal", "-journal")  # SQLite's companions that are part of a database's content
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Unusable(Problem):
    """The fault is in the file, and not in the disk, so trying again will not help."""


def driver_for(path: Path, mode: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True, timeout=_BUSY_SECONDS)


def is_damage(error: BaseException | None) -> bool:
    """As against a fault of the disk, which may pass."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def require_sound(path: Path, cure: str, name: str = "") -> None:
    try:
        with closing(driver_for(path, "ro")) as database:
            verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        if not is_damage(error):
            raise Problem(f"Cannot read {name or path}: {error}. Check its folder's owner and free space.") from None
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(f"{name or path} is damaged ({verdict.splitlines()[-1]}). {cure}")


def require_sound_database(path: Path) -> None:
    require_sound(path, 'Stop the bot, and put the latest good backup in its place with "gm-bot restore FILE".')


@contextmanager
def attempting(act: str, outcome: str = "Nothing was changed.") -> Iterator[None]:
    """Explains a failure of the disk."""
    try:
        yield
    except (OSError, sqlite3.Error, DBAPIError, StorageError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
        raise Problem(f"Cannot {act}: {cause}. {outcome} Check the folder, its owner and its free space.") from None


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A private folder for work in hand. Its lock shows a later `sweep` whether that work was killed."""
    sweep(folder)
    scratch = Path(tempfile.mkdtemp(_SCRATCH_SUFFIX, _SCRATCH_PREFIX, folder))
    try:
        with FileLock(scratch / "lock"):
            yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def sweep(folder: Path) -> None:
    """Remove what killed work has left."""
    for scratch in folder.glob(f"{_SCRATCH_PREFIX}*{_SCRATCH_SUFFIX}"):
        with suppress(OSError):  # which a lock that is held raises too
            with FileLock(scratch / "lock", blocking=False):
                pass
            shutil.rmtree(scratch)


def checked_copy(path: Path, scratch: Path) -> Path:
    """One file that is whole in itself, even while the bot writes."""
    require_sound_database(path)
    copy = scratch / "copy"
    with closing(driver_for(path, "ro")) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")
    require_sound(copy, "Check the disk that it is on.")
    return copy


def copy_as_it_is(path: Path, copy: Path) -> Path:
    """Of a database that nothing is writing. It leaves the original untouched, and takes a damaged one too."""
    shutil.copyfile(path, copy)
    for log in _LOGS:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path.resolve()}{log}", f"{copy}{log}")
    _take_in_logs(copy, "PRAGMA journal_mode=DELETE")
    return copy


def put_in_place(new: Path, place: Path) -> None:
    """Whatever database is at that place is whole until the rename, and none of it outlasts the rename."""
    place = place.resolve()
    new.chmod(0o600)
    with new.open("r+b") as file:
        os.fsync(file.fileno())
    if place.exists():
        with suppress(OSError, AttributeError):  # so that root's work does not lock the bot's user out
            os.chown(new, place.stat().st_uid, place.stat().st_gid)
        _take_in_logs(place, "PRAGMA wal_checkpoint(TRUNCATE)")
    for companion in (*_LOGS, "-shm"):  # SQLite would apply the old file's log to the new one
        Path(f"{place}{companion}").unlink(missing_ok=True)
    _sync_folder(place.parent)
    new.replace(place)
    for log in _LOGS:  # only a damaged file still has one
        if Path(f"{new}{log}").exists():
            Path(f"{new}{log}").replace(f"{place}{log}")
    _sync_folder(place.parent)


def _take_in_logs(path: Path, pragma: str) -> None:
    if not any(Path(f"{path}{log}").exists() for log in _LOGS):
        return
    try:
        with closing(driver_for(path, "rw")) as database:
            if database.execute(pragma).fetchone()[0] == 1:
                raise Problem(f"Another program is reading {path}, so it was not changed. Close that program.")
    except sqlite3.Error as error:
        if not is_damage(error):
            raise


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # not every system can
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
