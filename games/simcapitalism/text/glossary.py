"""What each named thing is, with how it stands in this game."""

from gm_bot.api import who
from gm_bot.games.simcapitalism.state import CONTRACTS, Contract
from gm_bot.games.simcapitalism.text import manual, names, reports
from gm_bot.games.simcapitalism.view import View

_CONTRACTS: dict[Contract, str] = {
    "art": "An art contract scores 5 and does nothing else.",
    "science": manual.TOPICS["science"],
    "government": "A government contract scores 2, and gives you one tax to aim in every later round.",
}
_TERMS = {
    ("contract", "contracts"): (
        "Contracts are won at auction: art scores 5; science scores 2 and raises your income; "
        "government scores 2 and lets you tax."
    ),
    ("bid", "bids", "auction"): (
        "You make one sealed bid a round, on one type of contract. The highest bids win and are paid; "
        "the rest cost nothing. Dice break ties."
    ),
    ("minimum", "min"): "The least that may be bid on a type of contract. It rises by 3 a round.",
    ("offer",): "Each round offers one contract fewer than there are players, of random types. Unsold ones vanish.",
    ("order", "orders"): 'Your bid and your purchase for the round. Send both in one line, or "done" for neither.',
    ("escrow", "held", "free"): "Money held for one order cannot pay for the other; the rest of your cash is free.",
    ("income", "production"): "What your factories earn as a round opens: their bases, plus science, less taxes.",
    ("base",): "What one factory earns before science and taxes: 3 to 7, drawn afresh every round.",
    ("tax", "taxes", "target"): (
        "Each government contract aims one tax a round at any player. It has a 25% chance to cost each of "
        "their factories its base. Nobody gets the money."
    ),
    ("band",): "All that others see of your cash: 20+ means 20 to 39.",
    ("prestige", "points", "bonus", "penalty"): f"The most prestige wins. {manual.SCORING}",
    ("corporation",): "A player's cash, factories and contracts.",
}


def glossary(view: View) -> dict[str, str]:
    owned = ", ".join(f"{who(seat)} {firm.factories}" for seat, firm in view.playing().items())
    own_cash = f"You have cash {view.books.cash}. " if view.books else ""
    terms = {
        **_TERMS,
        ("factory", "factories"): f"A factory costs 10 and earns 3 to 7 in every later round. Owned: {owned}.",
        ("cash", "money"): f"{own_cash}Cash pays for bids and factories. Others see it only as a band of 20.",
        ("round",): f"Taxes, then production, then bids and purchases. {names.round_label(view.round, view.rounds)}.",
    }
    entries = {name: text for spellings, text in terms.items() for name in spellings}
    entries |= {contract: _contract(view, contract) for contract in CONTRACTS}
    entries["gov"] = entries["government"]
    return entries | {who(seat): f"{reports.holdings(view, seat)}." for seat in range(len(view.holdings))}


def _contract(view: View, contract: Contract) -> str:
    on_offer = f" On offer: {view.offer[contract]}, from {view.minimums[contract]}." if contract in view.offer else ""
    return _CONTRACTS[contract] + on_offer
