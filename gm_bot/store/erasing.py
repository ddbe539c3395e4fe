"""Taking things out of one database: a person's names, or old games."""

import hashlib
import json
import re

from sqlalchemy import Connection, delete, func, insert, select, update

from gm_bot.people.bans import Ban, is_described_by
from gm_bot.people.member import Member
from gm_bot.people.members import loosely
from gm_bot.referee.records import Entry, TableRecord
from gm_bot.referee.results import rerating
from gm_bot.store import access, own_words, talk, tournaments
from gm_bot.store.access import records
from gm_bot.store.schema import answers, facts, games, journal, outbox, participants, reviews, standings
from gm_bot.store.store import LAST_GAME, Store
from gm_bot.store.tracing import Person, Traces, is_held_by, pattern_of


def forget(db: Connection, traces: Traces, alias: str) -> list[int]:
    """Returns the games whose moves still hold the name, because they would not replay without it."""
    stays, person = [], traces.person
    with db.begin():
        # An id may be derived from a name, so it goes too. A backup may hold two records that have since been joined.
        own = sorted(person.ids & _records_in_use(db))
        heirs = {each: _nobody_called(f"{alias}_{number + 1}" if number else alias) for number, each in enumerate(own)}
        for record in list(records(db)):
            if record.id in traces.mentions and not own_words.erase(db, record, pattern_of(person.names)):
                stays.append(record.id)
            sponsor = record.sponsor.removeprefix("account ")
            is_sponsor = sponsor in traces.addresses or loosely(sponsor) in person.names
            if record.id in traces.names or is_sponsor or _votes_on(record, person):
                _rename_in_game(db, record, traces, heirs, alias)
        for old, heir in heirs.items():
            db.execute(update(standings).where(standings.c.player == old).values(player=heir.id, name=heir.name))
            db.execute(update(participants).where(participants.c.player == old).values(player=heir.id))
            _rename_in_ratings(db, old, heir.id)
            access.save_member(db, heir)
        db.execute(delete(answers))  # any of them may hold the name
        db.execute(delete(reviews).where(reviews.c.game_id.in_(traces.games)))  # they quote moves
        talk.forget(db, person.ids, pattern_of(person.names), alias)
        tournaments.forget(
            db, person.ids, {old: heir.id for old, heir in heirs.items()}, pattern_of(person.names), alias
        )
        _remove_members(db, person, alias)
        _keep_bans(db, traces)
    return stays


def games_ended_before(db: Connection, moment: float) -> list[TableRecord]:
    """With the open tables that lapsed before it. In the order of their ends."""
    old = [each for each in records(db) if not each.is_live and (each.ended_at or each.opened_at) < moment]
    db.rollback()
    return sorted(old, key=lambda record: (record.ended_at or 0, record.id))


def prune(db: Connection, old: list[TableRecord], moment: float) -> None:
    """Standings stay. The ratings that these games led to are kept, so that a later one can still be voided."""
    store, groups = Store(db), dict[tuple[str, str], list[TableRecord]]()
    scopes = {loosely(scope): scope for scope in db.scalars(select(standings.c.scope).distinct())}
    db.rollback()
    for record in old:
        scope = scopes.get(rerating.scope_of_record(record, loosely), "")
        groups.setdefault((scope, record.game), []).append(record)
    kept = {
        rerating.ratings_fact(scope, game): json.dumps([each.model_dump() for each in ratings.values()])
        for (scope, game), group in groups.items()
        if (ratings := rerating.replayed(store, scope, game, group)[0])
    }
    last = int(store.fact(LAST_GAME) or 0)
    with db.begin():
        last = max(last, db.scalar(select(func.max(games.c.id))) or 0)
        kept[LAST_GAME] = str(last)  # so that no number is used again
        db.execute(
            insert(facts).prefix_with("OR REPLACE"), [{"name": name, "value": value} for name, value in kept.items()]
        )
        for record in old:
            talk.prune(db, record.id)
            db.execute(delete(reviews).where(reviews.c.game_id == record.id))
            for column in (journal.c.game_id, outbox.c.game_id, answers.c.game_id, participants.c.game_id, games.c.id):
                db.execute(delete(column.table).where(column == record.id))
        tournaments.prune(db, moment)
        _prune_members(db, moment)


def _prune_members(db: Connection, moment: float) -> None:
    """Those go who have no results, seat, ban or choice, and whom the bot has not seen since that moment."""
    everyone, in_use = access.everyone(db).values(), _records_in_use(db)
    wanted = {each for record in records(db) for seat in record.seats for each in (seat.member, seat.stand_in)}
    wanted |= {ban.member for ban in access.bans(db)}
    for tournament in tournaments.find(db, at_hand=True):
        wanted |= {tournament.organiser, *(each.member for each in tournament.entrants.values())}
    for member in everyone:
        times = [member.known_until or 0, member.invited_at or 0, *member.waiting.values()]
        times += [*(each.seen_at for each in member.browsers), *(each.expires_at for each in member.links)]
        is_recent = member.is_connected or max(times) >= moment
        if (
            member.record in in_use
            or member.notify
            or member.on_call
            or member.ignores
            or is_recent
            or wanted & {*member.absorbed}
        ):
            wanted.add(member.id)
    wanted |= {member.record for member in everyone if member.id in wanted}
    for member in everyone:
        if member.id not in wanted:
            access.remove_member(db, member.id)


