"""How much each consideration counts in a plan, roughly in points of score."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weights:
    """The defaults are the normal player's, fitted by self-play."""

    achieving: float = 7.0
    move_to_go: float = 3.3  # to the nearest objective
    out_of_reach: float = 3.0  # for having no objective within next round's moves
    ap_next_round: float = 0.9
    danger_now: float = 0.6  # for the worth that the enemy could destroy this round
    danger_next: float = 0.2  # and with the next round's first turn
    threat_next: float = 0.15  # for what the Titan could destroy with that turn
    caution_when_losing: float = 0.33
    bid: float = 0.14  # for the worth that the first shot could destroy
    whim: float = 0.4  # a move that is worse by this much is made about a third as often
