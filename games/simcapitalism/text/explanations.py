"""How the latest figures came about."""

from gm_bot.api import listed, who
from gm_bot.games.simcapitalism.rules.production import HIGHEST_BASE, LOWEST_BASE, MEAN_BASE
from gm_bot.games.simcapitalism.state import FACTORY_COST, MINIMUM_RISE, STARTING_CASH, STARTING_FACTORIES
from gm_bot.games.simcapitalism.text import events, names, reports
from gm_bot.games.simcapitalism.view import Secrets, View


def explanations(view: View) -> dict[str, str]:
    found = {
        ("score", "prestige", "points", "winner", "winning", "losing"): reports.standings(view),
        ("minimum", "min", "price", "expensive"): _minimums(view),
        ("offer", "contracts"): "Each round draws one contract fewer than there are players, of random types.",
    }
    if view.books:
        found = {
            ("income", "earn", "earned", "earnings", "profit", "production", "factories"): income(view.books),
            ("tax", "taxes", "taxed"): _taxes(view),
            ("cash", "money"): _cash(view, view.books),
            **found,
        }
    if view.history:
        # Once the game is over, "why did I lose" is about the score.
        outcome = ("lose", "lost", "win", "won")
        found[("bid", "outbid", "tie", "auction", "unsold")] = auction = _auction(view)
        found[outcome] = reports.standings(view) if view.phase == "over" else auction
    return {word: text for words, text in found.items() for word in words}


def income(mine: Secrets) -> str:
    made = mine.production
    if made is None:
        return f"Factories produce as each round after the first opens: {LOWEST_BASE} to {HIGHEST_BASE} each."
    parts = [
        f"{names.factories(made.factories)} drew {made.bases} "
        f"({LOWEST_BASE} to {HIGHEST_BASE} each, so {made.factories * MEAN_BASE:.0f} on average)"
    ]
    if made.science_contracts:
        parts.append(f"science added {made.from_science}")
    if made.taxes:
        parts.append(f"{names.taxes(made.taxes)} took {made.to_taxes}")
    return f"Your income in round {made.round} was {made.income}: {listed(parts)}."


def _taxes(view: View) -> str:
    made = view.mine.production
    if not (made and made.taxes):
        return "No tax fell on your latest income."
    source = listed(map(who, view.known_taxers())) or "government contracts"
    return (
        f"In round {made.round} you bore {names.taxes(made.taxes)} from {source}, and lost "
        f"{made.to_taxes}. Each tax has a 25% chance to take each factory's base."
    )


def _cash(view: View, mine: Secrets) -> str:
    if not view.history:
        return f"Everybody begins with {STARTING_CASH}. Orders are paid for when the round closes."
    before, after = [STARTING_FACTORIES, *(past.factories[mine.seat] for past in view.history)][-2:]
    price = sum(sale.price for sale in view.history[-1].sales if sale.seat == mine.seat)
    earned = f", and have since earned {mine.income}" if mine.income is not None and view.phase == "bid" else ""
    return (
        f"You have cash {mine.cash}. In round {len(view.history)} you paid {price} for contracts and "
        f"{(after - before) * FACTORY_COST} for factories{earned}."
    )


def _minimums(view: View) -> str:
    minimums = listed(f"{contract} {minimum}" for contract, minimum in view.minimums.items())
    return f"Minimum bids rise by {MINIMUM_RISE} a round. In round {view.round} they are {minimums}."


def _auction(view: View) -> str:
    sold = listed(f"{sale.contract} to {who(sale.seat)} for {sale.price}" for sale in view.history[-1].sales)
    outcome = f"Each type goes to its highest bidders: round {len(view.history)} sold {sold or 'nothing'}."
    if view.books is None:
        return outcome
    return f"{events.verdict(view.books.last_bid) if view.books.last_bid else 'You made no bid.'} {outcome}"
