"""A first game, taught one idea at a time. Each lesson is offered only while it matters."""

from gm_bot.api import listed, who
from gm_bot.games.titanomachia.commands.moves import TURN_MOVES
from gm_bot.games.titanomachia.rules import outlook
from gm_bot.games.titanomachia.rules.actions import FIRE_AP, ordered_titan
from gm_bot.games.titanomachia.rules.board import GRID, SEATS, rival_of
from gm_bot.games.titanomachia.rules.catalogue import OBJECTIVE_POINTS
from gm_bot.games.titanomachia.rules.damage import FATAL_WOUNDS
from gm_bot.games.titanomachia.rules.ending import held_objectives
from gm_bot.games.titanomachia.view import View

_NEARBY = 3  # squares
_FAIR_BID = 3


def lessons(view: View, seat: int) -> dict[str, str]:
    """Only one new lesson is told at a prompt, so those about the advice on offer come before the general ones."""
    if view.my_draft:
        return {}
    if view.phase == "bidding":
        return _for_bids(view, seat) | _wounds(view, seat) | _ending(view, seat)
    field, rival = view.field, who(rival_of(seat))
    titan = ordered_titan(field, seat, None)
    advised = {move.word for move in TURN_MOVES if any(use.priority > 0 for use in move.legal(view, seat))}
    found = {
        "objectives": f"Your Titan is three squares wide, and the middle one is its core. Walk the core to one of your "
        f"objectives ({listed(field.objectives_of(seat), 'or')}) and be there when a round closes, for "
        f"{OBJECTIVE_POINTS} points."
    }
    if crew := titan.crew:
        found["action points"] = (
            f"Orders cost action points (AP): 1 to move, scan or shield, {FIRE_AP} to fire. Give as many as you like, "
            f"then end your turn; you get {crew.stamina} AP back each round."
        )
    if advised & {"fire", "scan"}:
        limit = "" if view.options.refire else ", once a round for each weapon"
        prize = ", and destroying the Crew wins outright" if view.options.knockout else ""
        found["firing"] = (
            f"{rival} is in range, so you can fire at a square of that Titan{limit}. Each part that you destroy "
            f"scores points{prize}."
        )
    if "scan" in advised:
        found["scanning"] = (
            "Scan a square before you fire at it, and your shots there hit twice as hard or more. The mark stays on "
            "the square, and does not follow the enemy."
        )
    found |= _ending(view, seat)
    if "shield" in advised and "move" not in advised:
        found["shields"] = (
            "Shields sit on top of your Titan and are hit first. A fresh set is a good use for a last AP."
        )
    found |= _wounds(view, seat)
    if titan.moves_left and any(GRID.distance(blast.square, titan.core) <= _NEARBY for blast in field.blasts):
        found["blasts"] = (
            "A shot at empty ground lingers there for a turn, and goes off under any Titan that steps on it, yours too."
        )
    if not advised or view.after_pass:
        closing = "two passes in a row close" if view.options.passes == 1 else "two passes from each player close"
        found["rounds"] = (
            f"Ending a turn without spending AP is a pass, and {closing} the round. Then objectives score, and AP, "
            "moves and shots come back."
        )
    return found


def _for_bids(view: View, seat: int) -> dict[str, str]:
    if view.round == 1:
        return {
            "bidding": "Each round opens with a secret bid for who goes first. That matters little while the Titans "
            "are far apart, so bid 0."
        }
    reserve = view.reserves[seat]
    return {
        "reserve": f"At close range, going first means shooting first, so bid about {min(reserve, _FAIR_BID)}. "
        f"The winner pays the other out of a Reserve (yours is {reserve}), which is not score but breaks a tie."
    }


def _wounds(view: View, seat: int) -> dict[str, str]:
    found = {}
    if any(blow.pile for blow in view.blows):
        found["wounds"] = (
            "Each square of a Titan is a stack of parts, and a shot wounds the top one if its Attack is at least that "
            f"part's Armour. A part works until {FATAL_WOUNDS} wounds destroy it."
        )
    if any(titan.lost_systems() for titan in view.field.titans_of(seat)):
        found["parts"] = (
            "A lost part is gone for good: you need propulsion to move, a sensor to scan, a generator to shield, and "
            "a weapon with its munition to fire."
        )
    return found


def _ending(view: View, seat: int) -> dict[str, str]:
    field = view.field
    is_near = any(field.achieved) or any(held_objectives(field, side) for side in SEATS)
    if not is_near and not outlook.at_close(view, field, seat, acted=True):
        return {}
    last = f", or after round {view.rounds}" if view.rounds else ""
    return {
        "ending": f"The game ends once both sides have scored an objective, or one has none left{last}, and the "
        "higher score wins. So take yours when that puts you ahead, and shoot for points when it would not."
    }
