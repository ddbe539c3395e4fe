"""What only the seat's own page shows, until the game is over."""

from collections.abc import Sequence

from gm_bot.api import Sheet, who
from gm_bot.games.simcapitalism.text import names, reports
from gm_bot.games.simcapitalism.view import View


def secrets(view: View) -> Sheet:
    mine = view.mine
    orders = mine.orders
    if view.phase == "target":
        taxing = "not yet aimed" if mine.awaited else names.victims(mine.taxing, mine.seat)
        return Sheet("Yours", ("Cash", "You tax"), [[str(mine.cash), taxing]], _income(view))
    bid = f"{orders.bid.amount} on {orders.bid.contract}" if orders.bid else "none"
    purchase = names.factories(orders.factories) if orders.factories else "none"
    row = [
        str(mine.cash),
        str(mine.free),
        bid if orders.bid_given else "not yet",
        purchase if orders.purchase_given else "not yet",
    ]
    taxes = f" You tax {names.victims(mine.taxing, mine.seat)}." if mine.taxing else ""
    return Sheet("Yours", ("Cash", "Free", "Bid", "Buy"), [row], _income(view) + taxes)


def open_books(seats: Sequence[View]) -> Sheet:
    rows: list[list[str | int]] = []
    for mine in (view.mine for view in seats):
        last = mine.last_bid
        bid = f"{last.bid.amount} on {last.bid.contract} ({last.verdict})" if last else "none"
        rows.append([who(mine.seat), mine.cash, bid])
    return Sheet("What was secret", ("Player", "Cash", "Last bid"), rows)


def _income(view: View) -> str:
    return reports.income(view.mine) if view.mine.production else "Only you see this."
