"""The answers to `status` and `score`."""

from gm_bot.api import Query, listed, packed, who
from gm_bot.games.simcapitalism.rules.production import HIGHEST_BASE, LOWEST_BASE, MEAN_BASE
from gm_bot.games.simcapitalism.rules.scoring import FEWEST_FACTORIES, LEAST_CASH, MOST_CASH, MOST_FACTORIES, PRESTIGE
from gm_bot.games.simcapitalism.text import events, names, prompts
from gm_bot.games.simcapitalism.view import Secrets, View

SCORING = (
    f"Each art scores {PRESTIGE['art']}, each science or government {PRESTIGE['science']}. At the end: most factories "
    f"{MOST_FACTORIES:+}, fewest {FEWEST_FACTORIES}; most cash {MOST_CASH:+}, least {LEAST_CASH}. "
    "Ties get these in full, and equal prestige shares the win."
)


def status(view: View) -> list[str]:
    mine = view.mine if view.is_playing else None
    table = [holdings(view, seat) for seat in range(len(view.holdings))]
    own = _own_round(view, mine) if mine else []
    if mine and mine.awaited:
        # The host follows this with the seat's prompt, which has the round, the offer and what to type.
        return packed([*table, " ".join(own)], " | ")
    return [" ".join([f"{names.round_label(view.round, view.rounds)}.", _phase(view), *own]), *packed(table, " | ")]


def score(view: View, query: Query) -> list[str]:
    return [*packed(standings(view).split(" | "), " | "), SCORING]


def standings(view: View) -> str:
    if view.phase == "over":
        return _ending(view)
    scores = {seat: firm.prestige for seat, firm in view.playing().items()}
    return f"Prestige so far, without the cash bonuses. {' | '.join(names.standings(scores))}"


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


def holdings(view: View, seat: int) -> str:
    firm = view.holdings[seat]
    if firm.resigned:
        return f"{who(seat)}: resigned"
    # For a rival the number comes first, so that a script looking for its own "cash N" never finds theirs.
    if firm.final_cash is not None:
        cash = f"{firm.final_cash} cash"
    elif view.books and view.books.seat == seat:
        cash = f"cash {view.books.cash}"
    else:
        cash = f"{firm.band}+ cash"
    contracts = [f"{count} {contract}" for contract, count in firm.contracts.items() if count]
    taxing = [f"taxing {names.victims(firm.taxing)}"] if firm.taxing else []
    return f"{who(seat)}: {', '.join([cash, names.factories(firm.factories), *contracts, *taxing])}"


def _phase(view: View) -> str:
    if view.phase == "bid":
        return events.on_offer(view.offer, view.minimums)
    return "Bidding opens once the taxes are aimed." if view.phase == "target" else _ending(view)


def _ending(view: View) -> str:
    playing = view.playing()
    if len(playing) == 1:
        return events.forfeit(*playing)
    return events.game_over({seat: firm.prestige for seat, firm in playing.items()})


def _own_round(view: View, mine: Secrets) -> list[str]:
    parts = []
    if mine.income is not None:
        parts.append(events.earnings(mine.income, mine.taxes_borne, view.known_taxers()))
    if view.holdings[mine.seat].contracts["government"] and not (view.phase == "target" and mine.awaited):
        parts.append(f"You tax {names.victims(mine.taxing, mine.seat)} this round.")
    if mine.orders.begun and not mine.awaited:  # otherwise the prompt has them
        parts.append(prompts.standing_orders(mine))
    if mine.orders.finished:
        parts.append(f"{prompts.what_may_change(mine.has_final_bid).capitalize()}.")
    return parts
