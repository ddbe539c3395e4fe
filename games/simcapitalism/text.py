"""The wording of what happens. Scripts rely on "Round R/N", "COUNT TYPE (min M)", "wins TYPE for N" and "Game over"."""

from collections import Counter
from collections.abc import Mapping, Sequence

from gm_bot.api import bold, counted, listed, who
from gm_bot.games.simcapitalism.scoring import Breakdown, leaders
from gm_bot.games.simcapitalism.state import FACTORY_COST, Contract, Orders, Sale, SealedBid, SettledBid


def round_label(number: int, rounds: int) -> str:
    return f"Round {number}/{rounds}"


def factories(count: int) -> str:
    return counted(count, "factory", "factories")


def taxes(count: int) -> str:
    return counted(count, "tax", "taxes")


def on_offer(offer: Mapping[Contract, int], minimums: Mapping[Contract, int]) -> str:
    lots = (f"{count} {contract} (min {minimums[contract]})" for contract, count in offer.items())
    return f"On offer: {', '.join(lots)}."


def choosing_targets(holders: Sequence[int]) -> str:
    verb = "chooses" if len(holders) == 1 else "choose"
    return f"Bidding opens once {listed(map(who, holders))} {verb} whom to tax."


def bidding(bid: SealedBid | None) -> str:
    """Follows "you"."""
    return f"bid {bid.amount} on {bid.contract}" if bid else "make no bid"


def buying(count: int) -> str:
    """Follows "you"."""
    return f"buy {factories(count)} for {count * FACTORY_COST}" if count else "buy no factories"


def both_orders(orders: Orders) -> str:
    """Follows "you"."""
    return f"{bidding(orders.bid)} and {buying(orders.factories)}"


def victims(taxed: Sequence[int], taxer: int) -> str:
    """Follows "you tax"."""
    names = (
        ("yourself" if seat == taxer else who(seat)) + {1: "", 2: " twice"}.get(times, f" {times} times")
        for seat, times in Counter(taxed).items()
    )
    return listed(names) or "nobody"


def tax_lapses(victim: int) -> str:
    return f"Your tax on {who(victim)} lapses."


def earnings(income: int, taxes_borne: int) -> str:
    return f"Your income is {income}" + (f", with {taxes(taxes_borne)} on you." if taxes_borne else ".")


def verdict(settled: SettledBid) -> str:
    contract, amount = settled.bid
    if settled.verdict == "won":
        return f"You won {contract} for {amount}."
    fate = "tied, and lost on the dice" if settled.verdict == "lost tie" else "was outbid"
    return f"Your {amount} on {contract} {fate}; you paid nothing."


def round_report(number: int, offer: Mapping[Contract, int], sales: Sequence[Sale], bought: Mapping[int, int]) -> str:
    events = [f"{who(sale.seat)} wins {sale.contract} for {sale.price}" for sale in sales]
    unsold = Counter(offer) - Counter(sale.contract for sale in sales)
    if unsold:
        lots = (contract if offer[contract] == 1 else f"{count} {contract}" for contract, count in unsold.items())
        events.append(f"{listed(lots)} unsold")
    built = ", ".join(f"{who(seat)} +{count}" for seat, count in bought.items() if count)
    return f"Round {number}: {'; '.join(events)}. " + (f"Factories: {built}." if built else "No factories bought.")


def standings(scores: Mapping[int, Breakdown], winners: Sequence[int] = ()) -> str:
    """Everybody's prestige and its sources, best first."""
    entries = []
    for seat, score in sorted(scores.items(), key=lambda entry: -sum(entry[1].values())):
        verb = "" if seat not in winners else " wins with" if len(winners) == 1 else " shares the win with"
        sources = ", ".join(f"{source} {points}" for source, points in score.items())
        entries.append(f"{who(seat)}{verb} {sum(score.values())}" + (f": {sources}." if sources else "."))
    return " | ".join(entries)


def game_over(scores: Mapping[int, Breakdown]) -> str:
    opposites = ({"most factories", "fewest factories"}, {"most cash", "least cash"})
    all_level = any(pair <= score.keys() for pair in opposites for score in scores.values())
    why_both = " Where all are level, all have both the most and the least." if all_level else ""
    return f"{bold('Game over.')} {standings(scores, leaders(scores))}{why_both}"


def cash_left(cash: Mapping[int, int]) -> str:
    return f"Cash left: {', '.join(f'{who(seat)} {amount}' for seat, amount in cash.items())}."


def forfeit(winner: int) -> str:
    return f"{bold('Game over.')} {who(winner)} wins by forfeit."
