"""What the hard player puts before the shared search. It goes by its chance of winning, where `cpu` goes by gold."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.cities.players import bargaining, cpu, investing
from gm_bot.games.cities.rules import decisions, income
from gm_bot.games.cities.rules.board import GRID
from gm_bot.games.cities.view import View

_LINK_WORTH = 1.1  # with several rivals; against one, trade gives both sides the same and is worth no road


def candidates(view: View, prompt: Prompt, rng: Random) -> list[str]:
    """Only picks are searched. Other moves differ by less than the next roll, which would hide the difference."""
    seat, is_duel = prompt.seat, len(view.playing) == 2
    match prompt.decision:
        case decisions.PLACE:
            return [f"place {_remote_site(view, seat)}" if is_duel and view.cities else cpu.choose(view, prompt, rng)]
        case decisions.PICK:
            readings = dict.fromkeys([cpu.best_pick(view, seat), *income.assignments(view.dice)])
            return [income.pick_command(reading) for reading in readings]
        case decisions.BUILD:
            return [investing.build_command(view, seat, 0 if is_duel else _LINK_WORTH, rng)]
        case decisions.ANSWER:
            return [bargaining.answer(view, seat, bargaining.helps_to_win)]
        case _:
            return [bargaining.offer(view, seat, bargaining.helps_to_win)]


def _remote_site(view: View, seat: int) -> str:
    room = investing.first_sites(view, seat)
    return max(room, key=lambda site: (min(GRID.distance(site, city) for city in view.cities), room[site]))
