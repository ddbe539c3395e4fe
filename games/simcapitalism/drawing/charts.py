"""What the charts show: prestige and factories, round by round."""

from gm_bot.api import Picture, Shape, who
from gm_bot.games.simcapitalism.drawing.line_chart import WIDTH, Series, line_chart
from gm_bot.games.simcapitalism.drawing.scales import linear, logarithmic
from gm_bot.games.simcapitalism.rules.scoring import FEWEST_FACTORIES, MOST_FACTORIES
from gm_bot.games.simcapitalism.state import STARTING_FACTORIES
from gm_bot.games.simcapitalism.view import View

# All begin level, and so with both the most factories and the fewest.
_STARTING_PRESTIGE = MOST_FACTORIES + FEWEST_FACTORIES
_HEIGHT = 180


def prestige_chart(view: View) -> Picture:
    series = {
        seat: [_STARTING_PRESTIGE, *(points for past in view.history if (points := past.prestige[seat]) is not None)]
        for seat in range(len(view.holdings))
    }
    note = ""
    if len(view.history) == view.rounds:
        note = "“End” adds the cash bonuses."
        for seat, firm in view.playing().items():
            series[seat].append(firm.total_prestige)
    shapes = line_chart(series, [*_rounds(view), "End"], _current(view), linear, _HEIGHT)
    return _picture("Prestige by round", series, shapes, note)


def factories_chart(view: View) -> Picture:
    series = {
        seat: [STARTING_FACTORIES, *(past.factories[seat] for past in view.history if past.prestige[seat] is not None)]
        for seat in range(len(view.holdings))
    }
    # Factories multiply, so an even scale would flatten all but the last few rounds.
    shapes = line_chart(series, _rounds(view), _current(view), logarithmic, _HEIGHT)
    return _picture("Factories by round", series, shapes, "Logarithmic\N{NO-BREAK SPACE}scale")


def _rounds(view: View) -> list[str]:
    return ["Start", *(str(number) for number in range(1, view.rounds + 1))]


def _current(view: View) -> int | None:
    return None if view.phase == "over" else view.round


def _picture(title: str, series: Series, shapes: list[Shape], note: str) -> Picture:
    figures = "; ".join(f"{who(seat)} {', '.join(map(str, values))}" for seat, values in series.items())
    # The page puts each player's marker beside their name, which makes the caption a key.
    key = "\N{EM SPACE}".join([*map(who, series), note]).strip()
    return Picture(title, f"{title}, from the start: {figures}.", WIDTH, _HEIGHT, shapes, key)
