"""Who holds a seat: an account if there is one, or else a connection. A nick alone holds nothing."""

import hashlib
import re
import secrets
import time

from gm_bot.api import who
from gm_bot.host import clocks
from gm_bot.host.awaited import questions_for, waiting_for, why_stopped
from gm_bot.host.change import Change
from gm_bot.host.club import Club
from gm_bot.host.network import Person
from gm_bot.host.ratings import circle_of, player_key
from gm_bot.host.records import Seat
from gm_bot.host.table import Table

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_CODE_LENGTH = 10
_CODE = re.compile(rf"(?<![a-z0-9])[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}(?![a-z0-9])")


def seat_named(club: Club, table: Table, name: str) -> int | None:
    return next((number for number, seat in enumerate(table.record.seats) if club.same(seat.name, name)), None)


def is_seated(club: Club, table: Table, person: Person) -> bool:
    """Whether this connection, or another of its account, has a seat."""
    by_account = any(club.same(seat.account, person.account) for seat in table.record.seats)
    return by_account or table.seat_of(person) is not None


def sit(club: Club, table: Table, number: int, person: Person) -> None:
    """Give the seat to this connection, or bring it up to date with its holder's nick and account."""
    seat = table.record.seats[number]
    table.people[number] = person
    seat.held, seat.mask = True, person.mask
    if person.account and not any(club.same(other.account, person.account) for other in table.record.seats):
        seat.account = person.account
    if seat_named(club, table, person.nick) in (None, number):  # two seats never share a name
        seat.name = person.nick
    if not seat.player or table.record.phase == "open":
        seat.player = player_key(person.nick, person.account, club.network.fold)
        seat.player_name = person.account or person.nick


def hand_over(club: Club, change: Change, number: int, seat: Seat, person: Person | None) -> None:
    """Put a fresh `Seat` in that place, so that its last holder's account, mask and code open it no more."""
    table = change.table
    change.record.seats[number] = seat
    table.people.pop(number, None)
    table.deaf.discard(number)
    if person:
        sit(club, table, number, person)
        greet(club, change, number)


def greet(club: Club, change: Change, number: int) -> None:
    record, rules, fold = change.record, change.table.rules, club.network.fold
    seat = record.seats[number]
    standings = club.storage.standings_of(circle_of(record, fold), [seat.player])
    words = [f"You are playing {record.title}: follow it in {record.channel}."]
    if all(standing.game != record.game for standing in standings):
        words.append(f'{rules.aim[0]} "rules" and "help" explain.')
    if not seat.spoke:
        words.append('Not playing? "leave".')
    change.tell(number, " ".join(words))
    issue_code(change, number)


def issue_code(change: Change, number: int) -> None:
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
    change.record.seats[number].code_hash = _hashed(code)
    change.tell(number, f'If you lose your connection, "rejoin {code}" gets your seat back.')


def seat_with_code(table: Table, text: str) -> int | None:
    """The seat whose code is in the text."""
    hashes = {_hashed(code) for code in _CODE.findall(text.lower())}
    return next((number for number, seat in enumerate(table.record.seats) if seat.code_hash in hashes), None)


def may_hold_a_code(text: str) -> bool:
    return _CODE.search(text.lower()) is not None


def recap(table: Table, number: int) -> str:
    record = table.record
    now = why_stopped(table) or questions_for(table, number) or waiting_for(table)
    return f'{table.match.turn} of game {record.id} in {record.channel}. {now} "history" shows what you missed.'


def come_back(change: Change, number: int) -> None:
    """An away player has spoken."""
    record = change.record
    record.seats[number].away, record.seats[number].missed = False, 0
    record.motions = {text: motion for text, motion in record.motions.items() if not text.startswith(f"sub {number} ")}
    change.announce(f"{who(number)} is back.")
    record.active_at = time.time()
    clocks.restart_for(change.table, number)  # nothing was put to them while they were away


def _hashed(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
