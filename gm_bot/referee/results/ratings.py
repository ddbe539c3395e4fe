"""Results and ratings."""

from math import lcm
from statistics import fmean

from gm_bot.api import Result
from gm_bot.referee.records import Standing, merit
from gm_bot.referee.storage import Storage
from gm_bot.referee.table import Table


def scope_of(table: Table) -> str:
    return table.fold(table.record.channel) if table.record.secret else ""


def standings_after(table: Table, result: Result, storage: Storage) -> dict[int, Standing]:
    """The standings of the people who took part, by seat, with this game counted."""
    record, scope = table.record, scope_of(table)
    if any(seat.left and not seat.spoke for seat in record.seats):
        record.rated = False
        if sum(seat.spoke or seat.computer for seat in record.seats) < 2:
            return {}  # the rivals never agreed to play
    seats = {seat.player: number for number, seat in enumerate(record.seats) if seat.spoke and seat.player}
    keys = {number: player for player, number in seats.items()}
    known = {each.player: each for each in storage.standings_of(scope, list(keys.values())) if each.game == record.game}
    if record.practice_of:  # nothing is counted, but the game is still filed under its player
        return {number: known[key] for number, key in keys.items() if key in known}
    standings = {}
    for number, key in keys.items():
        name = record.seats[number].player_name
        standing = known.get(key) or Standing(scope=scope, game=record.game, player=key, name=name)
        standing.name, standing.played = name, standing.played + 1
        standing.won += number in result.winners
        standings[number] = standing
    record.rated = record.rated and len(keys) == len(record.seats) > 1
    if record.rated:
        rate(standings, result)
    return standings


def rate(standings: dict[int, Standing], result: Result) -> None:
    """By Plackett-Luce. The library mishandles ties, so tied players get the mean over their taking turns ahead."""
    from openskill.models import PlackettLuce  # slow to import, and needed only as a rated game ends

    model = PlackettLuce()
    merits = {seat: merit(result, seat) for seat in standings}
    places = [[seat for seat in standings if merits[seat] == each] for each in sorted({*merits.values()}, reverse=True)]
    outcomes: dict[int, list[tuple[float, float]]] = {seat: [] for seat in standings}
    for shift in range(lcm(*map(len, places))):
        order = [tied[(index + shift) % len(tied)] for tied in places for index in range(len(tied))]
        teams = [[model.rating(standings[seat].mu, standings[seat].sigma)] for seat in order]
        for seat, (rating,) in zip(order, model.rate(teams), strict=True):
            outcomes[seat].append((rating.mu, rating.sigma))
    for seat, standing in standings.items():
        standing.mu, standing.sigma = (fmean(values) for values in zip(*outcomes[seat], strict=True))
        standing.rated += 1
