"""Works ratings out again from the games that stand, after one has been voided or two records have been joined."""

import json
from collections.abc import Iterable

from gm_bot.people.members import Fold
from gm_bot.referee.records import Standing, TableRecord
from gm_bot.referee.results.ratings import rate
from gm_bot.referee.storage import Batch, Storage, StoredTable

PastRatings = dict[tuple[str, int], int]  # by player and game: the rating after it
Ratings = dict[str, Standing]  # by player


def ratings_fact(scope: str, game: str) -> str:
    """Its value is the ratings as they stood after the games that have been pruned."""
    return f"ratings {game} {scope}"


def scope_of_record(record: TableRecord, fold: Fold) -> str:
    return fold(record.channel) if record.secret else ""


def replayed(
    storage: Storage, scope: str, game: str, records: Iterable[TableRecord], earlier: Ratings | None = None
) -> tuple[Ratings, PastRatings]:
    """Ratings from those of the pruned games on through these, which are in the order of their ends."""
    standings, past = _after_pruned_games(storage, scope, game) if earlier is None else earlier, PastRatings()
    for record in records:
        if record.rated and (result := record.outcome):
            for seat in record.seats:
                standings.setdefault(seat.player, Standing(scope=scope, game=game, player=seat.player, name=""))
            by_seat = {number: standings[seat.player] for number, seat in enumerate(record.seats)}
            rate(by_seat, result)
            past |= {(each.player, record.id): each.rating for each in by_seat.values()}
    return standings, past


def void(storage: Storage, batch: Batch, voided: TableRecord, fold: Fold) -> None:
    """Add to the batch the ratings that the other games give. Games played and won stay as they are."""
    scope = scope_of_record(voided, fold)
    others = [each for each in _games_in(storage, scope, voided.game, fold) if each.id != voided.id]
    ratings, batch.past_ratings = replayed(storage, scope, voided.game, others)
    players = [*ratings, *(seat.player for seat in voided.seats)]
    batch.rerated = _with_ratings(_standings_in(storage, scope, voided.game, players), ratings)
    batch.tables.append(StoredTable(voided.model_copy(update={"rated": False}), None))


def join_records(storage: Storage, batch: Batch, old: str, new: str, fold: Fold) -> None:
    """Add to the batch all that makes one record's ended games and standings a part of another's."""
    batch.moved_records[old] = new
    batch.tables += [StoredTable(counted_for(each, old, new), None) for each in storage.ended_games(player=old)]
    kept = {(each.scope, each.game): each for each in storage.all_standings_of(new)}
    for moved in storage.all_standings_of(old):
        scope, game, other = moved.scope, moved.game, kept.get((moved.scope, moved.game))
        joined = (other if other and not moved.rated else moved).model_copy(update={"player": new})
        if other:
            joined.name, joined.played, joined.won = other.name, moved.played + other.played, moved.won + other.won
        earlier = _after_pruned_games(storage, scope, game)
        if pruned := earlier.pop(old, None):
            # Pruned games cannot be played over, so the rating that rests on more of them stands for both.
            earlier[new] = max(pruned, earlier.get(new, pruned), key=lambda each: each.rated)
            earlier[new].player = new
            batch.facts[ratings_fact(scope, game)] = json.dumps([each.model_dump() for each in earlier.values()])
        if other and other.rated and moved.rated:
            records = [counted_for(each, old, new) for each in _games_in(storage, scope, game, fold)]
            ratings, past = replayed(storage, scope, game, records, earlier)
            rivals = {*ratings, *(seat.player for each in records for seat in each.seats)} - {new}
            batch.rerated += _with_ratings([joined, *_standings_in(storage, scope, game, list(rivals))], ratings)
            batch.past_ratings |= past
        else:
            batch.rerated.append(joined)


def counted_for(record: TableRecord, old: str, new: str) -> TableRecord:
    """The record, changed in place. A game that someone has played against themselves is not rated."""
    for seat in record.seats:
        seat.player = new if seat.player == old else seat.player
    record.rated &= sum(seat.player == new for seat in record.seats) < 2
    return record


def _after_pruned_games(storage: Storage, scope: str, game: str) -> Ratings:
    stored = json.loads(storage.fact(ratings_fact(scope, game)) or "[]")
    return {each["player"]: Standing.model_validate(each) for each in stored}


def _games_in(storage: Storage, scope: str, game: str, fold: Fold) -> list[TableRecord]:
    return [each for each in storage.ended_games(game=game) if scope_of_record(each, fold) == scope]


def _standings_in(storage: Storage, scope: str, game: str, players: list[str]) -> list[Standing]:
    return [each for each in storage.standings_of(scope, players) if each.game == game]


def _with_ratings(standings: list[Standing], ratings: Ratings) -> list[Standing]:
    for each in standings:
        fresh = ratings.get(each.player) or Standing(scope="", game="", player="", name="")
        each.mu, each.sigma, each.rated = fresh.mu, fresh.sigma, fresh.rated
    return standings
