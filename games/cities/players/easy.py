"""The easy computer player, with a newcomer's mistakes: it misreads dice, likes roads, and takes any trade."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities.players import bargaining, obvious
from gm_bot.games.cities.rules import decisions, income, setup
from gm_bot.games.cities.rules.sites import affordable_sites
from gm_bot.games.cities.view import View

_CARELESS = 0.4  # the share of first cities and picks that it takes without comparing
_STRAY_ROADS = 0.15  # the share of its building decisions that are a road to nowhere
_ENOUGH_CITIES = 5


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    seat = prompt.seat
    match prompt.decision:
        case decisions.PLACE if rng.random() < _CARELESS:
            return f"place {rng.choice(setup.first_city_sites(view))}"
        case decisions.PICK if rng.random() < _CARELESS:
            return income.pick_command(rng.choice(income.assignments(view.dice)))
        case decisions.BUILD if len(view.board.cities_of(seat)) >= _ENOUGH_CITIES or view.is_last_round:
            return "done"
        case decisions.BUILD if rng.random() < _STRAY_ROADS and (roads := affordable_sites(view).get("road")):
            return f"build road {rng.choice(roads)}"
        case decisions.ANSWER:
            return bargaining.answer(view, seat, _pays)
        case decisions.TRADE:
            return bargaining.offer(view, seat, _pays)
        case _:
            return obvious.choose(view, prompt, rng)


def _pays(view: View, seat: int, shares: bargaining.Shares) -> bool:
    return shares[seat] > 0
