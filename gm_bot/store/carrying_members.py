"""What a restore does to the backup's members, so that each has only the proofs and choices that they last had."""

from sqlalchemy import Connection

from gm_bot.people.member import Member
from gm_bot.people.members import loosely
from gm_bot.referee.results import rerating
from gm_bot.referee.storage import Batch
from gm_bot.referee.tournaments import counting
from gm_bot.store import access
from gm_bot.store.store import Store


def end_the_moment(db: Connection, last_alive: float) -> None:
    """Of the backup, so that none of its questions is open, and no connection or sign-in is taken to have lasted."""
    for member in access.everyone(db).values():
        signed_out = {"browsers": [], "links": [], "is_unclaimed": False}  # the link may have been used since
        access.save_member(db, _as_left_at(member, last_alive).model_copy(update=signed_out))
    db.commit()


def follow(db: Connection, later: dict[str, Member], unreadable: set[str], last_alive: float) -> dict[str, str]:
    """Make the members those of the database that went on. Returns who has become whom, by id."""
    successors = {each: member.id for member in later.values() for each in member.absorbed}
    earlier = access.everyone(db)
    for member in later.values():
        untold = earlier[member.id].missed if member.id in earlier else []
        missed = [each for each in member.missed if each in untold]  # any other is of a game that is now undone
        access.save_member(db, _as_left_at(member, last_alive).model_copy(update={"missed": missed}))
    for member in earlier.values():
        if member.id in successors:
            access.remove_member(db, member.id)
        elif member.id not in later and member.id not in unreadable:
            access.save_member(db, _without_proofs(member, later))
    joined = {
        member.id: now.record
        for member in earlier.values()
        if member.has_own_record and (now := later.get(successors.get(member.id, member.id)))
        if now.record != member.id
    }
    _reseat(db, successors, joined)
    db.commit()
    store = Store(db)
    store.save(Batch(0, tournaments=counting.following(store, successors, joined)))
    for old, new in joined.items():
        batch = Batch(0)  # it moves no clock, so it must not pass for a sign of life
        rerating.join_records(store, batch, old, new, loosely)
        store.save(batch)
    return successors


def _as_left_at(member: Member, last_alive: float) -> Member:
    known_until = max(member.known_until or 0, last_alive) if member.is_connected else member.known_until
    question = member.question and member.question.ended()
    return member.model_copy(update={"is_connected": False, "known_until": known_until, "question": question})


def _without_proofs(member: Member, later: dict[str, Member]) -> Member:
    """They have been pruned since, so there is no telling which code or topic they had replaced."""
    kept = Member(
        **member.model_dump(include={"id", "name", "record", "record_name", "guest", "absorbed", "mask", "invited_at"})
    )
    if member.account and all(loosely(each.account or "") != loosely(member.account) for each in later.values()):
        kept.account = member.account
    return kept


def _reseat(db: Connection, successors: dict[str, str], joined: dict[str, str]) -> None:
    for record in list(access.records(db, skips_damaged=True)) if successors or joined else ():
        for seat in record.seats:
            seat.member, seat.stand_in = (successors.get(each, each) for each in (seat.member, seat.stand_in))
            if not record.is_over:  # the others move with their ratings
                seat.player = joined.get(seat.player, seat.player)
        access.save(db, record)
