"""What the computer thinks that markers and prospects are worth, roughly in points of score."""

from functools import lru_cache
from pathlib import Path

from gm_bot.api import Tuned
from gm_bot.games.titanomachia.rules.catalogue import SYSTEMS
from gm_bot.games.titanomachia.state.battlefield import Pile

PLAN = Tuned(
    Path(__file__).with_name("plan.json"),
    achieving=7.0,
    move_to_go=3.3,  # to the nearest objective
    out_of_reach=3.0,  # for having no objective within next round's moves
    ap_next_round=0.9,
    danger_now=0.6,  # for the worth that the enemy could destroy this round
    danger_next=0.2,  # and with the next round's first turn
    threat_next=0.15,  # for what the Titan could destroy with that turn
    caution_when_losing=0.33,
    bid=0.14,  # for the worth that the first shot could destroy
    least_bid=0.28,
)

# What having a system is good for, beyond the points that losing it gives away.
_USE = {"crew": 40.0, "propulsion": 8.0, "generator": 2.0, "sensor": 3.0, "weapon": 2.0, "munition": 2.0}
_SHIELD = 0.6
_SHARE_LEFT = (1.0, 0.85, 0.62)  # by wounds: only the third one scores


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
