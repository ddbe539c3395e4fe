"""Each case was worked out on paper from the rules in docs/tournaments.md."""

from fractions import Fraction

import pytest

from gm_bot.referee.tournaments.counting import follow
from gm_bot.referee.tournaments.records import Bout
from gm_bot.referee.tournaments.scoring import points_in, standings
from tests.tournaments.helpers import on_paper


def table_of(tournament):
    return [(row.place, row.record, str(row.points), str(row.rivals_points)) for row in standings(tournament)]


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1,), "1"),
        ((2, 1), "0 1"),
        ((1, 1), "1/2 1/2"),
        ((1, 2, 3), "1 1/2 0"),
        ((1, 1, 3), "3/4 3/4 0"),
        ((1, 2, 2), "1 1/4 1/4"),
        ((4, 3, 2, 1), "0 1/3 2/3 1"),
        ((1, 2, None), "1 1/2 0"),
        ((1, None, None), "1 0 0"),
    ],
)
def test_what_a_place_is_worth(places, points):
    bout = Bout(round=1, players=tuple("abcd"[: len(places)]), places=places)
    assert points_in(bout) == list(map(Fraction, points.split()))


def test_rivals_points_break_a_tie():
    cup = on_paper(
        "abcde",
        (1, "ab", (1, 2)), (1, "cd", (1, 2)), (1, "e", (1,)),
        (2, "ec", (1, 2)), (2, "bd", (1, 2)), (2, "a", (1,)),
        (3, "ae", (1, 1)), (3, "db", (1, 2)), (3, "c", (1,)),
    )  # fmt: skip
    # a 2.5, e 2.5, c 2, b 1, d 1. a: b + e = 3.5. e: c + a = 4.5. c: d + e = 3.5. b: a + 2d = 4.5. d: c + 2b = 4.
    assert table_of(cup) == [
        (1, "e", "5/2", "9/2"), (2, "a", "5/2", "7/2"), (3, "c", "2", "7/2"), (4, "b", "1", "9/2"), (5, "d", "1", "4"),
    ]  # fmt: skip


def test_at_a_table_of_three_the_rivals_count_by_their_mean():
    cup = on_paper("abcdef", (1, "abc", (1, 2, 3)), (1, "def", (1, 1, 3)), (2, "ade", (3, 1, 2)), (2, "bcf", (1, 2, 3)))
    # d 1.75, b 1.5, e 1.25, a 1, c 0.5, f 0. For d: (1.25 + 0) / 2 + (1 + 1.25) / 2.
    assert table_of(cup)[:2] == [(1, "d", "7/4", "7/4"), (2, "b", "3/2", "1")]


def test_then_the_game_between_them_decides():
    cup = on_paper(
        "abcd",
        (1, "ab", (2, 1)), (1, "cd", (1, 2)), (2, "ac", (1, 2)), (2, "bd", (2, 1)),
        (3, "ad", (1, 2)), (3, "bc", (1, 2)),
    )  # fmt: skip
    assert table_of(cup) == [(1, "b", "2", "4"), (2, "a", "2", "4"), (3, "c", "1", "5"), (4, "d", "1", "5")]


def test_then_wins_and_those_who_are_still_level_share_a_place():
    # All have 1.5 points and so 4.5 from rivals, and are level among themselves. d has drawn all, and the rest won one.
    cup = on_paper(
        "dabc",
        (1, "ab", (1, 2)), (1, "cd", (1, 1)), (2, "bc", (1, 2)), (2, "ad", (1, 1)),
        (3, "ca", (1, 2)), (3, "bd", (1, 1)),
    )  # fmt: skip
    assert [row[:2] for row in table_of(cup)] == [(1, "a"), (1, "b"), (1, "c"), (4, "d")]


def test_one_person_under_two_names_has_one_game_a_round_and_none_against_themselves():
    cup = on_paper("abcd", (1, "ac", (1, 2)), (1, "bd", (1, 2)), (2, "ab", (1, 2)), (2, "cd", (1, 2)))
    follow(cup, {"b": "a"}, {"b": "a"})
    assert {row.record: row.points for row in standings(cup)} == {"a": 1, "c": 1, "d": 0}
