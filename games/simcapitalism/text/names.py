"""How things and amounts are spelt. Scripts rely on "Round R/N"."""

from collections import Counter
from collections.abc import Mapping, Sequence

from gm_bot.api import counted, listed, who
from gm_bot.games.simcapitalism.rules.scoring import Breakdown
from gm_bot.games.simcapitalism.state import FACTORY_COST, Orders, SealedBid


def round_label(number: int, rounds: int) -> str:
    return f"Round {number}/{rounds}"


def factories(count: int) -> str:
    return counted(count, "factory", "factories")


def taxes(count: int) -> str:
    return counted(count, "tax", "taxes")


def government_contracts(count: int) -> str:
    return counted(count, "government contract")


def bidding(bid: SealedBid | None) -> str:
    """Follows "you"."""
    return f"bid {bid.amount} on {bid.contract}" if bid else "make no bid"


def buying(count: int) -> str:
    """Follows "you"."""
    return f"buy {factories(count)} for {count * FACTORY_COST}" if count else "buy no factories"


def both_orders(orders: Orders) -> str:
    """Follows "you"."""
    return f"{bidding(orders.bid)} and {buying(orders.factories)}"


def victims(taxed: Sequence[int], you: int | None = None) -> str:
    """Follows "you tax" or "ann taxes"."""
    names = (
        ("yourself" if seat == you else who(seat)) + {1: "", 2: " twice"}.get(times, f" {times} times")
        for seat, times in Counter(taxed).items()
    )
    return listed(names) or "nobody"


def standings(scores: Mapping[int, Breakdown], winners: Sequence[int] = ()) -> list[str]:
    """Everybody's prestige and its sources, best first."""
    entries = []
    for seat, score in sorted(scores.items(), key=lambda entry: -sum(entry[1].values())):
        verb = "" if seat not in winners else " wins with" if len(winners) == 1 else " shares the win with"
        sources = ", ".join(f"{source} {points}" for source, points in score.items())
        entries.append(f"{who(seat)}{verb} {sum(score.values())}" + (f": {sources}." if sources else "."))
    return entries
