"""Sensors and their targets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gm_bot.api import Refusal, counted
from gm_bot.games.titanomachia.rules.actions import SCAN_AP, require_ap, require_working
from gm_bot.games.titanomachia.rules.board import intervening, require_squares
from gm_bot.games.titanomachia.rules.catalogue import SENSORS, TERRAINS, Sensor, Stack
from gm_bot.games.titanomachia.state.battlefield import Battlefield, Marker, Target, Titan


@dataclass(frozen=True, slots=True)
class Scanned:
    titan: Titan
    laid: list[Target]
    lifted: list[Target]


def sighted_gain(terrain: Mapping[str, Marker], sensor: Sensor, start: str, square: str) -> int:
    """The sensor's Gain less the Interference of the terrain in between, but at least 1.

    Any less would make a blast weaker with a target than with none.
    """
    lost = [TERRAINS[terrain[each].name].interference for each in intervening(start, square) if each in terrain]
    return max(1, sensor.gain - sum(lost))


def best_gain(field: Battlefield, titan: Titan, square: str) -> int:
    """The Gain that a scan of that square alone would give."""
    sensors = titan.working(SENSORS).items()
    return max(
        (sighted_gain(field.terrain, sensor, titan.squares[stack], square) for stack, sensor in sensors), default=1
    )


def scan(
    field: Battlefield, titan: Titan, squares: Sequence[str], named: Stack | None = None, lift: Sequence[str] = ()
) -> Scanned:
    """Scan with the sensor in the named stack, or else the best. It reuses the targets in `lift`, then its oldest."""
    sensors = require_working(titan, SENSORS, "sensor", named)
    require_ap(titan, SCAN_AP, "Scanning")
    require_squares(squares)
    sightings = {
        stack: [Target(square, sighted_gain(field.terrain, sensor, titan.squares[stack], square)) for square in squares]
        for stack, sensor in sensors.items()
        if len(squares) <= sensor.acuity
    }
    if not squares or not sightings or len(set(squares)) < len(squares):
        widest = max(sensors.values(), key=lambda sensor: sensor.acuity)
        limit = f"up to {widest.acuity} different squares" if widest.acuity > 1 else counted(1, "square")
        raise Refusal(f"With {widest.name}, one scan marks {limit}.")
    able = [stack for stack in sightings if set(lift) <= {target.square for target in titan.targets_of(stack)}]
    if not able or len(lift) > len(squares):
        raise Refusal("A scan can lift only targets that its own sensor laid, one for each square that it marks.")
    stack = max(able, key=lambda each: sum(target.gain for target in sightings[each]))

    titan.ap -= SCAN_AP
    laid = sightings[stack]
    others = [target for target in titan.targets_of(stack) if target.square not in squares]
    lifted = [target for target in others if target.square in lift]
    lifted += ([target for target in others if target not in lifted] + laid)[: -sensors[stack].targets_owned]
    kept = [target for target in titan.targets if target.square not in squares and target not in lifted]
    titan.targets = (*kept, *laid)
    titan.laid_by = {square: titan.laid_by[square] for square, _ in kept if square in titan.laid_by}
    if stack != "left":
        titan.laid_by |= dict.fromkeys(squares, stack)
    return Scanned(titan, laid, lifted)
