"""Where the database keeps who may do what: links, codes, seats, bans, notices' topics and channels.

A restore changes them only through these functions. The caller commits.
"""

import itertools
import json
from collections.abc import Iterator

from sqlalchemy import Connection, delete, insert, or_, select, update

from gm_bot.chat.people.lists import is_described_by
from gm_bot.referee import phases
from gm_bot.referee.records import Handover, Seat, TableRecord
from gm_bot.store.files import Unusable
from gm_bot.store.schema import channels, facts, games, outbox

Ban = tuple[str, str]  # an account or a mask, and a channel or "" for all
_BRACKETS = str.maketrans("[]\\~", "{}|^")  # most servers take these for the same letters
_WISHES = or_(*(facts.c.name.startswith(f"{kind} ") for kind in ("notify", "ping", "next")))


def fold(name: str) -> str:
    return name.lower().translate(_BRACKETS)


def records(db: Connection, skips_damaged: bool = False) -> Iterator[TableRecord]:
    for game_id, text in db.execute(select(games.c.id, games.c.record)):
        try:
            yield TableRecord.model_validate_json(text)
        except ValueError:
            if not skips_damaged:
                raise Unusable(f"The record of game {game_id} is damaged. Restore a backup from before that.") from None


def save(db: Connection, record: TableRecord) -> None:
    db.execute(update(games).where(games.c.id == record.id).values(record=record.model_dump_json()))


def fact(db: Connection, name: str) -> str | None:
    value: str | None = db.scalar(select(facts.c.value).where(facts.c.name == name))
    return value


def set_fact(db: Connection, name: str, value: str) -> None:
    db.execute(insert(facts).prefix_with("OR REPLACE"), {"name": name, "value": value})


def bans(db: Connection) -> list[Ban]:
    return [(pattern, place) for pattern, place in json.loads(fact(db, "bans") or "[]")]


def set_bans(db: Connection, entries: list[Ban]) -> None:
    set_fact(db, "bans", json.dumps(entries))


def is_banned(entries: list[Ban], record: TableRecord, seat: Seat) -> bool:
    here = (pattern for pattern, place in entries if fold(place) in ("", fold(record.channel)))
    return any(is_described_by(pattern, seat.account, seat.mask, fold) for pattern in here)


def copy_wishes(source: Connection, db: Connection) -> None:
    """Who wants to be called or told of a turn, and on which private topic."""
    rows = source.execute(select(facts).where(_WISHES)).all()
    db.execute(delete(facts).where(_WISHES))
    for name, value in rows:
        set_fact(db, name, value)


def copy_channels(source: Connection, db: Connection) -> None:
    """Those that an admin added, with their keys."""
    rows = source.execute(select(channels)).mappings().all()
    db.execute(delete(channels))
    for row in rows:
        db.execute(insert(channels), dict(row))


def void_links(record: TableRecord) -> None:
    for seat in record.seats:
        seat.token_hashes = []


def void_codes(record: TableRecord) -> None:
    for seat in record.seats:
        seat.code_hash = None


def copy_holders(db: Connection, later: TableRecord, record: TableRecord) -> None:
    """Give each seat to whoever last held it, by the proofs that they last had. Both records are of one game."""
    changed_hands = {each.seat for each in later.handovers[len(record.handovers) :]}
    for number, (seat, last) in enumerate(zip(record.seats, later.seats, strict=True)):
        if number in changed_hands:
            holder = last.model_dump(include={"name", "computer", "guest", "player", "player_name", "held", "spoke"})
            _hand_over(db, record, number, Seat(**holder))
            seat = record.seats[number]
        elif not (last.account or last.mask):
            seat.code_hash = last.code_hash
            continue  # a guest, a computer, or someone who has been forgotten and is yet to be found by their name
        seat.name, seat.account, seat.mask, seat.code_hash = last.name, last.account, last.mask, last.code_hash
        seat.held = last.held


def shut_out(db: Connection, record: TableRecord, number: int) -> None:
    """A computer plays the seat on, as after `admin remove`. An open table is closed."""
    seat = record.seats[number]
    seat.code_hash, seat.token_hashes = None, []
    if record.phase == "open":
        close(record)
    elif record.is_live and seat.is_person_playing:
        taken = {fold(each.name) for each in record.seats}
        name = next(name for count in itertools.count(1) if (name := f"cpu{count}") not in taken)
        record.rated = False
        _hand_over(db, record, number, Seat(name=name, computer=True))


def close(record: TableRecord) -> None:
    """An open table."""
    phases.advance(record, "abort")
    void_links(record)
    void_codes(record)


def _hand_over(db: Connection, record: TableRecord, number: int, seat: Seat) -> None:
    former = record.seats[number]
    record.handovers.append(Handover(entry=record.entries, seat=number, former_name=former.name))
    seat.moves, seat.prompts = former.moves, former.prompts
    record.seats[number], record.votes = seat, {}
    if seat.computer:
        db.execute(delete(outbox).where(outbox.c.game_id == record.id, outbox.c.seat == number))
