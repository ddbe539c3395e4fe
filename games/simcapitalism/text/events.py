"""What is said as things happen. Scripts rely on "COUNT TYPE (min M)", "wins TYPE for N" and "Game over"."""

from collections import Counter
from collections.abc import Mapping, Sequence

from gm_bot.api import bold, listed, who
from gm_bot.games.simcapitalism.rules.scoring import Breakdown, leaders
from gm_bot.games.simcapitalism.state import Contract, Orders, Sale, SettledBid
from gm_bot.games.simcapitalism.text import names


def on_offer(offer: Mapping[Contract, int], minimums: Mapping[Contract, int]) -> str:
    lots = (f"{count} {contract} (min {minimums[contract]})" for contract, count in offer.items())
    return f"On offer: {', '.join(lots)}."


def choosing_targets(holders: Sequence[int]) -> str:
    verb = "chooses" if len(holders) == 1 else "choose"
    return f"{listed(map(who, holders))} {verb} whom to tax"


def bidding_opens(number: int, rounds: int, offer: Mapping[Contract, int], minimums: Mapping[Contract, int]) -> str:
    return f"{names.round_label(number, rounds)}. {on_offer(offer, minimums)}"


def targeting_opens(number: int, rounds: int, holders: Sequence[int]) -> str:
    return f"{names.round_label(number, rounds)}: {choosing_targets(holders)}."


def order_taken(number: int, order: str, completes: bool) -> str:
    """The order that completes a pair often shares a line with the first, which has named the round."""
    return f"You {order}." if completes else f"Round {number}: you {order}."


def orders_timed_out(number: int, orders: Orders) -> str:
    return f"Round {number}: time is up, so you {names.both_orders(orders)}."


def taxes_aimed(number: int, seat: int, taxed: Sequence[int], unused: int = 0) -> str:
    leaving = f", leaving {names.taxes(unused)} unused" if unused else ""
    return f"Round {number}: you tax {names.victims(taxed, seat)}{leaving}."


def targets_timed_out(number: int, seat: int, taxed: Sequence[int]) -> str:
    return f"Round {number}: time is up, so you tax {names.victims(taxed, seat)}."


def tax_lapses(victim: int) -> str:
    return f"Your tax on {who(victim)} lapses."


def taxes_levied(victims: Mapping[int, Sequence[int]]) -> str:
    return "; ".join(f"{who(holder)} taxes {names.victims(taxed)}" for holder, taxed in victims.items()) + "."


def earnings(income: int, taxes_borne: int, taxers: Sequence[int]) -> str:
    source = f" from {listed(map(who, taxers))}" if taxers else ""
    return f"Your income is {income}" + (f", with {names.taxes(taxes_borne)} on you{source}." if taxes_borne else ".")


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


def game_over(scores: Mapping[int, Breakdown]) -> str:
    opposites = ({"most factories", "fewest factories"}, {"most cash", "least cash"})
    all_level = any(pair <= score.keys() for pair in opposites for score in scores.values())
    why_both = " Where all are level, all have both the most and the least." if all_level else ""
    return f"{bold('Game over.')} {' | '.join(names.standings(scores, leaders(scores)))}{why_both}"


def cash_left(cash: Mapping[int, int]) -> str:
    return f"Cash left: {', '.join(f'{who(seat)} {amount}' for seat, amount in cash.items())}."


def forfeit(winner: int) -> str:
    return f"{bold('Game over.')} {who(winner)} wins by forfeit."
