"""The talk that one database holds, and how it is erased."""

import re
from collections.abc import Iterator

from pydantic import ValidationError
from sqlalchemy import Connection, delete, select, update

from gm_bot.referee.talk import Remark
from gm_bot.store.schema import talk


def everywhere(db: Connection) -> Iterator[tuple[int, str]]:
    """Each remark's names and words, with its game."""
    for game_id, _, remark in _rows(db):
        if remark:
            yield game_id, f"{remark.name} {remark.to_name} {remark.text}"


def forget(db: Connection, ids: set[str], name: re.Pattern[str], alias: str) -> None:
    """What they said and were told goes whole. So does a damaged row, since it might be theirs."""
    for game_id, number, remark in _rows(db):
        row = (talk.c.game_id == game_id, talk.c.number == number)
        if remark is None or ids & {remark.speaker, remark.to} or name.search(f"{remark.name} {remark.to_name}"):
            db.execute(delete(talk).where(*row))
        elif name.search(remark.text) or ids & {*remark.owed, *remark.ignored_by}:
            remark.text = name.sub(alias, remark.text)
            remark.owed = [each for each in remark.owed if each not in ids]
            remark.ignored_by = [each for each in remark.ignored_by if each not in ids]
            db.execute(update(talk).where(*row).values(remark=remark.model_dump_json(exclude_defaults=True)))


def prune(db: Connection, game_id: int) -> None:
    db.execute(delete(talk).where(talk.c.game_id == game_id))


def read(text: str) -> Remark | None:
    """None if it is damaged, which is no reason to stop a game."""
    try:
        return Remark.model_validate_json(text)
    except ValidationError:
        return None


def _rows(db: Connection) -> list[tuple[int, int, Remark | None]]:
    return [(row.game_id, row.number, read(row.remark)) for row in db.execute(select(talk))]
