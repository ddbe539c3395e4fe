"""Who holds what: a card each, since a row of columns does not fit a phone beside a long name."""

from gm_bot.api import Card, Cards, listed, who
from gm_bot.games.simcapitalism.text import names
from gm_bot.games.simcapitalism.view import Holdings, View

_BONUSES = ("most factories", "fewest factories", "most cash", "least cash")


def holdings(view: View) -> Cards:
    ranked = sorted(view.playing().items(), key=lambda entry: -entry[1].total_prestige)
    over, is_forfeit = view.phase == "over", len(ranked) == 1
    notes = [f"{who(ranked[0][0])} wins by forfeit."] if is_forfeit else []
    if resigned := [who(seat) for seat, firm in enumerate(view.holdings) if firm.resigned]:
        notes.append(f"Resigned: {listed(resigned)}.")
    if any(firm.final_cash is None for _, firm in ranked):
        notes.append("Cash shows in bands of 20, and scores only at the end.")
    cards = [_card(seat, firm, is_forfeit) for seat, firm in ranked]
    return Cards("Final standings" if over else "Holdings", cards, " ".join(notes))


def _card(seat: int, firm: Holdings, is_forfeit: bool) -> Card:
    cash = f"{firm.band}+" if firm.final_cash is None else str(firm.final_cash)
    contracts = [f"{count} {contract}" for contract, count in firm.contracts.items() if count]
    bonuses = [f"{bonus} {firm.prestige[bonus]:+}" for bonus in _BONUSES if bonus in firm.prestige and not is_forfeit]
    lines = [f"Taxes {names.victims(firm.taxing)}."] if firm.taxing else []
    figures = f"{firm.total_prestige} prestige · {cash} cash · {names.factories(firm.factories)}"
    return Card(who(seat), figures, [*contracts, *bonuses], lines, seat)
