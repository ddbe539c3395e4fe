"""Works ratings out again from the games that stand, after one has been voided or two records have been joined."""

import json
from collections import Counter
from collections.abc import Iterable

from gm_bot.people.members import Fold
from gm_bot.referee.records import Standing, TableRecord
from gm_bot.referee.results.ratings import rate
from gm_bot.referee.storage import Batch, PastRatings, Skill, Storage, StoredTable

Ratings = dict[str, Standing]  # by player
_Resumed = tuple[list[TableRecord], Ratings]  # the games to rate again, and the ratings before them


def ratings_fact(scope: str, game: str) -> str:
    """Its value is the ratings as they stood after the games that have been pruned."""
    return f"ratings {game} {scope}"


def scope_of_record(record: TableRecord, fold: Fold) -> str:
    return fold(record.channel) if record.secret else ""


def replayed(
    storage: Storage, scope: str, game: str, records: Iterable[TableRecord], earlier: Ratings | None = None
) -> tuple[Ratings, PastRatings]:
    """Ratings from the earlier, or those of the pruned games, on through these, in the order of their ends."""
    standings, past = _after_pruned_games(storage, scope, game) if earlier is None else earlier, PastRatings()
    for record in records:
        if record.rated and (result := record.outcome):
            for seat in record.seats:
                standings.setdefault(seat.player, Standing(scope=scope, game=game, player=seat.player, name=""))
            by_seat = {number: standings[seat.player] for number, seat in enumerate(record.seats)}
            before = [(each, Skill(each.mu, each.sigma, each.rated)) for each in by_seat.values()]
            rate(by_seat, result)
            past |= {(each.player, record.id): (skill, each.rating) for each, skill in before}
    return standings, past


def void(storage: Storage, batch: Batch, voided: TableRecord, fold: Fold) -> None:
    """Add to the batch the ratings that the other games give. Games played and won stay as they are."""
    scope = scope_of_record(voided, fold)
    records, earlier = _resumed(storage, scope, voided.game, voided.ended_at or 0, fold) or (
        _games_in(storage, scope, voided.game, 0, fold),
        _after_pruned_games(storage, scope, voided.game),
    )
    others = [each for each in records if each.id != voided.id]
    ratings, batch.past_ratings = replayed(storage, scope, voided.game, others, earlier)
    players = [*ratings, *(seat.player for seat in voided.seats)]
    batch.rerated = _with_ratings(_standings_in(storage, scope, voided.game, players), ratings)
    batch.tables.append(StoredTable(voided.model_copy(update={"rated": False}), None))


def join_records(storage: Storage, batch: Batch, old: str, new: str, fold: Fold) -> None:
    """Add to the batch all that makes one record's ended games and standings a part of another's."""
    batch.moved_records[old] = new
    batch.tables += [StoredTable(counted_for(each, old, new), None) for each in storage.games_of(old)]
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
            resumed = None if new in earlier else _resumed_for_both(storage, moved, other, fold)
            records, earlier = resumed or (_games_in(storage, scope, game, 0, fold), earlier)
            rivals = {*earlier, *(seat.player for each in records if each.rated for seat in each.seats)} - {old, new}
            ratings, past = replayed(storage, scope, game, [counted_for(each, old, new) for each in records], earlier)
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


def _resumed(storage: Storage, scope: str, game: str, since: float, fold: Fold) -> _Resumed | None:
    """The rated games from that moment on, and their players' ratings then, if those are known for certain."""
    records = [each for each in _games_in(storage, scope, game, since, fold) if each.rated]
    skills, earlier, played = storage.skills_since(since, game, in_secret=bool(scope)), Ratings(), Counter[str]()
    for record in records:
        for player in (seat.player for seat in record.seats):
            played[player] += 1
            if player not in earlier:
                if (skill := skills.get((player, record.id))) is None:
                    return None
                earlier[player] = Standing(scope=scope, game=game, player=player, name="", **skill._asdict())
    # If the system's clock was ever set back, these may not be the games that were rated last.
    now = _standings_in(storage, scope, game, list(earlier))
    is_whole = all(each.rated == earlier[each.player].rated + played[each.player] for each in now)
    return (records, earlier) if is_whole else None


def _resumed_for_both(storage: Storage, old: Standing, new: Standing, fold: Fold) -> _Resumed | None:
    """From the younger record's first game, before which the two were the elder alone."""

    def began(standing: Standing) -> float:
        own = (each for each in storage.games_of(standing.player) if each.rated and each.game == standing.game)
        return next((each.ended_at or 0 for each in own if scope_of_record(each, fold) == standing.scope), 0)

    (_, elder), (since, _) = sorted([(began(old), old), (began(new), new)], key=lambda each: each[0])
    if resumed := _resumed(storage, new.scope, new.game, since, fold):
        earlier = resumed[1]
        earlier[new.player] = earlier.get(elder.player, elder).model_copy(update={"player": new.player})
        earlier.pop(old.player, None)
    return resumed


def _games_in(storage: Storage, scope: str, game: str, since: float, fold: Fold) -> list[TableRecord]:
    records = storage.games_since(since, game, in_secret=bool(scope))
    return [each for each in records if scope_of_record(each, fold) == scope]


def _standings_in(storage: Storage, scope: str, game: str, players: list[str]) -> list[Standing]:
    return [each for each in storage.standings_of(scope, players) if each.game == game]


def _with_ratings(standings: list[Standing], ratings: Ratings) -> list[Standing]:
    for each in standings:
        fresh = ratings.get(each.player) or Standing(scope="", game="", player="", name="")
        each.mu, each.sigma, each.rated = fresh.mu, fresh.sigma, fresh.rated
    return standings
