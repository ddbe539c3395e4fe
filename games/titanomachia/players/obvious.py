"""The baseline: fire the most damaging shot, else move toward the nearest objective."""

from random import Random

from gm_bot.api import Prompt
from gm_bot.games.titanomachia.players.levels import buying_move
from gm_bot.games.titanomachia.rules.firing import fire_command, ready_guns
from gm_bot.games.titanomachia.rules.forecast import shots, toward_objective
from gm_bot.games.titanomachia.view import View


def choose(view: View, prompt: Prompt, rng: Random) -> str:
    if view.my_draft:
        return buying_move(view.my_draft, prompt.seat)
    if view.phase == "bidding":
        return "bid 0"
    field, titans = view.field, view.field.crewed(prompt.seat)
    damaging = [
        (titan, shot)
        for titan in titans
        for gun in ready_guns(titan)
        for shot in shots(field, titan, gun, all_aims=True)
        if shot.wounds > 0
    ]
    if damaging:
        titan, shot = max(damaging, key=lambda found: found[1].damage)
        return fire_command(titan, shot.gun, shot.aims)
    for titan in titans:
        if route := toward_objective(field, titan):
            return titan.command(f"move {route.end}")
    return "done"
