"""Takes orders for reviews, has them worked out one at a time, and keeps them."""

import logging
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Protocol, TypeVar

from gm_bot.api import Refusal
from gm_bot.engine.match import AnyRules
from gm_bot.problem import where_raised
from gm_bot.referee.limits import RateLimit
from gm_bot.referee.records import Entry, TableRecord
from gm_bot.referee.storage import Archive, StorageError
from gm_bot.review.findings import Review
from gm_bot.review.study import Study, edition

log = logging.getLogger(__name__)
MOST_WAITING = 8
_MOST_WAITING_FOR_PAGES = 2
_ORDERS, _ORDER_MINUTES = 6, 10  # from one person
_ORDERS_BY_PAGES = 30  # in an hour, from everyone together
_MOST_LISTENERS = 20
_ENTRIES_A_TICK = 200
_MOST_IN_MEMORY = 16
_RETRY_SECONDS = 600  # before a page may order one that has failed

_T = TypeVar("_T")
Listener = Callable[[Review | None], None]  # it is given None if the work failed


class Shelf(Protocol):
    def get(self, game_id: int) -> Review | None: ...
    def put(self, game_id: int, review: Review) -> None: ...


@dataclass
class Order:
    record: TableRecord
    rules: AnyRules
    unread: Iterator[Entry]
    journal: list[Entry] = field(default_factory=list)
    listeners: dict[Hashable, Listener] = field(default_factory=dict)
    future: Future[str] | None = None
    progress: float = 0.0  # from 0 to 1; another thread sets it


class Reviews:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._orders: dict[int, Order] = {}
        self._in_hand: Order | None = None
        self._unstored: dict[int, Review] = {}
        self._failed_at: dict[int, float] = {}
        self._by_people = RateLimit(_ORDERS, 60 * _ORDER_MINUTES)
        self._by_pages = RateLimit(_ORDERS_BY_PAGES, 3600)
        self.shelf: Shelf | None = None
        self.work_elsewhere: Callable[[Study, Callable[[float], None]], Future[str]] | None = None

    def kept(self, record: TableRecord, rules: AnyRules) -> Review | None:
        review = self._unstored.get(record.id) or (self.shelf.get(record.id) if self.shelf else None)
        return review if review and review.edition == edition(rules) else None

    def order(self, record: TableRecord, rules: AnyRules, origin: str, listener: tuple[Hashable, Listener]) -> None:
        """For a person. A listener takes the place of an earlier one with the same key."""
        if record.id not in self._orders:
            if len(self._orders) >= MOST_WAITING:
                raise Refusal(f"{MOST_WAITING} reviews are waiting, the most that may. Ask again in a minute.")
            if not self._by_people.allow(origin):
                raise Refusal(f"I work out {_ORDERS} new reviews for you in {_ORDER_MINUTES} minutes. Ask again later.")
        listeners = self._placed(record, rules).listeners
        if listener[0] not in listeners and len(listeners) >= _MOST_LISTENERS:
            raise Refusal("Many are waiting for that review already. Ask again in a minute.")
        listeners[listener[0]] = listener[1]

    def order_for_a_page(self, record: TableRecord, rules: AnyRules) -> Order | None:
        """Anyone may load a page, so it takes only what is spare."""
        has_room = len(self._orders) < _MOST_WAITING_FOR_PAGES and not self.has_just_failed(record)
        if record.id in self._orders or (has_room and self._by_pages.allow("")):
            return self._placed(record, rules)
        return None

    def has_just_failed(self, record: TableRecord) -> bool:
        return time.monotonic() < self._failed_at.get(record.id, -_RETRY_SECONDS) + _RETRY_SECONDS

    def ahead_of(self, record: TableRecord) -> int:
        return [each.record.id for each in self._in_turn()].index(record.id)

    def tick(self) -> None:
        """It does only a little each time, since it runs on the games' own loop."""
        order = self._in_hand = next(iter(self._in_turn()), None)
        try:
            review = order and self._go_on(order)
        except Exception as error:
            assert order is not None
            log.warning("The review of game %d failed: %s", order.record.id, where_raised(error))
            _remember(self._failed_at, order.record.id, time.monotonic())
            self._finish(order, None)
            return
        if order and review:
            self._keep(order.record.id, review)
            self._finish(order, review)

    def _placed(self, record: TableRecord, rules: AnyRules) -> Order:
        return self._orders.setdefault(record.id, Order(record, rules, self._archive.journal(record.id)))

    def _in_turn(self) -> list[Order]:
        """Those that a person has asked for come before those of pages."""
        return sorted(self._orders.values(), key=lambda each: (each is not self._in_hand, not each.listeners))

    def _go_on(self, order: Order) -> Review | None:
        if order.future is None:
            order.journal += (page := list(islice(order.unread, _ENTRIES_A_TICK)))
            if len(page) == _ENTRIES_A_TICK:
                return None

            def note(progress: float) -> None:
                order.progress = progress

            study = Study(type(order.rules), order.record, order.journal)
            if self.work_elsewhere is None:
                return Review.model_validate_json(study.run(note))
            order.future = self.work_elsewhere(study, note)
        return Review.model_validate_json(order.future.result()) if order.future.done() else None

    def _keep(self, game_id: int, review: Review) -> None:
        _remember(self._unstored, game_id, review)
        self._failed_at.pop(game_id, None)
        if self.shelf:
            with suppress(StorageError):
                self.shelf.put(game_id, review)
                del self._unstored[game_id]

    def _finish(self, order: Order, review: Review | None) -> None:
        del self._orders[order.record.id]
        for listener in order.listeners.values():
            try:
                listener(review)
            except Exception as error:  # no fault here is worth ending the games for
                log.error("The review of game %d could not be told: %s", order.record.id, where_raised(error))


def _remember(latest: dict[int, _T], game_id: int, value: _T) -> None:
    latest[game_id] = value
    if len(latest) > _MOST_IN_MEMORY:
        del latest[next(iter(latest))]
