"""The secrets that open a seat to a browser or a program. Only their hashes are kept."""

import re
import secrets
from collections.abc import Iterable

from gm_bot.people.hashing import hashed
from gm_bot.referee.change import Change
from gm_bot.referee.table import Table

_TOKEN = re.compile(r"([0-9]{1,12})x[0-9a-f]{32}")  # the table's number, then 128 random bits
_HEX_RUN = re.compile("[0-9a-f]{32,}")
_MOST_GLUED = 8  # letters and digits before the random part, once spaces are gone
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


def seats_opened_by(tables: Iterable[Table], squeezed_text: str) -> list[tuple[Table, int]]:
    """The random part alone is enough, since anyone can add the table's number."""
    runs = _HEX_RUN.findall(squeezed_text)
    parts = {part for run in runs for start in range(_MOST_GLUED) if len(part := run[start : start + 32]) == 32}
    linked = [table for table in tables if any(seat.token_hashes for seat in table.record.seats)] if parts else []
    found = ((table, seat_with_token(table, f"{table.record.id}x{part}")) for table in linked for part in parts)
    return [(table, seat) for table, seat in found if seat is not None]
