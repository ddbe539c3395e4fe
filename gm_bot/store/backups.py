"""The copies that the bot keeps of its database."""

import glob
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gm_bot.problem import Problem
from gm_bot.store import files
from gm_bot.store.database import place_to_set_aside, require_file

_ROOM_FOR_MOVES = 20_000_000  # bytes that a scheduled backup leaves free on the database's own disk


def back_up(path: Path, copy: Path) -> None:
    require_file(path)
    if os.path.lexists(copy):
        raise Problem(f"{copy} already exists. Name a new file, so that no earlier backup is lost.")
    with files.attempting(f"copy {path} to {copy}", "No backup was made."), files.scratch_in(copy.parent) as scratch:
        files.put_in_place(files.checked_copy(path, scratch), copy)


def back_up_to_output(path: Path) -> None:
    require_file(path)
    if sys.stdout.isatty():
        raise Problem('A backup is not text. Send it to a file with "> FILE", and give "docker compose exec" its -T.')
    with (
        files.attempting(f"copy {path} to standard output", "What was written is not a backup."),
        files.scratch_in(path.resolve().parent) as scratch,
        files.checked_copy(path, scratch).open("rb") as source,
    ):
        shutil.copyfileobj(source, sys.stdout.buffer)
        sys.stdout.flush()


def require_folder_for_backups(folder: Path) -> None:
    with _keeping_backups_in(folder), tempfile.TemporaryFile(dir=folder):
        pass


def back_up_if_due(path: Path, folder: Path, every_hours: float, keep: int) -> Path | None:
    """Older copies are removed only once the new one has been checked. Other databases' copies are left alone."""
    with _keeping_backups_in(folder):
        remove_unfinished(path, folder)
        now, earlier = time.time(), _scheduled(path, folder)
        # A copy that is dated far ahead, by a clock that was wrong, must not put off all others.
        if any(abs(now - each.stat().st_mtime) < 3600 * every_hours for each in earlier):
            return None
        _require_room(path, folder)
        copy = folder / f"{path.stem}-{time.strftime('%Y-%m-%d-%H%M%S', time.gmtime(now))}.sqlite3"
        back_up(path, copy)
        os.utime(copy, (now, now))  # by the bot's clock, which a file server's may not match
        for old in earlier[::-1][keep - 1 :]:
            old.unlink()
    return copy


def own_copies(path: Path, folder: Path) -> list[Path]:
    """The scheduled backups, and what restores and migrations have set aside."""
    aside = place_to_set_aside(path, "")
    found = sorted(aside.parent.glob(f"{glob.escape(aside.name)}*"))
    companions = ("-wal", "-shm", "-journal", ".lock")
    return [*_scheduled(path, folder), *(each for each in found if not each.name.endswith(companions))]


def remove_unfinished(path: Path, folder: Path) -> None:
    """What a killed backup or restore has left. Release 1.1.0 left plain files."""
    files.sweep(folder)
    incoming = path.parent.glob(f"{glob.escape(path.name)}.incoming*")
    for unfinished in (*_scheduled(path, folder, ".partial*"), *incoming):
        unfinished.unlink()


def _scheduled(path: Path, folder: Path, suffix: str = "") -> list[Path]:
    return sorted(folder.glob(f"{glob.escape(path.stem)}-????-??-??-??????.sqlite3{suffix}"))


def _require_room(path: Path, folder: Path) -> None:
    """A backup that filled the database's disk would stop every game."""
    needed, free = path.stat().st_size + _ROOM_FOR_MOVES, shutil.disk_usage(folder).free
    if path.stat().st_dev == folder.stat().st_dev and free < needed:
        raise Problem(
            f"{folder} has {free / 1e6:.0f} MB free, and a backup needs {needed / 1e6:.0f} MB to leave room for moves. "
            "Free some space, or set backup.folder."
        )


@contextmanager
def _keeping_backups_in(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise Problem(f"Cannot keep backups in {folder}: {error.strerror}. Check backup.folder.") from None
