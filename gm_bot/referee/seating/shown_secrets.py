"""Voids a code, a link or a browser's key as soon as others have seen it."""

from contextlib import suppress
from typing import Any

from gm_bot.api import Refusal
from gm_bot.people import browsers, codes
from gm_bot.people.hashing import hashed
from gm_bot.people.member import Member
from gm_bot.referee.change import Change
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
            _amend(referee, member, code_hashes=[], needs_code=True, missed=news)
    for shown in map(hashed, browsers.secrets_in(squeezed)):
        if member := members.with_link(shown) or members.with_key(shown):
            owners.append(member)
            _void_sign_in(referee, member, shown)
    for table, seat in tokens.seats_opened_by(referee.tables, squeezed):
        owners.append(members.get(table.record.seats[seat].member))
        _void_links(referee, table, seat)
    return list(filter(None, owners))


def _amend(referee: Referee, member: Member, **changes: Any) -> None:
    try:
        referee.members.save(member, **changes)
    except StorageError:
        referee.members.touch(member, **changes)


def _void_sign_in(referee: Referee, member: Member, shown: str) -> None:
    news = 'A sign-in link or key of yours was shown in a channel, so it no longer works. "login" gives a new one.'
    _amend(
        referee,
        member,
        links=[each for each in member.links if each.token_hash != shown],
        browsers=[each for each in member.browsers if each.key_hash != shown],
        missed=member.missed + [news] * (not member.has_only_a_browser),
    )
    for table in referee.tables.played_by(member) if member.is_unclaimed and member.invited_by else ():
        with suppress(StorageError, Refusal), referee.keeper.change(table) as change:
            _announce_renewal(change, member.name)


def _announce_renewal(change: Change, name: str) -> None:
    change.announce("That link no longer works, as others could see it.", how=f'"invite {name} web" renews it.')


def _void_links(referee: Referee, table: Table, number: int) -> None:
    try:
        with referee.keeper.change(table) as change:
            seat = change.record.seats[number]
            seat.token_hashes = []
            if seat.guest and not seat.player:
                _announce_renewal(change, seat.name)
            else:
                news = 'Your link was shown in a channel, so it no longer works. "seat" gives a new one.'
                change.events.append(Event(Kind.ALERT, number, news))
    except (StorageError, Refusal):
        table.record.seats[number].token_hashes = []
        referee.keeper.touch(table)
