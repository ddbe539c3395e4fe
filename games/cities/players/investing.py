"""Rules of thumb for a turn: the pick that gains most, and whatever repays its cost soonest while there is time."""

from functools import lru_cache

from gm_bot.games.cities.rules import income, setup
from gm_bot.games.cities.rules.board import GRID, Board, mask_of, partners, squares_in
from gm_bot.games.cities.rules.numbers import GOLD_TO_WIN, TRADE_GOLD
from gm_bot.games.cities.rules.odds import READINGS
from gm_bot.games.cities.rules.plans import Plan, city_plans, half_links, links_to_rivals
from gm_bot.games.cities.state import State

PICK_BONUS = 0.25  # choosing between two readings of one's own roll is worth this much of an extra roll
TRADE_INCOME = 0.5 * TRADE_GOLD / 2  # a round for each pair of cities, if half of their trades are agreed

_CITY_PLANS = 10
_LONGEST_LINK, _LONGEST_HALF_LINK = 4, 2
# What a new partner is worth, in gold a round for each pair of cities.
_LINK_WORTH, _LINK_WORTH_IN_A_DUEL = 0.55, 0.4
_LINK_COMPLETED = 0.7  # the chance that a rival completes a link that we begin
_SAVING_WEIGHT = 0.5  # what a round spent saving up weighs against a round spent being repaid

_INLAND = mask_of(square for square in GRID.squares if len(GRID.beside(square)) == 4)
_NEARBY = {site: mask_of(other for other in GRID.squares if GRID.distance(site, other) <= 4) for site in GRID.squares}


def first_sites(state: State) -> list[str]:
    """Those that earn most come first and, among them, those with most free ground for later cities."""
    board = state.board
    free = board.room("city", state.mover) & _INLAND
    sites = setup.first_city_sites(state)
    return sorted(sites, key=lambda site: (-board.site_yield(site), -(_NEARBY[site] & free).bit_count()))


def picks(state: State) -> list[income.Assignment]:
    """The one that gains most on the rivals comes first and, between equals, the one that pays more."""
    board, weights = state.board, _gold_weights(state)

    def merit(assignment: income.Assignment) -> tuple[float, int]:
        gold = income.payout(board, assignment)
        return sum([weights[earner] * amount for earner, amount in gold.items()]), gold.get(state.mover, 0)

    return sorted(income.assignments(state.dice), key=merit, reverse=True)


def best_buy(state: State, *, is_sociable: bool = False) -> Plan | None:
    """The plan that repays its cost soonest, if the game will last that long. It may have to be saved up for."""
    left = rounds_left(state)
    return next((plan for _, plan, repaid in ranked_plans(state, is_sociable=is_sociable) if repaid < left), None)


def rounds_left(state: State) -> float:
    """If nobody builds any more."""
    left = min([max(0, GOLD_TO_WIN - state.gold[seat]) / rate for seat, rate in earnings(state.board).items()])
    return min(left, state.last_round - state.round) if state.last_round else left


def ranked_plans(state: State, *, is_sociable: bool = False) -> list[tuple[float, Plan, float]]:
    """The mover's plans that gain anything, the best first, each with its rank and the rounds until it is repaid.

    Trade gives a sole rival as much as it gives us, so only a sociable player counts it then, unless forfeits do.
    """
    counts_trade = is_sociable or state.has_forfeits or len(state.playing) > 2
    board, seat, weights = state.board, state.mover, _gold_weights(state)
    rate, gold, ranked = earnings(board)[seat], state.gold[seat], []
    for plan, gains, trade_worth, is_link in _plans(board, seat):
        gain = trade_worth * counts_trade + sum([weights[other] * amount for other, amount in gains])
        if gain > 0:
            saving_up = max(0, plan.cost - gold) / rate
            repaying = (plan.cost - state.link_gold * is_link) / gain
            ranked.append((saving_up * _SAVING_WEIGHT + repaying, plan, saving_up + repaying))
    return sorted(ranked, key=lambda each: each[0])


@lru_cache(maxsize=1024)
def earnings(board: Board) -> dict[int, float]:
    """The gold that each seat with a city can expect in a round."""
    return {
        seat: gold * a_round(board) + TRADE_INCOME * trading_pairs(board, seat, partners(board, seat))
        for seat, gold in enumerate(board.yields)
        if gold
    }


def a_round(board: Board) -> float:
    """The share of its yield that a city earns in a round."""
    return (len(board.holdings) - board.holdings.count(0) + PICK_BONUS) / READINGS


def trading_pairs(board: Board, seat: int, rivals: tuple[int, ...]) -> int:
    return min(board.holdings[seat].bit_count(), sum([board.holdings[rival].bit_count() for rival in rivals]))


def _gold_weights(state: State) -> dict[int, float]:
    """What one gold for each player is worth to the mover. The stronger a rival, the more theirs hurts."""
    threats = {
        rival: 1 / (1 + max(0, GOLD_TO_WIN - state.gold[rival]) / rate) ** 2
        for rival, rate in earnings(state.board).items()
        if rival != state.mover
    }
    total = sum(threats.values())
    return {state.mover: 1.0} | {rival: -threat / total for rival, threat in threats.items()}


@lru_cache(maxsize=256)
def _plans(board: Board, seat: int) -> list[tuple[Plan, list[tuple[int, float]], float, bool]]:
    """Each with what it adds to each seat's round, what its trade is worth, and whether it links to a new partner."""
    is_duel, share = len(earnings(board)) == 2, a_round(board)
    link_worth = _LINK_WORTH_IN_A_DUEL if is_duel else _LINK_WORTH
    along_roads = board.linked_to(board.roads) & board.sites("road", seat)
    plans = [plan for _, plan in city_plans(board, seat, 1)[:_CITY_PLANS]]
    plans += [
        *(Plan((site,)) for site in squares_in(along_roads)),
        *links_to_rivals(board, seat, _LONGEST_LINK).values(),
    ]
    begun = {} if board.has_open_roads else {plan: rival for rival, plan in half_links(board, seat, _LONGEST_HALF_LINK)}
    known, found = partners(board, seat), []
    for plan in dict.fromkeys([*plans, *begun]):
        after = plan.carried_out(board, seat)
        met = tuple([rival for rival in partners(after, seat) if rival not in known])
        pairs = trading_pairs(after, seat, met) if met else 0.0
        if not met and plan in begun:
            pairs = _LINK_COMPLETED * trading_pairs(board, seat, (begun[plan],))
        changes = enumerate(zip(after.yields, board.yields, strict=True))
        gains = [(other, share * (new - old)) for other, (new, old) in changes if new != old]
        found.append((plan, gains, link_worth * pairs, bool(met)))
    return found
