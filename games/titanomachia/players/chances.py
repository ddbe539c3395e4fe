"""A side's chance of winning, judged from the position alone."""

from pathlib import Path

from gm_bot.api import Odds
from gm_bot.games.titanomachia.players.bidding import threat_to
from gm_bot.games.titanomachia.players.objectives import can_achieve
from gm_bot.games.titanomachia.players.worth import worth
from gm_bot.games.titanomachia.rules.board import SEATS, rival_of
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS
from gm_bot.games.titanomachia.rules.movement import RouteFinder
from gm_bot.games.titanomachia.state import State
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan

_STRANDED = 5.0  # moves to go, for a Titan that can reach no objective


def features(state: State) -> dict[int, dict[str, float]]:
    field, sides = state.field, {seat: _assets(state, seat) for seat in SEATS}
    if state.round == state.options.rounds or all(field.achieved[seat] or sides[seat]["in reach"] for seat in SEATS):
        ends = [(side["score"] + OBJECTIVE_POINTS * side["in reach"], side["reserve"]) for side in sides.values()]
        for seat in SEATS:
            is_safe = not threat_to(state, seat)
            sides[seat]["ahead at an ending, safely" if is_safe else "ahead at an ending"] = ends[seat] > min(ends)
    return sides


ODDS = Odds(Path(__file__).with_name("odds.json"), features)


def _assets(state: State, seat: int) -> dict[str, float]:
    field = state.field
    titans = field.crewed(seat)
    return {
        "score": field.score(seat),
        "in reach": bool(field.objectives_of(seat)) and any(can_achieve(field, titan) for titan in titans),
        "moves to go": min([_moves_to_go(field, titan) for titan in titans], default=_STRANDED),
        "worth": sum([worth(pile) for titan in titans for pile in titan.stacks.values()]),
        "reserve": state.reserves[seat],
        "ap": field.action_points(seat),
        "threat in turn" if state.active == seat else "threat": threat_to(state, rival_of(seat)),
    }


def _moves_to_go(field: Battlefield, titan: Titan) -> float:
    cost = RouteFinder(field, titan).costs_to(field.objectives_of(titan.seat)).get(titan.core)
    return min(_STRANDED, cost / titan.propulsion.speed) if titan.propulsion and cost is not None else _STRANDED
