"""Tells a tournament's news in its channel. The news stays stored until it has arrived, so a kill loses none."""

import math
import time

from gm_bot.referee.tournaments.book import Book
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.referee.venue import Venue

_RETRY_SECONDS = 60
_MOST_AT_ONCE = 8  # after a long time in which nothing could be said, only the latest is still of use


class Herald:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._not_before: dict[int, float] = {}
        self._arrived: dict[int, int] = {}  # how many of its items

    def tell(self, tournament: Tournament, venue: Venue) -> bool:
        """Returns whether it has changed the tournament."""
        number, count = tournament.id, len(tournament.news)
        if number in self._arrived:
            self._book.save(tournament.model_copy(update={"news": tournament.news[self._arrived[number] :]}))
            del self._arrived[number], self._not_before[number]
            return True

        def finished(has_arrived: bool) -> None:
            self._not_before[number] = time.monotonic() + _RETRY_SECONDS
            if has_arrived:
                self._arrived[number] = count

        is_due = count and time.monotonic() >= self._not_before.get(number, 0)
        if is_due and venue.announce(tournament, tournament.news[-_MOST_AT_ONCE:], finished):
            self._not_before[number] = math.inf
        return False
