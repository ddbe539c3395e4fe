"""Points and tie-breaks. They are worked out from the games each time, so a voided game simply drops out."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from gm_bot.referee.tournaments.records import Bout, Tournament

HOW_IT_IS_SCORED = (
    "A game gives 1 point for first place and 0 for last, evenly spread between, and a tie shares them. A bye gives 1. "
    "Ties are broken by rivals' points, then by the games between those tied, then by wins."
)


@dataclass
class Row:
    record: str
    place: int = 1
    points: Fraction = Fraction()
    rivals_points: Fraction = Fraction()  # for each game played, the mean of the points that its rivals now have
    head_to_head: int = 0  # how far ahead they finished of those level with them on both of those
    wins: int = 0  # outright, and at a table
    played: int = 0

    @property
    def merit(self) -> tuple[Fraction, Fraction, int, int]:
        return self.points, self.rivals_points, self.head_to_head, self.wins


def points_in(bout: Bout) -> list[Fraction]:
    """By seat: the share of the rivals that each has beaten, with a tie as a half."""
    if bout.is_bye:
        return [Fraction(1)]
    seats = range(len(bout.players))
    return [
        Fraction(sum(1 + _lead(bout, seat, other) for other in seats if other != seat), 2 * (len(seats) - 1))
        if bout.places and bout.places[seat]
        else Fraction()
        for seat in seats
    ]


def standings(tournament: Tournament) -> list[Row]:
    """The best first. Those who are level on everything share a place."""
    rows, counted = {record: Row(record) for record in tournament.entrants}, _counted(tournament)
    for bout, seat, points in counted:
        row = rows[bout.players[seat]]
        row.points, row.played = row.points + points, row.played + (not bout.is_bye)
        row.wins += points == 1 and not bout.is_bye
    for bout, seat, _ in counted:
        if rivals := [rows[each].points for other, each in enumerate(bout.players) if other != seat]:
            rows[bout.players[seat]].rivals_points += sum(rivals, Fraction()) / len(rivals)
    for bout, seat, _ in counted:
        row = rows[bout.players[seat]]
        level = [other for other, each in enumerate(bout.players) if rows[each].merit[:2] == row.merit[:2]]
        row.head_to_head += sum(_lead(bout, seat, other) for other in level)
    ranked = sorted(rows.values(), key=lambda row: row.merit, reverse=True)
    for place, (above, row) in enumerate(pairwise(ranked), 2):
        row.place = above.place if row.merit == above.merit else place
    return ranked


def spell_points(points: Fraction) -> str:
    return f"{round(float(points), 2):g}"


def _counted(tournament: Tournament) -> list[tuple[Bout, int, Fraction]]:
    """Someone who has turned out to be two of the players has one game a round: the first that they played."""
    counted: dict[tuple[int, str], tuple[Bout, int, Fraction]] = {}
    seats = [(bout, *each) for bout in tournament.bouts if bout.counts for each in enumerate(points_in(bout))]
    for bout, seat, points in sorted(seats, key=lambda each: not (each[0].places and each[0].places[each[1]])):
        counted.setdefault((bout.round, bout.players[seat]), (bout, seat, points))
    return list(counted.values())


def _lead(bout: Bout, seat: int, other: int) -> int:
    """1 if the seat finished ahead of the other, -1 if behind, and 0 if level."""
    assert bout.places
    own, theirs = (bout.places[each] or len(bout.places) + 1 for each in (seat, other))
    return (own < theirs) - (own > theirs)
