"""The table of who holds what."""

from gm_bot.api import Sheet, listed, who
from gm_bot.games.simcapitalism.state import Contract
from gm_bot.games.simcapitalism.view import Holdings, View

_HEADERS = ("Player", "Cash", "Contracts", "Factories", "Prestige")
_SHORT: dict[Contract, str] = {"art": "art", "science": "sci.", "government": "gov."}
_BONUSES = ("most factories", "fewest factories", "most cash", "least cash")


def holdings(view: View) -> Sheet:
    ranked = sorted(view.playing().items(), key=lambda entry: -entry[1].total_prestige)
    over = view.phase == "over"
    notes = _bonuses(view) if len(ranked) > 1 else [f"{who(ranked[0][0])} wins by forfeit."]
    if resigned := [who(seat) for seat, firm in enumerate(view.holdings) if firm.resigned]:
        notes.append(f"Resigned: {listed(resigned)}.")
    if not over:
        notes.append("Cash shows in bands of 20, and scores only at the end.")
    rows = [_row(seat, firm) for seat, firm in ranked]
    return Sheet("Final standings" if over else "Holdings", _HEADERS, rows, " ".join(notes))


def _row(seat: int, firm: Holdings) -> list[str | int]:
    cash = f"{firm.band}+" if firm.final_cash is None else str(firm.final_cash)
    # One column that wraps between its items fits a phone, where three would not.
    contracts = ", ".join(f"{count}\N{NO-BREAK SPACE}{_SHORT[kind]}" for kind, count in firm.contracts.items() if count)
    return [who(seat), cash, contracts or "\N{EN DASH}", firm.factories, firm.total_prestige]


def _bonuses(view: View) -> list[str]:
    """Who has the prestige that the contracts do not explain."""
    playing = view.playing()
    notes = []
    for bonus in _BONUSES:
        if seats := [seat for seat, firm in playing.items() if bonus in firm.prestige]:
            names = "everybody" if len(seats) == len(playing) else listed(map(who, seats))
            notes.append(f"{bonus.capitalize()} ({playing[seats[0]].prestige[bonus]:+}): {names}.")
    return notes
