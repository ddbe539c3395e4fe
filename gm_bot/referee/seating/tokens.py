"""The secrets that open a seat to a browser or a program. Only their hashes are kept."""

import re
import secrets

from gm_bot.referee.change import Change
from gm_bot.referee.seating.seats import hashed
from gm_bot.referee.table import Table

_TOKEN = re.compile(r"(?<![0-9a-z])([0-9]{1,12})x[0-9a-f]{32}")  # the table's number, then 128 random bits
_MOST_PER_SEAT = 5


def issue_token(change: Change, number: int, voids_others: bool) -> str:
    seat, token = change.record.seats[number], f"{change.record.id}x{secrets.token_hex(16)}"
    seat.token_hashes = [*([] if voids_others else seat.token_hashes), hashed(token)][-_MOST_PER_SEAT:]
    return token


def table_number_in(token: str) -> int | None:
    return int(match[1]) if (match := _TOKEN.fullmatch(token)) else None


def seat_with_token(table: Table, token: str) -> int | None:
    wanted = hashed(token)
    return next((number for number, seat in enumerate(table.record.seats) if wanted in seat.token_hashes), None)


def hashes_of_tokens_in(text: str) -> set[str]:
    return {hashed(match[0]) for match in _TOKEN.finditer(text.lower())}
