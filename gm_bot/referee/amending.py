"""Changes that reach over many tables at once: two members becoming one, a record restored, a game voided."""

import time
from collections.abc import Callable
from typing import Any

from gm_bot.api import Refusal
from gm_bot.people.bans import BANS_FACT, STORED_BANS
from gm_bot.people.member import Member
from gm_bot.referee.records import Seat, TableRecord
from gm_bot.referee.referee import Referee
from gm_bot.referee.results import rerating
from gm_bot.referee.storage import Batch, StoredTable
from gm_bot.referee.table import Table
from gm_bot.referee.tournaments import counting

Changes = dict[str, tuple[Member, dict[str, Any]]]


def unite(referee: Referee, known: Member, proved: Member) -> Member:
    """One connection has proved to be both, so they become one, who is returned."""
    members = referee.members
    if known is proved or not members.is_stored(known):
        return proved
    _require_apart(referee, known, proved)
    kept, gone = (known, proved) if proved.record == known.id else (proved, known)
    # A record that is only resembled is never moved, since it may be someone else's.
    record = gone.record if kept.has_own_record and not gone.has_own_record else kept.record
    joined = {
        "record": record,
        "absorbed": [*kept.absorbed, *gone.absorbed, gone.id],
        "account": kept.account or gone.account,
        "code_hashes": [*gone.code_hashes, *kept.code_hashes],
        "needs_code": kept.needs_code or gone.needs_code,
        "resembles": [each for each in known.resembles if each != proved.id],
        "notify": known.notify or proved.notify,
        "waiting": gone.waiting | kept.waiting,
        "on_call": gone.on_call | kept.on_call,
        "ignores": gone.ignores | kept.ignores,
        "holidays": [*gone.holidays, *kept.holidays],
        "missed": gone.missed + kept.missed,
        "question": known.question,
        "record_name": kept.record_name or gone.record_name,
        "browsers": [*gone.browsers, *kept.browsers],
        "links": [*gone.links, *kept.links],
        "channels": {
            key: any(each.channels.get(key) for each in (gone, kept)) for key in gone.channels | kept.channels
        },
    }
    is_in_chat = not (kept.has_only_a_browser and gone.has_only_a_browser)

    def reseat(_table: Table, seat: Seat) -> None:
        seat.member, seat.stand_in = (kept.id if each == gone.id else each for each in (seat.member, seat.stand_in))
        seat.guest &= not (is_in_chat and seat.member == kept.id)

    bans = [
        ban.model_copy(update={"member": kept.id}) if ban.member == gone.id else ban for ban in referee.bans.entries
    ]
    batch = Batch(time.time(), merged_members=[gone.id], facts={BANS_FACT: STORED_BANS.dump_json(bans).decode()})
    moved = next((each.id for each in (gone, kept) if each.has_own_record and each.id != record), record)
    _save(referee, batch, moved, record, {kept.id: (kept, joined)}, reseat, {gone.id: kept.id})
    referee.bans.entries = bans
    members.remove(gone)
    return kept


def restore_record(referee: Referee, lost: Member, found: Member) -> None:
    """On an admin's word, which gives a record and the games without secrets, and no way into anything else."""
    if lost.record == found.record:
        raise Refusal("Those two have one record already.")
    holders = referee.members.with_record(lost.record)  # one more each time that they played on without their code
    for each in holders:
        _require_apart(referee, each, found)

    def reseat(table: Table, seat: Seat) -> None:
        if any(seat.member == each.id for each in holders) and not table.has_secrets:
            seat.member, seat.token_hashes, seat.guest = found.id, [], found.has_only_a_browser

    owed = {} if found.code_hashes or found.has_only_a_browser else {"needs_code": True}
    heirs = {each.id: found.id for each in holders}
    _save(referee, Batch(time.time()), lost.record, found.record, {found.id: (found, owed)}, reseat, heirs)


