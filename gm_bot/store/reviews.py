"""The reviews that have been worked out. Any of them can be worked out again."""

from pydantic import ValidationError
from sqlalchemy import insert, select

from gm_bot.review.findings import Review
from gm_bot.store.schema import reviews
from gm_bot.store.store import Store


class ReviewShelf:
    def __init__(self, store: Store) -> None:
        self._transaction = store.transaction

    def get(self, game_id: int) -> Review | None:
        with self._transaction() as db:
            text = db.scalar(select(reviews.c.review).where(reviews.c.game_id == game_id))
        try:
            return Review.model_validate_json(text) if text else None
        except ValidationError:  # it is damaged, or another release wrote it
            return None

    def put(self, game_id: int, review: Review) -> None:
        row = {"game_id": game_id, "review": review.model_dump_json(exclude_defaults=True)}
        with self._transaction() as db:
            db.execute(insert(reviews).prefix_with("OR REPLACE"), row)
