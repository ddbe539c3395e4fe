"""Sensors and their targets."""

from collections.abc import Sequence
from dataclasses import dataclass

from gm_bot.api import Refusal, counted
from gm_bot.games.titanomachia.rules.actions import SCAN_AP, require_ap, require_working
from gm_bot.games.titanomachia.rules.board import intervening, require_squares
from gm_bot.games.titanomachia.rules.catalogue import TERRAINS, Sensor
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Target, Titan


@dataclass(frozen=True, slots=True)
class Scanned:
    titan: Titan
    laid: list[Target]
    lifted: list[Target]


def sighted_gain(field: Battlefield, sensor: Sensor, start: str, square: str) -> int:
    """The sensor's Gain less the Interference of the terrain in between, but at least 1."""
    terrain = field.terrain
    between = (terrain[crossed] for crossed in intervening(start, square) if crossed in terrain)
    return max(1, sensor.gain - sum(TERRAINS[marker.name].interference for marker in between))


def scan(field: Battlefield, titan: Titan, squares: Sequence[str]) -> Scanned:
    sensor = require_working(titan.sensor, "sensor")
    require_ap(titan, SCAN_AP, "Scanning")
    require_squares(squares)
    different = list(dict.fromkeys(squares))
    if not 1 <= len(squares) <= sensor.acuity or len(different) < len(squares):
        limit = f"up to {sensor.acuity} different squares" if sensor.acuity > 1 else counted(1, "square")
        example = titan.command(f"scan {' '.join(different[: sensor.acuity] or [field.nearest_enemy(titan).core])}")
        raise Refusal(f'With {sensor.name}, one scan marks {limit}. Try "{example}".')

    titan.ap -= SCAN_AP
    laid = [Target(square, sighted_gain(field, sensor, titan.squares["left"], square)) for square in squares]
    targets = [target for target in titan.targets if target.square not in squares] + laid
    titan.targets = tuple(targets[-sensor.targets_owned :])
    return Scanned(titan, laid, lifted=targets[: -sensor.targets_owned])
