"""What a seat's page says of the tournament that its game is in."""

from dataclasses import dataclass

from gm_bot.referee.table import Table
from gm_bot.referee.tournaments.book import Book


@dataclass(frozen=True)
class Fixture:
    name: str
    page: str
    is_live: bool
    next_game: int | None  # the player's own, once it has begun
    has_more: bool  # they can expect another


def fixture_of(book: Book, table: Table, seat: int) -> Fixture | None:
    number = table.record.id
    found = book.numbered(table.record.tournament) if table.record.tournament else None
    bout = found and next((each for each in reversed(found.bouts) if each.game == number), None)
    if not (found and bout):
        return None
    record = bout.players[seat]
    later = (each.game for each in found.current if record in each.players and each.game != number and not each.is_over)
    has_more = found.is_live and found.round != found.last_round and not found.entrants[record].out
    return Fixture(found.name, f"tournaments/{found.name}{found.query}", found.is_live, next(later, None), has_more)
