"""Putting a backup in the database's place."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from gm_bot.problem import Problem
from gm_bot.store import files
from gm_bot.store.carrying_over import Changes, carry_over
from gm_bot.store.database import fair_copy, locked, open_draft, place_to_set_aside


def restore(path: Path, backup: Path) -> tuple[Path | None, Changes]:
    """Returns where the database that was there has been kept. A `backup` named "-" is standard input."""
    name = "Standard input" if str(backup) == "-" else str(backup)
    with locked(path), files.attempting(f"restore {backup}"), files.scratch_in(path.resolve().parent) as scratch:
        draft = _taken_in(backup, scratch / "draft", name)
        with open_draft(draft, name) as db, _former(path, scratch / "former") as former:
            changes = carry_over(former, db)
            fair = fair_copy(db, scratch, is_for_the_bot=True)
        draft.unlink()
        kept = _free_place(path) if path.exists() else None
        if kept:
            files.put_in_place(files.copy_as_it_is(path, scratch / "kept"), kept)
        files.put_in_place(fair, path)
    return kept, changes


def _taken_in(backup: Path, draft: Path, name: str) -> Path:
    if str(backup) == "-" or backup.is_fifo():
        with (
            nullcontext(sys.stdin.buffer) if str(backup) == "-" else backup.open("rb") as pipe,
            draft.open("wb") as file,
        ):
            shutil.copyfileobj(pipe, file)
    elif backup.is_file():
        files.copy_as_it_is(backup, draft)
    else:
        raise Problem(f'There is no file at {backup}. Name one that "gm-bot backup" wrote.')
    files.require_sound(draft, 'Name a file that "gm-bot backup" wrote; nothing was changed.', name)
    return draft


@contextmanager
def _former(path: Path, draft: Path) -> Iterator[Connection | None]:
    """The database that is being replaced, in today's schema, if it opens at all."""
    with ExitStack() as stack:
        former = None
        if path.exists():
            stack.callback(draft.unlink, missing_ok=True)
            try:
                former = stack.enter_context(open_draft(files.copy_as_it_is(path, draft), path))
            except files.Unusable:
                pass
            except DBAPIError as error:
                if not files.is_damage(error.orig):  # a full disk must not pass for it, and so drop the bans
                    raise
        yield former


def _free_place(path: Path) -> Path:
    places = (place_to_set_aside(path, f"{time.strftime('%Y-%m-%d-%H%M%S')}-{number}") for number in count(1))
    return next(place for place in places if not place.exists())
