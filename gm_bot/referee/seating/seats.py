"""Who holds a seat, and the secrets by which they prove it."""

import hashlib
import re
import secrets
from dataclasses import dataclass

from gm_bot.api import who
from gm_bot.referee.change import Change
from gm_bot.referee.events import Event, Kind
from gm_bot.referee.play import clocks
from gm_bot.referee.records import Handover, Seat
from gm_bot.referee.results.ratings import player_key, scope_of
from gm_bot.referee.storage import Storage
from gm_bot.referee.table import Table

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
_CODE_LENGTH = 10
_CODE = re.compile(rf"(?<![a-z0-9])[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}(?![a-z0-9])")


@dataclass(frozen=True)
class Identity:
    """What a front end knows of a person."""

    name: str
    account: str | None = None
    mask: str | None = None


def sit(table: Table, number: int, person: Identity) -> None:
    """Give the seat to this person, or bring it up to date with its holder's name and account."""
    seat = table.record.seats[number]
    seat.held, seat.mask = True, person.mask
    if person.account and not any(table.same(other.account, person.account) for other in table.record.seats):
        seat.account = person.account
    if table.seat_named(person.name) in (None, number):  # two seats never share a name
        seat.name = person.name
    if not seat.player or table.record.phase == "open":
        seat.player = player_key(person.name, person.account, table.fold)
        seat.player_name = person.account or person.name


def hand_over(change: Change, number: int, seat: Seat) -> None:
    """Put a fresh `Seat` in that place, so that its last holder's account, mask, code and links open it no more."""
    record = change.record
    former = record.seats[number]
    if former.held:
        record.handovers.append(Handover(entry=record.entries, seat=number, former_name=former.name))
    seat.moves, seat.prompts = former.moves, former.prompts
    record.seats[number] = seat


def greet(change: Change, number: int, storage: Storage) -> None:
    record, rules = change.record, change.table.rules
    seat = record.seats[number]
    words = [f"You are playing {record.title}: follow it in {record.channel}."]
    if all(each.game != record.game for each in storage.standings_of(scope_of(change.table), [seat.player])):
        words.append(f'{rules.aim[0]} "rules" and "help" explain.')
        seat.tips = record.people == 1
    if not seat.spoke:
        words.append('Not playing? "leave".')
    change.events.append(Event(Kind.SEATED, number, " ".join(words)))
    if not (seat.guest or seat.code_hash):
        issue_code(change, number)


def new_code(seat: Seat) -> str:
    """Returns the words that give it to the seat's holder."""
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
    seat.code_hash = hashed(code)
    return f'If you lose your connection, "rejoin {code}" gets your seat back.'


def issue_code(change: Change, number: int) -> None:
    change.tell(number, new_code(change.record.seats[number]))


def hashes_of_codes_in(text: str) -> set[str]:
    return {hashed(code) for code in _CODE.findall(text.lower())}


def seat_with_code(table: Table, hashes: set[str]) -> int | None:
    return next((number for number, seat in enumerate(table.record.seats) if seat.code_hash in hashes), None)


def come_back(change: Change, number: int) -> None:
    """An away player has spoken."""
    record = change.record
    record.seats[number].away, record.seats[number].missed = False, 0
    record.votes = {key: vote for key, vote in record.votes.items() if not key.startswith(f"sub {number} ")}
    change.announce(f"{who(number)} is back.")
    record.active_at = change.table.now()
    clocks.restart_for(change.table, number)  # nothing was put to them while they were away


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
