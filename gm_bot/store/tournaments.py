"""The rows of tournaments."""

import logging
import re
from collections.abc import Iterable

from pydantic import ValidationError
from sqlalchemy import Connection, delete, insert, select, true

from gm_bot.people.members import loosely
from gm_bot.referee.tournaments import counting
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.store.schema import tournaments

log = logging.getLogger(__name__)


def save(db: Connection, changed: Iterable[Tournament]) -> None:
    for each in changed:
        found_by = {"name": each.name.lower(), "channel": loosely(each.channel), "at_hand": each.is_at_hand}
        row = {"id": each.id, "tournament": each.model_dump_json(exclude_defaults=True), **found_by}
        db.execute(insert(tournaments).prefix_with("OR REPLACE"), row)


def find(
    db: Connection,
    limit: int | None = None,
    *,
    number: int | None = None,
    name: str = "",
    channel: str = "",
    mentioning: str = "",
    at_hand: bool = False,
) -> list[Tournament]:
    columns = tournaments.c
    tests = [
        (number is not None, columns.id == number),
        (name, columns.name == name.lower()),
        (channel, columns.channel == loosely(channel)),
        (mentioning, columns.tournament.contains(f'"{mentioning}"', autoescape=True)),
        (at_hand, columns.at_hand == true()),
    ]
    query = select(columns.id, columns.tournament).where(*(test for is_wanted, test in tests if is_wanted))
    found = []
    for row in db.execute(query.order_by(columns.id.desc()).limit(limit)):
        try:
            found.append(Tournament.model_validate_json(row.tournament))
        except ValidationError:
            log.error("The row of tournament %d is damaged, so it is left as it is and not loaded", row.id)
    return found


def forget(db: Connection, ids: set[str], heirs: dict[str, str], name: re.Pattern[str], alias: str) -> None:
    """Their results stay, under the alias. `heirs` has the record that each of theirs becomes."""
    for tournament in find(db):
        draft = tournament.draft()
        for record, entrant in tournament.entrants.items():
            if ids & {record, entrant.member}:
                draft.amend_entry(record, member="", name=alias, out=entrant.out or "left" * draft.is_live)
        if draft.state == "open":
            draft.entrants = {record: each for record, each in draft.entrants.items() if each.member}
        counting.follow(draft, dict.fromkeys(ids, ""), heirs)
        draft.name, draft.news = name.sub(alias, draft.name), [name.sub(alias, each) for each in draft.news]
        if draft != tournament:
            save(db, [draft])


def carry_over(db: Connection, later: list[Tournament]) -> None:
    """A restore keeps a game void that has been voided since, and its tournament secret if it has become so."""
    for tournament in find(db):
        for last in [each for each in later if each.page_key == tournament.page_key]:
            void = {bout.game for bout in last.bouts if bout.is_void and bout.game}
            for bout in [each for each in tournament.bouts if each.places and each.game in void]:
                tournament.amend_bout(bout, is_void=True)
            tournament.secret |= last.secret
            save(db, [tournament])


def prune(db: Connection, moment: float) -> None:
    old = [each.id for each in find(db) if not each.is_live and (each.ended_at or 0) < moment]
    db.execute(delete(tournaments).where(tournaments.c.id.in_(old)))
