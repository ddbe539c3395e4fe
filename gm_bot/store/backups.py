"""Copying the database, checking a copy, and putting one back."""

import glob
import os
import shutil
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from gm_bot.problem import Problem
from gm_bot.store.database import driver_for, locked, open_for_bot, require_file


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
        cause = error.strerror if isinstance(error, OSError) else error
        raise Problem(f"Cannot copy {path} to {copy}: {cause}. {cure}") from None
    finally:
        with suppress(OSError):
            partial.unlink()


def back_up_to_output(path: Path) -> None:
    require_file(path)
    if sys.stdout.isatty():
        raise Problem('A backup is not text. Send it to a file with "> FILE", and give "docker compose exec" its -T.')
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            back_up(path, copy := Path(folder, "copy"))
            with copy.open("rb") as source:
                shutil.copyfileobj(source, sys.stdout.buffer)
            sys.stdout.flush()
    except OSError as error:
        raise Problem(f"Cannot copy {path} to standard output: {error.strerror}.") from None


def require_folder_for_backups(folder: Path) -> None:
    with _keeping_backups_in(folder), tempfile.TemporaryFile(dir=folder):
        pass


def back_up_if_due(path: Path, folder: Path, every_hours: float, keep: int) -> Path | None:
    """Older copies are removed only once the new one has been checked. Other databases' copies are left alone."""
    ours = f"{glob.escape(path.stem)}-????-??-??-??????.sqlite3"
    with _keeping_backups_in(folder):
        if any(time.time() - each.stat().st_mtime < 3600 * every_hours for each in folder.glob(ours)):
            return None
        copy = folder / f"{path.stem}-{time.strftime('%Y-%m-%d-%H%M%S', time.gmtime())}.sqlite3"
        back_up(path, copy)
        for old in sorted(folder.glob(ours))[:-keep]:
            old.unlink()
    return copy


@contextmanager
def _keeping_backups_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise Problem(f"Cannot keep backups in {folder}: {error.strerror}. Check backup.folder.") from None


def restore(path: Path, backup: Path) -> Path | None:
    """Returns where the database that was there has been kept. A `backup` named "-" is standard input."""
    source = "Standard input" if str(backup) == "-" else str(backup)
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
            raise Problem(str(problem).replace(str(incoming), source)) from None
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
        raise Problem(f"{incoming} is empty. Nothing has been changed.")
