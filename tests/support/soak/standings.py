"""Counts each tournament afresh from the tables at which its players sat, by the manual and not by the bot's code."""

import string
from collections import Counter, defaultdict
from fractions import Fraction

from tests.support.soak.talk import person_at


def check_cups(cups, records):
    """`records` has every game by its number, each verified against the moves that were sent. Returns counts."""
    counts, played = Counter(), defaultdict(lambda: defaultdict(list))
    for number in cups.games:
        name, round_ = cups.rounds[number]
        played[name][round_].append(records[number])
    for name, rounds in played.items():
        page, everyone = cups.pages[name], {*cups.plan.people, *cups.plan.members}
        assert page and page["state"] == "finished", f"{name} was lost, or did not finish: {page}"
        games, byes, withdrawn = _results(name, rounds, everyone)
        is_whole = sorted(rounds) == list(range(1, cups.plan.rounds + 1))
        assert is_whole or len(everyone - withdrawn) < 2, f"{name} had rounds {sorted(rounds)}"
        sat_at = sorted((round_, record.id) for round_, tables in rounds.items() for record in tables)
        listed = sorted((each["round"], each["game"]) for each in page["tables"] if each["game"] and not each["void"])
        assert listed == sat_at, f"{name}: a result was lost or counted twice. It lists {listed}, of {sat_at}"
        shown = [(row.pop("name").rstrip(string.digits), row) for row in map(dict, page["standings"])]
        counted = _standings(everyone, games, byes, withdrawn)
        assert len(shown) == len(counted) and dict(shown) == counted, (
            f"{name}: the standings are wrong.\nShown: {shown}\nCounted: {counted}"
        )
        counts.update({"tournaments whose standings were counted again": 1, "games in those": len(games)})
    return counts


def _results(name, rounds, everyone):
    """Each game as its players' ranks, a greater being better and None a forfeit; the byes; and who was withdrawn."""
    games, byes, withdrawn = [], Counter(), set()
    for round_, tables in sorted(rounds.items()):
        seated = Counter(person_at(seat) for record in tables for seat in record.seats)
        numbers = [record.id for record in tables]
        assert set(seated.values()) == {1}, f"{name}, round {round_}: a table was made twice, among games {numbers}"
        idle = everyone - withdrawn - seated.keys()
        assert len(idle) <= 1, f"{name}, round {round_}: {idle} had no table"
        byes.update(idle)
        games += [{person_at(seat): _rank(each, n) for n, seat in enumerate(each.seats)} for each in tables]
        withdrawn |= {player for ranks in games for player, rank in ranks.items() if rank is None}
    return games, byes, withdrawn


def _rank(record, number):
    """On a slow machine a player may miss the whole of a short game."""
    if not record.seats[number].spoke:
        return None
    return (1, 0) if number in record.result.winners else (0, record.result.scores[number])


def _lead(ranks, player, rival):
    own, theirs = (ranks[each] or (-1, 0) for each in (player, rival))
    return (own > theirs) - (own < theirs)


def _points(ranks, player):
    leads = [_lead(ranks, player, rival) for rival in ranks if rival != player]
    return Fraction(2 * leads.count(1) + leads.count(0), 2 * len(leads)) if ranks[player] else 0


def _standings(everyone, games, byes, withdrawn):
    own = {player: [ranks for ranks in games if player in ranks] for player in everyone}
    points = {player: byes[player] + sum(_points(ranks, player) for ranks in own[player]) for player in everyone}
    rivals = {
        player: sum(Fraction(sum(points[each] for each in ranks if each != player), len(ranks) - 1) for ranks in met)
        for player, met in own.items()
    }
    merits = {}
    for player, met in own.items():
        tied = {each for each in everyone if (points[each], rivals[each]) == (points[player], rivals[player])}
        between = sum(_lead(ranks, player, each) for ranks in met for each in tied & ranks.keys())
        merits[player] = points[player], rivals[player], between, sum(_points(ranks, player) == 1 for ranks in met)
    return {
        player: {
            "place": 1 + sum(other > merit for other in merits.values()),
            "points": round(float(points[player]), 4),
            "rivals_points": round(float(rivals[player]), 4),
            "wins": merit[-1],
            "played": len(own[player]),
            "withdrawn": player in withdrawn,
        }
        for player, merit in merits.items()
    }
