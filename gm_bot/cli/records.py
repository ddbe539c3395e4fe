"""`gm-bot export`, `verify` and `health`: reading what the bot has stored."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from gm_bot.engine.registry import Registry
from gm_bot.problem import Problem
from gm_bot.referee.results import audit
from gm_bot.referee.seating.lobby import SHORT_HASH
from gm_bot.referee.storage import StorageError
from gm_bot.store.database import open_for_reading
from gm_bot.store.store import Store

_LARGEST_RECORD = 32_000_000
_STALE_SECONDS = 45  # the bot writes a heartbeat every 10


def export(database: Path, game_id: int) -> None:
    with _reading(database) as store:
        table = store.table(game_id)
        if table is None or table.record.phase == "lapsed":
            raise Problem(f"There is no game {game_id} in {database}. Its number is in the line that began it.")
        print(json.dumps(audit.export(table.record, store.journal(game_id)).model_dump(mode="json")))


def verify(file: Path, seed_hash: str | None, fingerprint: str | None) -> bool:
    record = _read_record(file)
    verdict = audit.verify(record, Registry.installed().find(record.game))
    for name, given, recorded in (
        ("hash", seed_hash, record.seed_hash),
        ("fingerprint", fingerprint, record.fingerprint),
    ):
        if given:
            verdict.note(
                given.lower().strip(".") in (recorded, recorded[:SHORT_HASH]),
                f"The {name} is the one announced.",
                f"The {name} is not the one announced.",
            )
    for mark, findings in (
        ("ok  ", verdict.passed),
        ("note", verdict.unchecked + verdict.remarks),
        ("FAIL", verdict.failed),
    ):
        for finding in findings:
            print(f"{mark}  {finding}")
    if verdict.failed:
        return False
    print(f"Game {record.id} is verified{' in part' if verdict.unchecked else ''}.")
    if not (seed_hash and fingerprint):
        print("Compare the hash and the fingerprint with those that the channel was given.")
    return True


def health(database: Path) -> None:
    with _reading(database) as store:
        at, online = store.last_heartbeat()
    if time.time() - at > _STALE_SECONDS:
        raise Problem("The bot is not running, or cannot write its database.")
    if not online:
        raise Problem("The bot is off IRC, or in none of its channels. Its log says why.")
    print("ok")


@contextmanager
def _reading(database: Path) -> Iterator[Store]:
    try:
        with open_for_reading(database) as connection:
            yield Store(connection)
    except StorageError as error:
        raise Problem(f"Cannot read the database {database}: {error}.") from None


def _read_record(file: Path) -> audit.GameRecord:
    cure = 'Give a file that "gm-bot export" wrote, or that a game\'s page offered.'
    try:
        with file.open("rb") as stream:
            raw = stream.read(_LARGEST_RECORD + 1)
    except OSError as error:
        raise Problem(f"Cannot read {file}: {error.strerror}.") from None
    if len(raw) > _LARGEST_RECORD:
        raise Problem(f"{file} is over the limit of 32 MB. {cure}")
    try:
        data = json.loads(raw)  # which also takes the UTF-16 and BOM that Windows shells write
    except (ValueError, RecursionError):
        raise Problem(f"{file} is not JSON, or is cut short. {cure}") from None
    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > 3:
        raise Problem(f"{file} is from a newer release of gm-bot. Upgrade to verify it.")
    try:
        return audit.GameRecord.model_validate(data)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the whole"
        raise Problem(f"{file} is not a game record ({place!r}: {first['msg']}). {cure}") from None
