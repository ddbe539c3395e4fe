"""Why the latest income, trading and result came out as they did, and what is on each square."""

from functools import lru_cache

from gm_bot.api import who
from gm_bot.games.cities.rules import ending
from gm_bot.games.cities.rules.board import BIT, GRID, Board, partners, squares_in
from gm_bot.games.cities.rules.income import activated_by
from gm_bot.games.cities.rules.numbers import CITY_PAYS, COST, EMPTY_PAYS, GOLD_TO_WIN, ROAD_PAYS, TRADE_GOLD
from gm_bot.games.cities.rules.odds import READING_OF, city_odds
from gm_bot.games.cities.rules.routes import unused_routes
from gm_bot.games.cities.state import Income, View
from gm_bot.games.cities.text.names import gains, names, odds_named, open_offer, totals
from gm_bot.games.cities.text.reports import why_no_route

_HOW_IT_PAYS = {
    "city": f"a city, paying {CITY_PAYS}",
    "empty": f"empty, paying {EMPTY_PAYS} a city touching it",
    "road": f"a road, paying {ROAD_PAYS} a city linked to it",
}


def income(view: View) -> str:
    """The latest roll, after the latest that paid the viewer if that was another."""
    if not view.incomes:
        return "Gold comes from the four squares that each roll hits, from round 1 on."
    *earlier, latest = view.incomes
    if not _paid(latest, view.viewer):
        for each in reversed(earlier):
            if _paid(each, view.viewer):
                return f"{_roll(each)} Later, {_roll(latest)}"
    return _roll(latest)


def _paid(roll: Income, seat: int | None) -> bool:
    return any(seat in hit.gold for hit in roll.hits)


def _roll(roll: Income) -> str:
    squares = " ".join(activated_by(roll.assignment))
    paid = "; ".join(f"{hit.square} was {_HOW_IT_PAYS[hit.kind]} ({gains(hit.gold)})" for hit in roll.hits)
    return f"{who(roll.roller)}'s roll hit {squares}: {paid or 'none was a city, touched one or led to one'}."


def standing(view: View) -> str:
    gold = ending.gold_by_seat(view)
    scores = f"Only gold in hand counts: {totals(view, sorted(gold, key=lambda seat: -gold[seat]))}."
    if not view.result:
        return f"{scores} The richest wins once a round ends with them alone in front, on {GOLD_TO_WIN} or more."
    why = {"forfeit": "everyone else resigned", "round cap": f"round {view.round} was the last"}
    cause = why.get(view.result.ending, f"the round ended with them richest, on {GOLD_TO_WIN} or more")
    return f"{names(view.result.winners)} won because {cause}. {scores}"


def trading(view: View) -> str:
    if (seat := view.viewer) is None or not view.board.holdings[seat]:
        return ""
    if not (rivals := partners(view.board, seat)):
        return why_no_route(view, seat)
    spent = "" if unused_routes(view, seat) else " Each city trades once a round, and no pair is left for you."
    earned = view.trade_income
    sums = "; ".join(f"with {who(r)}, {earned[seat][r]} to you and {earned[r][seat]} to them" for r in rivals)
    return f"Each trade makes {TRADE_GOLD} gold, split as agreed. So far: {sums}.{spent}"


def building(view: View) -> str:
    if (seat := view.viewer) is None or not view.board.holdings[seat]:
        return ""
    rule = "Your turn ends by itself when you can build nothing."
    if not any(view.board.sites(piece, seat) for piece in COST):
        return f"{rule} Every square linked to your cities is taken, or touches a rival's city."
    return f"{rule} A road costs {COST['road']} and a city {COST['city']}, and you have {view.gold[seat]} gold."


def offers_and_squares(view: View) -> dict[str, str]:
    return {f"offer {each.number}": open_offer(each) for each in view.offers.open} | _squares(view.board)


@lru_cache(maxsize=16)
def _squares(board: Board) -> dict[str, str]:
    return {
        square: "{} is hit by a roll of {},{}. {}".format(square, *READING_OF[square], _what_is_on(board, square))
        for square in GRID.squares
    }


def _what_is_on(board: Board, square: str) -> str:
    if (owner := board.owner(square)) is not None:
        return f"It is {who(owner)}'s city, and pays on {odds_named(city_odds(board, square))}."
    if not board.is_empty(square):
        linked = " ".join(squares_in(board.linked_to(BIT[square]) & board.cities))
        return f"It is a road, and pays {ROAD_PAYS} for each city linked to it: {linked or 'none'}."
    if touching := board.cities_touching(square):
        return f"It is empty, and pays {EMPTY_PAYS} for each city touching it: {' '.join(touching)}."
    return f"It is empty. A city there would pay on {odds_named(city_odds(board, square))}."
