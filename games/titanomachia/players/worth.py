"""What the computer thinks that markers are worth, roughly in points of score."""

from functools import lru_cache

from gm_bot.games.titanomachia.rules.catalogue import SYSTEMS
from gm_bot.games.titanomachia.rules.forecast import points_in
from gm_bot.games.titanomachia.state.battlefield import Pile

# What having a system is good for, beyond the points that losing it gives away.
_USE = {"crew": 40.0, "propulsion": 8.0, "generator": 2.0, "sensor": 3.0, "weapon": 2.0, "munition": 2.0}
_SHIELD = 0.6
_SHARE_LEFT = (1.0, 0.85, 0.62)  # by wounds: only the third one scores
_A_POINT_AT_STAKE = 2


@lru_cache(maxsize=4096)
def worth(pile: Pile) -> float:
    """Of a Titan's markers in a pile."""
    total = 0.0
    for marker in pile:
        if system := SYSTEMS.get(marker.name):
            total += (system.cost + _USE[system.kind]) * _SHARE_LEFT[marker.wounds]
        elif marker.is_shield:
            total += _SHIELD * _SHARE_LEFT[marker.wounds]
    return total


def stake(pile: Pile) -> float:
    """Its worth with more weight on its points: a close race is lost by the cheapest system, and never by wounds."""
    return worth(pile) + _A_POINT_AT_STAKE * points_in(pile)
