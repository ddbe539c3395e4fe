"""The web page, for a spectator or for one seat."""

from collections.abc import Sequence

from gm_bot.api import Panel
from gm_bot.games.simcapitalism.drawing.charts import factories_chart, prestige_chart
from gm_bot.games.simcapitalism.drawing.holdings import holdings
from gm_bot.games.simcapitalism.drawing.offer import offer
from gm_bot.games.simcapitalism.drawing.secrets import open_books, secrets
from gm_bot.games.simcapitalism.view import View


def panels(view: View) -> list[Panel]:
    shown: list[Panel] = [secrets(view)] if view.is_playing else []
    if view.phase != "over":
        shown.append(offer(view))
    shown += [holdings(view), prestige_chart(view)]
    if view.history:  # until a round has closed, one empty chart is enough
        shown.append(factories_chart(view))
    return shown


def open_panels(view: View, seats: Sequence[View]) -> list[Panel]:
    """For a replay: with exact cash in place of its band, and every bid."""
    firms = [
        firm.model_copy(update={"final_cash": own.mine.cash}) for firm, own in zip(view.holdings, seats, strict=True)
    ]
    return [open_books(seats), *panels(view.model_copy(update={"holdings": firms}))]
