"""Forgetting a person in the database, in the bot's own copies of it, and in whatever is restored later."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import Connection

from gm_bot.store import access, erasing, files, tracing
from gm_bot.store.database import fair_copy, open_draft, rewriting
from gm_bot.store.tracing import Person, Traces

_FACT = "erasures"


class Erasure(BaseModel):
    """What is kept of a `forget`, so that it can be done again to an older backup. It holds no name."""

    alias: str
    salt: str
    hashes: list[str] = []

    @classmethod
    def of(cls, person: Person, alias: str = "") -> Self:
        erasure = cls(alias=alias or f"former_{secrets.token_hex(3)}", salt=secrets.token_hex(8))
        erasure.hashes = sorted(map(erasure._hashed, person.ids | person.names))
        return erasure

    def found_among(self, words: Person) -> Person:
        ids, names = ({word for word in each if self._hashed(word) in self.hashes} for each in (words.ids, words.names))
        return Person(ids, names)

    def _hashed(self, word: str) -> str:
        return hashlib.sha256(f"{self.salt} {word}".encode()).hexdigest()[:32]


_ERASURES = TypeAdapter(list[Erasure])


def erasures_in(db: Connection) -> list[Erasure]:
    return _ERASURES.validate_json(access.fact(db, _FACT) or "[]")


def repeat(db: Connection, erasures: list[Erasure]) -> int:
    """Those that this database has not had, since a later player may take the name. Returns how many found it."""
    done, count = {each.alias for each in erasures_in(db)}, 0
    missed = [each for each in erasures if each.alias not in done]
    words = tracing.every_word(db) if missed else Person()
    for erasure in missed:
        if (found := erasure.found_among(words)) != Person() and (traces := tracing.traces_of(db, found)):
            erasing.forget(db, traces, erasure.alias)
            count += 1
        _note(db, erasure)
    db.commit()
    return count


@dataclass
class Reached:
    copies: list[Path] = field(default_factory=list)  # that held the name
    unreadable: list[Path] = field(default_factory=list)


def records_called_in(copies: list[Path], name: str) -> set[str]:
    found = set[str]()
    for copy in copies:
        with suppress(files.Unusable), _opened(copy) as (db, _):
            found |= tracing.records_called(db, name)
    return found


def forget_in_copies(copies: list[Path], person: Person, erasure: Erasure | None) -> Reached:
    """With no `erasure` it only looks. A copy that lacks the person is left as it is."""
    reached = Reached()
    for copy in copies:
        was = copy.stat()
        try:
            with _opened(copy) as (db, scratch):
                if traces := tracing.traces_of(db, person):
                    reached.copies.append(copy)
                if traces and erasure:
                    _forget(db, traces, erasure)
                    fair = fair_copy(db, scratch)
                    os.utime(fair, (was.st_atime, was.st_mtime))  # by which the next backup falls due
                    files.put_in_place(fair, copy)
        except files.Unusable:
            reached.unreadable.append(copy)
    return reached


@contextmanager
def _opened(copy: Path) -> Iterator[tuple[Connection, Path]]:
    """A draft of it in today's schema, and the scratch folder that the draft is in."""
    with files.scratch_in(copy.parent) as scratch:
        draft = files.copy_as_it_is(copy, scratch / "draft")
        files.require_sound(draft, "")
        with open_draft(draft, copy) as db:
            yield db, scratch


def forget_in_database(path: Path, traces: Traces, erasure: Erasure) -> list[int]:
    """Call it under the lock. Returns the games whose moves cannot do without the name."""
    with rewriting(path) as db:
        return _forget(db, traces, erasure)


def _forget(db: Connection, traces: Traces, erasure: Erasure) -> list[int]:
    stays = erasing.forget(db, traces, erasure.alias)
    _note(db, erasure)
    return stays


def _note(db: Connection, erasure: Erasure) -> None:
    access.set_fact(db, _FACT, _ERASURES.dump_json([*erasures_in(db), erasure]).decode())
    db.commit()
