"""What a player can do now, as commands that will be accepted, so that nobody has to do the sums."""

from collections.abc import Iterator
from typing import NamedTuple

from gm_bot.api import counted, listed
from gm_bot.games.titanomachia.activation import FIRE_AP, SCAN_AP, SHIELD_AP
from gm_bot.games.titanomachia.battlefield import SHIELD, Battlefield, Target, Titan
from gm_bot.games.titanomachia.firing import fire_command, ready_guns
from gm_bot.games.titanomachia.forecast import Shot, shots, toward_objective
from gm_bot.games.titanomachia.movement import open_routes
from gm_bot.games.titanomachia.scanning import sighted_gain


class Suggestion(NamedTuple):
    command: str
    effect: str = ""

    def __str__(self) -> str:
        return f'"{self.command}" ({self.effect})' if self.effect else f'"{self.command}"'


def suggestions(field: Battlefield, titan: Titan) -> list[Suggestion]:
    return [*_shots(field, titan), *_move(field, titan), *_shield(titan)]


def alternatives(field: Battlefield, seat: int) -> str:
    """The cure for an order that cannot be mended."""
    commands = [found.command for titan in field.crewed(seat) for found in suggestions(field, titan)]
    return "Try " + listed((f'"{command}"' for command in [*commands[:4], "done"]), "or") + "."


def _shots(field: Battlefield, titan: Titan) -> Iterator[Suggestion]:
    """For each weapon in range, its best shot, after a scan if that is affordable and does more."""
    for gun in ready_guns(titan):
        plain = list(shots(field, titan, gun))
        if not plain:
            continue
        best = max(plain, key=_merit)
        sighted = max((_after_scan(field, titan, shot) for shot in plain), key=_merit)
        if _merit(sighted) > _merit(best):
            scan = titan.command(f"scan {sighted.aims[0]}")
            yield Suggestion(f"{scan}; {fire_command(titan, gun, sighted.aims)}", _effect(sighted))
        else:
            yield Suggestion(fire_command(titan, gun, best.aims), _effect(best))


def _after_scan(field: Battlefield, titan: Titan, shot: Shot) -> Shot:
    sensor, aim = titan.sensor, shot.aims[0]
    if not sensor or titan.ap < SCAN_AP + FIRE_AP:
        return shot
    gain = sighted_gain(field, sensor, titan.squares["left"], aim)
    if gain <= titan.gain_on(aim):
        return shot
    targets = (*(target for target in titan.targets if target.square != aim), Target(aim, gain))
    scanned = titan.model_copy(update={"targets": targets[-sensor.targets_owned :]})
    return next(other for other in shots(field, scanned, shot.gun) if other.aims == shot.aims)


def _merit(shot: Shot) -> tuple[int, int]:
    return shot.points, shot.wounds


def _effect(shot: Shot) -> str:
    if shot.points > 0:
        return f"scores {shot.points}"
    if shot.points < 0 or shot.wounds < 0:
        return "hurts you more"
    return counted(shot.wounds, "wound") if shot.wounds else "no gain"


def _move(field: Battlefield, titan: Titan) -> Iterator[Suggestion]:
    objectives = field.objectives_of(titan.seat)
    if titan.core in objectives:
        return
    if route := toward_objective(field, titan):
        effect = "onto your objective" if route.end in objectives else "toward an objective"
    elif routes := open_routes(field, titan):
        route, effect = min(routes.values(), key=lambda found: (found.blasts, found)), ""
    else:
        return
    effects = [effect, "through a blast" if route.blasts else ""]
    yield Suggestion(titan.command(f"move {route.end}"), ", ".join(filter(None, effects)))


def _shield(titan: Titan) -> Iterator[Suggestion]:
    whole = sum(marker.name == SHIELD and not marker.wounds for pile in titan.stacks.values() for marker in pile)
    if titan.generator and titan.ap >= SHIELD_AP and whole < titan.generator.coherence:
        yield Suggestion(titan.command("shield"))
