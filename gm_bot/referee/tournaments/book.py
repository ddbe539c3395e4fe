"""The tournaments at hand, and the one way to change any of them."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from gm_bot.people.members import Fold
from gm_bot.referee.change import Change
from gm_bot.referee.records import TableRecord
from gm_bot.referee.storage import Batch, Storage
from gm_bot.referee.tournaments.records import Tournament
from gm_bot.referee.writer import Writer

LAST_TOURNAMENT = "last tournament"  # a fact, so that a pruned one's number is not used again


class Book:
    def __init__(self, storage: Storage, writer: Writer, fold: Fold) -> None:
        self._storage = storage
        self._writer = writer
        self._fold = fold
        self._at_hand = {each.id: each for each in reversed(storage.tournaments(at_hand=True))}
        self._last_id = int(storage.fact(LAST_TOURNAMENT) or 0)
        self.listeners: list[Callable[[Tournament], None]] = []  # each hears of one that has been saved

    def __iter__(self) -> Iterator[Tournament]:
        return iter(list(self._at_hand.values()))

    @property
    def live(self) -> list[Tournament]:
        return [each for each in self._at_hand.values() if each.is_live]

    @property
    def next_id(self) -> int:
        return self._last_id + 1

    def live_in(self, channel: str) -> list[Tournament]:
        return [each for each in self.live if self._fold(each.channel) == self._fold(channel)]

    def running(self, record: TableRecord) -> Tournament | None:
        """The one that made that table, unless it has ended or been cancelled."""
        found = self._at_hand.get(record.tournament or 0)
        return found if found and found.is_live else None

    def at_hand(self, number: int) -> Tournament | None:
        return self._at_hand.get(number)

    def numbered(self, number: int) -> Tournament | None:
        return self._at_hand.get(number) or next(iter(self._storage.tournaments(number=number)), None)

    def save(self, *drafts: Tournament) -> None:
        """Or raise `StorageError`, and change nothing."""
        last = max(self._last_id, *(each.id for each in drafts))
        self._writer.write(Batch(time.time(), tournaments=drafts, facts={LAST_TOURNAMENT: str(last)}))
        self.take_in(drafts)

    def save_with(self, change: Change, draft: Tournament) -> None:
        """In the table's own transaction, so that no kill can leave a game unknown to its tournament."""
        change.tournaments.append(draft)
        change.on_saved.insert(0, partial(self.take_in, [draft]))

    def take_in(self, saved: Sequence[Tournament]) -> None:
        for each in saved:
            self._last_id = max(self._last_id, each.id)
            if each.is_at_hand:
                self._at_hand[each.id] = each
            else:
                self._at_hand.pop(each.id, None)
            for hear in self.listeners:
                hear(each)
