"""How the computer builds: whatever repays its cost soonest, for as long as there is time to repay it."""

from collections import Counter
from itertools import islice
from random import Random

from gm_bot.games.cities.players.race import earnings
from gm_bot.games.cities.rules import setup
from gm_bot.games.cities.rules.board import GRID, Board
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN
from gm_bot.games.cities.rules.plans import Plan, half_links, links_to_rivals, roads_to_squares
from gm_bot.games.cities.rules.sites import has_room
from gm_bot.games.cities.view import View

# These bound the work of one decision: each plan is tried on a board of its own.
_CITY_PLANS = 16
_ROAD_PLANS = 20
_LONGEST_LINK = 3

_LONGEST_HALF_LINK = 2  # the most roads that we lay toward a rival, or expect back
_LINK_COMPLETED = 0.7  # the chance that a rival completes a link that we begin
_SAVING_WEIGHT = 0.5  # what a round spent saving up weighs against a round spent being repaid
_AS_GOOD = 1.02  # plans repaid within this factor of the soonest count as equal
_NEARBY = 4  # steps from a first city within which free ground counts


def gold_weights(view: View, seat: int) -> dict[int, float]:
    """What one gold for each player is worth to this seat. The stronger a rival, the more theirs hurts."""
    rates = earnings(view.board, len(view.playing))
    threats = {rival: 1 / (1 + _rounds_to_win(view, rival, rates)) ** 2 for rival in view.playing if rival != seat}
    total = sum(threats.values())
    return {seat: 1.0} | {rival: -threat / total for rival, threat in threats.items()}


def first_sites(view: View, seat: int) -> dict[str, int]:
    """The sites that earn most, each with how much free ground it has for later cities."""
    board, sites = view.board, setup.first_city_sites(view)
    free = [
        square for square in GRID.squares if len(GRID.beside(square)) == 4 and has_room(board, "city", square, seat)
    ]
    most = max(map(board.empty_touching, sites))
    return {
        site: sum(GRID.distance(site, square) <= _NEARBY for square in free)
        for site in sites
        if board.empty_touching(site) == most
    }


def build_command(view: View, seat: int, link_worth: float, rng: Random) -> str:
    """Any plan that is about as good as the best, unless the best must be saved up for."""
    plans = repaying_plans(view, seat, link_worth)
    best = min(plans, key=plans.__getitem__, default=None)
    if best is None or best.cost > view.gold[seat]:
        return "done"
    good = [plan for plan in plans if plans[plan] <= plans[best] * _AS_GOOD and plan.cost <= view.gold[seat]]
    return rng.choice(good).command


def repaying_plans(view: View, seat: int, link_worth: float) -> dict[Plan, float]:
    """The plans that would repay their cost before the game ends, each with about how many rounds it would take.

    `link_worth` is what a new trading partner is worth, in gold a round for each pair of cities.
    """
    board, players = view.board, len(view.playing)
    before, weights = earnings(board, players), gold_weights(view, seat)
    rounds_left = min(_rounds_to_win(view, other, before) for other in before)
    if view.last_round:
        rounds_left = min(rounds_left, view.last_round - view.round)
    plans = {}
    for plan, trade_worth in (dict.fromkeys(_plans(board, seat), 0.0) | _trade_plans(board, seat, link_worth)).items():
        after = earnings(plan.carried_out(board, seat), players)
        gain = trade_worth + sum(weight * (after[other] - before[other]) for other, weight in weights.items())
        saving_up = max(0, plan.cost - view.gold[seat]) / before[seat]
        if gain > 0 and saving_up + plan.cost / gain < rounds_left:
            plans[plan] = saving_up * _SAVING_WEIGHT + plan.cost / gain
    return plans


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


def _trade_plans(board: Board, seat: int, link_worth: float) -> dict[Plan, float]:
    """Roads toward rivals, each with what it is worth beyond the income that it changes at once."""
    counts = Counter(board.owners.values())
    worth = {rival: link_worth * min(count, counts[seat]) for rival, count in counts.items()}
    plans = {plan: worth[rival] * _LINK_COMPLETED for rival, plan in half_links(board, seat, _LONGEST_HALF_LINK)}
    return plans | {plan: worth[rival] for rival, plan in links_to_rivals(board, seat).items()}


def _road_merit(board: Board, road: str) -> int:
    return 2 * len(board.networks_beside(road)) - len(board.cities_touching(road)) - 1
