"""Where the database keeps who may do what: members, links, seats, bans and channels.

A restore changes them only through these functions. The caller commits.
"""

import itertools
import re
from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import Connection, delete, insert, select, update

from gm_bot.people.bans import BANS_FACT, STORED_BANS, Ban
from gm_bot.people.member import Member
from gm_bot.people.members import loosely
from gm_bot.referee import phases
from gm_bot.referee.records import Handover, Seat, TableRecord
from gm_bot.store.files import Unusable
from gm_bot.store.schema import channels, facts, games, members, outbox

_OF_THE_HOLDER = {"name", "member", "stand_in", "player", "player_name", "held"}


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


def everyone(db: Connection) -> dict[str, Member]:
    """By id. A damaged row is passed over, and so stays as it is."""
    found = {}
    for member_id, text in db.execute(select(members)).all():
        with suppress(ValueError):
            found[member_id] = Member.model_validate_json(text)
    return found


def save_member(db: Connection, member: Member) -> None:
    row = {"id": member.id, "member": member.model_dump_json(exclude_defaults=True)}
    db.execute(insert(members).prefix_with("OR REPLACE"), row)


def remove_member(db: Connection, member_id: str) -> None:
    db.execute(delete(members).where(members.c.id == member_id))


def bans(db: Connection) -> list[Ban]:
    return STORED_BANS.validate_json(fact(db, BANS_FACT) or "[]")


def set_bans(db: Connection, entries: list[Ban]) -> None:
    set_fact(db, BANS_FACT, STORED_BANS.dump_json(entries).decode())


def is_banned(entries: list[Ban], record: TableRecord, member: Member | None) -> bool:
    here = (ban for ban in entries if loosely(ban.channel) in ("", loosely(record.channel)))
    return member is not None and any(ban.binds(member, member.account, member.mask, loosely) for ban in here)


def copy_channels(source: Connection, db: Connection) -> None:
    """Those that an admin added, with their keys."""
    rows = source.execute(select(channels)).mappings().all()
    db.execute(delete(channels))
    for row in rows:
        db.execute(insert(channels), dict(row))


def void_links(record: TableRecord) -> None:
    for seat in record.seats:
        seat.token_hashes = []


def copy_holders(db: Connection, later: TableRecord, record: TableRecord) -> None:
    """Give each seat to whoever last held it. Both records are of one game."""
    changed_hands = {each.seat for each in later.handovers[len(record.handovers) :]}
    for number, (seat, last) in enumerate(zip(record.seats, later.seats, strict=True)):
        if number in changed_hands:
            holder = last.model_dump(include={*_OF_THE_HOLDER, "computer", "guest", "spoke"})
            _hand_over(db, record, number, Seat(**holder))
            if is_forgotten(last):
                shut_out(db, record, number)
        elif not (is_forgotten(last) or (last.guest and not last.member)):
            record.seats[number] = seat.model_copy(update=last.model_dump(include=_OF_THE_HOLDER))


def is_forgotten(seat: Seat) -> bool:
    return not seat.member and re.fullmatch("former_[0-9a-f]{6}", seat.name) is not None


def shut_out(db: Connection, record: TableRecord, number: int) -> None:
    """A computer plays the seat on, as after `admin remove`. An open table is closed."""
    seat = record.seats[number]
    seat.token_hashes = []
    if record.phase == "open":
        close(record)
    elif record.is_live and seat.is_person_playing:
        taken = {loosely(each.name) for each in record.seats}
        name = next(name for count in itertools.count(1) if (name := f"cpu{count}") not in taken)
        record.rated = False
        _hand_over(db, record, number, Seat(name=name, computer=True))


def close(record: TableRecord) -> None:
    """An open table."""
    phases.advance(record, "abort")
    void_links(record)


def _hand_over(db: Connection, record: TableRecord, number: int, seat: Seat) -> None:
    former = record.seats[number]
    record.handovers.append(Handover(entry=record.entries, seat=number, former_name=former.name))
    seat.moves, seat.prompts = former.moves, former.prompts
    record.seats[number], record.votes = seat, {}
    if seat.computer:
        db.execute(delete(outbox).where(outbox.c.game_id == record.id, outbox.c.seat == number))