def _records_in_use(db: Connection) -> set[str]:
    seated = {seat.player for record in records(db) for seat in record.seats}
    seated |= {record for tournament in tournaments.find(db) for record in tournament.entrants}
    return seated.union(db.scalars(select(standings.c.player)))


def _nobody_called(alias: str) -> Member:
    """Their results are shown under this member, whom nothing proves. Each copy of the database makes the same."""
    number = hashlib.sha256(f"nick:{alias}".encode()).hexdigest()[:12]
    return Member(id=number, record=number, name=alias, record_name=alias)


def _votes_on(record: TableRecord, person: Person) -> bool:
    words = (loosely(word) for key, vote in record.votes.items() for word in (*key.split(), *vote.command.split()[1:]))
    return not (person.ids | person.names).isdisjoint(words)


def _rename_in_game(db: Connection, record: TableRecord, traces: Traces, heirs: dict[str, Member], alias: str) -> None:
    record.sponsor = ""  # an address or an account, which may be theirs even after they have lost their seat
    names, ids = traces.names.get(record.id, set()), traces.person.ids
    for number, seat in enumerate(record.seats):
        if is_held_by(traces.person, record, number):
            is_only_standing_in = seat.stand_in in ids and seat.member not in ids
            seat.name, seat.member, seat.stand_in = alias, seat.member if is_only_standing_in else "", ""
            if not is_only_standing_in:
                access.shut_out(db, record, number)  # in a backup, the game may still be live
        if heir := heirs.get(seat.player):
            seat.player, seat.player_name = heir.id, heir.name
    for handover in record.handovers:
        handover.former_name = alias if handover.former_name in names else handover.former_name
    if names or _votes_on(record, traces.person):
        record.votes, record.erased = {}, record.erased or (record.is_over and bool(names))
        _rename_in_lines(db, record, pattern_of(names or traces.person.names), alias)
    access.save(db, record)


def _rename_in_lines(db: Connection, record: TableRecord, pattern: re.Pattern[str], alias: str) -> None:
    """Only the host writes names out. The rules mark seats instead, so what they said stays, and still verifies."""
    of_game = journal.c.game_id == record.id
    for number, text in db.execute(select(journal.c.number, journal.c.entry).where(of_game)).all():
        entry = Entry.model_validate_json(text)
        lines = [(seat, pattern.sub(alias, line)) for seat, line in entry.lines]
        if entry.action is None and not entry.turn and lines != entry.lines:
            entry.lines = lines
            db.execute(update(journal).where(of_game, journal.c.number == number).values(entry=entry.model_dump_json()))
    for line_id, text in db.execute(select(outbox.c.id, outbox.c.text).where(outbox.c.game_id == record.id)).all():
        db.execute(update(outbox).where(outbox.c.id == line_id).values(text=pattern.sub(alias, text)))


def _rename_in_ratings(db: Connection, old: str, new: str) -> None:
    value = func.replace(facts.c.value, json.dumps(old), json.dumps(new))
    db.execute(update(facts).where(facts.c.name.startswith("ratings ")).values(value=value))


def _remove_members(db: Connection, person: Person, alias: str) -> None:
    """What others have been asked, or have yet to hear, may name them too."""
    name = pattern_of(person.names | person.ids)
    for member in access.everyone(db).values():
        if member.id in person.ids:
            access.remove_member(db, member.id)
            continue
        member.resembles = [each for each in member.resembles if each not in person.ids]
        member.invited_by = "" if member.invited_by in person.ids else member.invited_by
        member.ignores = {
            each: called for each, called in member.ignores.items() if not name.search(f"{each} {called}")
        }
        member.missed = [name.sub(alias, each) for each in member.missed]
        if (question := member.question) and name.search(f"{question.yes} {question.no} {question.key}"):
            member.question = None
        access.save_member(db, member)


def _keep_bans(db: Connection, traces: Traces) -> None:
    """Forgetting is not a pardon, so a ban on the member becomes one on each account or address that they last had."""
    kept: list[Ban] = []
    for ban in (entries := access.bans(db)):
        if ban.member not in traces.person.ids:
            kept.append(ban)
            continue
        patterns = [ban.pattern] + [
            each.account or f"*!{str(each.mask).partition('!')[2]}"
            for each in traces.members
            if each.id == ban.member and (each.account or each.mask)
            if not is_described_by(ban.pattern, each.account, each.mask, loosely)
        ]
        kept += [Ban(name=ban.name, pattern=each, channel=ban.channel) for each in patterns if each]
    if kept != entries:
        access.set_bans(db, kept)
