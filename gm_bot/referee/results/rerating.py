"""Works ratings out again from the games that stand, after one has been voided."""

import json
from collections.abc import Iterable

from gm_bot.referee.records import Standing, TableRecord
from gm_bot.referee.results.ratings import as_counted, rate
from gm_bot.referee.storage import Storage
from gm_bot.referee.table import Fold

PastRatings = dict[tuple[str, int], int]  # by player and game: the rating after it


def ratings_fact(scope: str, game: str) -> str:
    """Its value is the ratings as they stood after the games that have been pruned."""
    return f"ratings {game} {scope}"


def replayed(
    storage: Storage, scope: str, game: str, records: Iterable[TableRecord]
) -> tuple[dict[str, Standing], PastRatings]:
    """Ratings by player, from those of the pruned games on through these, which are in the order of their ends."""
    earlier = json.loads(storage.fact(ratings_fact(scope, game)) or "[]")
    standings = {each["player"]: Standing.model_validate(each) for each in earlier}
    past = PastRatings()
    for record in records:
        if record.rated and record.result:
            blank = {
                seat.player: Standing(scope=scope, game=game, player=seat.player, name="") for seat in record.seats
            }
            standings = blank | standings
            by_seat = {number: standings[seat.player] for number, seat in enumerate(record.seats)}
            rate(by_seat, as_counted(record, record.result))
            past |= {(each.player, record.id): each.rating for each in by_seat.values()}
    return standings, past


def scope_of_record(record: TableRecord, fold: Fold) -> str:
    return fold(record.channel) if record.secret else ""


def standings_without(storage: Storage, voided: TableRecord, fold: Fold) -> tuple[list[Standing], PastRatings]:
    """Games played and won stay as they are."""
    scope = scope_of_record(voided, fold)
    same = [
        each
        for each in storage.ended_games(voided.game)
        if scope_of_record(each, fold) == scope and each.id != voided.id
    ]
    ratings, past = replayed(storage, scope, voided.game, same)
    players = {*ratings, *(seat.player for seat in voided.seats)}
    standings = [each for each in storage.standings_of(scope, list(players)) if each.game == voided.game]
    for each in standings:
        fresh = ratings.get(each.player) or Standing(scope=scope, game=each.game, player="", name="")
        each.mu, each.sigma, each.rated = fresh.mu, fresh.sigma, fresh.rated
    return standings, past
