"""Copying the database, checking a copy, and putting one back."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from gm_bot.problem import Problem
from gm_bot.store.database import driver_for, locked, open_for_bot, require_file

_SCHEDULED = "gm-????-??-??-??????.sqlite3"


def require_sound(path: Path, cure: str) -> None:
    try:
        with closing(driver_for(path, "ro")) as database:
            verdict = database.execute("PRAGMA integrity_check(1)").fetchone()[0]
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise Problem(f"{path} is damaged ({verdict.splitlines()[-1]}). {cure}")


def require_sound_database(path: Path) -> None:
    require_sound(path, 'Stop the bot, and put the latest good backup in its place with "gm-bot restore FILE".')


def back_up(path: Path, copy: Path) -> None:
    require_file(path)
    if os.path.lexists(copy):
        raise Problem(f"{copy} already exists. Name a new file, so that no earlier backup is lost.")
    require_sound_database(path)
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        os.close(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600))
        with closing(driver_for(path, "ro")) as source, closing(sqlite3.connect(partial)) as target:
            source.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")  # one file, whole in itself
        require_sound(partial, "Check the disk that the copy is on.")
        partial.replace(copy)
    except (OSError, sqlite3.Error) as error:
        cure = "Check the folder, its owner and its free space."
        raise Problem(f"Cannot copy {path} to {copy}: {error}. {cure}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def back_up_if_due(path: Path, folder: Path, every_hours: float, keep: int) -> Path | None:
    """Older copies are removed only once the new one has been checked."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if any(time.time() - each.stat().st_mtime < 3600 * every_hours for each in folder.glob(_SCHEDULED)):
            return None
        copy = folder / time.strftime("gm-%Y-%m-%d-%H%M%S.sqlite3", time.gmtime())
        back_up(path, copy)
        for old in sorted(folder.glob(_SCHEDULED))[:-keep]:
            old.unlink()
    except OSError as error:
        raise Problem(f"Cannot keep backups in {folder}: {error.strerror}. Check backup.folder.") from None
    return copy


def restore(path: Path, backup: Path) -> Path | None:
    """Returns where the database that was there has been kept. A `backup` named "-" is standard input."""
    with locked(path):
        incoming = path.with_name(f"{path.name}.incoming")
        try:
            _copy_in(backup, incoming)
            require_sound(incoming, 'Name a file that "gm-bot backup" wrote; nothing has been changed.')
            with open_for_bot(incoming):  # which refuses another program's file, and one from a newer release
                pass
            kept = path.with_name(f"{path.name}.before-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.getpid()}")
            had_one = path.exists()
            for suffix in ("-wal", "-shm", ""):
                with suppress(FileNotFoundError):
                    Path(f"{path}{suffix}").rename(f"{kept}{suffix}")
            incoming.rename(path)
        except Problem as problem:
            raise Problem(str(problem).replace(str(incoming), str(backup))) from None
        except OSError as error:
            raise Problem(f"Cannot restore {backup}: {error.strerror}. Nothing has been changed.") from None
        finally:
            for suffix in ("", ".lock", "-wal", "-shm"):
                Path(f"{incoming}{suffix}").unlink(missing_ok=True)
    return kept if had_one else None


def _copy_in(backup: Path, incoming: Path) -> None:
    with (
        open(sys.stdin.fileno(), "rb", closefd=False) if str(backup) == "-" else backup.open("rb") as source,
        os.fdopen(os.open(incoming, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as target,
    ):
        shutil.copyfileobj(source, target)
        target.flush()
        os.fsync(target.fileno())
    if not incoming.stat().st_size:
        raise Problem(f"{backup} is empty. Nothing has been changed.")
