"""Voids a member's code or a seat's link as soon as others have seen it."""

from gm_bot.api import Refusal
from gm_bot.people import codes
from gm_bot.people.member import Member
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.referee import Referee
from gm_bot.referee.seating import tokens
from gm_bot.referee.storage import StorageError
from gm_bot.referee.table import Table


def void(referee: Referee, text: str) -> list[Member]:
    """Returns those whose secrets they were."""
    members, squeezed, owners = referee.members, codes.squeezed(text), list[Member | None]()
    for code_hash in codes.hashes_of_codes_shown(squeezed):
        if member := members.with_code(code_hash):
            owners.append(member)
            news = [*member.missed, "Your code was shown in a channel, so it no longer works."]
            try:
                members.save(member, code_hashes=[], needs_code=True, missed=news)
            except StorageError:
                members.touch(member, code_hashes=[], needs_code=True, missed=news)
    for table, seat in tokens.seats_opened_by(referee.tables, squeezed):
        owners.append(members.get(table.record.seats[seat].member))
        _void_links(referee, table, seat)
    return list(filter(None, owners))


def _void_links(referee: Referee, table: Table, number: int) -> None:
    try:
        with referee.keeper.change(table) as change:
            seat = change.record.seats[number]
            seat.token_hashes = []
            if seat.guest:
                change.announce(
                    "That link no longer works, as others could see it.", how=f'"invite {seat.name} web" renews it.'
                )
            else:
                news = 'Your link was shown in a channel, so it no longer works. "seat" gives a new one.'
                change.events.append(Event(Kind.ALERT, number, news))
    except (StorageError, Refusal):
        table.record.seats[number].token_hashes = []
        referee.keeper.touch(table)
