"""The table of who holds what."""

from gm_bot.api import Sheet, listed, who
from gm_bot.games.simcapitalism.state import Contract
from gm_bot.games.simcapitalism.text import events, names
from gm_bot.games.simcapitalism.view import Holdings, View

# One column of holdings, which wraps between its items, fits a phone beside a long name.
_HEADERS = ("Player", "Holds", "Prestige")
_SHORT: dict[Contract, str] = {"art": "art", "science": "science", "government": "gov."}
_BONUSES = ("most factories", "fewest factories", "most cash", "least cash")


def holdings(view: View) -> Sheet:
    ranked = sorted(view.playing().items(), key=lambda entry: -entry[1].total_prestige)
    over = view.phase == "over"
    notes = _bonuses(view) if len(ranked) > 1 else [f"{who(ranked[0][0])} wins by forfeit."]
    if resigned := [who(seat) for seat, firm in enumerate(view.holdings) if firm.resigned]:
        notes.append(f"Resigned: {listed(resigned)}.")
    if taxes := view.public_taxes():
        notes.append(events.taxes_levied(taxes))
    if not over:
        notes.append("Cash shows in bands of 20, and scores only at the end.")
    rows = [_row(seat, firm) for seat, firm in ranked]
    return Sheet("Final standings" if over else "Holdings", _HEADERS, rows, " ".join(notes))


def _row(seat: int, firm: Holdings) -> list[str | int]:
    cash = f"{firm.band}+" if firm.final_cash is None else str(firm.final_cash)
    contracts = (f"{count} {_SHORT[kind]}" for kind, count in firm.contracts.items() if count)
    items = (f"{cash} cash", names.factories(firm.factories), *contracts)
    return [who(seat), ", ".join(item.replace(" ", "\N{NO-BREAK SPACE}") for item in items), firm.total_prestige]


def _bonuses(view: View) -> list[str]:
    """Who has the prestige that the contracts do not explain."""
    playing = view.playing()
    notes = []
    for bonus in _BONUSES:
        if seats := [seat for seat, firm in playing.items() if bonus in firm.prestige]:
            holders = "everybody" if len(seats) == len(playing) else listed(map(who, seats))
            notes.append(f"{bonus.capitalize()} ({playing[seats[0]].prestige[bonus]:+}): {holders}.")
    return notes
