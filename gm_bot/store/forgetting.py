"""Forgetting a person in the database, in the bot's own copies of it, and in whatever is restored later."""

import hashlib
import os
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import Connection

from gm_bot.store import access, erasing, files
from gm_bot.store.database import fair_copy, open_draft, rewriting

_FACT = "erasures"


class Erasure(BaseModel):
    """What is kept of a `forget`, so that it can be done again to an older backup. It holds no name."""

    alias: str
    salt: str
    hashes: list[str] = []

    @classmethod
    def of(cls, names: Iterable[str], alias: str = "") -> Self:
        erasure = cls(alias=alias or f"former_{secrets.token_hex(3)}", salt=secrets.token_hex(8))
        erasure.hashes = sorted(map(erasure._hashed, names))
        return erasure

    def names_among(self, names: Iterable[str]) -> set[str]:
        return {name for name in names if self._hashed(name) in self.hashes}

    def _hashed(self, name: str) -> str:
        return hashlib.sha256(f"{self.salt} {access.fold(name)}".encode()).hexdigest()[:32]


_ERASURES = TypeAdapter(list[Erasure])


def erasures_in(db: Connection) -> list[Erasure]:
    return _ERASURES.validate_json(access.fact(db, _FACT) or "[]")


def repeat(db: Connection, erasures: list[Erasure]) -> int:
    """Those that this database has not had, since a later player may take the name. Returns how many found it."""
    done, count = {each.alias for each in erasures_in(db)}, 0
    missed = [each for each in erasures if each.alias not in done]
    names = erasing.every_name(db) if missed else set()
    for erasure in missed:
        if (found := erasure.names_among(names)) and (traces := erasing.traces_of(db, found)):
            erasing.forget(db, traces, erasure.alias)
            count += 1
        _note(db, erasure)
    db.commit()
    return count


@dataclass
class Reached:
    copies: list[Path] = field(default_factory=list)  # that held the name
    unreadable: list[Path] = field(default_factory=list)


def forget_in_copies(copies: list[Path], names: set[str], erasure: Erasure | None) -> Reached:
    """With no `erasure` it only looks. A copy that lacks the name is left as it is."""
    reached = Reached()
    for copy in copies:
        with files.scratch_in(copy.parent) as scratch:
            draft, was = files.copy_as_it_is(copy, scratch / "draft"), copy.stat()
            try:
                files.require_sound(draft, "")
                with open_draft(draft, copy) as db:
                    if traces := erasing.traces_of(db, names):
                        reached.copies.append(copy)
                    if not (traces and erasure):
                        continue
                    _forget(db, traces, erasure)
                    fair = fair_copy(db, scratch)
            except files.Unusable:
                reached.unreadable.append(copy)
                continue
            os.utime(fair, (was.st_atime, was.st_mtime))  # by which the next backup falls due
            files.put_in_place(fair, copy)
    return reached


def forget_in_database(path: Path, traces: erasing.Traces, erasure: Erasure) -> list[int]:
    """Call it under the lock. Returns the games whose moves cannot do without the name."""
    with rewriting(path) as db:
        return _forget(db, traces, erasure)


def _forget(db: Connection, traces: erasing.Traces, erasure: Erasure) -> list[int]:
    stays = erasing.forget(db, traces, erasure.alias)
    _note(db, erasure)
    return stays


def _note(db: Connection, erasure: Erasure) -> None:
    access.set_fact(db, _FACT, _ERASURES.dump_json([*erasures_in(db), erasure]).decode())
    db.commit()
