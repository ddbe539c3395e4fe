"""The easy player, with a beginner's habits: it never scans, aims at any stack, misjudges its way and stops early.

It is no level of the search, since any of the planner's candidates is too good for a first game.
"""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.titanomachia.players.levels import buying_move
from gm_bot.games.titanomachia.rules.board import GRID
from gm_bot.games.titanomachia.rules.firing import fire_command, ready_guns
from gm_bot.games.titanomachia.rules.forecast import free_objectives, shots
from gm_bot.games.titanomachia.rules.movement import open_routes
from gm_bot.games.titanomachia.rules.shielding import shieldable, shields_wanting, usual_generator
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Titan
from gm_bot.games.titanomachia.view import View

_BIDS = (0, 0, 1, 2, 3)
_STOPS_EARLY = 0.4  # after each order
_SEES_A_SHOT = 0.7
_REMEMBERS_SHIELDS = 0.4
_FINDS_THE_BEST_MOVE = 0.4


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    if view.my_draft:
        return buying_move(view.my_draft, prompt.seat)
    if view.phase == "bidding":
        return f"bid {min(rng.choice(_BIDS), view.reserves[prompt.seat])}"
    if view.actions and rng.random() < _STOPS_EARLY:
        return "done"
    field = view.field
    titan = rng.choice([titan for titan in field.crewed(prompt.seat) if titan.ap])
    return _shot(field, titan, rng) or _shields(titan, rng) or _move(field, titan, rng) or "done"


def _shot(field: Battlefield, titan: Titan, rng: Random) -> str | None:
    wounding = [shot for gun in ready_guns(titan) for shot in shots(field, titan, gun) if shot.wounds > 0]
    if not wounding or rng.random() > _SEES_A_SHOT:
        return None
    shot = rng.choice(wounding)
    return fire_command(titan, shot.gun, shot.aims)


def _shields(titan: Titan, rng: Random) -> str | None:
    generator = usual_generator(titan)
    worn = generator and shieldable(titan) and shields_wanting(titan, generator)
    return titan.command("shield") if worn and rng.random() < _REMEMBERS_SHIELDS else None


def _move(field: Battlefield, titan: Titan, rng: Random) -> str | None:
    """Nearer to an objective, whatever the terrain, and seldom by as much as it could."""
    goals = free_objectives(field, titan)

    def distance(square: str) -> int:
        return min((GRID.distance(square, goal) for goal in goals), default=0)

    nearer = [square for square in open_routes(field, titan) if distance(square) < distance(titan.core)]
    if not nearer:
        return None
    square = min(nearer, key=distance) if rng.random() < _FINDS_THE_BEST_MOVE else rng.choice(nearer)
    return titan.command(f"move {square}")