def replace_the_lost(referee: Referee, lost: list[Member], found: Member) -> None:
    """A new member, who has their record, gets their games without secrets. A lost phone is signed out."""

    def reseat(table: Table, seat: Seat) -> None:
        if any(seat.member == each.id for each in lost):
            seat.token_hashes = []
            if not table.has_secrets:
                seat.member, seat.guest = found.id, True

    changes: Changes = {each.id: (each, {"browsers": [], "links": []}) for each in lost}
    heirs = {each.id: found.id for each in lost}
    _save(referee, Batch(time.time()), found.record, found.record, changes | {found.id: (found, {})}, reseat, heirs)


def succeed(referee: Referee, former: Member, member: Member, proofs: dict[str, Any]) -> None:
    """A new member takes another's seats. A game that has begun still counts for the record that it began with."""

    def reseat(table: Table, seat: Seat) -> None:
        if seat.member == former.id and table.record.is_live:
            seat.member, seat.stand_in, seat.token_hashes, seat.guest = member.id, "", [], True
            seat.player = seat.player if table.record.has_begun else member.record

    ended: dict[str, Any] = {"browsers": [], "links": [], "code_hashes": [], "channels": {}, "notify": ""}
    changes = {former.id: (former, ended), member.id: (member, proofs)}
    _save(referee, Batch(time.time()), member.record, member.record, changes, reseat, {former.id: member.id})


def void(referee: Referee, number: int) -> TableRecord:
    table = referee.tables.numbered(number)
    stored = table or referee.storage.table(number)
    batch = Batch(time.time(), tournaments=counting.without_game(referee.storage, stored.record) if stored else ())
    if stored is None or not (batch.tournaments or (stored.record.rated and stored.record.result)):
        cause = "That is not a finished, rated game, nor one that counts in a tournament."
        raise Refusal(f'{cause} Give its number, as in "admin void 7".', cures=["results"])
    if stored.record.rated:
        rerating.void(referee.storage, batch, stored.record, referee.members.fold)
    referee.keeper.writer.write(batch)
    referee.tournaments.take_in(batch.tournaments)
    stored.record.rated = False
    return stored.record


def _require_apart(referee: Referee, one: Member, other: Member) -> None:
    for table in referee.tables.played_by(one):
        if {one.id, other.id} <= {seat.member for seat in table.record.seats if not seat.left}:
            cause = f"That would give one person another seat in game {table.record.id}."
            raise Refusal(f"{cause} Each player has one, so one of the two must first be given up.")


def _save(
    referee: Referee,
    batch: Batch,
    old: str,
    new: str,
    changes: Changes,
    reseat: Callable[[Table, Seat], None],
    heirs: dict[str, str],
) -> None:
    """Make the record `old` a part of `new`, if they differ. Nothing changes in memory until all is saved.

    `heirs` says who takes each member's place in tournaments.
    """
    batch.tournaments = counting.following(referee.storage, heirs, {old: new} if old != new else {})
    members, records = referee.members, dict[Table, TableRecord]()
    if old != new:
        rerating.join_records(referee.storage, batch, old, new, members.fold)
        for member in members.with_record(old):
            changes.setdefault(member.id, (member, {}))[1]["record"] = new
    for table in referee.tables:
        record = table.record.model_copy(update={"seats": [seat.model_copy() for seat in table.record.seats]})
        for seat in record.seats:
            reseat(table, seat)
        playing = {seat.member for seat in record.seats if record.is_live and not seat.left}
        for seat in record.seats:  # a seat that they have given up must not hide the one that they play
            seat.member = "" if seat.left and seat.member in playing else seat.member
        if rerating.counted_for(record, old, new).seats != table.record.seats:
            records[table] = record
    batch.tables += [StoredTable(record, None) for record in records.values()]
    batch.members = [member.model_copy(update=each) for member, each in changes.values()]
    referee.keeper.writer.write(batch)
    referee.tournaments.take_in(batch.tournaments)
    for member, each in changes.values():
        members.apply(member, each)
    for table, record in records.items():
        table.record = record
        referee.tables.note_members(table)
