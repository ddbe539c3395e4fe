"""Decides who sits with whom in the next round, and in which seat."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from random import Random

from gm_bot.referee.tournaments.records import Bout, Tournament
from gm_bot.referee.tournaments.scoring import standings

# A second meeting outweighs any difference in points, and a second bye outweighs a second meeting.
_REPEAT = 10**9
_SECOND_BYE = 10**12
_NOBODY = ""
_SWAPS_TRIED = 60_000  # for tables of three or more; 64 players use them up in about a quarter of a second

Costs = Mapping[tuple[str, str], int]


def table_sizes(players: int, wanted: int, possible: Collection[int]) -> list[int]:
    """As near to the wanted size as may be. They seat fewer than all only if there is no other way."""
    for seated in range(players, 1, -1):
        splits = [[(seated + at) // count for at in range(count)] for count in range(1, seated)]
        if fitting := [sizes for sizes in splits if {*sizes} <= {*possible}]:
            return min(fitting, key=lambda sizes: sum(abs(size - wanted) for size in sizes))
    return []


def has_another_round(tournament: Tournament, possible: Collection[int]) -> bool:
    """`possible` has the sizes that a table may have."""
    if tournament.round == tournament.last_round or not _sizes(tournament, possible):
        return False
    is_until_all_have_met = tournament.format == "all" and not tournament.rota
    return not (is_until_all_have_met and _meetings(tournament).keys() >= {*combinations(sorted(tournament.active), 2)})


def next_round(tournament: Tournament, possible: Collection[int]) -> list[Bout]:
    number = tournament.round + 1
    if tournament.rota:
        tables = _by_rota(tournament.rota, number, tournament.active)
    else:
        tables = [_seated(each, tournament.bouts) for each in _grouped(tournament, _sizes(tournament, possible))]
    return [Bout(round=number, players=tuple(each), places=(1,) if len(each) == 1 else None) for each in tables]


def rounds_of_rota(players: int) -> int:
    return players - 1 + players % 2


def _sizes(tournament: Tournament, possible: Collection[int]) -> list[int]:
    return table_sizes(len(tournament.active), tournament.seats, [2] if tournament.seats == 2 else possible)


def _meetings(tournament: Tournament) -> Counter[tuple[str, str]]:
    return Counter(pair for bout in tournament.bouts for pair in combinations(sorted(bout.players), 2))


def _by_rota(rota: Sequence[str], number: int, active: Collection[str]) -> list[list[str]]:
    """An odd one out rests, for no point, while someone whose rival has gone gets a bye."""
    tables = []
    for one, other in _circle(len(rota), number - 1):
        pair = (one, other) if (one + other) % 2 else (other, one)  # so each is first in half of their games
        tables.append([rota[at] for at in pair if rota[at] in active])
    return sorted(filter(None, tables), key=len, reverse=True)


def _circle(players: int, turn: int) -> list[tuple[int, int]]:
    """One round of the circle method, by which all meet once."""
    count = rounds_of_rota(players)
    pairs = combinations(range(players), 2)
    return [(one, other) for one, other in pairs if (one + (one if other == count else other)) % count == turn]


def _grouped(tournament: Tournament, sizes: list[int]) -> list[list[str]]:
    """The leaders' table comes first, and any byes last."""
    luck, players = Random(f"{tournament.page_key} {tournament.round}"), tournament.active
    luck.shuffle(players)
    points = {row.record: float(row.points) * (tournament.format == "swiss") for row in standings(tournament)}
    players.sort(key=points.__getitem__, reverse=True)
    costs, met = {}, _meetings(tournament)
    for one, other in combinations(sorted(players), 2):
        times = met[one, other]
        repeats = times**2 if tournament.format == "swiss" else min(times, 1) + times / 100
        gap = 1000 * (points[one] - points[other]) ** 2 * (1 + max(points[one], points[other]))  # leaders' count most
        costs[one, other] = costs[other, one] = round(_REPEAT * repeats + gap) + luck.randrange(10)
    # A round that a latecomer has missed counts as a bye here, so that they get a game.
    games = Counter(each for bout in tournament.bouts if not bout.is_bye for each in bout.players)
    byes = {each: _SECOND_BYE * (tournament.round - games[each]) + round(10**6 * points[each]) for each in players}
    if max(sizes) == 2:
        edges = {pair: costs[pair] for pair in combinations(sorted(players), 2)}
        edges |= {(_NOBODY, each): byes[each] for each in players if len(players) % 2}
        tables = [[each for each in pair if each != _NOBODY] for pair in _duels(edges, tournament.last_round or 0)]
    else:
        resting = sorted(players, key=byes.__getitem__)[: len(players) - sum(sizes)]
        tables = _cheapest_tables([each for each in players if each not in resting], sizes, costs, luck)
        tables += [[each] for each in resting]
    return sorted(tables, key=lambda table: (len(table) == 1, min(map(players.index, table))))


