"""Results and ratings."""

from collections.abc import Callable

from gm_bot.api import Result
from gm_bot.host.records import Standing, TableRecord
from gm_bot.host.storage import Storage


def player_key(nick: str, account: str | None, fold: Callable[[str], str]) -> str:
    return f"account:{fold(account)}" if account else f"nick:{fold(nick)}"


def circle_of(record: TableRecord, fold: Callable[[str], str]) -> str:
    return fold(record.channel) if record.secret else ""


def standings_after(
    record: TableRecord, result: Result, storage: Storage, fold: Callable[[str], str]
) -> list[Standing]:
    """The standings of the people who took part, with this game counted."""
    circle = circle_of(record, fold)
    keys = {number: seat.player for number, seat in enumerate(record.seats) if seat.spoke and not seat.computer}
    known = {
        each.player: each for each in storage.standings_of(circle, list(keys.values())) if each.game == record.game
    }
    standings = {}
    for number, key in keys.items():
        name = record.seats[number].player_name
        standing = known.get(key) or Standing(circle=circle, game=record.game, player=key, name=name)
        standing.played += 1
        standing.won += number in result.winners
        standings[number] = standing
    record.rated = record.rated and len(set(keys.values())) == len(record.seats) > 1
    if record.rated:
        _rate(standings, result)
    return list(standings.values())


def _rate(standings: dict[int, Standing], result: Result) -> None:
    from openskill.models import PlackettLuce  # slow to import, and needed only as a rated game ends

    def merit(seat: int) -> tuple[int, int]:
        score = result.scores[seat]
        return (2, 0) if seat in result.winners else (0, 0) if score is None else (1, score)

    model = PlackettLuce()
    ranks = [float(sum(merit(other) > merit(seat) for other in standings)) for seat in standings]
    teams = [[model.rating(standing.mu, standing.sigma)] for standing in standings.values()]
    for standing, (rating,) in zip(standings.values(), model.rate(teams, ranks=ranks), strict=True):
        standing.mu, standing.sigma = rating.mu, rating.sigma
        standing.rated += 1
