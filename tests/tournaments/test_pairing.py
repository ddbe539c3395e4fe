from collections import Counter
from itertools import combinations
from random import Random

import pytest

from gm_bot.referee.tournaments import stages
from gm_bot.referee.tournaments.pairing import has_another_round, next_round, table_sizes
from tests.tournaments.helpers import on_paper


def played_out(count, seats, sizes=range(2, 7), **terms):
    cup, luck = on_paper([f"p{at}" for at in range(count)], seats=seats, **terms), Random(count)
    stages.begin(cup)
    while has_another_round(cup, sizes):
        bouts = next_round(cup, sizes)
        cup.round += 1
        for bout in bouts:
            places = luck.sample(range(1, len(bout.players) + 1), len(bout.players))
            cup.bouts.append(bout.model_copy(update={"places": tuple(places)}))
        seated = [each for bout in bouts for each in bout.players]
        assert len(seated) == len({*seated}) >= count - bool(cup.rota)
    return cup


def meetings(cup):
    return Counter(pair for bout in cup.bouts for pair in combinations(sorted(bout.players), 2))


def seats_of(cup, player):
    return Counter(bout.players.index(player) for bout in cup.bouts if player in bout.players and not bout.is_bye)


@pytest.mark.parametrize(
    ("players", "possible", "sizes"),
    [(1, [2, 3], []), (2, [2, 3], [2]), (4, [2, 3, 4], [4]), (5, [2, 3, 4], [2, 3]), (5, [3, 4, 5], [5]),
     (8, [2, 3, 4], [2, 3, 3]), (8, [3, 4], [4, 4]), (10, [2, 3, 4], [3, 3, 4]), (8, [3], [3, 3])],
)  # fmt: skip
def test_tables_are_as_near_to_three_as_the_game_allows(players, possible, sizes):
    assert table_sizes(players, 3, possible) == sizes


@pytest.mark.parametrize(
    ("count", "seats", "rounds"),
    [(4, 2, 3), (5, 2, 5), (6, 2, 4), (8, 2, 7), (16, 2, 5), (9, 3, 4), (14, 3, 3), (16, 4, 2)],
)
def test_a_swiss_repeats_no_meeting_and_no_bye_where_it_need_not(count, seats, rounds):
    cup = played_out(count, seats, rounds=rounds)
    assert cup.round == rounds
    assert set(meetings(cup).values()) == {1}
    assert set(Counter(bout.players for bout in cup.bouts if bout.is_bye).values()) <= {1}


def test_a_swiss_pairs_winners_with_winners_and_gives_the_bye_to_a_loser_not_a_latecomer():
    cup = on_paper("abcdefz", (1, "ab", (1, 2)), (1, "cd", (1, 2)), (1, "ef", (1, 1)), round=1)
    tables = [{*bout.players} for bout in next_round(cup, [2])]
    assert tables[0] == {"a", "c"}
    assert tables[-1] in ({"b"}, {"d"})


@pytest.mark.parametrize(("count", "seats"), [(12, 2), (9, 3)])
def test_a_swiss_evens_out_the_seats(count, seats):
    cup = played_out(count, seats, rounds=seats + 1)
    assert max(max(seats_of(cup, each).values()) for each in cup.entrants) == 2


@pytest.mark.parametrize("count", [2, 3, 4, 7, 10])
def test_in_duels_everyone_meets_once_and_is_first_in_half_of_their_games(count):
    cup = played_out(count, 2, format="all")
    assert meetings(cup) == Counter(combinations(sorted(cup.entrants), 2))
    assert not any(bout.is_bye for bout in cup.bouts)
    assert all(abs(seats_of(cup, each)[0] - seats_of(cup, each)[1]) <= 1 for each in cup.entrants)


@pytest.mark.parametrize(("count", "rounds"), [(3, 1), (4, 1), (6, 4), (9, 4)])
def test_at_larger_tables_everyone_meets_in_the_fewest_rounds(count, rounds):
    cup = played_out(count, 3, format="all")
    assert meetings(cup).keys() == {*combinations(sorted(cup.entrants), 2)}
    assert cup.round == rounds