def _duels(costs: Costs, rounds: int) -> list[tuple[str, str]]:
    """With more rounds than half the players, the best pairs now can force a repeat later. A rota's rounds cannot."""
    everyone = sorted({each for pair in costs for each in pair})
    if 2 * rounds > len(everyone):
        rota = [
            [(everyone[one], everyone[other]) for one, other in _circle(len(everyone), at)]
            for at in range(len(everyone) - 1)
        ]
        best = min(rota, key=lambda pairs: sum(map(costs.__getitem__, pairs)))
        if all(costs[pair] < _REPEAT for pair in best):
            return best
    return _cheapest_matching(costs)


def _cheapest_matching(costs: Costs) -> list[tuple[str, str]]:
    import networkx  # slow to import, and needed only as a round begins

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def _cheapest_tables(ranked: list[str], sizes: list[int], costs: Costs, luck: Random) -> list[list[str]]:
    """No matching does this for three or more, so it swaps players while that helps, from several starts."""

    def cost_at(player: str, table: list[str], instead_of: str) -> int:
        return sum(costs[player, each] for each in table if each != instead_of)

    found, tried, order = list[list[list[str]]](), 0, list(ranked)
    while tried < _SWAPS_TRIED and len(found) < 50:
        rest = iter(order)
        tables, has_improved = [[next(rest) for _ in range(size)] for size in sizes], True
        places = [(table, seat) for table in tables for seat in range(len(table))]
        while has_improved:
            has_improved, tried = False, tried + len(places) ** 2 // 2
            for (here, seat), (there, other_seat) in combinations(places, 2):
                one, other = here[seat], there[other_seat]
                if here is not there and (
                    cost_at(one, there, other) + cost_at(other, here, one)
                    < cost_at(one, here, one) + cost_at(other, there, other)
                ):
                    here[seat], there[other_seat], has_improved = other, one, True
        found.append(tables)
        luck.shuffle(order)
    return min(found, key=lambda tables: sum(costs[pair] for table in tables for pair in combinations(table, 2)))


def _seated(players: list[str], earlier: Sequence[Bout]) -> list[str]:
    """Each gets a seat that they have had least, and an early one if theirs have been late."""
    if len(players) == 1:
        return players

    def earliness(seat: int, size: int) -> float:
        return 1 - 2 * seat / (size - 1)

    costs = {}
    for player in players:
        had = [(each.players.index(player), len(each.players)) for each in earlier if player in each.players]
        had = [(seat, size) for seat, size in had if size > 1]
        lead = sum(earliness(*each) for each in had)
        for seat in range(len(players)):
            times = sum(each == seat for each, _ in had)
            costs[f" {seat:02}", player] = 1000 * times + round(100 * (lead + earliness(seat, len(players))) ** 2)
    return [player for _, player in _cheapest_matching(costs)]  # a seat's label sorts before any record
