"""How the computer builds: whatever repays its cost soonest, for as long as there is time to repay it."""

from collections import Counter
from itertools import islice

from gm_bot.games.cities.rules import setup
from gm_bot.games.cities.rules.board import GRID, Board
from gm_bot.games.cities.rules.numbers import CITY_PAYS, EMPTY_PAYS, FACES, GOLD_TO_WIN, ROAD_PAYS, TRADE_GOLD
from gm_bot.games.cities.rules.plans import Plan, half_links, links_to_rivals, roads_to_squares
from gm_bot.games.cities.rules.sites import has_room
from gm_bot.games.cities.view import View

# These bound the work of one decision: each plan is tried on a board of its own.
_CITY_PLANS = 16
_ROAD_PLANS = 20
_LONGEST_LINK = 3

_PICK_BONUS = 0.25  # choosing between two readings of one's own roll is worth this much of an extra roll
_TRADES_AGREED = 0.5  # the share of possible trades that we count on
_LINK_WORTH = 0.55  # gold a round for each pair of cities: most of a new partner's share is not held against the link
_LONGEST_HALF_LINK = 2  # the most roads that we lay toward a rival, or expect back
_LINK_COMPLETED = 0.7  # the chance that a rival completes a link that we begin
_SAVING_WEIGHT = 0.5  # what a round spent saving up weighs against a round spent being repaid
_NEARBY = 4  # steps from a first city within which free ground counts


def gold_weights(view: View, seat: int) -> dict[int, float]:
    """What one gold for each player is worth to this seat. The stronger a rival, the more theirs hurts."""
    rates = earnings(view.board, len(view.playing))
    threats = {rival: 1 / (1 + _rounds_to_win(view, rival, rates)) ** 2 for rival in view.playing if rival != seat}
    total = sum(threats.values())
    return {seat: 1.0} | {rival: -threat / total for rival, threat in threats.items()}


def earnings(board: Board, players: int) -> dict[int, float]:
    """Each seat's expected gold per round. Every square is activated by one roll in 25."""
    payouts: Counter[int] = Counter()
    traders: set[int] = set()
    for city, owner in board.owners.items():
        payouts[owner] += CITY_PAYS + EMPTY_PAYS * board.empty_touching(city)
    for network in board.networks:
        owners = [board.owners[city] for city in network.cities]
        for owner in owners:
            payouts[owner] += ROAD_PAYS * len(network.roads)
        if len(set(owners)) > 1:
            traders.update(owners)
    rates = {seat: gold * (players + _PICK_BONUS) / FACES**2 for seat, gold in payouts.items()}
    cities = Counter(owner for owner in board.owners.values() if owner in traders)
    for seat, count in cities.items():
        rates[seat] += min(count, cities.total() - count) * _TRADES_AGREED * TRADE_GOLD / 2
    return rates


def best_first_site(view: View, seat: int) -> str:
    """The site that earns most and, among those, has the most free ground for later cities."""
    board = view.board
    free = [
        square for square in GRID.squares if len(GRID.beside(square)) == 4 and has_room(board, "city", square, seat)
    ]

    def merit(site: str) -> tuple[int, int]:
        return board.empty_touching(site), sum(GRID.distance(site, square) <= _NEARBY for square in free)

    return max(setup.first_city_sites(view), key=merit)


def best_plan(view: View, seat: int) -> Plan | None:
    """The plan to carry out or to save up for, or None if nothing would repay its cost before the game ends."""
    board, players = view.board, len(view.playing)
    before, weights = earnings(board, players), gold_weights(view, seat)
    rounds_left = min(_rounds_to_win(view, other, before) for other in before)
    if view.last_round:
        rounds_left = min(rounds_left, view.last_round - view.round)
    best, soonest = None, float("inf")
    for plan, trade_worth in (dict.fromkeys(_plans(board, seat), 0.0) | _trade_plans(board, seat)).items():
        after = earnings(plan.carried_out(board, seat), players)
        gain = trade_worth + sum(weight * (after[other] - before[other]) for other, weight in weights.items())
        if gain <= 0:
            continue
        saving_up = max(0, plan.cost - view.gold[seat]) / before[seat]
        repaid = saving_up * _SAVING_WEIGHT + plan.cost / gain
        if repaid < soonest and saving_up + plan.cost / gain < rounds_left:
            best, soonest = plan, repaid
    return best


def _rounds_to_win(view: View, seat: int, rates: dict[int, float]) -> float:
    """If the seat builds nothing more."""
    return max(0, GOLD_TO_WIN - view.gold[seat]) / rates[seat]


def _plans(board: Board, seat: int) -> list[Plan]:
    """The nearest cities; short links that would join road networks; and single roads."""
    nearby = list(roads_to_squares(board, seat))
    cities = (Plan(roads, square) for roads, square in nearby if has_room(board, "city", square, seat))
    joins = [
        Plan((*roads, square))
        for roads, square in nearby
        if len(roads) < _LONGEST_LINK
        and has_room(board, "road", square, seat)
        and (not roads or board.networks_beside(square))
    ]
    # A road pays best where it joins networks and takes no empty square from a city.
    joins.sort(key=lambda plan: sum(_road_merit(board, road) for road in plan.roads), reverse=True)
    return [*islice(cities, _CITY_PLANS), *joins[:_ROAD_PLANS]]


def _trade_plans(board: Board, seat: int) -> dict[Plan, float]:
    """Roads toward rivals, each with what it is worth beyond the income that it changes at once."""
    counts = Counter(board.owners.values())
    worth = {rival: _LINK_WORTH * min(count, counts[seat]) for rival, count in counts.items()}
    plans = {plan: worth[rival] * _LINK_COMPLETED for rival, plan in half_links(board, seat, _LONGEST_HALF_LINK)}
    return plans | {plan: worth[rival] for rival, plan in links_to_rivals(board, seat).items()}


def _road_merit(board: Board, road: str) -> int:
    return 2 * len(board.networks_beside(road)) - len(board.cities_touching(road)) - 1
