"""Why the latest income, trading and result came out as they did."""

from gm_bot.api import who
from gm_bot.games.cities.rules import ending, income
from gm_bot.games.cities.rules.numbers import CITY_PAYS, COST, EMPTY_PAYS, GOLD_TO_WIN, ROAD_PAYS, TRADE_GOLD
from gm_bot.games.cities.rules.routes import partners, unused_routes
from gm_bot.games.cities.rules.sites import sites
from gm_bot.games.cities.state import Income
from gm_bot.games.cities.text.glossary import ODDS
from gm_bot.games.cities.text.names import gains, names, totals
from gm_bot.games.cities.text.reports import way_to_trade
from gm_bot.games.cities.view import View

_HOW_IT_PAYS = {
    "city": f"a city, paying {CITY_PAYS}",
    "empty": f"empty, paying {EMPTY_PAYS} a city touching it",
    "road": f"a road, paying {ROAD_PAYS} a city linked to it",
}


def explanations(view: View) -> dict[str, str]:
    by_words = {
        "income gold money earn earned paid pay get got nothing roll dice hit pick": _income(view),
        "score win won winner lose lost end ended over": _standing(view),
        "odds average expected chance": ODDS,
        "cost price": f"A road always costs {COST['road']} gold and a city {COST['city']}.",
    }
    if view.viewer in view.playing and view.viewer is not None and view.round:
        by_words["trade trading offer share fee"] = _trading(view, view.viewer)
        by_words["build building turn skipped"] = _building(view, view.viewer)
    return {word: text for words, text in by_words.items() for word in words.split()}


def _income(view: View) -> str:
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
    squares = " ".join(income.activated_by(roll.assignment))
    paid = "; ".join(f"{hit.square} was {_HOW_IT_PAYS[hit.kind]} ({gains(hit.gold)})" for hit in roll.hits)
    return f"{who(roll.roller)}'s roll hit {squares}: {paid or 'none was a city, touched one or led to one'}."


def _standing(view: View) -> str:
    gold = ending.gold_by_seat(view)
    scores = f"Only gold in hand counts: {totals(view, sorted(gold, key=lambda seat: -gold[seat]))}."
    if not view.result:
        return f"{scores} The richest wins once a round ends with them alone in front, on {GOLD_TO_WIN} or more."
    why = {"forfeit": "everyone else resigned", "round cap": f"round {view.round} was the last"}
    cause = why.get(view.result.ending, f"the round ended with them richest, on {GOLD_TO_WIN} or more")
    return f"{names(view.result.winners)} won because {cause}. {scores}"


def _trading(view: View, seat: int) -> str:
    if not (rivals := sorted(partners(view.board, seat))):
        return f"No route joins your cities to a rival's. {way_to_trade(view, seat)}"
    spent = "" if unused_routes(view, seat) else " Each city trades once a round, and no pair is left for you."
    earned = view.trade_income
    sums = "; ".join(f"with {who(r)}, {earned[seat][r]} to you and {earned[r][seat]} to them" for r in rivals)
    return f"Each trade makes {TRADE_GOLD} gold, split as agreed. So far: {sums}.{spent}"


def _building(view: View, seat: int) -> str:
    rule = "Your turn ends by itself when you can build nothing."
    if not any(sites(view.board, piece, seat) for piece in COST):
        return f"{rule} Every square linked to your cities is taken, or touches a rival's city."
    return f"{rule} A road costs {COST['road']} and a city {COST['city']}, and you have {view.gold[seat]} gold."
